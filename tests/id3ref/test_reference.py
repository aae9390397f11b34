"""The reference, against published answers and an independent calculation."""

import sys
from collections import Counter
from dataclasses import replace
from random import Random

import mpmath
import pytest

from id3check.suite.generators import generate
from id3check.suite.loading import shipped_case, shipped_files
from id3ref import Dialect, Node, Table, UnseenValueError, entropy, gains, grow, predict
from id3ref.gain import Split, compare
from id3ref.logarithms import sign_of_log
from tests.specimens.inprocess import random_dialect
from tests.support import table_of

WITH_EXPECTATIONS = [name for name in shipped_files() if shipped_case(name).expect]


@pytest.mark.parametrize("name", WITH_EXPECTATIONS)
def test_published_and_derived_answers(name):
    case = shipped_case(name)
    expect, tree = case.expect, grow(case.table)
    found = {"entropy": entropy(case.table.counts.values()), **gains(case.table)}
    for figure, value in {"entropy": expect.entropy, **expect.gains}.items():
        assert value is None or found[figure] == pytest.approx(value, abs=expect.within)
    assert expect.root in (None, tree.feature)
    assert expect.tree in (None, tree)
    predictions = case.reference_answers
    assert expect.predictions in (None, predictions)
    if expect.classes:
        assert (
            sum(a != b for a, b in zip(predictions, expect.classes, strict=True)) == expect.errors
        )


def precise_tree(records, names, available):
    """ID3 once more, in 60-digit arithmetic, sharing nothing with id3ref."""

    def bits(rows):
        return -sum(
            n * mpmath.log(mpmath.mpf(n) / len(rows), 2)
            for n in Counter(r[-1] for r in rows).values()
        )

    def parts(column):
        return {v: [r for r in records if r[column] == v] for v in {r[column] for r in records}}

    counts = Counter(row[-1] for row in records)
    varying = [column for column in available if len(parts(column)) > 1]
    if len(counts) == 1 or not varying:
        return {"label": min(counts, key=lambda label: (-counts[label], label))}
    left = {column: sum(map(bits, parts(column).values())) for column in varying}
    best = next(column for column in varying if left[column] - min(left.values()) < 1e-45)
    rest = [column for column in available if column != best]
    branches = {value: precise_tree(rows, names, rest) for value, rows in parts(best).items()}
    return {"feature": names[best], "branches": branches}


def test_agrees_with_sixty_digit_arithmetic():
    tables = [generate("precise", index).table for index in range(280)]
    tables += [
        shipped_case(name).table
        for name in shipped_files()
        if ("tie" in name or "1e-" in name) and not shipped_case(name).table.numeric
    ]
    with mpmath.workdps(60):
        for table in tables:
            expected = precise_tree(table.records, table.features, range(len(table.features)))
            assert grow(table).to_json() == expected


def test_row_order_does_not_matter():
    for index in range(300):
        rng, table = Random(index), generate("order", index).table
        dialect = replace(
            random_dialect(rng, chance=False),
            majority_tie=rng.choice(["sorted_first", "sorted_last"]),
        )
        shuffled = table.take(rng.sample(range(len(table)), len(table)))
        assert grow(shuffled, dialect) == grow(table, dialect)


def test_renaming_does_not_matter_where_nothing_is_sorted():
    def renamed(text):
        return "".join(chr(0x2FFFF - ord(character)) for character in text)

    for index in range(200):
        rng, table = Random(index), generate("names", index).table
        dialect = replace(
            random_dialect(rng),
            split_tie=rng.choice(["first", "last"]),
            majority_tie="first_in_node",
        )
        other = Table.of(
            list(map(renamed, table.features)), [list(map(renamed, r)) for r in table.records]
        )
        back = [
            (depth, *(text and renamed(text) for text in texts))
            for depth, *texts in grow(other, dialect).outline()
        ]
        assert Counter(back) == Counter(grow(table, dialect).outline())


def test_column_order_does_not_matter_when_ties_go_by_name():
    for index in range(200):
        table = generate("columns", index).table
        mirrored = Table.of(table.features[::-1], [[*r[-2::-1], r[-1]] for r in table.records])
        assert grow(mirrored, Dialect(split_tie="name")) == grow(table, Dialect(split_tie="name"))


