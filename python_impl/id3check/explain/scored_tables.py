"""Tables that are built to have wanted scores, found by scoring many sets of counts."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from random import Random

import numpy as np
from numpy.typing import NDArray

from id3check.explain.probes import padding, probe
from id3check.spec.case import Case
from id3ref.gain import Split
from id3ref.settings import SETTINGS

MAX_COUNT = 60
_RUNGS = 100_000
# Class sizes with no common factor give many scores that are close but not equal.
_NEAR_TIE_CLASSES = (131, 97)
_RIVAL_TRIES = 3_000

Counts = NDArray[np.int64]
"""A row for each table: how many rows are x P, x N, y P and y N, and how many are padding."""
Scores = NDArray[np.float64]
Column = list[list[int]]
"""For each value of a feature, how many rows of each class have it."""


@cache
def ladder(criterion: str, has_trees: bool, most_padding: int) -> tuple[Scores, Counts]:
    """Tables of one feature, from the faintest score to the strongest."""
    rng = np.random.RandomState(0)
    counts = rng.randint(0, rng.randint(2, MAX_COUNT + 1, (_RUNGS, 1)) + 1, (_RUNGS, 5))
    counts[:, 4] = np.where(np.arange(_RUNGS) % 3, 0, np.minimum(counts[:, 4], most_padding))
    # Chance seldom gives counts that are nearly independent, so those are built.
    faint = counts[1::3]
    faint[:, 3] = np.round(faint[:, 1] * faint[:, 2] / np.maximum(1, faint[:, 0])).clip(0, 99)
    k = MAX_COUNT
    ends = [(k - 1, k, k - 2, k - 1, 0), (k, k - 1, k - 1, k, 0), (1, 0, 0, 1, most_padding)]
    counts = np.vstack([counts, ends])
    a, b, c, d, _ = counts.T
    # Without a tree, a split shows only if its two branches have different majorities.
    counts = counts[(a * d != b * c) if has_trees else (a > b) & (c < d)]
    scores, first = np.unique(_scores(counts, criterion).round(13), return_index=True)
    return scores, counts[first]


def rung(counts: Sequence[int]) -> Case:
    rows = ["x P"] * counts[0] + ["x N"] * counts[1] + ["y P"] * counts[2] + ["y N"] * counts[3]
    return probe("a known score", "a", "; ".join(rows) + padding(counts[4], 1), "x; y")


def near_ties(criterion: str, digits: int, least: float, is_tie: bool) -> list[Case]:
    """Tables of two features with close scores above `least`, each in both orders.

    Rounding to `digits` makes a tie of them; or, if not `is_tie`, just keeps them apart.
    """
    scores, counts = _two_class_scores(criterion)
    units = scores * 10**digits
    # From near the bottom of what rounds alike to near the top; or across the top.
    start, least_gap, most_gap = (0.6, 0.4, 0.8) if is_tie else (0.42, 0.14, 0.3)
    starts = np.flatnonzero((abs(units % 1 - start) < 0.05) & (scores > least))
    partners = np.searchsorted(units, units[starts] + least_gap).clip(max=len(units) - 1)
    gaps = units[partners] - units[starts]
    pairs = np.column_stack([starts, partners])[(gaps >= least_gap) & (gaps <= most_gap)]
    return [
        _table_of([counts[i, :4].reshape(2, 2).tolist() for i in order], 0, "a near tie")
        for pair in pairs[:: max(1, len(pairs) // 3)][:3]
        for order in (pair, pair[::-1])
    ]


@cache
def _two_class_scores(criterion: str) -> tuple[Scores, Counts]:
    p, n = _NEAR_TIE_CLASSES
    counts = np.array([(a, b, p - a, n - b, 0) for a in range(p // 2) for b in range(1, n + 1)])
    scores = _scores(counts, criterion)
    return np.sort(scores), counts[np.argsort(scores)]


def _scores(counts: Counts, criterion: str) -> Scores:
    a, b, c, d, pad = counts.T.astype(float)
    size = a + b + c + d + pad

    def impurity(first: Scores, second: Scores, singles: Scores | float = 0) -> Scores:
        """Times the number of rows. `singles` are rows with a class of their own."""
        rows = first + second + singles
        if criterion == "gini":
            return rows - (first**2 + second**2 + singles) / np.maximum(rows, 1)
        return _x_log_x(rows) - _x_log_x(first) - _x_log_x(second)

    decrease = impurity(a + c, b + d, pad) - impurity(a, b) - impurity(c, d)
    scores: Scores = decrease / (impurity(a + b, c + d, pad) if criterion == "gain_ratio" else size)
    return scores


def _x_log_x(x: Scores) -> Scores:
    return x * np.log2(np.maximum(x, 1))


@cache
def rival_criteria(pad: int, classes: int, values: int) -> list[Case]:
    """For each two criteria, tables of three features on which they take different ones."""
    wanted = dict.fromkeys(combinations(SETTINGS["criterion"].values, 2), 2)
    rng = Random(0)
    cases = []
    for _ in range(_RIVAL_TRIES):
        sizes = [rng.randint(2, 8) for _ in range(classes)]
        columns = [_random_column(sizes, rng.randint(2, values), rng) for _ in range(3)]
        winners = dict(_clear_winners(sizes, columns, pad))
        parted = [pair for pair in wanted if len({*map(winners.get, pair)} - {None}) == 2]
        if any(map(wanted.get, parted)):
            wanted |= {pair: max(0, wanted[pair] - 1) for pair in parted}
            # In two orders, so that a program that takes columns in turn passes for no criterion.
            cases += [_table_of(order, pad, "rival criteria") for order in (columns, columns[::-1])]
        if not any(wanted.values()):
            break
    return cases


def _random_column(sizes: list[int], values: int, rng: Random) -> Column:
    drawn = [[rng.randrange(values) for _ in range(size)] for size in sizes]
    column = [[cells.count(value) for cells in drawn] for value in range(values)]
    return [counts for counts in column if any(counts)]


def _clear_winners(sizes: list[int], columns: list[Column], pad: int) -> Iterator[tuple[str, int]]:
    """The column that each criterion takes, where it leads by a margin."""
    splits = [
        Split.of([*sizes, *[1] * pad], [*(filter(None, counts) for counts in column), *[[1]] * pad])
        for column in columns
    ]
    average = sum(split.gain for split in splits) / len(splits)
    for criterion in SETTINGS["criterion"].values:
        *_, second, best = sorted(range(len(splits)), key=lambda i: splits[i].score(criterion))
        lead = splits[best].score(criterion) - splits[second].score(criterion)
        # Some programs let only a feature of above-average gain win by its gain ratio.
        if lead > 0.011 / (1 + pad / 6) and splits[best].gain > average + 1e-6:
            yield criterion, best


def _table_of(columns: Sequence[Column], pad: int, about: str) -> Case:
    rows = []
    for k in range(len(columns[0][0])):
        cells = [
            [f"v{value}" for value, counts in enumerate(column) for _ in range(counts[k])]
            for column in columns
        ]
        rows += [" ".join([*row, "KLM"[k]]) for row in zip(*cells, strict=True)]
    # The query has another padding value in each column, so its class names the root.
    query = " ".join(f"p{i}" if pad else "v0" for i in range(len(columns)))
    return probe(about, "abc"[: len(columns)], "; ".join(rows) + padding(pad, len(columns)), query)
