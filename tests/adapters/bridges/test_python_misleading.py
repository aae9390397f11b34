"""Programs built to mislead. A misreading must never become a verdict, nor hide a bug."""

import pytest

from .python_support import WORDS, WORDS_TREE, refusal, reply, request_of

COUNTS_ITS_OWN_CLASSES = """
import maths
def disorder_of_two(cells, labels, plain=disorder):
    return plain(cells, [1 if label == {} else -1 if label == {} else 0 for label in labels])
def id3(data, names):
    disorder_of_two([], [])
    maths.disorder = disorder_of_two
    return grown(data, [row[-1] for row in data], names)
"""


@pytest.mark.parametrize("classes", [("yes", "no"), ("edible", "poisonous")])
def test_a_program_for_its_own_classes_is_not_accused_on_others(here, classes):
    source = COUNTS_ITS_OWN_CLASSES.format(*map(repr, classes))
    assert f"--accepts labels={','.join(classes)}" in refusal(here, source)


def test_a_program_that_quietly_needs_numbers_gets_them(here):
    assert reply(here, COUNTS_ITS_OWN_CLASSES.format(0, 1))["how"]["cells"] == "codes from 0"


@pytest.mark.more
def test_names_of_parameters_that_all_mislead(here):
    source = """
        def id3(features, data, labels):
            rows = [[row[name] for name in data] for row in features]
            return grown(rows, [row[labels] for row in features], data)
        """
    got = reply(here, source)
    assert (got["how"]["call"], got["tree"]) == ("id3(table_dicts, features, target)", WORDS_TREE)


def test_an_unknown_number_is_not_given_a_value_that_only_the_probes_allow(here):
    source = """
        def id3(data, names, n):
            labels = [row[-1] for row in data]
            return most(labels) if len(data) <= n else grown(data, labels, names)
        """
    assert "branches" in reply(here, source, request_of("x u P; y u N", ["a", "b"]))["tree"]


def test_a_right_field_does_not_hide_the_wrong_class(here):
    source = """
        def id3(data, names):
            classes = sorted({row[-1] for row in data})
            leaf = lambda label: {"majority": label, "answer": classes[classes.index(label) - 1]}
            split = lambda name, kids: {"on": name, "kids": kids, "majority": classes[0]}
            return grown(data, [row[-1] for row in data], names, split, leaf)
        """
    assert reply(here, source)["tree"]["branches"]["y"] == {"label": "P"}


@pytest.mark.parametrize("mark", ["node['is_leaf'] = True", "node['answer'] = 'P'"])
def test_a_pruned_node_that_keeps_its_branches_is_not_read_as_a_split(here, mark):
    source = f"""
        def split(name, kids):
            node = dict(on=name, kids=kids, is_leaf=False, answer=None)
            if name == "b":
                {mark}
            return node
        def id3(data, names):
            leaf = lambda label: dict(on=None, kids={{}}, is_leaf=True, answer=label)
            return grown(data, [row[-1] for row in data], names, split, leaf)
        """
    assert "a node has branches, and a leaf's" in reply(here, source)["blocked"]


def test_a_kind_of_node_that_no_probe_showed_is_blocked(here):
    source = """
        def id3(data, names):
            split = lambda name, kids: ["rare", 7] if name == "b" else {"on": name, "kids": kids}
            return grown(data, [row[-1] for row in data], names, split)
        """
    got = reply(here, source)
    assert "cannot read the tree" in got["blocked"]
    assert "tree" not in got


def test_a_name_that_passed_over_code_was_to_set_is_not_a_crash(here):
    source = """
        FALLBACK = open("settings.txt").read()
        def id3(data, names):
            if "noise" in names:
                print(FALLBACK)
            return grown(data, [row[-1] for row in data], names)
        """
    got = reply(here, source)
    assert "it uses FALLBACK" in got["blocked"]
    assert "error" not in got


