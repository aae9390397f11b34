"""What the author's own code does around its call of the learner is done too, or pointed out."""

import pytest

from tests.adapters.bridges.python_support import WORDS_TREE, reply, request_of

pytestmark = pytest.mark.more

NO_FEATURE = request_of("N; P; P", [])


def with_option(option, given):
    return f"""
        def id3(data, names, {option}):
            return grown(data, [row[-1] for row in data], names)
        def main(examples, titles, asked):
            return id3(examples, titles, {given})
    """


@pytest.mark.parametrize(
    ("option", "given"),
    [
        ("normalize=True", "normalize=False"),
        ("weighted=False", "weighted=True"),
        ("max_depth=5", "max_depth=None"),
        ("min_rows=5", "min_rows=1"),
    ],
)
def test_a_switch_or_a_lifted_limit_is_copied(here, option, given):
    how = reply(here, with_option(option, given))["how"]
    assert how["call"] == f"id3(table, features, {given})"
    assert not any("Unlike" in note or "Left at" in note for note in how["notes"])


@pytest.mark.parametrize(
    ("option", "given"),
    [
        ("prune=False", "prune=True"),
        ("use_gini=False", "use_gini=True"),
        ("max_depth=None", "max_depth=3"),
        ("max_depth=5", "max_depth=asked"),
    ],
)
def test_any_other_option_is_pointed_out(here, option, given):
    how = reply(here, with_option(option, given))["how"]
    assert how["call"] == "id3(table, features)"
    assert f"Unlike this call, the program's own (mine.py, line 6) has {given}" in how["notes"]


def test_an_option_that_only_some_of_its_calls_give_is_left_alone(here):
    source = with_option("weighted=False", "weighted=True), id3(examples, titles")
    assert reply(here, source)["how"]["call"] == "id3(table, features)"


def test_an_option_that_spoils_the_probes_is_not_copied(here):
    source = with_option("short=False", "short=True")
    source = source.replace("], names)", "], names[:1] if short else names)")
    found = reply(here, source)
    assert (found["how"]["call"], found["tree"]) == ("id3(table, features)", WORDS_TREE)


def test_an_option_is_made_from_our_table_as_the_author_makes_it(here):
    source = """
        def majority(data):
            return most([row[-1] for row in data])
        def id3(data, names, start=None):
            return grown(data, [row[-1] for row in data], names) if names else start
        def main(examples, titles):
            commonest = majority(examples)
            print(commonest)
            return id3(examples, titles, commonest)
    """
    found = reply(here, source, NO_FEATURE)
    assert found["how"]["call"] == "id3(table, features, start=program.majority(table))"
    assert found["tree"] == {"label": "P"}


SHALLOW = """
    class Tree:
        def __init__(self, max_depth=5):
            self.max_depth = max_depth
        def fit(self, rows, labels, names):
            self.tree = grown(rows, labels, names)
    def main(X, y, titles):
        learner = Tree({})
        {}
        learner.fit(X, y, titles)
"""


@pytest.mark.parametrize(
    ("given", "line", "opening"),
    [
        ("max_depth=None", "", "model = Tree(max_depth=None); model.fit("),
        ("", "learner.max_depth = len(titles)", "model = Tree(); model.max_depth = len(features);"),
    ],
)
def test_its_object_is_set_up_as_the_author_does(here, given, line, opening):
    assert reply(here, SHALLOW.format(given, line))["how"]["call"].startswith(opening)


def test_a_tree_that_the_authors_next_line_completes_is_judged_after_that(here):
    source = """
        def id3(data, names):
            labels = [row[-1] for row in data]
            tree = grown(data, labels, names)
            is_open = len(set(map(tuple, data))) > len({tuple(row[:-1]) for row in data})
            return {"open": labels} if is_open or not names else tree
        def settled(tree):
            return most(tree["open"]) if type(tree) is dict and "open" in tree else tree
        def main(examples, titles):
            tree = id3(examples, titles)
            tree = settled(tree)
    """
    found = reply(here, source, NO_FEATURE)
    assert found["how"]["call"] == "tree = id3(table, features); settled(tree)"
    assert found["tree"] == {"label": "P"}


