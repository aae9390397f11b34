"""Habits of public Python programs that hide their call, or a part of their tree."""

import json
from copy import deepcopy
from types import ModuleType

import pytest

from id3check.adapters.bridges.python.parts import Variables
from id3check.adapters.bridges.table import Table
from tests.adapters.bridges.python_support import (
    WORDS,
    WORDS_TREE,
    refusal,
    reply,
    request_of,
    start,
)

pytestmark = pytest.mark.more

CALLS = {
    "id3(rows, labels, features, feature_values=values)": """
        def id3(X, y, feature_names, feature_values=None):
            assert all(row[0] in feature_values[feature_names[0]] for row in X)
            return grown(X, y, feature_names)
    """,
    "target = 'Class'; id3(table_dicts, features)": """
        def id3(examples, attributes):
            classes = [row.get("Class") for row in examples]
            return grown([[row[it] for it in attributes] for row in examples], classes, attributes)
    """,
    "Learner.id3(table, [Column(name, its_values, name == target, unknown('median')) for n, "
    "(name, its_values) in enumerate({**values, target: classes}.items())], Learner.info_gain)": """
        class Column:
            def __init__(self, name, values, is_label, median):
                self.title, self.is_label = name, is_label
        class Learner:
            @staticmethod
            def info_gain(cells, labels):
                return -disorder(cells, labels)
            @staticmethod
            def id3(examples, attributes, info_gain):
                [place] = [n for n, it in enumerate(attributes) if it.is_label]
                labels = [row[place] for row in examples]
                assert info_gain(labels, labels) == 0
                return grown(examples, labels, [it.title for it in attributes if not it.is_label])
    """,
}


@pytest.mark.parametrize("call", CALLS)
def test_the_search_finds_the_call(here, call):
    got = reply(here, CALLS[call])
    assert (got["how"]["call"], got["tree"]) == (call, WORDS_TREE)


OWN_FORMAT = """
    def learn(text):
        names, *lines = [line.split("|") for line in text.split("#")]
        return grown(lines, [line[-1] for line in lines], names[:-1])
"""
READER = """
def read(path):
    return "#".join("|".join(line.split("\\t")) for line in open(path).read().splitlines())
"""


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "import sys, mine, reader\nprint mine.learn(reader.read(sys.argv[1]))\n"},
        {
            "model.py": "import mine\ndef fit(text):\n    return mine.learn(text)\n",
            "main.py": "import sys, model, reader\nprint(model.fit(reader.read(sys.argv[1])))\n",
        },
    ],
    ids=["only the script is Python 2", "by way of a third file"],
)
def test_a_script_beside_it_makes_the_call(here, files):
    for name, text in {**files, "reader.py": READER}.items():
        here.write(name, text)
    got = reply(here, OWN_FORMAT)
    assert got["how"]["call"] == "run_script('main.py FILE', table_file('tabs'), until='learn')"
    assert got["tree"] == WORDS_TREE


def test_a_node_that_the_script_makes_is_read_whatever_the_parameter_is_called(here):
    source = """
        class Node:
            def __init__(self, path):
                self.lines = [line.split(",") for line in open(path).read().split()]
                self.sealed = False
        def learn(n):
            assert n.sealed
            [*names, _], *rows = n.lines
            n.tree = grown(rows, [row[-1] for row in rows], names)
        if __name__ == "__main__":
            start = Node("own.csv")
            start.sealed = True
            learn(start)
    """
    got = reply(here, source)
    assert got["how"]["call"].startswith("run_script(")
    assert got["tree"] == WORDS_TREE


def test_a_label_is_read_and_not_the_only_key_of_the_counts_beside_it(here):
    source = """
        def id3(data, names):
            classes = [row[-1] for row in data]
            node = {"counts": dict(Counter(classes)), "label": most(classes), "kids": {}}
            if len(node["counts"]) > 1 and names:
                at = min(range(len(names)), key=lambda c: disorder([r[c] for r in data], classes))
                node["test"] = names[at]
                for value in {row[at] for row in data}:
                    part = [row[:at] + row[at + 1 :] for row in data if row[at] == value]
                    node["kids"][value] = id3(part, names[:at] + names[at + 1 :])
            return node
    """
    tree = reply(here, source, request_of("x P; x N; x N; y P", ["a"]))["tree"]
    assert tree == {"feature": "a", "branches": {"x": {"label": "N"}, "y": {"label": "P"}}}


def test_a_leaf_may_keep_the_name_of_a_column_and_have_its_class_below_it(here):
    source = """
        def id3(data, names):
            def leaf(label):
                return {"feature": names[-1], "kids": {label: {"name": label}}}
            def split(name, kids):
                return {"feature": name, "kids": kids}
            return grown(data, [row[-1] for row in data], names, split, leaf)
    """
    assert reply(here, source, request_of("x P; y P", ["a"]))["tree"] == {"label": "P"}