def test_depth_is_not_limited_by_recursion():
    depth = sys.getrecursionlimit()
    table = Table.of([f"f{i}" for i in range(300)], [["k"] * 300 + [label] for label in "PN"])
    sys.setrecursionlimit(200)
    try:
        tree = grow(table, Dialect(constant_features="allow"))
        assert Node.from_json(tree.to_json()) == tree
        assert predict(tree, dict.fromkeys(table.features, "k")) == "N"
    finally:
        sys.setrecursionlimit(depth)
    assert tree.depth == 300


def test_nodes_have_counts_and_gains():
    tree = grow(shipped_case("golf").table)
    assert (tree.counts, tree.branches["sunny"].counts) == ({"P": 9, "N": 5}, {"P": 2, "N": 3})
    assert tree.branches["sunny"].gain == pytest.approx(0.970951)


def test_equal_gains_from_unlike_counts_are_equal():
    a, b = Split.of([3, 1, 1], [[2], [1, 1, 1]]), Split.of([3, 1, 1], [[2, 1], [1, 1]])
    assert compare(a, b) == 0


def test_signs_that_floats_cannot_see():
    assert sign_of_log({4: 3, 8: -2}) == 0
    # A convergent of log2(3): the two powers agree to 17 digits.
    with mpmath.workdps(80):
        expected = mpmath.sign(6189245291 * mpmath.log(3) - 9809721694 * mpmath.log(2))
    assert sign_of_log({3: 6189245291, 2: -9809721694}) == expected


@pytest.mark.parametrize(
    ("criterion", "threshold", "splits"),
    [
        ("gain", 0.5, True),
        ("gain", 0.5000000000001, False),
        ("gini", 0.25, True),
        ("gini", 0.2500000000001, False),
    ],
)
def test_min_gain_is_compared_exactly(criterion, threshold, splits):
    tree = grow(table_of("x N; y P; y N; z P"), Dialect(criterion=criterion, min_gain=threshold))
    assert (tree.feature is not None) == splits


@pytest.mark.parametrize(
    ("name", "dialect", "expected"),
    [
        ("split-tie", {"split_tie": "last"}, "c"),
        ("split-tie", {"split_tie": "name"}, "a"),
        ("zero-gain", {"zero_gain": "stop"}, None),
        ("constant-columns", {"constant_features": "allow"}, "a"),
        ("gain-not-ratio", {"criterion": "gain_ratio"}, "b"),
        ("gain-not-gini", {"criterion": "gini"}, "a"),
        ("golf", {"min_gain": 0.25}, None),
        ("golf", {"max_depth": 0}, None),
    ],
)
def test_dialects_choose_the_root(name, dialect, expected):
    assert grow(shipped_case(name).table, Dialect(**dialect)).feature == expected


@pytest.mark.parametrize(
    ("rule", "label"),
    {"sorted_first": "K", "sorted_last": "N", "first_in_node": "L", "first_in_table": "M"}.items(),
)
def test_majority_ties(rule, label):
    tree = grow(shipped_case("majority-tie").table, Dialect(majority_tie=rule))
    assert tree.branches["x"].label == label


@pytest.mark.parametrize(
    ("dialect", "answer"),
    [
        ({}, "M"),
        ({"unseen": "table_majority"}, "T"),
        ({"unseen": "first_branch"}, "F"),
        ({"unseen": "null"}, None),
        ({"branches": "table", "unseen": "null"}, "M"),
        ({"branches": "table", "empty_branch": "table_majority"}, "T"),
        ({"branches": "table", "empty_branch": "null", "unseen": "first_branch"}, "F"),
    ],
)
def test_answers_where_no_row_went(dialect, answer):
    tree = grow(shipped_case("absent-value").table, Dialect(**dialect))
    assert predict(tree, {"a": "x", "b": "w"}, Dialect(**dialect)) == answer


def test_unseen_may_be_an_error():
    with pytest.raises(UnseenValueError):
        predict(grow(table_of("x P; y N")), {"a": "z"}, Dialect(unseen="error"))


@pytest.mark.parametrize(
    "bad",
    [{"split_tie": "middle"}, {"min_gain": -1}, {"max_depth": 1.5}, {"min_gain": float("nan")}],
)
def test_bad_dialects_are_refused(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        Dialect(**bad)