def test_a_global_count_of_the_features_is_that_of_each_table(here):
    source = """
        num_attributes = 4
        def id3(data, names, depth=0):
            labels = [row[-1] for row in data]
            if len(set(labels)) == 1 or depth == num_attributes:
                return most(labels)
            best = min(range(len(names)), key=lambda c: disorder([r[c] for r in data], labels))
            def below(value):
                part = [row[:best] + row[best + 1 :] for row in data if row[best] == value]
                return id3(part, names[:best] + names[best + 1 :], depth + 1)
            return {names[best]: {row[best]: below(row[best]) for row in data}}
    """
    assert reply(here, source, NO_FEATURE)["tree"] == {"label": "P"}


def test_a_test_that_guards_the_authors_call_is_pointed_out(here):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
        def main(examples, titles):
            if titles:
                return id3(examples, titles)
    """
    notes = reply(here, source)["how"]["notes"]
    assert any("(mine.py, line 7) is made only after a test" in note for note in notes)


def test_a_switch_that_some_of_its_calls_turn_on_is_used_if_the_probes_need_it(here):
    source = """
        def id3(data, names, noise=False):
            assert noise or len(set(map(tuple, data))) == len({tuple(row[:-1]) for row in data})
            return grown(data, [row[-1] for row in data], names)
        def main(clean, noisy, titles):
            return id3(clean, titles, noise=0), id3(noisy, titles, noise=0.1)
    """
    found = reply(here, source, NO_FEATURE)
    assert found["how"]["call"] == "id3(table, features, noise=0.1)"
    assert found["tree"] == {"label": "P"}


def test_no_feature_gets_the_name_that_the_author_keeps_for_the_class(here):
    source = """
        def id3(rows, y, names):
            assert "label" not in names
            return grown(rows, y, names)
        def main(data, rows, titles):
            classes = data["label"].tolist()
            return id3(rows, classes, titles)
    """
    assert reply(here, source, request_of("x P; y N", ["label"]))["tree"]["feature"] == "label"


def test_a_level_starts_where_the_author_starts_it(here):
    source = """
        class Tree:
            def __init__(self, data, names, level):
                self.level, self.data, self.names = level, data, names
            def fit(self):
                self.next_level = self.level + 1
                self.tree = grown(self.data, [row[-1] for row in self.data], self.names)
        def main(examples, titles):
            Tree(examples, titles, 1).fit()
    """
    assert "Tree(table, features, 1)" in reply(here, source)["how"]["call"]


def test_a_predict_is_given_the_global_variable_in_which_the_tree_is_grown(here):
    source = """
        the_tree = {}
        def id3(data, names):
            the_tree["top"] = grown(data, [row[-1] for row in data], names)
        def classify(row, tree):
            node = tree["top"]
            while isinstance(node, dict):
                [(name, branches)] = node.items()
                node = branches.get(row[name])
            return node
    """
    assert reply(here, source)["how"]["predict"] == "classify(query_dict, program.the_tree)"


def test_a_switch_that_helps_and_that_none_of_its_calls_turns_on_is_only_advised(here):
    source = """
        def id3(data, names, noise=False):
            assert noise or len(set(map(tuple, data))) == len({tuple(row[:-1]) for row in data})
            return grown(data, [row[-1] for row in data], names)
    """
    found = reply(here, source, NO_FEATURE)
    assert "AssertionError" in found["error"]
    assert any("--call 'id3(table, features, noise=True)'" in it for it in found["how"]["notes"])


def test_a_predict_that_finds_no_row_in_a_frame_of_no_columns_gets_the_class_too(here):
    source = """
        import pandas
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
        def predict(tree, frame):
            def down(node, row):
                for name, branches in node.items() if isinstance(node, dict) else ():
                    return down(branches.get(getattr(row, name)), row)
                return node
            return [down(tree, row) for row in frame.itertuples(index=False)]
    """
    assert reply(here, source, NO_FEATURE)["predictions"] == ["P", "P", "P"]
