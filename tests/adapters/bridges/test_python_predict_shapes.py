"""Predicts that stand apart from their learner, or want their rows in a way of their own."""

from textwrap import dedent

import pytest

from .python_support import WORDS, WORDS_TREE, notes, reply, request_of

pytestmark = pytest.mark.more


LEARNER = """
def id3(data, names):
    return grown(data, [row[-1] for row in data], names)
"""


CLASSIFIER = """
class Classifier:
    def __init__(self, tree, names):
        self.tree, self.names = tree, names
    def classify(self, row):
        [(name, kids)] = self.tree.items()
        below = kids[row[self.names.index(name)]]
        return Classifier(below, self.names).classify(row) if isinstance(below, dict) else below
"""


def test_a_class_that_takes_the_tree_predicts(here):
    found = reply(here, LEARNER + CLASSIFIER)
    assert found["how"]["predict"] == "Classifier(result, features).classify(query)"
    assert found["predictions"] == WORDS["labels"]


def test_such_a_class_is_found_in_a_file_that_is_imported_with_the_learner(here):
    here.write("apply.py", CLASSIFIER)
    here.write("batch.py", "class Batch:\n    def classify_all(self, rows):\n        pass\n")
    here.write("main.py", "import apply, batch, mine\nprint(1)\n")
    assert reply(here, LEARNER)["predictions"] == WORDS["labels"]


def test_a_predict_that_reads_each_value_as_a_number_gets_codes(here):
    predict = """
        def predict(tree, names, row):
            [(name, kids)] = tree.items()
            [below] = [kid for value, kid in kids.items() if int(value) == row[names.index(name)]]
            return predict(below, names, row) if isinstance(below, dict) else below
    """
    found = reply(here, LEARNER + dedent(predict))
    assert (found["tree"], found["predictions"]) == (WORDS_TREE, WORDS["labels"])


def test_the_step_that_saves_the_tree_runs_once_for_all_queries(here):
    source = """
        import pickle
        class ID3:
            saved = 0
            def fit(self, data, names):
                self.tree = grown(data, [row[-1] for row in data], names)
            def save(self):
                self.saved += 1
                with open("tree.pickle", "wb") as file:
                    pickle.dump((self.tree, self.saved), file)
            def predict(self, row):
                with open("tree.pickle", "rb") as file:
                    tree, saved = pickle.load(file)
                assert saved == 1 or "wide" not in row
                while isinstance(tree, dict):
                    [(name, kids)] = tree.items()
                    tree = kids[row[name]]
                return tree
    """
    assert reply(here, source, request_of("x P; y N; z N", ["wide"]))["predictions"] == list("PNN")


def test_a_predict_named_get_prediction_is_found_in_the_file_that_uses_the_learner(here):
    predict = """
        import mine
        def get_prediction(tree, row):
            [(name, kids)] = tree.items()
            below = kids[row[name]]
            return get_prediction(below, row) if isinstance(below, dict) else below
    """
    here.write("use.py", dedent(predict))
    assert reply(here, LEARNER)["predictions"] == WORDS["labels"]


def test_a_branch_taken_at_random_is_not_said_to_be_the_majority(here):
    source = """
        from itertools import count
        turns = count()
        def id3(data, names, default):
            return grown(data, [row[-1] for row in data], names) if data else default
        def predict(tree, row):
            if not isinstance(tree, dict):
                return tree
            [(name, kids)] = tree.items()
            if row[name] in kids:
                return predict(kids[row[name]], row)
            return predict(sorted(kids.values(), key=str)[(next(turns) + START) % len(kids)], row)
    """
    for start in "01":
        assert "commonest class" not in notes(reply(here, source.replace("START", start)))


def test_a_broken_predict_is_shown_with_the_kind_of_row_that_it_wants(here):
    predict = """
        def classify(tree, names, row):
            [(name, kids)] = tree.items()
            return kids[row[names.index(name)]].label
    """
    said = notes(reply(here, LEARNER + dedent(predict)))
    assert "classify(result, features, query), gave: AttributeError" in said


GOES_DOWN = """
def down(tree, row):
    while isinstance(tree, dict):
        [(name, kids)] = tree.items()
        tree = kids.get(row(name))
    return tree
"""


