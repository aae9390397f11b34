"""The function that is judged must be the one with which the author starts a tree."""

import pytest

from tests.adapters.bridges.python_support import WORDS, WORDS_TREE, reply, request_of

pytestmark = pytest.mark.more

# `level` stops too early if each feature settles the class. The script never lets it make the root.
IN_TURNS = """
    import csv, sys
    def best(rows, names):
        labels = [row[-1] for row in rows]
        return min(names, key=lambda c: disorder([row[c] for row in rows], labels))
    def level(rows, names):
        labels = [row[-1] for row in rows]
        if len(set(labels)) == 1 or not names or len(rows) == 2:
            return most(labels)
        return branches(rows, names, best(rows, names))
    def branches(rows, names, column):
        rest = {c: name for c, name in names.items() if c != column}
        parts = {row[column]: [it for it in rows if it[column] == row[column]] for row in rows}
        return {names[column]: {value: level(part, rest) for value, part in parts.items()}}
    if __name__ == "__main__":
        ARGUMENTS
        header, *rows = csv.reader(open(path))
        names = dict(enumerate(header[:-1]))
        branches(rows, names, best(rows, names))
"""


def test_a_step_that_its_author_calls_only_below_the_root_is_not_judged_at_the_root(here):
    source = IN_TURNS.replace("ARGUMENTS", "path = sys.argv[1]")
    found = reply(here, source, request_of("x P; y N", ["a"]))
    assert found["how"]["call"].endswith("until='branches')")
    assert found["tree"]["feature"] == "a"


@pytest.mark.parametrize(
    "arguments",
    [
        "words = sys.argv; share = float(words[1]); path = words[2] * int(share + 1)",
        "words = sys.argv[1:]; share = float(words[0]); path = words[1] * int(share + 1)",
    ],
)
def test_a_script_may_read_its_arguments_under_another_name(here, arguments):
    found = reply(here, IN_TURNS.replace("ARGUMENTS", arguments), request_of("x P; y N", ["a"]))
    assert found["how"]["call"].startswith("run_script('mine.py 0 FILE'")


STATIC = """
    class Tree:
        def __init__(self):
            self.root = None
        @staticmethod
        def grow(rows, labels, names):
            return grown(rows, labels, names)
        {predict}
            while isinstance(node, dict):
                [(name, branches)] = node.items()
                node = branches.get(row[name])
            return node
"""


@pytest.mark.parametrize(
    ("predict", "call"),
    [
        ("@staticmethod\n        def predict(node, row):", "Tree.predict(result, query_dict)"),
        (
            "def predict(self, row):\n            node = self.root",
            "model = Tree(); model.root = result; model.predict(query_dict)",
        ),
    ],
    ids=["static", "of an object"],
)
def test_the_predict_beside_a_static_learner_is_judged(here, predict, call):
    found = reply(here, STATIC.format(predict=predict))
    assert (found["how"]["predict"], found["tree"]) == (call, WORDS_TREE)
    assert found["predictions"] == WORDS["labels"]
