"""Programs that a plausible call, reading or leftover would accuse of a fault they do not have."""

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


def test_a_node_for_each_branch_is_not_read_as_a_second_split(here):
    source = """
        def split(name, kids):
            branches = [{"text": f"{name} -> {v}", "kids": [kid]} for v, kid in kids.items()]
            return {"text": f"{name} 0.5", "kids": branches}
        def id3(data, names):
            leaf = lambda label: {"text": label, "kids": []}
            return grown(data, [row[-1] for row in data], names, split, leaf)
    """
    assert reply(here, source)["tree"] == WORDS_TREE


SPOILT_BY_ITS_FIRST_FIT = """
    class TreeNode:
        __module__ = "a_library"
    def id3(data, names, top=TreeNode()):
        vars(top).setdefault("first", grown(data, [row[-1] for row in data], names))
        return top.first
"""


def test_the_probes_and_the_first_request_leave_nothing_in_a_librarys_node(here):
    first = request_of("x P; y N", ["a"])
    _, second, third = replies(here, SPOILT_BY_ITS_FIRST_FIT, [first, WORDS, first])
    assert second["tree"] == third["tree"] == WORDS_TREE


def test_a_first_fit_that_spoils_all_others_is_named(here):
    source = """
        models = []
        class Tree:
            def fit(self, data, names):
                self.tree = grown(data, [row[-1] for row in data], names)
                models.append(self)
            def predict(self, row):
                node = self.tree
                assert models[0] is self and isinstance(node, dict)
                while isinstance(node, dict):
                    [(name, kids)] = node.items()
                    node = kids[row[name]]
                return node
    """
    assert reply(here, source)["predictions"] == WORDS["labels"]
    here.verdicts("run mine.py --case 'basics/*'", status=1)
    assert '"earlier-fit"' in here.read("out.json")


def test_a_positive_class_is_the_one_that_its_code_names(here):
    source = """
        def id3(data, names, positive_attr):
            return grown(data, ["Yes" if row[-1] == positive_attr else "No" for row in data], names)
    """
    assert "--accepts labels=Yes,No" in refusal(here, source)
    got = reply(here, source, request_of("x No", ["a"]), accepts={"labels": ["Yes", "No"]})
    assert (got["how"]["call"], got["tree"]) == ("id3(table, features, 'Yes')", {"label": "No"})


@pytest.mark.parametrize(
    ("script", "depth"),
    [("MAX_DEPTH = len(open('a').readline())", "len(features)"), ("", "1000000")],
)
def test_the_depth_is_capped_only_if_its_author_caps_it(here, script, depth):
    source = f"""
        {script}
        def id3(data, names, max_depth):
            return grown(data, [row[-1] for row in data], names[:max_depth])
    """
    assert reply(here, source)["how"]["call"] == f"id3(table, features, {depth})"


def test_one_that_knows_a_pure_node_by_its_own_classes_is_advised_to_say_so(here):
    source = """
        def id3(data, names):
            tree = grown(data, [row[-1] for row in data], names)
            if not isinstance(tree, dict) and tree not in ("Yes", "No"):
                return {names[0]: {row[0]: tree for row in data}}
            return tree
    """
    assert "--accepts labels=Yes,No" in refusal(here, source)


def test_a_predict_that_never_ends_does_not_cost_the_tree(here):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
        def predict(tree, row):
            while isinstance(tree, dict):
                [(name, kids)] = tree.items()
                tree = kids.get(row[name], tree)
            return tree
    """
    got = reply(here, source, {**WORDS, "queries": [["k", "new", "u"]]})
    assert (got["tree"], "predictions" in got) == (WORDS_TREE, False)
    assert "On a value that no row has" in got["how"]["notes"][-1]


def test_a_made_up_call_that_goes_wrong_is_not_offered_ready_to_use(here):
    source = """
        def id3(things, data):
            names = [name.lower() for name in things]
            return grown(data, [row[-1] for row in data], names[:1])
    """
    said = refusal(here, source)
    assert "--call 'THE CALL'" in said
    assert "it got an easy table wrong" in said
    assert "Check each argument" not in said


def test_a_count_beside_the_branches_of_lower_splits(here):
    source = """
        def split(name, kids):
            return {"on": name, **{value: {**kid, "count": 1} for value, kid in kids.items()}}
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names, split, lambda it: {"says": it})
    """
    assert reply(here, source)["tree"] == WORDS_TREE
