"""The small tables from which a call is learned.

Their names, values and classes are all different words, so wherever a word turns up in a result it
shows what that place is for. Each table's queries are its distinct rows.

Numeric probes do the same with numbers: each feature has a range of its own, far above any count
of rows. Their queries are numbers that no row has, which only thresholds can place.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import chain, product

from .serve import Message
from .table import Table

TARGET = "verdict"
# No name is one that programs keep for themselves, as some do `weight`.
# Not in sorted order, so that a program's order of branches can be told from ours.
_VALUES = {
    "shape": ["round", "flat", "square"],
    "color": ["red", "blue"],
    "wear": ["light", "heavy"],
}
_CLASSES = ["keep", "sell", "mend"]
# Each row stands this often, so that no usual minimum of rows stops a split.
_COPIES = 3
_SPARE = "a feature to spare"
# With each, two sets of two values are in a given order one time in four.
_ENDINGS = "abcdefgh"

# For each numeric feature: its low numbers, a low query, its high numbers and a high query.
_NUMBERS = {
    "dose": ((["510", "512"], "511"), (["520", "522"], "521")),
    "span": ((["610", "612"], "611"), (["620", "622"], "621")),
    "load": ((["710"], "709"), (["720"], "721")),
}

WORDS = {TARGET, *_VALUES, *_NUMBERS, *_CLASSES, *chain(*_VALUES.values())}

USUAL_CLASSES = [
    "yes,no",
    "Yes,No",
    "YES,NO",
    "Y,N",
    "y,n",
    "1,0",
    "True,False",
    "true,false",
    "+,-",
]
"""The pairs of classes to which programs are often limited."""

_Row = tuple[str, ...]
_Rows = list[tuple[dict[str, str], int]]


def kind_of_features(accepts: Message) -> str:
    return str(accepts.get("features", "categorical"))


def with_a_feature_to_spare(accepts: Message) -> Message:
    """A scope in which no easy probe's tree needs every feature."""
    return {**accepts, _SPARE: True}


def easy_probes(accepts: Message) -> list[Table]:
    """Any ID3 should fit these: two classes, every combination of values, two levels."""
    kind = kind_of_features(accepts)
    probes = [] if kind == "numeric" else _easy_words(accepts)
    if kind != "categorical":
        orders = [["dose", "span", "load"], ["span", "dose"], ["load", "span", "dose"]]
        probes += [_two_thresholds(features, accepts) for features in orders]
    if kind == "both":
        probes.append(_two_thresholds(["color", "dose"], accepts))
    return probes


def _easy_words(accepts: Message) -> list[Table]:
    rows = _weighted(_every_combination(accepts))
    if accepts.get("values") == 2:  # else color would tie with shape at the root
        rows += [(row, number) for row, number in rows if row["shape"] == "flat"]
    pairs = [
        {"color": color, "wear": wear} for color, wear in product(_VALUES["color"], _VALUES["wear"])
    ]
    # The extra row breaks a tie, on which some programs fail.
    both_needed = _weighted([(row, int(row is pairs[0])) for row in [*pairs, pairs[2]]]) * 2
    # Here the rarer class sorts first, so that sorted classes cannot pass for sorted branches.
    both_needed = [(row, 1 - number) for row, number in both_needed]
    features = ["color", "wear"]
    if accepts.get(_SPARE):
        features.insert(1, "grip")
        grips = ["firm", "slack"]
        both_needed = [({**row, "grip": it}, number) for row, number in both_needed for it in grips]
    return [
        _table(["shape", "color", "wear"], rows, accepts),
        _table(features, both_needed, accepts),
        # In this order, the values do not first appear as they did before.
        _table(["wear", "color", "shape"], rows[::-1], accepts),
    ]


def hard_probes(accepts: Message) -> list[Table]:
    """These show the rarer kinds of leaf. Many programs fail on them, and are still judged."""
    is_numeric = kind_of_features(accepts) == "numeric"
    feature, *cells = ["load", "710", "720"] if is_numeric else ["color", "red", "blue"]
    one, other = ({feature: cell} for cell in cells)
    conflicting = [(one, 0), (one, 1), (one, 1), (one, 1), (one, 0), *[(other, 0)] * 3]
    probes = [
        _table([feature], conflicting, accepts),
        # With codes, a wrong call may give one of the two by chance.
        _table([feature], [(row, 1 - number) for row, number in conflicting], accepts),
        _table([feature], [(one, 1), (other, 1)], accepts),
    ]
    if not is_numeric:
        rows = _with_absent_value(_every_combination(accepts))
        probes.append(_table(["color", "wear", "shape"], rows, accepts))
    return probes