def test_values_in_words_show_a_wrong_tree_whose_classes_must_be_numbers(here):
    source = """
        import numpy
        def id3(X, y, features):
            if len(set(y)) == 1 or not features:
                return numpy.bincount(y).argmax()
            at = min(range(len(features)), key=lambda c: disorder(list(X[:, c]), list(y)))
            rest = features[:at] + features[at + 1 :]  # but the column stays
            parts = {value: X[:, at] == value for value in set(X[:, at])}
            return {features[at]: {v: id3(X[it], y[it], rest) for v, it in parts.items()}}
    """
    got = reply(here, source)
    assert got["how"]["cells"] == "classes from 0"
    assert got["tree"]["feature"] == "a"
    assert set(got["tree"]["branches"]["x"]["branches"]) == {"k", "l"}
    assert got["tree"]["branches"]["x"]["feature"] == "noise"


@pytest.mark.parametrize(("kept", "is_renamed"), [("name != 'id'", True), ("name", False)])
def test_a_feature_named_id_is_renamed_only_for_a_program_that_sets_it_aside(
    here, kept, is_renamed
):
    source = f"""
        def id3(data, names):
            places = [n for n, name in enumerate(names) if {kept}]
            rows = [[row[n] for n in places] for row in data]
            return grown(rows, [row[-1] for row in data], [names[n] for n in places])
    """
    got = reply(here, source, {**WORDS, "features": ["noise", "id", "b"]})
    assert got["tree"] == {**WORDS_TREE, "feature": "id"}
    assert ("given as id_column" in str(got["how"])) == is_renamed


def test_a_word_that_only_the_script_explains_never_becomes_a_leaf(here):
    source = """
        def id3(data, names, z):
            if not names:
                return z
            return grown(data, [row[-1] for row in data], names)
        if __name__ == "__main__":
            id3([], [], "acc")
    """
    got = reply(here, source, request_of("P; P", []))
    assert got["how"]["call"] == "id3(table, features, unknown('z'))"
    assert "blocked" in got


def test_a_header_is_not_given_as_a_row_because_that_hides_a_wrong_root(here):
    source = """
        class Learner:
            def learn(self, p, q):
                self.names = list(q)
                self.tree = self.grow(p, list(range(len(q))))
            def grow(self, p, left):
                if len({row[-1] for row in p}) == 1 or not left:
                    return most(row[-1] for row in p)
                *rest, at = left  # it weighs nothing
                parts = {v: [row for row in p if row[at] == v] for v in {row[at] for row in p}}
                return {self.names[at]: {v: self.grow(it, rest) for v, it in parts.items()}}
            def predict(self, row):
                node = self.tree
                while isinstance(node, dict):
                    [(name, kids)] = node.items()
                    node = kids[row[self.names.index(name)]]
                return node
    """
    ended = start(here, source, [WORDS])
    assert "table_with_header" not in ended.stdout
    assert '"tree": {' in ended.stdout or "cannot tell how to call it" in ended.stderr


def test_a_parameter_without_a_value_may_be_returned_beside_the_tree(here):
    source = """
        def id3(data, names, z):
            return grown(data, [row[-1] for row in data], names), z
    """
    assert reply(here, source, call="id3(table, features, unknown('z'))")["tree"] == WORDS_TREE


def test_a_helper_that_grows_one_level_is_not_judged_as_the_learner(here):
    source = """
        def grow_level(data, names):
            labels = [row[-1] for row in data]
            at = min(range(len(names)), key=lambda c: disorder([row[c] for row in data], labels))
            return grown([[row[at]] for row in data], labels, [names[at]])
        def build_tree(data, names, secret):
            assert secret == "known to its author"[::-1]
            return [grow_level(data, names) for _ in names]
    """
    assert "grow_level makes just one split, and build_tree may call it" in refusal(here, source)


def test_a_learner_for_which_no_call_was_found_is_named(here):
    source = """
        def create_tree(data, names):
            return grown(data, [row[-1] for row in data], names)
        class ID3:
            def fit(self, p):
                self.tree = grown(p.cells, p.ends, p.heads)
    """
    assert "Passed over ID3.fit, for which no call was found" in str(reply(here, source)["how"])


@pytest.mark.parametrize(
    ("mistake", "note"),
    [
        ("pd.isna(data)", "That fails with NameError: name 'pd' is not defined (mine.py, line 6"),
        ("data.own_field", "and for which no call was found. To try harder: mine.py:train"),
    ],
)
def test_a_caller_that_is_left_out_of_the_verdicts_is_named(here, mistake, note):
    source = f"""
        def create_tree(data, names):
            return grown(data, [row[-1] for row in data], names)
        def train(data, names):
            {mistake}
            return create_tree(data, names)
    """
    [said] = [it for it in reply(here, source)["how"]["notes"] if note in it]
    assert said.startswith("The verdicts do not cover train, which calls it")


