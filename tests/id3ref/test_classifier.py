import pickle
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from random import Random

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

from id3check.suite.generators import generate
from id3check.suite.loading import shipped_case
from id3ref import Dialect, ID3Classifier, grow, predict
from id3ref.fast import router
from tests.id3ref.test_fast import numeric_table
from tests.specimens.inprocess import random_dialect

GOLF = shipped_case("golf").table


@parametrize_with_checks([ID3Classifier(), ID3Classifier(numeric="all")])
def test_estimator_checks(estimator, check):
    check(estimator)


def test_column_names_are_checked():
    check_dataframe_column_names_consistency("ID3Classifier", ID3Classifier())


@pytest.mark.parametrize("jump_table", [router.MAX_JUMP_TABLE, 0])
def test_it_is_the_reference(monkeypatch, jump_table):
    monkeypatch.setattr(router, "MAX_JUMP_TABLE", jump_table)
    monkeypatch.setattr(router, "CHUNK_ROWS", 7)
    for case in (generate("classifier", index) for index in range(140)):
        if case.table.features:
            frame = pd.DataFrame(case.table.rows, columns=case.table.features)
            model = ID3Classifier().fit(frame, case.table.labels)
            assert model.tree_ == case.reference_tree
            assert model.predict(case.queries).tolist() == case.reference_answers
            most_probable = model.classes_[model.predict_proba(case.queries).argmax(axis=1)]
            assert most_probable.tolist() == case.reference_answers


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


@pytest.mark.parametrize(
    "labels",
    [
        [1, 2],
        [True, False],
        ["a", "b"],
        [1.0, 2.0],
        [1, "a"],
        [2**63 + 1, 1],
        ["a\0", "a"],
        [date(2020, 1, 1), date(2020, 1, 2)],
    ],
)
def test_labels_come_back_in_their_own_type(labels):
    answers = ID3Classifier().fit([["x"], ["y"]], labels).predict([["x"], ["y"]]).tolist()
    assert (answers, list(map(type, answers))) == (labels, list(map(type, labels)))


def test_missing_values_and_mixed_types_are_categories():
    rows = [[None], [1], ["1"], ["nan"]]
    model = pickle.loads(pickle.dumps(ID3Classifier().fit(rows, list("bcde"))))
    assert model.predict([[None], [np.nan], [1.0], ["1"], ["nan"]]).tolist() == list("bbcde")
    assert len(model.tree_.branches) == 4


MOMENTS = [datetime(2020, 1, 1), datetime(2020, 1, 2), datetime(1960, 5, 5, 12, 30), None]
# Values that are all different, and the dtypes of numpy and of pandas that can hold them.
FAMILIES = [
    (["x", "z", "", "None", "nan", None], [], ["str", "string", "category"]),
    (["x", "1", "X"], [str], ["str", "category"]),
    ([0, 1, 7, None], [float, np.float32], ["Int64", "UInt8", "Float64", float, "category"]),
    ([0, 1, 200], [np.uint8, np.int64, np.uint64, float], ["Int64", int, "category"]),
    ([2**53, 2**53 + 1, 2**53 + 2, None], [], ["Int64", "UInt64", "category", "int64[pyarrow]"]),
    ([True, False, None], [float], ["boolean", "category"]),
    (MOMENTS, ["M8[s]", "M8[ns]"], ["M8[s]", "M8[ns]", "category", None]),
    ([date(2020, 1, 1), date(2020, 1, 2), None], ["M8[D]", "M8[ns]"], ["M8[ms]"]),
    ([pd.Timestamp(10**18 + n) for n in range(3)], [], ["M8[ns]", "category"]),
    ([datetime(2020, 1, 1, h, tzinfo=UTC) for h in (0, 9)], [], ["datetime64[ns, Asia/Tokyo]"]),
    ([timedelta(1), timedelta(0, 1), None], ["m8[s]", "m8[ns]"], ["m8[ms]", "category", None]),
]