def three_class_probes(accepts: Message) -> list[Table]:
    """Each class takes each part in turn. To overlook or merge one makes color the best root."""
    cells = [("red", "round"), ("blue", "round"), ("red", "flat"), ("blue", "flat")]
    parts, copies = [0, 1, 2, 2], [3, 3, 5, 1]
    probes = []
    for turn in range(3):
        rows: _Rows = []
        for (color, shape), part, count in zip(cells, parts, copies):
            rows += [({"color": color, "shape": shape}, (part + turn) % 3)] * count
        rows.sort(key=lambda row: row[1])  # so that the class that comes first takes each part too
        probes.append(_table(["color", "shape"], rows, accepts))
    return probes


def four_leaf_probe(accepts: Message, classes: int) -> Table:
    """Four kinds of row take so many classes in turn."""
    kinds = product(["red", "blue"], ["round", "flat"])
    rows = [({"color": color, "shape": shape}, n) for n, (color, shape) in enumerate(kinds)]
    return _table(["color", "shape"], rows, {**accepts, "labels": [*_CLASSES, "lend"][:classes]})


def many_value_probe(accepts: Message, values: int) -> Table:
    """One feature has so many values, and the last of them in sorted order has its own class."""
    shapes = sorted([*_VALUES["shape"], "oval"][:values])
    return _table(["shape"], [({"shape": it}, int(it == shapes[-1])) for it in shapes], accepts)


def three_class_numbers(accepts: Message) -> list[Table]:
    """A low dose has one class, and the load parts the other two. Each class takes each part."""
    cells = [("510", "710", 0), ("510", "720", 0), ("520", "710", 1), ("520", "720", 2)]
    probes = []
    for turn in range(3):
        rows = [({"dose": dose, "load": load}, part + turn) for dose, load, part in cells]
        probes.append(_table(["dose", "load"], rows, accepts, copies=2 * _COPIES))
    return probes


def stump_probes(accepts: Message) -> list[Table]:
    """The shape alone settles the class. It stands in each column in turn."""
    rows = _with_a_class_for("round", accepts)
    orders = [["shape", "color", "wear"], ["color", "shape", "wear"]]
    return [_table(features, rows, accepts) for features in [*orders, orders[0][::-1]]]


def three_value_probes(accepts: Message) -> list[Table]:
    """Each shape in turn has a class to itself. A split in two may fit one of them by chance."""
    shapes = _VALUES["shape"]
    return [_table(list(_VALUES), _with_a_class_for(shape, accepts), accepts) for shape in shapes]


def unseen_value_probes(accepts: Message) -> list[Table]:
    """No branch of the root fits their query. Of those branches some, all or none are leaves."""
    rows = _every_combination({})
    # Round things are mostly sold, and square ones mostly kept.
    usual = [("round", 1), ("square", 0)]
    forked = [(row, number) for row, number in rows if row["shape"] != "flat"]
    forked += [(row, number) for row, number in forked if (row["shape"], number) in usual] * 2
    forked.append(forked[0])  # so that one class is the commonest
    probes = [
        _easy_words(accepts)[0],
        stump_probes(accepts)[0],
        _table(list(_VALUES), forked, accepts),
    ]
    return [replace(probe, queries=[["unseen"] * len(probe.features)]) for probe in probes]


def unseen_below_root_probe(accepts: Message) -> Table:
    """Its query ends among the round rows, whose commonest class is not the table's."""
    rows = _weighted(_every_combination(accepts))
    rows += [(row, number) for row, number in rows if row["shape"] == "flat"]
    return replace(_table(list(_VALUES), rows, accepts), queries=[["round", "unseen", "unseen"]])


def in_other_words(probe: Table) -> list[Table]:
    """The same table, with values that sort as before but that a set would order otherwise."""

    def respelt(rows: list[list[str]], ending: str) -> list[list[str]]:
        return [[cell + ending for cell in row] for row in rows]

    return [
        replace(probe, rows=respelt(probe.rows, ending), queries=respelt(probe.queries, ending))
        for ending in _ENDINGS
    ]


