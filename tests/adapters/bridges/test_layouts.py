"""Ways of keeping a tree that any language may use. The programs run in this process."""

from itertools import count

import pytest

from id3check.adapters.bridges.calls import Call, Fitted
from id3check.adapters.bridges.errors import BlockedError, CannotTellError
from id3check.adapters.bridges.find_layout import find_layouts
from id3check.adapters.bridges.flat import linked
from id3check.adapters.bridges.layout import Layout
from id3check.adapters.bridges.learner import learn
from id3check.adapters.bridges.probes import easy_probes
from id3check.adapters.bridges.table import Table
from tests.adapters.bridges.python_support import MATHS, WORDS, WORDS_TREE, request_of

maths = {}
exec(MATHS, maths)

# The values of b first appear as v, u in the table, but as u, v where a is x.
ORDERED = request_of("y v Q; x u P; x v N; y u Q; y w Q; y w Q; z w N; z u N; z v N", ["a", "b"])


def grown(table):
    """As (feature, {value: subtree}), with the values as they first appear in the node."""

    def reordered(node, rows):
        if not isinstance(node, tuple):
            return node
        column = table.features.index(node[0])
        parts = {row[column]: [it for it in rows if it[column] == row[column]] for row in rows}
        return node[0], {value: reordered(node[1][value], part) for value, part in parts.items()}

    rows = table.row_cells()
    return reordered(maths["grown"](rows, table.label_cells(), table.features, pair), rows)


def pair(name, kids):
    return name, kids


def nested(split, leaf=lambda label: label):
    def convert(node):
        if not isinstance(node, tuple):
            return leaf(node)
        return split(node[0], {value: convert(kid) for value, kid in node[1].items()})

    return convert


def flat(record):
    def convert(root):
        records, numbers = [], count(1)

        def add(node, parent, level, value):
            number = next(numbers)
            is_split = isinstance(node, tuple)
            records.append({**record(number, parent, level), "on": value})
            records[-1]["text"] = node[0] if is_split else node
            for value, kid in node[1].items() if is_split else ():
                add(kid, number, level + 1, value)

        add(root, 0, 0, None)
        return records

    return convert


def printed(node, depth=0):
    if not isinstance(node, tuple):
        return f"{'  ' * depth}class {node}\n"
    return "".join(
        f"{'  ' * depth}{node[0]} = {value}\n{printed(kid, depth + 1)}"
        for value, kid in node[1].items()
    )


KEPT = {
    "tests as keys": nested(lambda name, kids: {f"{name} = {v}": kid for v, kid in kids.items()}),
    "pairs as keys": nested(lambda name, kids: {(name, v): kid for v, kid in kids.items()}),
    "tests as names": nested(
        lambda name, kids: {"kids": [{**kid, "is": f"{name} == {v}"} for v, kid in kids.items()]},
        lambda label: {"kids": [], "says": label},
    ),
    "a word before the class": nested(lambda name, kids: {name: kids}, "leaf: {}".format),
    "the feature on each child": nested(
        lambda name, kids: {"kids": {v: {**kid, "by": name} for v, kid in kids.items()}},
        lambda label: {"kids": {}, "says": label},
    ),
    "the feature on each child in a list": nested(
        lambda name, kids: {"kids": [{**kid, "by": name, "is": v} for v, kid in kids.items()]},
        lambda label: {"kids": [], "says": label},
    ),
    "a leaf as a split on another word": nested(
        lambda name, kids: {"on": name, "kids": kids},
        lambda label: {"on": "class", "kids": {label: {"on": None, "kids": {}}}},
    ),
    "numbered fields": nested(
        lambda name, kids: (
            {"on": name}
            | {f"kid{n}": {**kid, "is": v} for n, (v, kid) in enumerate(kids.items(), 1)}
            | {"kid9": None}
        ),
        lambda label: {"says": label},
    ),
    "children as their values first appear": nested(
        lambda name, kids: {"on": name, "kids": list(kids.values())}
    ),
    "parents by place": flat(lambda number, parent, level: {"parent": parent}),
    "parents by id": flat(lambda number, parent, level: {"id": -number, "father": -parent}),
    "levels": flat(lambda number, parent, level: {"level": level}),
}


def learned(convert, **call):
    return learn([Call("id3(table)", lambda table: convert(grown(table)), **call)], {})


@pytest.mark.parametrize("way", KEPT)
def test_a_way_of_keeping_it(way):
    program = learned(lambda tree: Fitted(KEPT[way](tree)))
    assert program.answer(WORDS)["tree"] == WORDS_TREE
    assert program.answer(ORDERED)["tree"] == WORDS_TREE
    assert program.answer(request_of("x P; y P", ["a"]))["tree"] == {"label": "P"}


@pytest.mark.parametrize(("way", "text"), [("tests as keys", "plain"), ("levels", None)])
def test_plain_words_are_asked_for_only_if_a_text_is_cut(way, text):
    assert learned(lambda tree: Fitted(KEPT[way](tree))).how.get("text") == text