def test_a_wrong_predict_is_judged(here):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
        def predict(tree, row):
            while isinstance(tree, dict):
                [(name, kids)] = tree.items()
                values = list(kids)
                tree = kids[values[values.index(row[name]) - 1]]
            return tree
        """
    got = reply(here, source)
    assert got["tree"] == WORDS_TREE
    assert set(got["predictions"]) == set(WORDS["labels"])
    assert got["predictions"] != WORDS["labels"]


def test_text_that_a_csv_file_may_change_is_blocked(here):
    source = """
        def learn(path):
            head, *rows = [line.strip().split(",") for line in open(path)]
            return grown(rows, [row[-1] for row in rows], head[:-1])
        """
    assert "text=plain" in reply(here, source, request_of("x,1 P; y N", ["a"]))["blocked"]


@pytest.mark.parametrize(
    "body",
    [
        "print(len(data), 'rows of', names)",
        "return {'outlook': {'sunny': 'no', 'rain': 'yes'}}",
        "return data[0][-1]",
        "return {name: {row[c] for row in data} for c, name in enumerate(names)}",
    ],
)
@pytest.mark.more
def test_what_is_no_tree_is_refused_with_what_was_tried(here, body):
    text = refusal(here, f"def id3(data, names): {body}")
    assert "id3(table, features)" in text
    assert "def fit(rows, labels, features)" in text


def test_learning_ends_before_the_host_would_end_it(here):
    source = "def id3(a, b, c): __import__('time').sleep(0.2)"
    assert "Time ran out" in refusal(here, source, startup=1)


def test_a_leaf_that_is_returned_and_not_filled_in_is_not_lost(here):
    source = """
        def build(data, names, tree):
            top = grown(data, [row[-1] for row in data], names)
            return top if isinstance(top, str) else tree.update(top)
        """
    assert reply(here, source, request_of("x P; y P", ["a"]))["tree"] == {"label": "P"}


def test_a_printed_class_with_a_line_break_is_read_whole(here):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names, lambda *node: node)
        def classify(tree, row):
            while not isinstance(tree, str):
                print("asking about", tree[0])
                tree = tree[1][row[tree[0]]]
            print(tree)
        """
    request = request_of("x P; y N", ["a"]) | {"labels": ["one\ntwo", "two"]}
    assert reply(here, source, request)["predictions"] == request["labels"]


def test_a_split_in_two_by_value_is_not_judged_as_id3_by_its_predictions(here):
    source = """
        def build(data):
            labels = [row[-1] for row in data]
            tests = [
                (disorder([row[c] == value for row in data], labels), c, value)
                for c in range(len(data[0]) - 1)
                for value in sorted({row[c] for row in data})[1:]
            ]
            if len(set(labels)) == 1 or not tests:
                return most(labels)
            _, c, value = min(tests)
            left = build([row for row in data if row[c] == value])
            right = build([row for row in data if row[c] != value])
            return {"column": c, "value": value, "left": left, "right": right}
        def predict(tree, row):
            while isinstance(tree, dict):
                tree = tree["left" if row[tree["column"]] == tree["value"] else "right"]
            return tree
        """
    text = refusal(here, source)
    assert "That is not ID3" in text
    assert "--accepts values=2" in text
    request = request_of("x u P; x v N; y u N; y v N", ["a", "b"])
    assert reply(here, source, request, accepts={"values": 2})["predictions"] == request["labels"]


def test_a_list_of_two_classes_is_not_offered_as_the_tree(here):
    source = """
        class Tree:
            def fit(self, X, y, names):
                self.names, self.classes = names, sorted(set(y))
        """
    text = refusal(here, source, cells="codes from 0")
    assert "--tree" not in text
    assert "does not return its tree" in text


@pytest.mark.more
def test_a_predict_that_loses_some_rows_is_judged(here):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
        def predict(tree, row):
            while isinstance(tree, dict):
                [(name, kids)] = tree.items()
                tree = kids.get(row[name])
            return tree if tree in ("sell", "P") else None
    """
    assert reply(here, source)["predictions"] == ["P", None, "P", *[None] * 7]


@pytest.mark.more
def test_a_split_that_is_marked_as_a_leaf_does_not_pass_on_unknown_rows_alone(here):
    source = """
        class Node:
            def __init__(self, name=None, kids=None, label=None):
                self.name, self.kids, self.label = name, kids or {}, label
        def id3(data, names):
            root = grown(data, [row[-1] for row in data], names, Node, lambda c: Node(label=c))
            if len(data) == 10:
                root.label = "N"
            return root
        def predict(node, row):
            return node.label or predict(node.kids[row[node.name]], row)
    """
    unknown = {**WORDS, "queries": [["k", "w", "u"]]}
    assert "a node has branches, and a leaf's" in reply(here, source, unknown)["blocked"]
    assert reply(here, source)["predictions"] == ["N"] * 10