def sorted_by_class(probe: Table) -> Table:
    order = sorted(range(len(probe.rows)), key=probe.labels.__getitem__)
    return replace(probe, rows=[probe.rows[n] for n in order], labels=sorted(probe.labels))


def with_doses_mirrored(probe: Table) -> Table:
    """The same numeric probe, but the low doses need a second split, and not the high ones."""
    column = probe.features.index("dose")
    doses = [int(row[column]) for row in probe.rows]
    ends = min(doses) + max(doses)

    def mirrored(rows: list[list[str]]) -> list[list[str]]:
        return [[*row[:column], str(ends - int(row[column])), *row[column + 1 :]] for row in rows]

    return replace(probe, rows=mirrored(probe.rows), queries=mirrored(probe.queries))


def close_call_probe(accepts: Message) -> Table:
    """By entropy, shape is the best root. By Gini, or by a count of errors, color is."""
    cells = [("round", "red", 1, 2), ("round", "blue", 0, 4), ("round", "blue", 1, 1)]
    cells += [("flat", "red", 0, 1), ("flat", "blue", 0, 3)]
    rows: _Rows = []
    for shape, color, number, count in cells:
        rows += [({"shape": shape, "color": color}, number)] * count
    return _table(["color", "shape"], rows, accepts)


def mixed_probe(accepts: Message) -> Table:
    """Every node has both classes, and the shape gains much. Each value's shares of the classes
    differ by over 0.01 from those of any other value, pair of values or lower node."""
    counts = [(1, 9), (1, 3), (5, 1), (9, 1), (2, 8), (2, 3)]
    kinds = product(_VALUES["shape"][: accepts.get("values")], _VALUES["color"])
    rows: _Rows = []
    for (shape, color), (first, second) in zip(kinds, counts):
        row = {"shape": shape, "color": color}
        rows += [(row, 0)] * first + [(row, 1)] * second
    return _table(["shape", "color"], rows, accepts)


def every_row_probe(accepts: Message) -> Table:
    """No tree gives a row its class unless it was grown from that very row."""
    if "values" in accepts:  # a staircase, on which each row's neighbours have the other class
        features = [f"step{number}" for number in range(5)]
        cells = [["up"] * height + ["down"] * (5 - height) for height in range(6)]
    else:
        features, cells = ["shape"], [[f"form{number}"] for number in range(20)]
    rows = [(dict(zip(features, row)), number % 2) for number, row in enumerate(cells)]
    return _table(features, rows, accepts, copies=1)


def lone_row_probes(accepts: Message) -> list[Table]:
    """Numeric. One row has a class to itself; it comes first, and then among the others."""
    lone, others = [({"dose": "510"}, 0)], [({"dose": "520"}, 1), ({"dose": "522"}, 1)]
    orders = [lone + others + others, others + lone + others]
    return [_table(["dose"], rows, accepts, copies=1) for rows in orders]


def rare_class_probes(accepts: Message) -> list[Table]:
    """Two rows of 100 have a value and a class to themselves. They come first, midway and last."""
    rare, others = [({"color": "red"}, 1)] * 2, [({"color": "blue"}, 0)] * 49
    orders = [rare + others + others, others + rare + others, others + others + rare]
    return [_table(["color"], rows, accepts, copies=1) for rows in orders]


def many_ways_probe(accepts: Message) -> tuple[Table, str]:
    """A table, and ID3's answer to its one query. Trees that split in two give the other class,
    since only all four shapes together tell more than the color does."""
    cells = [("a", "red", 0), ("b", "blue", 1), ("c", "red", 0), ("d", "blue", 1)] * 3
    cells += [("a", "blue", 0)]
    rows = [({"shape": f"form_{shape}", "color": color}, number) for shape, color, number in cells]
    table = _table(["color", "shape"], rows, accepts)
    return replace(table, queries=[["red", "form_b"]]), table.labels[1]


