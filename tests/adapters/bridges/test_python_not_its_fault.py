"""What would pass for a bug of the learner's, or hide one, and is said to be something else."""

import pytest

from .python_support import WORDS_TREE, notes, refusal, reply, request_of, start

pytestmark = pytest.mark.more


def test_a_mode_that_scipy_once_gave_as_an_array_is_named(here):
    source = """
        from scipy import stats
        def id3(data, names):
            labels = [row[-1] for row in data]
            if len(set(labels)) > 1 and len({tuple(row[:-1]) for row in data}) == 1:
                return labels[stats.mode([labels.index(label) for label in labels])[0][0]]
            return grown(data, labels, names)
    """
    found = reply(here, source, request_of("x P; x N; x N", ["a"]))
    assert "stats.mode gave arrays before SciPy 1.11" in found["error"]


SAYS_YES_OR_NO = """
class Node:
    def __init__(self, labels):
        self.labels, self.text, self.kids = labels, "", {}

def id3(data, names):
    labels = [row[-1] for row in data]
    node = Node(labels)
    if len(set(labels)) == 1 or not names:
        node.text = "yes" if labels.count("yes") > labels.count("no") else "no"
        return node
    best = min(range(len(names)), key=lambda c: disorder([row[c] for row in data], labels))
    node.text = names[best]
    for value in {row[best] for row in data}:
        part = [row[:best] + row[best + 1 :] for row in data if row[best] == value]
        node.kids[value] = id3(part, names[:best] + names[best + 1 :])
    return node
"""


def test_a_leaf_that_says_yes_or_no_is_not_read_by_its_rows(here):
    assert "--accepts labels=yes,no" in refusal(here, SAYS_YES_OR_NO)


def test_nor_is_it_with_codes_when_its_own_classes_make_it_crash(here):
    crashing = SAYS_YES_OR_NO.replace("node = Node", 'assert "yes" not in labels; node = Node')
    assert "leaves say yes or no" in refusal(here, crashing, accepts={"labels": ["yes", "no"]})


@pytest.mark.parametrize(("drawn", "is_said"), [("names", False), ("names[:2]", True)])
def test_a_learner_that_draws_its_features_is_said_to(here, drawn, is_said):
    source = f"""
        import random
        def id3(data, names):
            labels, columns = [row[-1] for row in data], list(names)
            names = sorted(names, key=lambda name: random.random())
            names = {drawn}
            rows = [[row[columns.index(name)] for name in names] for row in data]
            return grown(rows, labels, names)
    """
    assert ("draws its splits at random" in notes(reply(here, source))) == is_said


WITH_A_FOREST = """
import random

def parts(data, column):
    for value in sorted({row[column] for row in data}):
        yield value, [row[:column] + row[column + 1 :] for row in data if row[column] == value]

def build_tree(data, names):
    labels = [row[-1] for row in data]
    if len(set(labels)) == 1 or not names:
        return most(labels)
    best = min(range(len(names)), key=lambda c: disorder([row[c] for row in data], labels))
    rest = names[:best] + names[best + 1 :]
    return {names[best]: {value: build_tree(part, rest) for value, part in parts(data, best)}}

def bagged_tree(data, names):
    drawn = random.randrange(len(names))
    rest = names[:drawn] + names[drawn + 1 :]
    return {names[drawn]: {value: build_tree(part, rest) for value, part in parts(data, drawn)}}
"""


def test_the_id3_is_judged_and_not_the_tree_for_a_forest_that_calls_it(here):
    found = reply(here, WITH_A_FOREST)
    assert found["how"]["call"] == "build_tree(table, features)"
    assert "Passed over bagged_tree, which draws its splits at random" in notes(found)
    assert "mine.py:bagged_tree" in notes(found)


def test_the_tree_for_a_forest_is_judged_if_it_is_named(here):
    assert reply(here, WITH_A_FOREST, name="bagged_tree")["how"]["call"].startswith("bagged_tree(")


def test_classes_that_begin_with_their_name_are_seen_and_the_limit_is_not_copied(here):
    source = """
        import numpy
        class Learner:
            def __init__(self, min_samples):
                self.min_samples = min_samples
            def fit(self, a, b):
                assert b[0] not in b[1:] and self.min_samples < 6
                self.tree = grown(a[1:].tolist(), b[1:].tolist(), a[0].tolist())
        if __name__ == "__main__":
            lines = numpy.array([line.strip().split(",") for line in open("plants.csv")])
            Learner(5).fit(lines[:, :-1], lines[:, -1])
    """
    found = reply(here, source)
    assert found["how"]["call"].startswith("model = Learner(1); model.fit(rows_array_with_header")
    assert found["tree"] == WORDS_TREE


def test_a_limit_that_its_script_gives_is_pointed_out(here):
    source = """
        def id3(lines, max_depth):
            names, *data = [line.split("|") for line in lines.split("~")]
            return grown(data, [row[-1] for row in data], names[:-1])
        id3("~".join(open("plants.csv").read().replace(",", "|").split()), 4)
    """
    found = reply(here, source)
    assert found["how"]["call"].startswith("run_script")
    assert "Given by its script, and may stop a tree early: max_depth=4 (mine.py" in notes(found)


def test_the_log_has_nothing_from_a_table_that_is_only_tried(here):
    source = """
        def id3(data, names):
            labels = [row[-1] for row in data]
            print("classes:", *labels)
            if names == ["a"] and len(set(labels)) > 1:
                return {"a": {"x": Counter(labels).most_common()}}
            return grown(data, labels, names)
    """
    ended = start(here, source, [request_of("x P; x N; x N", ["a"])])
    assert "Some rows differ only in class" in ended.stdout
    assert [it for it in ended.stderr.splitlines() if "classes:" in it] == ["classes: P N N"]
