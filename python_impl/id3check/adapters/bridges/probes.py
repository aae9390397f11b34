"""The small tables from which a call is learned.

Their names, values and classes are all different words, so wherever a word turns up in a result it
shows what that place is for. Each table's queries are its distinct rows.
"""

from __future__ import annotations

from itertools import product

from .serve import Message
from .table import Table

_TARGET = "verdict"
# Not in sorted order, so that a program's order of branches can be told from ours.
_VALUES = {
    "shape": ["round", "flat", "square"],
    "color": ["red", "blue"],
    "weight": ["light", "heavy"],
}
_CLASSES = ["keep", "sell", "mend"]
WORDS = {_TARGET, *_VALUES, *_CLASSES, *(value for values in _VALUES.values() for value in values)}
# Each row stands this often, so that no usual minimum of rows stops a split.
_COPIES = 3

_Rows = list[tuple[dict[str, str], int]]


def easy_probes(accepts: Message) -> list[Table]:
    """Any ID3 should fit these: two classes, every combination of values, two levels."""
    rows = _weighted(_every_combination(accepts))
    pairs = [
        {"color": color, "weight": weight}
        for color, weight in product(_VALUES["color"], _VALUES["weight"])
    ]
    both_needed = _weighted([(row, int(row is pairs[0])) for row in pairs]) * 2
    return [
        _table(["shape", "color", "weight"], rows, accepts),
        _table(["color", "weight"], both_needed, accepts),
        _table(["weight", "color", "shape"], rows, accepts),
    ]


def hard_probes(accepts: Message) -> list[Table]:
    """These show the rarer kinds of leaf. Many programs fail on them, and are still judged."""
    rows = _every_combination(accepts)
    red, blue = {"color": "red"}, {"color": "blue"}
    conflicting = [(red, 0), (red, 1), (red, 1), (red, 1), (red, 0), *[(blue, 0)] * 3]
    return [
        _table(["color"], conflicting, accepts),
        _table(["color"], [(red, 1), (blue, 1)], accepts),
        _table(["color", "weight", "shape"], _with_absent_value(rows), accepts),
    ]


def _every_combination(accepts: Message) -> _Rows:
    shapes = _VALUES["shape"][: accepts.get("values")]
    rows = []
    for shape, color, weight in product(shapes, _VALUES["color"], _VALUES["weight"]):
        is_sold = {"round": color == "red", "flat": False, "square": weight == "heavy"}[shape]
        rows.append(({"shape": shape, "color": color, "weight": weight}, int(is_sold)))
    return rows


def _weighted(rows: _Rows) -> _Rows:
    """With the rarer class doubled, each split also saves errors, so no pruning removes it."""
    return rows + [(row, number) for row, number in rows if number == 1]


def _with_absent_value(rows: _Rows) -> _Rows:
    """The root is color, and among the red rows, which split on shape, none is flat."""
    return [
        (row, int(row["color"] == "red" and row["shape"] == "round"))
        for row, _ in rows
        if (row["color"], row["shape"]) not in [("red", "flat"), ("blue", "square")]
    ]


def _table(features: list[str], rows: _Rows, accepts: Message) -> Table:
    classes = accepts.get("labels") or _CLASSES
    cells = [[row[feature] for feature in features] for row, _ in rows]
    labels = [classes[number % len(classes)] for _, number in rows]
    queries = [list(row) for row in dict.fromkeys(map(tuple, cells))]
    return Table(features, _TARGET, cells * _COPIES, labels * _COPIES, queries)


def right_answers(table: Table) -> list[str]:
    """For each query of a probe, the commonest class among the rows equal to it."""
    answers = []
    for query in table.queries:
        labels = [label for row, label in zip(table.rows, table.labels) if row == query]
        answers.append(max(labels, key=labels.count))
    return answers


def has_best_root(tree: Message, table: Table) -> bool:
    """For an easy probe. A tree may fit every row although its gains are all wrong."""
    has_three_shapes = any("square" in row for row in table.rows)
    return tree.get("feature") == "shape" or not has_three_shapes


def answers_of(tree: Message, table: Table) -> list[object]:
    """What a tree of the protocol says for each query. It is used for learning, never sent."""
    answers = []
    for query in table.queries:
        node = tree
        while "feature" in node:
            node = node["branches"].get(query[table.features.index(node["feature"])], {})
        answers.append(node.get("label"))
    return answers


def is_well_formed(node: object, table: Table) -> bool:
    """Is it a tree of the protocol over this table's words? It need not be the right tree."""
    if not isinstance(node, dict):
        return False
    if "feature" not in node:
        return "label" in node and node["label"] in [None, *table.classes]
    if node["feature"] not in table.features or not isinstance(node.get("branches"), dict):
        return False
    values = table.values[table.features.index(node["feature"])]
    return all(
        value in values and is_well_formed(child, table)
        for value, child in node["branches"].items()
    )
