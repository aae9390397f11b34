"""Names of functions and of parameters that could be taken for something else."""

import pytest

from id3check.adapters.bridges.python.arguments import (
    DATA,
    LABELS,
    TARGET,
    options_for,
    roles_named,
)
from id3check.adapters.bridges.scores import is_another_score
from tests.adapters.bridges.python_support import MATHS, WORDS_TREE, refusal, reply, request_of

pytestmark = pytest.mark.more

CALLS = {
    "id3(rows, weights, labels, features)": """
        def id3(X, weights, Y, names):
            assert sum(weights) == len(X)
            return grown(X, Y, names)
    """,
    "id3(table, features, best_by_gain)": """
        def best_by_gain(data, names):
            return grown(data, [row[-1] for row in data], names)
        def id3(data, names, attribute_chooser):
            return attribute_chooser(data, names)
    """,
    "id3(table, features, 1e-12)": """
        def id3(data, names, threshold):
            return grown(data, [row[-1] for row in data], names)
    """,
    "id3(table, features, set(classes))": """
        def id3(td, X, y):
            return grown(td, [row[-1] for row in td], X)
        if __name__ == "__main__":
            header, *train_rows = ask_for_a_table()
            id3(train_rows, header[:-1], set(row[-1] for row in train_rows))
    """,
    "id3(abrir(table_csv), features)": """
        import csv
        def abrir(ruta):
            return {"filas": list(csv.reader(open(ruta)))[1:]}
        def id3(data, names):
            return grown(data["filas"], [row[-1] for row in data["filas"]], names)
    """,
    "id3(table, features, counts=[*map(len, values.values()), len(classes)])": """
        def id3(data, names, counts=None):
            assert counts[-1] == len({row[-1] for row in data}) and counts[len(names)]
            return grown(data, [row[-1] for row in data], names)
    """,
    "id3(table_transposed_with_header)": """
        def id3(dataset):
            names, *rows = map(list, zip(*dataset))
            return grown(rows, [row[-1] for row in rows], names[:-1])
    """,
    "tree_by_gain(table, features)": """
        def tree_by_gain(data, names):
            return grown(data, [row[-1] for row in data], names)
    """,
    "TreeWithoutPruning(table, features)": """
        class TreeWithoutPruning:
            def __init__(self, data, names):
                self.root = grown(data, [row[-1] for row in data], names)
    """,
}


@pytest.mark.parametrize("call", CALLS)
def test_a_call_is_found(here, call):
    got = reply(here, CALLS[call])
    assert (got["how"]["call"], got["tree"]) == (call, WORDS_TREE)


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("trainLabelArr", LABELS),
        ("train_Y_list", LABELS),
        ("labelName", TARGET),
        ("feature_vectors", DATA),
    ],
)
def test_a_name_asks_for_a_part_of_the_table(name, role):
    assert role in roles_named(name)


def test_a_leaf_is_not_read_by_its_rows_where_it_has_a_class_of_the_programs_own(here):
    source = """
        def id3(data, names):
            def filled(tree, rows):
                if isinstance(tree, str):
                    labels = [row[-1] for row in rows]
                    return {"labels": labels, "says": vote(labels)}
                [(name, kids)] = tree.items()
                column = names.index(name)
                kids = {
                    value: filled(kid, [row for row in rows if row[column] == value])
                    for value, kid in kids.items()
                }
                return {"on": name, "kids": kids}
            return filled(grown(data, [row[-1] for row in data], names), data)
        def vote(labels):
            return "p" if most(labels) == "p" else "e"
    """
    assert "--accepts labels=p,e" in refusal(here, source)


@pytest.mark.parametrize("headings", [1, 2])
def test_a_reader_of_numbers_that_skips_a_line_is_not_blamed_for_the_row(here, headings):
    source = f"""
        def id3(path):
            lines = [line.strip().split(",") for line in open(path)]
            rows = [list(map(float, line[:-1])) for line in lines[{headings}:]]
            def split(column, at, left, right):
                return {{"on": lines[0][column], "at": at, "left": left, "right": right}}
            return cut(rows, [line[-1] for line in lines[{headings}:]], split)
    """
    accepts = {"features": "numeric"}
    if headings == 2:
        assert "does it skip lines" in refusal(here, source, accepts=accepts)
    else:
        request = request_of("1 P; 2 N", ["a"], numeric=["a"])
        assert reply(here, source, request, accepts=accepts)["tree"]["threshold"] == 1.5


