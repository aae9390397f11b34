"""Programs whose trees, or whose libraries, could make a right line look wrong."""

import pytest

from id3check.adapters.bridges.calls import Call, Learned
from id3check.adapters.bridges.layout import Layout
from id3check.adapters.bridges.problems import MISREAD, WRONG_ROWS
from id3check.adapters.bridges.sifting import without_misleading
from id3check.adapters.bridges.trial import Trial

from .python_support import WORDS, WORDS_TREE, refusal, replies, reply, request_of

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
        ("labels.top = labels.value_counts().argmax(); return labels[labels.top]", True),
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
    assert "their order changes with the table" in said


@pytest.mark.parametrize(
    "keys", ['value, f"not {value}"', "(name, value, True), (name, value, False)"]
)
def test_a_key_and_its_opposite_are_a_split_in_two(here, keys):
    source = f"""
        def id3(rows, labels, names):
            def split(name, kids):
                (value, first), *rest = kids.items()
                sides = [first, split(name, dict(rest))] if rest else []
                return {{"on": name, "sides": dict(zip([{keys}], sides))}} if rest else first
            return grown(rows, labels, names, split)
    """
    assert "as CART does" in refusal(here, source)


def test_predictions_alone_do_not_prove_an_argument_that_was_made_up(here):
    source = """
        def id3(rows, labels, attribute_pairs=None):
            few = len([column + 0 for column, _ in attribute_pairs]) < 2
            return {tuple(row): most(labels) if few else y for row, y in zip(rows, labels)}
        def predict(tree, row):
            return tree[tuple(row)]
    """
    assert "predictions alone cannot show" in refusal(here, source)


def test_a_root_that_is_a_default_argument_is_a_bug_and_no_unreadable_tree(here):
    source = """
        class Node:
            def __init__(self):
                self.word, self.edge, self.kids = None, None, []
        def fill(node, tree):
            node.word = next(iter(tree)) if isinstance(tree, dict) else tree
            for edge, below in tree[node.word].items() if isinstance(tree, dict) else ():
                node.kids.append(fill(Node(), below))
                node.kids[-1].edge = edge
            return node
        def id3(rows, labels, names, root=Node()):
            return fill(root, grown(rows, labels, names))
    """
    _, first, second = replies(here, source, [WORDS] * 3)
    assert first["tree"] == WORDS_TREE
    assert "what an earlier fit left" in second["error"]


@pytest.mark.parametrize(("unreadable", "is_said"), [("has_conflicts", True), ("names[1:]", False)])
def test_conflicting_rows_are_blamed_only_if_the_tree_is_read_without_them(
    here, unreadable, is_said
):
    source = f"""
        def id3(rows, labels, names):
            has_conflicts = len(set(zip(map(tuple, rows), labels))) > len(set(map(tuple, rows)))
            if "a" in names and {unreadable}:
                return {{"a": {{"x": [1, 2, 3]}}}}
            return grown(rows, labels, names)
    """
    said = reply(here, source, request_of("x u P; x u N; y u N", ["a", "b"]))["blocked"]
    assert ("Some rows differ only in class" in said) == is_said


def test_a_branch_with_no_rows_and_a_form_of_its_own_is_judged_by_the_predict(here):
    source = """
        def id3(rows, labels, names):
            def split(name, kids):
                if name == "b":
                    kids["w"] = {"on": None, "kids": {"else": "N"}}
                return {"on": name, "kids": kids}
            return grown(rows, labels, names, split)
        def predict(tree, row):
            while isinstance(tree, dict):
                tree = tree["kids"][row.get(tree["on"], "else")]
            return tree
    """
    request = request_of("x u P; x v N; y u Q; y v Q; y w Q; z u N; z v N", ["a", "b"])
    assert reply(here, source, request)["predictions"] == request["labels"]


# Its lower splits get the wrong names.
MISNAMING = """
    def as_node(tree, names):
        if not isinstance(tree, dict):
            return {"on": None, "says": tree, "kids": []}
        [(column, kids)], lower = tree.items(), names[1:] + names[:1]
        kids = [{"when": value, "then": as_node(kid, lower)} for value, kid in kids.items()]
        return {"on": names[column], "says": None, "kids": kids}
    def id3(X, y, feature_names):
        return as_node(grown(X, y, range(len(feature_names))), feature_names)
"""


def test_a_split_with_the_wrong_name_is_not_read_as_a_leaf(here):
    got = reply(here, MISNAMING)
    assert got["tree"]["branches"]["x"]["feature"] == "noise"


@pytest.mark.parametrize("parameters", ["rows, labels, features", "X, y, names"])
def test_a_split_with_the_wrong_name_is_not_read_as_its_majority(here, parameters):
    source = f"""
        def id3({parameters}):
            return misnamed({parameters})
        def misnamed(X, y, names):
            def node(tree, names):
                if not isinstance(tree, dict):
                    return {{"label": tree}}
                [(column, kids)] = tree.items()
                kids = {{value: node(kid, names[1:] + names[:1]) for value, kid in kids.items()}}
                return {{"feature": names[column], "branches": kids, "default": most(y)}}
            return node(grown(X, y, range(len(names))), names)
    """
    got = reply(here, source, name="id3")
    assert got["how"]["call"] == "id3(rows, labels, features)"
    assert got["tree"]["branches"]["x"]["feature"] == "noise"


def test_own_classes_are_advised_where_only_its_predict_can_be_judged(here):
    source = """
        class Tree:
            def fit(self, X, y, names):
                assert set(y) <= {"Yes", "No"}
                self.names, self.no, self.yes = names, "No", "Yes"
                tree = grown(X, y, names)
                self.says = lambda: tree
            def predict(self, row):
                node = self.says()
                while isinstance(node, dict):
                    [(name, kids)] = node.items()
                    node = kids[row[self.names.index(name)]]
                return node
    """
    assert "--accepts labels=" in refusal(here, source)


def test_a_tree_whose_names_are_out_of_step_is_read_as_it_is(here):
    source = """
        class Node:
            def __init__(self, name="", says=""):
                self.name, self.says, self.kids = name, says, {}
        class Tree:
            def train(self, X, y, names):
                self.top = id3(X, y, names)
            def predict(self, row, names):
                return walk(self.top, row, names)
        def id3(X, y, names):
            if not names or len(set(y)) == 1:
                return Node(names[0] if names else "end", most(y))
            best = min(range(len(names)), key=lambda c: disorder([row[c] for row in X], y))
            node = Node(names.pop(best))  # the rows keep that column, and the list is shared
            for value in sorted({row[best] for row in X}):
                part = [n for n, row in enumerate(X) if row[best] == value]
                node.kids[value] = id3([X[n] for n in part], [y[n] for n in part], names)
            return node
        def walk(tree, row, names):
            while tree and tree.kids:
                tree = tree.kids.get(row[names.index(tree.name)])
            return tree and tree.says
    """
    got = reply(here, source, call="model = Tree(); model.train(rows, labels, features)")
    assert got["how"]["tree"] == "root=top feature=name branches=kids value=<key> label=says"


def test_a_reading_that_words_refute_is_not_kept_with_codes():
    def trial(problem, **cells):
        learned = Learned(Call("id3(table)", print, **cells), [Layout()])
        return Trial(learned, problem, returned=1, easy=0.5, depth=1)

    in_words, in_codes = trial(MISREAD), trial(WRONG_ROWS, first_code=0)
    assert without_misleading([in_words, in_codes]) == [in_words]
    assert in_codes in without_misleading([trial(WRONG_ROWS), in_codes])