def containers(values, numpy_types, pandas_types):
    yield [[value] for value in values]
    for kind in [object, *numpy_types]:
        yield np.array(values, kind)[:, None]
        yield list(np.array(values, kind)[:, None])
    for kind in [object, *pandas_types]:
        column = pd.Series(values, dtype=object if kind == "category" else kind)
        frame = (column.astype(kind) if kind == "category" else column).to_frame("a")
        yield frame
        yield [[cell] for cell in frame["a"]]


@pytest.mark.parametrize(("values", "numpy_types", "pandas_types"), FAMILIES)
def test_a_category_is_the_same_in_every_container(values, numpy_types, pandas_types):
    rng = Random(0)
    for size in (0, 70):  # short and long columns are coded in different ways
        fitted = [*range(len(values)), *rng.choices(range(len(values)), k=size)]
        # One value alone lets pandas choose another dtype than it does for all together.
        for asked in (rng.sample(fitted, len(fitted)), fitted[-1:], [len(values) - 1]):
            queries = list(containers([values[i] for i in asked], numpy_types, pandas_types))
            for x in containers([values[i] for i in fitted], numpy_types, pandas_types):
                model = ID3Classifier().fit(x, fitted)
                for query in queries:
                    assert model.predict_proba(query)[range(len(asked)), asked].min() == 1


def test_columns_named_by_numbers_are_checked_too():
    frame = pd.DataFrame([["x", "u"], ["y", "u"]])
    model = ID3Classifier().fit(frame, [1, 2])
    with pytest.raises(ValueError, match="same order"):
        model.predict(frame[[1, 0]])
    assert model.predict(frame.set_axis(["a", "b"], axis=1)).tolist() == [1, 2]


@pytest.mark.parametrize("kind", [int, np.random.RandomState, np.random.default_rng])
def test_random_state(kind):
    def root(seed):
        model = ID3Classifier(split_tie="random", random_state=kind(seed))
        return model.fit([[0, 0], [1, 1]], [0, 1]).tree_.feature

    assert list(map(root, range(12))) == list(map(root, range(12)))
    assert set(map(root, range(12))) == {"x0", "x1"}


def test_with_thresholds_and_any_settings_it_is_the_reference():
    for index in range(150):
        rng = Random(index)
        table, drawn = numeric_table(rng), random_dialect(rng, chance=False)
        settings = {k: v for k, v in vars(drawn).items() if k in ID3Classifier().get_params()}
        model = ID3Classifier(numeric=sorted(table.numeric), **settings)
        model.fit(pd.DataFrame(table.rows, columns=table.features), table.labels)
        tree = grow(table, Dialect(**settings))
        assert model.tree_ == tree
        on_a_threshold = [repr(step[2]) for _, step, _ in tree.walk() if step and len(step) == 3]
        cells = [*table.rows[0], *table.rows[-1], *on_a_threshold]
        queries = [rng.choices(cells, k=len(table.features)) for _ in range(20)]
        assert model.predict(queries).tolist() == [
            predict(tree, table.cells_of(q)) for q in queries
        ]


@pytest.mark.parametrize("cell", [np.nan, np.inf, None, "many"])
def test_a_numeric_column_needs_finite_numbers(cell):
    model = ID3Classifier(numeric=[1]).fit([["x", 1], ["x", 2]], [0, 1])
    for call in (model.predict, lambda rows: model.fit(rows, [0, 1])):
        with pytest.raises(ValueError, match=f"Row 1 of X has '{cell}' in the numeric column 1"):
            call([["x", 1], ["x", cell]])
    with pytest.raises(ValueError, match="no column's name or position"):
        ID3Classifier(numeric=["dose"]).fit([[1], [2]], [0, 1])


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
    assert pickle.loads(pickle.dumps(model.tree_)) == model.tree_


def test_it_works_without_scikit_learn():
    script = (
        "import sys; sys.modules['sklearn'] = None\n"
        "from id3ref import ID3Classifier\n"
        "print(ID3Classifier().fit([['x'], ['y']], [1, 2]).predict([['y']]))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[2]\n"