@pytest.mark.parametrize("first_code", [None, 0, 1])
def test_a_tree_that_is_only_printed(first_code):
    program = learned(lambda tree: Fitted(printed=printed(tree)), first_code=first_code)
    assert program.answer(WORDS)["tree"] == WORDS_TREE
    assert (program.how["tree"], program.how["text"]) == ("indented", "plain")


def test_a_wrong_printed_tree_is_judged_only_if_the_call_is_likely():
    def run(table):
        first, *others = table.classes
        after = dict(zip(table.classes, [*others, first], strict=True))
        return Fitted(printed=printed(nested(pair, after.get)(grown(table))))

    with pytest.raises(CannotTellError):
        learn([Call("id3(table)", run)], {})
    tree = learn([Call("id3(table)", run, "likely")], {}).answer(WORDS)["tree"]
    assert tree["branches"]["z"] == {"label": "P"}


@pytest.mark.parametrize(
    "nodes",
    [
        [{"parent": None, "a": 1}, {"parent": None, "a": 2}],
        [{"parent": None, "a": 1}, {"parent": 2, "a": 2}, {"parent": 1, "a": 2}],
        [{"kids": [1, 1], "a": 1}, {"kids": [], "a": 2}],
    ],
)
def test_nodes_that_make_no_single_tree_are_not_linked(nodes):
    assert linked([{"id": number, **node} for number, node in enumerate(nodes)]) is None


def named_by_features(text):
    """`a>b` is a node named b, whose parent is named a."""
    return [dict(zip(["father", "name"], node.split(">"), strict=True)) for node in text.split()]


def test_a_node_that_names_its_parents_feature_hangs_from_the_one_on_its_way():
    def names(node):
        return [node["name"], *map(names, node["nodes_below"])]

    root = linked(named_by_features("top>a a>b b>P b>N a>b b>N a>P"))
    assert names(root) == ["a", ["b", ["P"], ["N"]], ["b", ["N"]], ["P"]]


def test_no_parent_is_guessed_where_a_class_is_spelt_like_its_feature():
    assert linked(named_by_features("top>a a>a a>N")) is None


def test_a_split_with_one_branch_where_the_children_name_the_feature():
    convert = KEPT["the feature on each child in a list"]
    program = learned(lambda tree: Fitted(convert(tree)))
    tree = program.answer(request_of("x P; x P; x N", ["a"]))["tree"]
    assert tree == {"feature": "a", "branches": {"x": {"label": "P"}}}


def test_a_root_that_is_laid_out_like_a_branch_may_be_a_leaf():
    layout = Layout.parse("root=kids feature=0.by branches=. value=is child=kids label=says")
    table = Table.of(request_of("x P", ["a"]))
    assert layout.read({"kids": [], "says": "P"}, table) == {"label": "P"}
    with pytest.raises(BlockedError):
        layout.read({"kids": [], "says": None}, table)


def test_codes_are_not_chosen_for_what_they_get_right_by_chance():
    def run(table):
        tree = grown(table)
        if not isinstance(tree, tuple):  # it branches on the class, whose code may be a value's
            tree = table.features[0], {tree: tree}
        return Fitted(nested(lambda name, kids: {name: kids})(tree))

    with_codes = Call("id3(table)", run, cells="codes from 0", first_code=0)
    assert learn([Call("id3(table)", run, with_codes=with_codes)], {}).how["cells"] == "text"


def test_a_cell_array_with_a_row_for_each_branch_may_have_one_row():
    def split(name, kids):
        rows = [[value, kid] for value, kid in kids.items()]
        return [name, rows if rows[1:] else rows[0]]

    program = learned(lambda tree: Fitted(nested(split)(tree)))
    tree = program.answer(request_of("x P; x P; x N", ["a"]))["tree"]
    assert tree == {"feature": "a", "branches": {"x": {"label": "P"}}}


def test_a_feature_is_found_on_an_only_branch_that_matlab_gives_as_no_list():
    layout = Layout.parse("feature=kids.0.name by=column-from-1 branches=kids value=type label=is")
    table = Table(["a"], "y", [["x"], ["x"]], ["N", "P"], [], first_code=1)
    root = {"is": "null", "kids": {"name": 1, "type": 1, "is": 2, "kids": []}}
    assert layout.read(root, table) == {"feature": "a", "branches": {"x": {"label": "P"}}}


def test_a_search_for_a_layout_ends_when_time_is_up(monkeypatch):
    monkeypatch.setattr("id3check.adapters.bridges.clock._allowed", 0)
    probe = easy_probes({})[0]
    result = {"too late for": {probe.features[0]: dict.fromkeys(probe.values[0], probe.labels[0])}}
    with pytest.raises(CannotTellError, match="Time ran out"):
        find_layouts([(probe, result)], [])
