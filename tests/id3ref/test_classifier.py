import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)

from id3check.judge.verdict import reference_predictions
from id3check.suite.generators import generate
from id3check.suite.loading import shipped_case
from id3ref import ID3Classifier
from id3ref.fast import flat

GOLF = shipped_case("golf").table


@parametrize_with_checks([ID3Classifier()])
def test_estimator_checks(estimator, check):
    check(estimator)


def test_column_names_are_checked():
    check_dataframe_column_names_consistency("ID3Classifier", ID3Classifier())


@pytest.mark.parametrize("jump_table", [flat.MAX_JUMP_TABLE, 0])
def test_it_is_the_reference(monkeypatch, jump_table):
    monkeypatch.setattr(flat, "MAX_JUMP_TABLE", jump_table)
    monkeypatch.setattr(flat, "CHUNK_ROWS", 7)
    for case in (generate("classifier", index) for index in range(140)):
        if case.table.features:
            frame = pd.DataFrame(case.table.rows, columns=case.table.features)
            model = ID3Classifier().fit(frame, case.table.labels)
            assert model.tree_ == case.reference_tree
            assert model.predict(case.queries).tolist() == reference_predictions(case)
            most_probable = model.classes_[model.predict_proba(case.queries).argmax(axis=1)]
            assert most_probable.tolist() == reference_predictions(case)


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int64, np.uint64, np.float32, object, str])
@pytest.mark.parametrize("offset", [0, 100])
def test_arrays_of_any_type(kind, offset):
    rng = np.random.default_rng(0)
    x = rng.integers(0, 4, (20_000, 4))
    y = (x[:, 0] == x[:, 2]).astype(int) * 10
    model = ID3Classifier().fit((x + offset).astype(kind), y)
    assert (model.predict((x + offset).astype(kind)) == y).all()
    assert model.feature_importances_[[0, 2]].sum() > 0.9


def test_integers_outside_what_was_seen_are_unseen():
    x = np.tile([[0], [1], [1], [3], [3], [3]], (20, 1))
    model = ID3Classifier().fit(x, x[:, 0])
    strangers = np.tile([[-5], [-1], [2], [4], [256], [2**40]], (20, 1))
    assert set(model.predict(strangers)) == {3}
    assert set(ID3Classifier().fit(x - 1, x[:, 0]).predict(x - 1)) == {0, 1, 3}


@pytest.mark.parametrize("labels", [[1, 2], [True, False], ["a", "b"], [1.0, 2.0], [1, "a"]])
def test_labels_come_back_in_their_own_type(labels):
    answers = ID3Classifier().fit([["x"], ["y"]], labels).predict([["x"], ["y"]]).tolist()
    assert (answers, list(map(type, answers))) == (labels, list(map(type, labels)))


def test_missing_values_and_mixed_types_are_categories():
    rows = [[None], [float("nan")], [1], ["1"], ["nan"]]
    model = pickle.loads(pickle.dumps(ID3Classifier().fit(rows, list("abcde"))))
    assert model.predict([[None], [np.nan], [1.0], ["1"], ["nan"]]).tolist() == list("abcde")
    assert len(model.tree_.branches) == 5


def test_pandas_types():
    frame = pd.DataFrame(
        {
            "category": pd.Categorical(["u", "v", None, "u"]),
            "nullable": pd.array([1, None, 1, 2], "Int64"),
            "text": pd.array(["a", None, "a", "a"], "string"),
            "day": pd.to_datetime(["2020-01-01", None, "2020-01-01", "2020-01-01"]),
        }
    )
    labels = pd.Series(list("abcd"), dtype="category")
    model = pickle.loads(pickle.dumps(ID3Classifier().fit(frame, labels)))
    assert model.predict(frame).tolist() == list("abcd")
    assert model.feature_names_in_.tolist() == list(frame)


def test_probabilities_and_importances_on_golf():
    model = ID3Classifier().fit(GOLF.rows, GOLF.labels)
    assert model.predict_proba([["sunny", "hot", "foggy", "true"]]).tolist() == [[0.6, 0.4]]
    # Of the table's 0.940 bits, outlook gains 0.247 and the other two 5/14 x 0.971 each.
    assert model.feature_importances_ == pytest.approx([0.2624, 0, 0.3688, 0.3688], abs=1e-4)


def test_pipeline_and_grid_search():
    iris = shipped_case("iris").table
    pipeline = make_pipeline(
        KBinsDiscretizer(3, encode="ordinal", strategy="uniform"), ID3Classifier()
    )
    search = GridSearchCV(pipeline, {"id3classifier__max_depth": [0, 2]})
    search.fit(np.array(iris.rows, float), np.array(iris.labels))
    assert search.best_params_ == {"id3classifier__max_depth": 2}
    assert search.best_score_ > 0.9


def test_a_deep_tree_pickles():
    model = ID3Classifier(constant_features="allow").fit(np.zeros((2, 1500), int), [0, 1])
    assert pickle.loads(pickle.dumps(model)).tree_.depth == 1500


def test_it_works_without_scikit_learn():
    script = (
        "import sys; sys.modules['sklearn'] = None\n"
        "from id3ref import ID3Classifier\n"
        "print(ID3Classifier().fit([['x'], ['y']], [1, 2]).predict([['y']]))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[2]\n"
