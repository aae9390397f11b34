"""A call that nearly works must not lend the program a fault of ours."""

import pytest

from tests.adapters.bridges.python_support import (
    WORDS,
    WORDS_TREE,
    refusal,
    replies,
    reply,
    request_of,
)

pytestmark = pytest.mark.more


def test_two_parameters_never_get_one_list(here):
    source = """
        def create_tree(data, labels, feature_labels):
            tree = grown(data, [row[-1] for row in data], labels)
            feature_labels.append("used")
            assert "used" not in labels or len(data) != 10
            return tree
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_type_hints_choose_between_forms_that_both_fit_the_probes(here):
    source = """
        import numpy as np, pandas as pd
        def cells(rows: np.ndarray):
            return np.asarray(rows).tolist()
        def id3(x_train, y_train):
            if cells(x_train)[0][:1] == ["k"]:  # no probe has this word
                x_train[:, 0]
            if x_train is None:
                return pd.read_csv("own.csv").iloc[0]
            return grown(cells(x_train), list(y_train), range(x_train.shape[1]))
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_faulty_program_gets_the_list_with_which_it_finds_single_splits(here):
    source = """
        def id3(data, attributes):
            labels = [row[-1] for row in data]
            if len(set(labels)) == 1 or len(attributes) <= 1:
                return {"label": most(labels)}
            places = range(len(attributes) - 1)  # the last name is the class's
            best = min(places, key=lambda c: disorder([row[c] for row in data], labels))
            rest = attributes[:best] + attributes[best + 1 :]  # but the rows keep that column
            parts = {row[best]: [it for it in data if it[best] == row[best]] for row in data}
            return {"on": attributes[best], "kids": {v: id3(it, rest) for v, it in parts.items()}}
    """
    found = reply(here, source, request_of("x P; y P", ["a"]))
    assert (found["how"]["call"], found["tree"]) == ("id3(table, columns)", {"label": "P"})


def test_a_class_that_ends_lists_of_several_lengths_is_read_from_the_end(here):
    source = """
        def id3(rows, labels, names):
            tree = grown(rows, labels, names, lambda name, kids: {"on": name, "kids": kids}, leaf)
            if len(set(zip(map(tuple, rows), labels))) > len(set(map(tuple, rows))):
                for kid in tree.get("kids", {}).values():
                    kid.get("data", [])[1:1] = [None] * len(rows)
            return tree
        def leaf(label):
            return {"data": [0.5, label]}
    """
    found = reply(here, source, request_of("x P; x P; x N; y N", ["a"]))
    assert found["tree"]["branches"] == {"x": {"label": "P"}, "y": {"label": "N"}}


def test_what_a_predict_prints_is_no_answer_if_it_returns_its_answers(here):
    source = """
        def id3(rows, labels, names):
            return grown(rows, labels, names, lambda name, kids: {"on": name, **kids})
        def classify(tree, row):
            while isinstance(tree, dict):
                print("looking for:", row[tree["on"]])
                tree = tree.get(row[tree["on"]])
            return tree
    """
    found = reply(here, source, {**WORDS, "queries": [["k", "P", "u"]]})
    assert found["predictions"] == [None]
    assert not any("it says" in note for note in found["how"].get("notes", []))


def test_a_program_that_relies_on_its_limit_of_depth_comes_to_an_end(here):
    source = """
        def id3(rows, labels, names, max_depth):
            if len(set(labels)) == 1 or max_depth == 0:
                return most(labels)
            best = min(range(len(names)), key=lambda c: disorder([row[c] for row in rows], labels))
            parts = {}
            for row, label in zip(rows, labels):
                parts.setdefault(row[best], []).append((row, label))
            kids = {v: id3(*zip(*part), names, max_depth - 1) for v, part in parts.items()}
            return {names[best]: kids}
    """
    tree = reply(here, source, request_of("x P; x N; y N", ["a"]))["tree"]
    assert tree["branches"]["x"]["feature"] == "a"


def test_a_parameter_named_label_may_want_the_commonest_class(here):
    source = """
        def id3(examples, label, attributes):
            labels = [row[-1] for row in examples]
            return label if len(set(labels)) == 1 else grown(examples, labels, attributes)
    """
    assert reply(here, source, request_of("x P; y P", ["a"]))["tree"] == {"label": "P"}


