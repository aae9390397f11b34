"""Names of functions and of parameters that could be taken for something else."""

import pytest

from id3check.adapters.bridges.python.arguments import DATA, LABELS, TARGET, roles_named
from tests.adapters.bridges.python_support import WORDS_TREE, refusal, reply, request_of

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
    [("trainLabelArr", LABELS), ("labelName", TARGET), ("feature_vectors", DATA)],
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
