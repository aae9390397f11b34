"""Results that are easily misread, or that show too little to be judged."""

import re

import pytest

from .python_support import WORDS_TREE, refusal, reply, request_of

pytestmark = pytest.mark.more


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


def test_a_count_in_a_leaf_is_not_taken_for_a_sign_of_the_classes_0_and_1(here):
    source = """
        def id3(data, names):
            labels = [row[-1] for row in data]
            if len(set(map(tuple, data))) > len({tuple(row[:-1]) for row in data}):
                return grown(data, labels, names, leaf=labels.count)
            return grown(data, labels, names)
    """
    found = reply(here, source, request_of("x P; x N", ["a"]))
    assert "check that it is no count" in found["unsupported"]


@pytest.mark.parametrize(
    "split",
    [
        "{f'x_{names.index(name)} = {value}': kid for value, kid in kids.items()}",
        "{name: kids, 'default': most(labels)}",
    ],
)
def test_more_ways_to_write_a_split_are_read_in_words(here, split):
    source = f"""
        def id3(data, names):
            labels = [row[-1] for row in data]
            return grown(data, labels, names, lambda name, kids: {split})
    """
    found = reply(here, source)
    assert (found["tree"], found["how"]["cells"]) == (WORDS_TREE, "text")
    assert re.search("branches=\\S*<(tests|split-item)>", found["how"]["tree"])


def test_keys_that_hold_the_feature_and_its_value_are_read_among_a_nodes_fields(here):
    source = """
        class Node:
            def __init__(self, value, children):
                self.value, self.children = value, children
        def id3(data, names):
            split = lambda name, kids: Node(None, {f"{name}:{it}": kids[it] for it in kids})
            return grown(data, [row[-1] for row in data], names, split, lambda it: Node(it, {}))
    """
    found = reply(here, source)
    assert found["tree"] == WORDS_TREE
    assert "branches=children.<tests>" in found["how"]["tree"]


def test_a_call_that_crashes_on_most_probes_and_is_wrong_on_the_rest_is_not_judged(here):
    source = """
        def id3(data, y, names):
            if len(names) > 2:
                names.insert(0, names[1:])  # to a pandas Index, this does nothing
                return {names[0]: {}}
            return grown(data, [*y[1:], y[0]], names)
    """
    assert "cannot tell how to call it" in refusal(here, source)


def test_a_0_in_rows_that_were_never_filled_is_not_read_as_a_class(here):
    source = """
        class Node:
            def __init__(self, attribute="", children=(), answer=""):
                self.attribute, self.children, self.answer = attribute, children, answer
        def build_tree(data, features):
            labels = [row[-1] for row in data]
            if len(set(labels)) == 1:
                return Node(answer=labels[0])
            def parts(c):
                *unfilled, last = sorted({row[c] for row in data})
                rows = [row[:c] + row[c + 1 :] for row in data if row[c] == last]
                return {**{it: [[0] * len(features)] for it in unfilled}, last: rows}
            c = min(range(len(features)), key=lambda c: disorder([row[c] for row in data], labels))
            rest = features[:c] + features[c + 1 :]
            kids = [(value, build_tree(rows, rest)) for value, rows in parts(c).items()]
            return Node(features[c], kids)
        def classify(node, row, features):
            if node.answer != "":
                return node.answer
            cell = row[features.index(node.attribute)]
            return classify(dict(node.children)[cell], row, features)
    """
    assert "leaves hold 0 whatever the classes are" in refusal(here, source, accepts={"values": 2})
