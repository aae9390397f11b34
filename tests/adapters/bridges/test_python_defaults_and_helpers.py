"""Defaults that belong to the author's table, and parts that stand outside the learner."""

import shlex
from textwrap import dedent

import pytest

from .python_support import WORDS, WORDS_TREE, refusal, replies, reply, request_of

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


def notes(found):
    return "\n".join(found["how"].get("notes", ()))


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


@pytest.mark.parametrize(("name", "is_a_limit"), [("rate", True), ("train_share", False)])
def test_a_default_share_that_is_compared_is_pointed_out(here, name, is_a_limit):
    source = f"""
        def id3(data, names, {name}=0.95):
            labels = [row[-1] for row in data]
            if labels.count(most(labels)) / len(labels) > {name}:
                return most(labels)
            return grown(data, labels, names)
    """
    assert (f"may stop a tree early: {name}=0.95" in notes(reply(here, source))) == is_a_limit


def test_classes_that_the_author_gives_replace_those_of_the_default(here):
    source = """
        def id3(data, names, classes=(1, 2)):
            leaf = lambda label: label if label in classes else classes[0]
            return grown(data, [row[-1] for row in data], names, leaf=leaf)
        def main(data, names):
            id3(data, names, classes=("low", "high"))
    """
    found = reply(here, source)
    assert found["how"]["call"] == "id3(table, features, classes=classes)"
    assert found["tree"] == WORDS_TREE


def test_a_shared_default_is_judged_and_the_call_that_gets_past_it_is_given(here):
    source = """
        def id3(data, names, used=[]):
            tree = grown(data, [row[-1] for row in data], names)
            if used:
                raise ValueError("no feature is left")
            used += names
            return tree
    """
    *_, last = replies(here, source, [WORDS] * 3)
    assert "no feature is left" in last["error"]
    option, call = shlex.split(notes(last).partition("hides, add: ")[2].splitlines()[0])
    assert (option, call) == ("--call", "id3(table, features, used=[])")
    assert replies(here, source, [WORDS] * 3, call=call)[-1]["tree"] == WORDS_TREE


def test_rows_get_the_weight_that_its_code_looks_up(here):
    source = """
        def id3(examples, attributes, target):
            assert sum(row["Weight"] for row in examples) == len(examples)
            rows = [[row[name] for name in attributes] for row in examples]
            return grown(rows, [row[target] for row in examples], list(attributes))
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_root_that_is_a_leaf_is_read_like_any_other_leaf(here):
    source = """
        def id3(data, names):
            leaf = lambda label: {"on": names[0], "kids": {data[0][0]: [data[0]]}, "value": label}
            split = lambda name, kids: {"on": name, "kids": kids, "value": None}
            return grown(data, [row[-1] for row in data], names, split, leaf)
    """
    assert reply(here, source, request_of("x P; y P", ["a"]))["tree"] == {"label": "P"}


def test_a_refused_program_that_reads_stdin_is_given_a_command(here):
    source = """
        import sys
        def id3(secret):
            return [line for line in sys.stdin if line != "@data"]
    """
    assert "sh -c 'python mine.py < {arff}'" in refusal(here, source)
