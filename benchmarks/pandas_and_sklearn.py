"""What `tree -o` and `predict -o` do, done with pandas and scikit-learn in the quickest usual way.

python benchmarks/pandas_and_sklearn.py tree TABLE MODEL
python benchmarks/pandas_and_sklearn.py predict TABLE MODEL OUTPUT
"""

import pickle
import sys
from pathlib import Path

import pandas as pd
from sklearn.tree import DecisionTreeClassifier

verb, source, model_file, *output = sys.argv[1:]
frame = pd.read_csv(source, dtype="category")
# Codes are enough here, since both verbs get the same file.
codes = frame.apply(lambda column: column.cat.codes)
x, y = codes.iloc[:, :-1], codes.iloc[:, -1]
if verb == "tree":
    model = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(x, y)
    Path(model_file).write_bytes(pickle.dumps(model))
else:
    answers = pickle.loads(Path(model_file).read_bytes()).predict(x)
    frame["predicted"] = pd.Categorical.from_codes(answers, frame.iloc[:, -1].cat.categories)
    frame.to_csv(output[0], index=False)
