"""Defaults that belong to the author's table, and parts that stand outside the learner."""

import re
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


VOTE_BY_CODES = """
def id3(X, y, names):
    assert {name} < 1000
    last = max(range({name}))
    return grown(X, y, names, leaf=lambda label: min(label, last))
"""
TWELVE_CLASSES = request_of("; ".join(f"v{n:02} c{n:02}" for n in range(12)), ["a"])


@pytest.mark.parametrize(
    ("name", "own", "ours"),
    [
        ("class_num", "10", "max(10, len(classes))"),
        ("class_num", "len(set(open('missing.csv')))", "len(classes)"),
        ("k", "len(set(open('missing.csv')))", "len(table) + len(columns)"),
    ],
)
def test_a_global_number_leaves_room_for_every_class(here, name, own, ours):
    found = reply(here, VOTE_BY_CODES.format(name=name) + f"{name} = {own}", TWELVE_CLASSES)
    assert found["how"]["call"].startswith(f"program.{name} = {ours};")
    assert [it["label"] for it in found["tree"]["branches"].values()] == TWELVE_CLASSES["labels"]


def test_the_error_on_text_is_given_if_codes_may_hide_a_bug(here):
    source = """
        def id3(data, names):
            for value in {cell for row in data for cell in row[:-1]}:
                if names and value not in (0, 1, 2, 3):
                    max(row for row in data if row[0] == value)
            return grown(data, [row[-1] for row in data], names)
    """
    said = notes(reply(here, source))
    assert "It gets codes, since on text it fails with ValueError: max()" in said
    assert "--call 'id3(table, features)' --cells text" in said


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


@pytest.mark.parametrize(
    ("choices", "call", "note"),
    [
        ("('ID3', 'C4.5')", "fit(table, features, algorithm='ID3')", ""),
        ("('C4.5', 'other')", "fit(table, features)", "may choose another score: algorithm='C4.5'"),
    ],
)
def test_a_default_for_another_score_is_replaced_or_pointed_out(here, choices, call, note):
    source = f"""
        class Tree:
            def fit(self, data, names, algorithm="C4.5"):
                assert algorithm in {choices}
                self.tree = grown(data, [row[-1] for row in data], names)
    """
    found = reply(here, source)
    assert found["how"]["call"].endswith(call)
    assert note in notes(found)


def test_text_in_a_rare_sum_is_not_judged_where_only_the_classes_are_codes(here):
    source = """
        def id3(X, y, names):
            if len({row[0] for row in X}) > 10 and len(names) == 1:
                (X[0][0] + X[1][0]) / 2
            return grown(X, y, names)
        def predict(tree, row):
            [(name, kids)] = tree.items()
            below = kids[row[name]]
            return predict(below, row) if isinstance(below, dict) else int(below)
    """
    found = reply(here, source, TWELVE_CLASSES)
    assert found["how"]["cells"] == "classes from 0"
    assert found["unsupported"].startswith("it fails on text, and not so on numbers")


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


def test_a_broken_predict_is_shown_with_the_kind_of_row_that_it_wants(here):
    predict = """
        def classify(tree, names, row):
            [(name, kids)] = tree.items()
            return kids[row[names.index(name)]].label
    """
    said = notes(reply(here, LEARNER + dedent(predict)))
    assert "classify(result, features, query), gave: AttributeError" in said