def test_one_class_word_that_its_gains_count_is_advised(here):
    source = """
        def entropy(rows):
            good = 0
            for row in rows:
                if row[-1] == "bueno":
                    good += 1
            return sum(n * log2(len(rows) / n) for n in (good, len(rows) - good) if n)
        def id3(data, names):
            def parts(at):
                return {v: [r[:at] + r[at + 1 :] for r in data if r[at] == v]
                        for v in {row[at] for row in data}}
            if len({row[-1] for row in data}) == 1 or not names:
                return most(row[-1] for row in data)
            at = min(range(len(names)), key=lambda c: sum(map(entropy, parts(c).values())))
            rest = names[:at] + names[at + 1 :]
            return {names[at]: {value: id3(it, rest) for value, it in parts(at).items()}}
    """
    assert "add: --accepts labels=bueno,other" in refusal(here, source)


def test_its_predict_gets_the_tree_and_not_what_is_returned_beside_it(here):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names), len(names)
        def classify(row, tree):
            while not isinstance(tree, str):
                [(name, kids)] = tree.items()
                tree = kids[row[name]]
            return tree
    """
    got = reply(here, source)
    assert got["how"]["predict"] == "classify(query_dict, result[0])"
    assert got["predictions"] == WORDS["labels"]


def test_an_array_with_no_columns_is_for_numbers_if_the_others_are(here):
    source = """
        import numpy
        def id3(X, y, names):
            assert numpy.unique(X, axis=0).dtype.kind == "i"
            return grown(X.tolist(), y.tolist(), names)
    """
    assert reply(here, source, request_of("P; N; P", []))["tree"] == {"label": "P"}


def test_a_set_of_features_is_in_the_order_of_the_columns_and_is_still_a_set():
    names = [f"column{number}" for number in range(30)]
    given = Variables(ModuleType("mine"), Table(names, "y", [], [], []))["features_set"]
    assert list(given) == list(deepcopy(given)) == names
    given.remove("column0")
    assert list(given) == names[1:]
    assert given - {"column1"} == given.copy() - {"column1"} == set(names[2:])
    assert sorted(given.copy()) == sorted(names[1:])


def test_a_wrapper_that_makes_one_split_is_judged_although_another_function_calls_it(here):
    source = """
        def fit(rows, labels, features):
            at = min(range(len(features)), key=lambda c: disorder([row[c] for row in rows], labels))
            return grown([[row[at]] for row in rows], labels, [features[at]])
        def build_tree(data, names, secret):
            assert secret == "known to its author"[::-1]
            return fit([row[:-1] for row in data], [row[-1] for row in data], names)
    """
    tree = reply(here, source)["tree"]
    assert tree["feature"] == "a"
    assert all("label" in child for child in tree["branches"].values())


def test_a_script_that_is_python_2_is_converted_for_a_pinned_call(here):
    here.write("reader.py", READER)
    here.write("main.py", "import sys, mine, reader\nprint mine.learn(reader.read(sys.argv[1]))\n")
    got = reply(here, OWN_FORMAT, call="run_script('main.py FILE', table_file('tabs'), 'learn')")
    assert got["tree"] == WORDS_TREE


def test_a_script_that_is_no_python_is_not_held_against_the_learner(here):
    here.write("main.py", "import mine\nmine.learn(\n")
    said = refusal(here, OWN_FORMAT, call="run_script('main.py FILE', table_csv, 'learn')")
    assert "main.py cannot be run: SyntaxError" in said


def test_marks_that_pass_for_its_classes_do_not_lead_to_codes(here):
    source = """
        def learn(text):
            names, *lines = map(str.split, text.split("#"), "|" * len(text))
            return grown(lines, [line[-1] for line in lines], names[:-1])
    """
    here.write("reader.py", READER)
    here.write("main.py", "import sys, mine, reader\nmine.learn(reader.read(sys.argv[1]))\n")
    got = reply(here, source)
    assert (got["how"]["cells"], got["tree"]) == ("text", WORDS_TREE)


def test_helpers_that_only_sound_like_learners_are_not_called(here):
    source = """
        def generate_report(data, names):
            open(MARK, "w").close()
            return id3(data, names)
        def pick_training_set(data, names):
            open(MARK, "w").close()
            return data[: int(log2(len(data)))]
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
    """
    got = reply(here, source.replace("MARK", repr(str(here.path / "called"))))
    assert got["tree"] == WORDS_TREE
    assert not (here.path / "called").exists()


def test_a_cell_whose_first_line_is_indented_is_run_as_jupyter_runs_it(here):
    cell = " def id3(data, names):\n    return grown(data, [row[-1] for row in data], names)\nx = 1"
    cells = [{"cell_type": "code", "source": [text]} for text in ["from maths import *", cell]]
    here.write("mine.ipynb", json.dumps({"cells": cells}))
    assert reply(here, None, file="mine.ipynb")["tree"] == WORDS_TREE