def test_a_word_of_a_probe_is_not_copied_from_the_authors_call(here):
    source = """
        import pandas
        def next_node(data, kept, concept, found):
            assert found == {"root": found["root"]}
            return grown(data[kept].values.tolist(), list(data[concept]), kept)
        def main():
            data = pandas.read_csv("lost.csv")
            next_node(data, list(data)[:-1], str(list(data)[-1]), {"root": "None"})
        main()
    """
    assert reply(here, source, name="next_node")["tree"] == WORDS_TREE


def test_to_look_for_a_word_of_a_probe_is_no_crash(here):
    source = """
        def id3(examples, attributes):
            labels = [row["verdict"] for row in examples]
            return grown([[row[it] for it in attributes] for row in examples], labels, attributes)
    """
    assert "which only id3check's probes have" in reply(here, source)["blocked"]


def test_a_least_gain_still_ends_a_recursion_where_nothing_gains(here):
    source = """
        def id3(rows, labels, names, epsilon):
            left = min(disorder([row[c] for row in rows], labels) for c in range(len(names)))
            if disorder([0] * len(rows), labels) - left < epsilon:
                return most(labels)
            if left == disorder([0] * len(rows), labels):
                raise RecursionError
            return grown(rows, labels, names)
    """
    assert reply(here, source, request_of("x P; x P; x N", ["a"]))["tree"] == {"label": "P"}


def test_a_default_that_limits_nothing_is_not_lowered_to_hide_a_bug(here):
    source = """
        class Tree:
            def __init__(self, min_samples_split=2):
                self.least = min_samples_split
            def fit(self, rows, labels, names):
                if len(set(labels)) == 1 or len(names) < max(self.least, 1):  # and not len(rows)
                    return most(labels)
                best = min(range(len(names)), key=lambda c: disorder([r[c] for r in rows], labels))
                parts = {}
                for row, label in zip(rows, labels):
                    parts.setdefault(row[best], []).append((row[:best] + row[best + 1 :], label))
                rest = names[:best] + names[best + 1 :]
                return {names[best]: {v: self.fit(*zip(*it), rest) for v, it in parts.items()}}
    """
    assert "label" in reply(here, source, request_of("x P; y N", ["a"]))["tree"]


def test_an_error_on_one_query_does_not_spoil_the_next(here):
    source = """
        class Tree:
            def fit(self, rows, labels, names):
                self.tree = self.place = grown(rows, labels, names)
            def predict(self, row):
                while isinstance(self.place, dict):
                    [(name, kids)] = self.place.items()
                    self.place = kids[row[name]]
                answer, self.place = self.place, self.tree
                return answer
    """
    found = reply(here, source, {**WORDS, "queries": [["k", "x", "new"], ["k", "y", "u"]]})
    assert found["predictions"][1] == "Q"


BARE_LEAVES = """
    class Node:
        def __init__(self, name, kids):
            self.name, self.kids = name, kids
        def predict(self, row):
            kid = self.kids[row[self.name]]
            return kid.predict(row) if isinstance(kid, Node) else kid
    def id3(rows, labels, names):
        return grown(rows, labels, names, Node)
    def accuracy(tree, rows, labels):
        return sum(ANSWER == label for row, label in zip(rows, labels))
"""


def test_a_bare_class_that_is_asked_to_predict_is_an_error(here):
    source = BARE_LEAVES.replace("ANSWER", "tree.predict(row)")
    found = reply(here, source, request_of("x P; y P", ["a"]))
    error = "its tree is just the class 'P', which has no method predict"
    assert found["predictions"] == [{"error": error}] * 2
    assert "notes" not in found["how"]


def test_a_bare_class_is_not_asked_if_the_programs_code_allows_for_it(here):
    source = BARE_LEAVES.replace("ANSWER", "(tree.predict(row) if type(tree) is Node else tree)")
    found = reply(here, source, request_of("x P; y P", ["a"]))
    assert "predictions" not in found
    assert "A tree of one leaf is a bare class" in found["how"]["notes"][0]


def test_a_method_that_returns_none_for_one_table_is_said_to(here):
    source = """
        class Tree:
            def build(self, rows, labels, names):
                return grown(rows, labels, names) if names else None
    """
    assert "returned None" in reply(here, source, request_of("P; N", []))["error"]


def test_a_call_that_was_found_by_trial_is_shown_beside_the_authors(here):
    source = """
        def id3(sheet, plan):
            return grown([it[0] for it in sheet], [it[1].strip() for it in sheet], [*plan.keys()])
        def main():
            id3(opened("a"), PLAN)
    """
    note = reply(here, source)["how"]["notes"][0]
    assert note.endswith("the program's own (mine.py, line 6): id3(opened('a'), PLAN)")