def _two_thresholds(features: list[str], accepts: Message) -> Table:
    """The second class needs a high dose and a low load, or else a low value of the other one."""
    levels = {**_NUMBERS, "color": ((["red"], "red"), (["blue"], "blue"))}
    second = "load" if "load" in features else features[0]
    rows: _Rows = []
    queries = []
    for highs in product([0, 1], repeat=len(features)):
        is_high = dict(zip(features, highs))
        number = int(is_high["dose"] and not is_high[second])
        chosen = [levels[feature][is_high[feature]] for feature in features]
        queries.append([query for _, query in chosen])
        # These weights make dose the best root, and let each split save errors.
        copies = 1 if is_high["dose"] and is_high[second] else 2
        for cells in product(*(numbers for numbers, _ in chosen)):
            rows += [(dict(zip(features, cells)), number)] * copies
    return replace(_table(features, rows, accepts, copies=1), queries=queries)


def _every_combination(accepts: Message) -> _Rows:
    shapes = _VALUES["shape"][: accepts.get("values")]
    rows = []
    for shape, color, wear in product(shapes, _VALUES["color"], _VALUES["wear"]):
        is_sold = {"round": color == "red", "flat": False, "square": wear == "heavy"}[shape]
        rows.append(({"shape": shape, "color": color, "wear": wear}, int(is_sold)))
    return rows


def _with_a_class_for(shape: str, accepts: Message) -> _Rows:
    return [(row, int(row["shape"] == shape)) for row, _ in _every_combination(accepts)]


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


def _table(features: list[str], rows: _Rows, accepts: Message, copies: int = _COPIES) -> Table:
    classes = accepts.get("labels") or _CLASSES
    cells = [[row[feature] for feature in features] for row, _ in rows]
    labels = [classes[number % len(classes)] for _, number in rows]
    queries = [list(row) for row in dict.fromkeys(map(tuple, cells))]
    numeric = [feature for feature in features if feature in _NUMBERS]
    return Table(features, TARGET, cells * copies, labels * copies, queries, numeric=numeric)


def right_answers(table: Table) -> list[str]:
    """For each query of a probe, the commonest class among the rows like it."""
    records = tuple(zip(map(tuple, table.rows), table.labels))
    return list(_right_answers(records, tuple(map(tuple, table.queries))))


@cache
def _right_answers(records: tuple[tuple[_Row, str], ...], queries: tuple[_Row, ...]) -> list[str]:
    commonest_first = Counter(records).most_common()
    return [
        next(label for (row, label), _ in commonest_first if all(map(_are_alike, row, query)))
        for query in queries
    ]


def _are_alike(cell: str, other: str) -> bool:
    return cell == other or (cell.isdecimal() and abs(int(cell) - int(other)) == 1)


def is_in_range(cell: object, feature: str, table: Table) -> bool:
    """Could it be a threshold of this numeric feature?"""
    numbers = table.values[table.features.index(feature)].values()
    return isinstance(cell, (int, float)) and min(numbers) <= cell <= max(numbers)


def has_best_root(tree: Message, table: Table) -> bool:
    """For an easy probe. A tree may fit every row although its gains are all wrong."""
    best = "dose" if table.numeric else "shape"
    return tree.get("feature") == best or best not in table.features


def answers_of(tree: Message, table: Table) -> list[object]:
    """What a tree of the protocol says for each query. It is used for learning, never sent."""
    return [[*table.descend(tree, query)][-1].get("label") for query in table.queries]


def is_well_formed(node: object, table: Table, is_root: bool = True) -> bool:
    """Is it a tree of the protocol over this table's words? It need not be the right tree.

    Below the root, names often get out of step with columns. If such a split were not allowed, a
    reading that takes it for a leaf would win.
    """
    if not isinstance(node, dict):
        return False
    if "feature" not in node:
        return "label" in node and node["label"] in [None, *table.classes]
    if node["feature"] in table.numeric:
        return (
            is_in_range(node.get("threshold"), node["feature"], table)
            and node.get("equal") in ("below", "above")
            and all(
                is_well_formed(node.get(side), table, is_root=False) for side in ("below", "above")
            )
        )
    if node["feature"] not in table.features or not isinstance(node.get("branches"), dict):
        return False
    own = table.values[table.features.index(node["feature"])]
    columns = [own] if is_root or not table.is_in_words else table.values
    return (
        "threshold" not in node
        and any(node["branches"].keys() <= values.keys() for values in columns)
        and all(is_well_formed(child, table, is_root=False) for child in node["branches"].values())
    )
