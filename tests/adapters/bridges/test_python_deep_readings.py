"""Programs whose trees, or whose libraries, could make a right line look wrong."""

import pytest

from .python_support import WORDS, WORDS_TREE, refusal, reply, request_of

pytestmark = pytest.mark.more

# A split's feature stands on its children, and a leaf is an only child. The root has it too.
FEATURES_ON_CHILDREN = """
    def as_node(tree, name=None, value=None):
        node = {"name": name, "word": value, "kids": []}
        if not isinstance(tree, dict):
            return {**node, "kids": [{"name": NO_NAME, "word": tree, "kids": []}]}
        [(feature, kids)] = tree.items()
        return {**node, "kids": [as_node(kid, feature, word) for word, kid in kids.items()]}
    def id3(rows, labels, names):
        root = as_node(grown(rows, labels, names))
        return {"top": {**root, "name": root["kids"][0]["name"]}}
"""


def test_a_leaf_may_be_the_only_child_of_its_branch(here):
    assert reply(here, FEATURES_ON_CHILDREN.replace("NO_NAME", "None"))["tree"] == WORDS_TREE


def test_a_reading_that_takes_each_lower_split_for_a_leaf_is_no_verdict(here):
    said = refusal(here, FEATURES_ON_CHILDREN.replace("NO_NAME", "'end'"))
    assert "more branches than id3check can read" in said


def test_an_empty_class_is_a_leaf_where_leaves_are_bare_classes(here):
    source = """
        def id3(rows, labels, names):
            def split(name, kids):
                return {"on": name, "ways": [{"if": it, "then": kids[it]} for it in kids]}
            return grown(rows, labels, names, split)
    """
    request = {**request_of("x P; y N", ["a"]), "labels": ["", "N"]}
    assert reply(here, source, request)["tree"]["branches"]["x"] == {"label": ""}


@pytest.mark.parametrize(
    ("lines", "is_said"),
    [
        ("return labels.value_counts().argmax()", True),
        ("top = labels.value_counts().argmax(); return top", True),
        ("top = labels.value_counts().argmax(); return labels.value_counts().index[top]", False),
        ("return labels.value_counts().idxmax()", False),
    ],
)
def test_argmax_of_counts_is_pointed_out_unless_it_is_used_as_a_place(here, lines, is_said):
    source = f"""
        import pandas
        def vote(labels):
            {lines}
        def id3(rows, labels, names):
            return grown(rows, labels, names)
    """
    notes = "\n".join(reply(here, source)["how"]["notes"])
    assert ("Line 5 uses argmax of value_counts()" in notes) == is_said


def test_a_method_that_prunes_does_not_hide_the_one_that_predicts(here):
    source = """
        class Tree:
            def fit(self, rows, labels, names):
                self.names, self.tree = names, grown(rows, labels, names)
            def pruneClassification(self, settings):
                return settings["validation"]
            def transform(self, row):
                node = self.tree
                while isinstance(node, dict):
                    [(name, kids)] = node.items()
                    node = kids[row[self.names.index(name)]]
                return node
    """
    assert reply(here, source)["predictions"] == WORDS["labels"]


IN_A_LIST = """
    def id3(rows, labels, names):
        def split(name, kids):
            return {"on": name, "kids": [kids[value] for value in in_order(kids)]}
        return grown(rows, labels, names, split)
    def in_order(values):
        return ORDER
"""


def test_branches_of_words_may_be_sorted(here):
    source = IN_A_LIST.replace("ORDER", "sorted(values)")
    assert reply(here, source, cells="text")["tree"] == WORDS_TREE


def test_an_order_that_is_sorted_only_for_the_words_of_the_probes_is_not_read(here):
    as_a_set_may_be = 'sorted(values, reverse=min(values) not in ("flat", "blue", "heavy"))'
    said = refusal(here, IN_A_LIST.replace("ORDER", as_a_set_may_be), cells="text")
    assert "their order changes with the words" in said
