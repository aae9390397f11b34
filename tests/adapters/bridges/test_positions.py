"""Programs that take codes and keep their children by position. They run in this process."""

from collections import Counter
from dataclasses import replace
from math import log2

import pytest

from id3check.adapters.bridges.calls import Call, Fitted
from id3check.adapters.bridges.errors import BlockedError, CannotTellError
from id3check.adapters.bridges.find_layout import find_layouts
from id3check.adapters.bridges.layout import Layout
from id3check.adapters.bridges.learner import learn
from id3check.adapters.bridges.probes import easy_probes
from id3check.adapters.bridges.table import Table
from tests.adapters.bridges.python_support import WORDS, WORDS_TREE, request_of

SIDES = ["left", "middle", "right"]
CHILD = {"name": "color", "kids": {"red": "keep", "blue": "sell"}, "a": None, "b": None}


def disorder(rows, column):
    sizes = Counter(row[column] for row in rows)
    counts = Counter((row[column], row[-1]) for row in rows)
    return sum(n * log2(sizes[cell] / n) for (cell, _), n in counts.items())


def one_against_the_rest(rows, column):
    return disorder([[*row[:-1], row[-1] == 1] for row in rows], column)


def coded_call(split, codes=None, leaf=lambda label: label, measure=disorder):
    """With `codes`, each split has a child for each of them; else, for each that its rows have."""

    def grow(rows, columns, names):
        if len({row[-1] for row in rows}) < 2 or not columns:
            return leaf(Counter(row[-1] for row in rows).most_common(1)[0][0] if rows else 0)
        best = min(columns, key=lambda column: measure(rows, column))
        values = codes or sorted({row[best] for row in rows})
        parts = [[row for row in rows if row[best] == value] for value in values]
        rest = [column for column in columns if column != best]
        return split(names[best], [grow(part, rest, names) for part in parts])

    def run(table):
        rows = [[*row, y] for row, y in zip(table.row_cells(), table.label_cells(), strict=True)]
        return Fitted(grow(rows, list(range(len(table.features))), table.features))

    return Call("id3(table)", run, cells="codes from 0", first_code=0)


def node(data, children=(None, None, None)):
    return {"data": data, **dict(zip(SIDES, children, strict=True))}


def with_kids(name, kids):
    return {"op": name, "kids": kids}


def reason(call, **spec):
    with pytest.raises(CannotTellError) as refusal:
        learn([call], spec)
    return str(refusal.value).splitlines()[0]


def test_left_middle_and_right_are_read_for_three_values():
    call = coded_call(node, [0, 1, 2], leaf=node)
    assert reason(call).endswith("add: --accepts values=3")
    assert learn([call], {"accepts": {"values": 3}}).answer(WORDS)["tree"] == WORDS_TREE


@pytest.mark.parametrize("above", [{"name": "color"}, {"b": dict.fromkeys(CHILD)}])
def test_a_child_is_not_taken_for_the_root(above):
    root = {**dict.fromkeys(CHILD), "a": CHILD, **above}
    assert find_layouts([(table, root) for table in easy_probes({})], []) == []


def test_a_layout_that_the_probes_do_not_support_is_not_advised():
    call = coded_call(with_kids, leaf=lambda label: 1 - label, measure=lambda rows, column: column)
    with pytest.raises(CannotTellError) as refusal:
        learn([call], {"call": call.text})
    assert "--tree" not in str(refusal.value)


def test_a_name_followed_by_a_child_for_each_value_at_the_node():
    learned = learn([coded_call(lambda name, kids: [name, *kids])], {})
    request = request_of("x u P; x w N; y u Q; y v Q; y w Q; z v N", ["a", "b"])
    assert learned.answer(request)["tree"]["branches"]["x"] == {
        "feature": "b",
        "branches": {"u": {"label": "P"}, "w": {"label": "N"}},
    }


def test_two_classes_are_advised_only_if_three_fail():
    binary = coded_call(with_kids, [0, 1], measure=one_against_the_rest)
    assert reason(binary).endswith("add: --accepts values=2 --accepts classes=2")
    assert reason(binary, accepts={"values": 2}).endswith("add: --accepts classes=2")
    assert reason(coded_call(with_kids, [0, 1])).endswith("add: --accepts values=2")


def test_a_leaf_for_a_code_that_the_column_lacks_is_left_out():
    layout = Layout.parse("feature=op branches=kids value=<sorted>")
    table = Table(["a"], "y", [["x"], ["x"]], ["N", "P"], [], first_code=0)
    tree = layout.read(with_kids("a", [1, 0]), table)
    assert tree == {"feature": "a", "branches": {"x": {"label": "P"}}}
    with pytest.raises(BlockedError, match="2 branches for 1 values"):
        layout.read(with_kids("a", [1, with_kids("a", [1, 0])]), table)


def test_sides_that_do_not_follow_the_rows_are_not_read_as_a_missing_class():
    table = Table.of(request_of("u x P; u y N; u z N; v z P", ["a", "b"]))
    layout = Layout.parse("feature=on branches=left,middle,right value=<sorted>")
    lower = {"on": "b", "left": "N", "middle": "P", "right": None}  # its one row has z
    with pytest.raises(BlockedError, match="a branch with rows is empty"):
        layout.read({"on": "a", "left": "N", "middle": lower, "right": None}, table)


def test_a_key_for_the_code_that_a_constant_column_lacks_is_left_out():
    table = replace(Table.of(request_of("x P; x N; x N", ["a"])), first_code=0)
    tree = Layout.parse("feature=on branches=kids").read({"on": "a", "kids": {0: 0, 1: 0}}, table)
    assert tree == {"feature": "a", "branches": {"x": {"label": "N"}}}