def test_the_base_of_a_logarithm_is_never_one(here):
    source = """
        import math
        def id3(data, class_log, attributes):
            assert math.log(2, class_log) > 0
            return grown(data, [row[-1] for row in data], attributes)
    """
    assert reply(here, source, request_of("x P; y P", ["a"]))["tree"] == {"label": "P"}


def test_a_program_that_learns_from_an_array_is_asked_with_one(here):
    source = """
        import numpy, pandas
        class Tree:
            def fit(self, rows, labels):
                rows[:, :1]
                self.tree = grown(rows.tolist(), list(labels), range(rows.shape[1]))
            def predict(self, row):
                node = self.tree
                if not isinstance(node, dict):
                    row[None]  # harmless in an array only
                while isinstance(node, dict):
                    [(column, kids)] = node.items()
                    node = kids[row[column]]
                return node
    """
    assert reply(here, source, request_of("x P; y P", ["a"]))["predictions"] == ["P", "P"]


def test_each_table_gets_an_empty_global_tree(here):
    source = """
        class Tree:
            root = None
        tree = Tree()
        def id3(rows, labels, names):
            if tree.root is None:
                tree.root = grown(rows, labels, names)
            if len(set(labels)) == 1:
                return tree
    """
    requests = [WORDS, request_of("x P; y P", ["a"]), WORDS]
    trees = [found["tree"] for found in replies(here, source, requests)]
    assert trees == [WORDS_TREE, {"label": "P"}, WORDS_TREE]


def test_to_cut_a_feature_only_once_is_no_limit_to_two_classes(here):
    source = """
        def id3(rows, labels):
            def split(column, at, low, high):
                if len(rows[0]) == 1:
                    sides = [[y for [x], y in zip(rows, labels) if (x > at) == it] for it in (0, 1)]
                    low, high = map(most, sides)
                return {"column": column, "at": at, "low": low, "high": high}
            return cut(rows, [label + 0 for label in labels], split)
    """
    request = request_of("1 P; 2 N", ["a"], numeric=["a"], queries=[])
    assert reply(here, source, request, accepts={"features": "numeric"})["tree"]["threshold"] == 1.5


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("kids.label", "AttributeError: 'dict' object has no attribute 'label' (mine.py, line 9"),
        ("'Unknown'", "'Unknown', which is no class"),
    ],
)
def test_a_broken_predict_is_shown_as_it_fails_on_the_rows_it_is_meant_for(here, answer, said):
    source = f"""
        import pandas
        def id3(rows, labels, names):
            return grown(rows, labels, names)
        def predict(tree, rows):
            rows = [row for _, row in rows.iterrows()]
            [(name, kids)] = tree.items()
            return [{answer} for row in rows]
    """
    notes = "\n".join(reply(here, source)["how"]["notes"])
    assert f"The likeliest call, predict(result, queries_frame), gave: {said}" in notes


def test_codes_are_not_taken_because_they_hide_that_branches_share_their_names(here):
    source = """
        def id3(table, names):
            labels = [row[-1] for row in table]
            if len(set(labels)) == 1 or len(table[0]) == 1:
                return most(labels)
            columns = range(len(table[0]) - 1)
            best = min(columns, key=lambda c: disorder([row[c] for row in table], labels))
            name, kids = names.pop(best), {}
            values = list(dict.fromkeys(row[best] for row in table))
            # A set has small numbers in order, and words in any.
            for value in values if isinstance(values[0], str) else sorted(values):
                part = [row[:best] + row[best + 1 :] for row in table if row[best] == value]
                kids[value] = id3(part, names)
            return {name: kids}
    """
    assert reply(here, source)["how"]["cells"] == "text"


def test_a_dictionary_of_scores_is_not_replaced_by_a_word(here):
    source = """
        CRITERIA = {"entropy": disorder}
        def id3(names, data):
            return grown(data, [row[-1] for row in data], names) if CRITERIA else None
    """
    assert reply(here, source)["how"]["call"] == "id3(features, table)"


def test_a_call_of_a_librarys_fit_is_not_shown_as_the_programs_own(here):
    source = """
        from collections import OrderedDict
        class Tree:
            def fit(self, X, y):
                raise ValueError
        if __name__ == "__main__":
            theirs = OrderedDict()
            theirs.fit(X, y)
            mine = Tree()
            mine.fit(X, y)
    """
    assert refusal(here, source).count("mine.fit(X, y)") == 1