@pytest.mark.parametrize(
    ("source", "predict"),
    [
        (
            """
            class Learner:
                def fit(self, data, names):
                    return grown(data, [row[-1] for row in data], names)
                def predict(self, row, in_tree=None):
                    return down(in_tree or self.never_set, lambda name: row[name])
            """,
            "model.predict(query_dict, in_tree=result)",
        ),
        (
            """
            import numpy
            def id3(data, names):
                return grown(data[:, :-1].tolist(), data[:, -1].tolist(), list(names))
            def predict(tree, x, lbl):
                return down(tree, lambda name: x[numpy.flatnonzero(lbl == name)[0]])
            """,
            "predict(result, query_array, features_array)",
        ),
        (
            """
            def classify(data, column):
                return [row[column] for row in data]
            def gain(data, column):
                return -disorder(classify(data, column), classify(data, -1))
            def id3(data, names):
                assert not names or gain(data, 0) <= 0
                return grown(data, [row[-1] for row in data], names)
            def process(row, tree):
                if not isinstance(tree, dict):
                    return tree
                [(name, kids)] = tree.items()
                return process(row, kids[row[name]])
            """,
            "process(query_dict, result)",
        ),
        (
            """
            def id3(data, names):
                split, leaf = lambda name, kids: [name, kids], lambda label: ["Ans", label]
                return grown(data, [row[-1] for row in data], names, split, leaf)
            def get_answer(tree, row):
                return tree[1] if tree[0] == "Ans" else get_answer(tree[1][row[tree[0]]], row)
            """,
            "get_answer(result, query_dict)",
        ),
        (
            """
            class Learner:
                def fit(self, data, names):
                    self.names = names
                    self.tree = grown(data, [row[-1] for row in data], names)
                def predict(self, test_rows=None):
                    rows = [dict(zip(self.names, row)) for row in test_rows or self.never_set]
                    return [down(self.tree, row.get) for row in rows]
            """,
            "model.predict(test_rows=queries)",
        ),
        (
            """
            import pandas
            def id3(df):
                rows = df[list(range(df.shape[1] - 1))].values.tolist()
                return grown(rows, list(df.iloc[:, -1]), list(df.columns)[:-1])
            def predict(query, tree):
                return down(tree, query.get)
            """,
            "predict(dict(enumerate(query)), result)",
        ),
    ],
    ids=[
        "optional tree",
        "array of names",
        "classify parts rows",
        "tree is a list",
        "optional rows",
        "numbered columns",
    ],
)
def test_a_predict_that_is_easily_missed_is_found(here, source, predict):
    found = reply(here, dedent(source) + GOES_DOWN)
    assert found["how"]["predict"] == predict
    assert found["predictions"] == WORDS["labels"]


def test_a_number_that_it_gives_where_no_branch_fits_is_shown(here):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
        def predict(row, tree, default=1):
            return down(tree, row.get) or default
    """
    assert "Where no branch fits, it gives 1," in notes(reply(here, dedent(source) + GOES_DOWN))


def test_an_optional_tree_is_not_given_if_its_author_leaves_it_out(here):
    source = """
        class Learner:
            def fit(self, data, names):
                return grown(data, [row[-1] for row in data], names)
            def predict(self, row, tree=None):
                return down(tree or self.never_set, lambda name: row[name])
        def main(learner, row):
            print(learner.predict(row))
    """
    found = reply(here, dedent(source) + GOES_DOWN)
    assert found["how"]["uncalled_predict"]
    assert "never_set" in notes(found)


def test_a_predict_that_serves_a_gain_is_still_judged(here):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
        def predict(tree, row):
            return down(tree, row.get)
        def gain_of_pruning(tree, pruned, row):
            return predict(tree, row) != predict(pruned, row)
    """
    assert reply(here, dedent(source) + GOES_DOWN)["how"]["predict"].startswith("predict(")


@pytest.mark.parametrize(
    "parameters", ["ramo, nomes, linha", "linha, nomes, ramo", "nomes, linha, ramo"]
)
def test_parameters_whose_names_say_nothing_are_tried_in_every_order(here, parameters):
    source = f"""
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
        def classify({parameters}):
            while isinstance(ramo, dict):
                [(name, kids)] = ramo.items()
                ramo = kids.get(linha[nomes.index(name)])
            return ramo
    """
    assert reply(here, source)["predictions"] == WORDS["labels"]