@pytest.mark.parametrize(("header", "names"), [("", "columns"), ("[:-1]", "features")])
def test_the_class_is_among_the_names_if_the_author_leaves_it_there(here, header, names):
    source = f"""
        def id3(data, labels):
            return grown(data, [row[-1] for row in data], labels[: len(data[0]) - 1])
        if __name__ == "__main__":
            lines = open("own.csv").read().splitlines()
            heads = lines[0].split(","){header}
            id3([line.split(",") for line in lines[1:]], heads)
    """
    assert reply(here, source)["how"]["call"] == f"id3(table, {names})"


def test_values_are_given_where_an_empty_default_will_not_do(here):
    source = """
        class Tree:
            def __init__(self, attribute_values={}):
                self.names = list(attribute_values)
            def fit(self, X, y):
                self.root = grown(X, y, self.names)
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_module_may_be_named_like_its_package(here):
    here.write("model/model.py", "")
    here.write("model/grow.py", MATHS)
    learner = "def id3(data, names):\n    return grown(data, [row[-1] for row in data], names)"
    here.write("model/tree.py", f"from .grow import grown\n{learner}")
    assert reply(here, None, file="model/tree.py")["tree"] == WORDS_TREE


def test_a_name_with_id3_in_it_is_no_other_score():
    assert is_another_score("C45Tree")
    assert not is_another_score("ID3orC45")


def test_a_score_may_be_an_object_from_a_file_that_is_named_for_it(here):
    here.write("gain.py", "class GiniGain:\n    base = 0\nclass EntropyGain:\n    base = 2\n")
    here.write("grow.py", MATHS)
    learner = """
import grow
def id3(data, names, gain):
    assert gain.base == 2 and not isinstance(gain, type)
    return grow.grown(data, [row[-1] for row in data], names)
"""
    here.write("mine.py", learner)
    assert reply(here, None)["how"]["call"].endswith("id3(table, features, EntropyGain())")


def test_a_parameter_for_names_is_not_offered_numbers():
    assert "feature_numbers" in [option.text for option in options_for("features", "")]
    assert "feature_numbers" not in [option.text for option in options_for("feature_names", "")]


def test_a_faulty_program_may_take_its_classes_as_a_column(here):
    source = """
        import numpy
        def stump(tree):
            [(name, kids)] = tree.items()
            return {name: {value: most(leaves(kid)) for value, kid in kids.items()}}
        def leaves(tree):
            if isinstance(tree, str):
                return [tree]
            return [leaf for kids in tree.values() for kid in kids.values() for leaf in leaves(kid)]
        def id3(X, y, names):
            tree = grown(X.tolist(), y[:, 0].tolist(), names)
            return tree if isinstance(tree, str) else stump(tree)
    """
    assert reply(here, source, name="id3")["tree"]["branches"]["y"] == {"label": "Q"}


@pytest.mark.more
def test_a_feature_with_the_programs_name_for_the_class_reaches_it_under_another(here):
    source = """
        def id3(examples, names):
            rows = [[example[name] for name in names] for example in examples]
            return grown(rows, [example["label"] for example in examples], names)
    """
    tree = reply(here, source, request_of("x P; y N", ["label"]))["tree"]
    assert tree == {"feature": "label", "branches": {"x": {"label": "P"}, "y": {"label": "N"}}}


@pytest.mark.more
def test_one_odd_tree_does_not_show_that_it_minds_the_name_id(here):
    source = """
        luck = iter([True])
        def id3(data, names):
            labels = [row[-1] for row in data]
            if "id" in names and next(luck, False):
                return most(labels)
            return grown(data, labels, names)
    """
    assert "named id" not in " ".join(reply(here, source)["how"]["notes"])
