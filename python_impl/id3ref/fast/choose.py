"""Each node's feature. Floats decide where they provably can; `id3ref.grow` decides the rest."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from id3ref.fast.coding import CodedTable, Floats, Ints
from id3ref.fast.scores import Batch, score
from id3ref.gain import MARGIN, Split
from id3ref.grow import choose_feature
from id3ref.settings import Dialect

# In a node this small, scores that differ at all differ by far more than MARGIN (a test goes
# through every possible table of counts), so scores within it are exactly equal.
SMALL_NODE = 24
# In larger nodes, the most by which summing millions of terms could move a score.
DOUBT = 1e-8
LEAF = -1


def choose_features(
    table: CodedTable, batch: Batch, dialect: Dialect, rng: Random
) -> tuple[Ints, Floats]:
    """The feature of each node, or LEAF, and its gain."""
    gains, scores, is_constant = score(table, batch, dialect.criterion)
    is_barred = is_constant if dialect.constant_features == "skip" else batch.tested
    scores = np.where(is_barred, -1.0, scores)
    best = np.maximum.reduce(scores, axis=0)
    is_large = batch.sizes > SMALL_NODE
    is_near = scores >= best - np.where(is_large, DOUBT, MARGIN)
    chosen = _break_ties(is_near, table, dialect, rng)

    stops = best < -0.5
    is_doubtful = is_large & (np.add.reduce(is_near, axis=0) > 1)
    if dialect.zero_gain == "stop":
        stops = stops | (best < MARGIN)
        is_doubtful |= is_large & (best < DOUBT)
    if dialect.min_gain is not None:
        stops = stops | (best < dialect.min_gain)
        is_doubtful |= abs(best - dialect.min_gain) < DOUBT
    chosen[stops] = LEAF
    doubtful = (is_doubtful & (best > -0.5)).nonzero()[0]
    if len(doubtful):
        _settle_exactly(table, batch, doubtful, is_near, chosen, dialect, rng)
    return chosen, np.maximum(gains[chosen, np.arange(len(chosen))], 0)


def _break_ties(
    is_tied: NDArray[np.bool_], table: CodedTable, dialect: Dialect, rng: Random
) -> Ints:
    count = len(is_tied)
    match dialect.split_tie:
        case "first":
            chosen = is_tied.argmax(axis=0)
        case "last":
            chosen = count - 1 - is_tied[::-1].argmax(axis=0)
        case "name":
            order = np.array(sorted(range(count), key=table.features.__getitem__))
            chosen = order[is_tied[order].argmax(axis=0)]
        case _:
            lots = np.random.default_rng(rng.getrandbits(64)).random(is_tied.shape)
            chosen = (is_tied * (1 + lots)).argmax(axis=0)
    return np.asarray(chosen, np.intp)


def _settle_exactly(
    table: CodedTable,
    batch: Batch,
    slots: Ints,
    is_near: NDArray[np.bool_],
    chosen: Ints,
    dialect: Dialect,
    rng: Random,
) -> None:
    is_wanted = np.zeros(len(batch.nodes), bool)
    is_wanted[slots] = True
    positions = is_wanted[batch.slots].nonzero()[0]
    by_node = batch.rows[positions[batch.slots[positions].argsort()]]
    for slot, rows in zip(slots, np.split(by_node, batch.sizes[slots].cumsum()[:-1]), strict=True):
        columns = {table.features[i]: i for i in is_near[:, slot].nonzero()[0].tolist()}
        splits = _exact_splits(table, list(columns.values()), rows)
        feature = choose_feature(dict(zip(columns, splits, strict=True)), dialect, rng)
        chosen[slot] = LEAF if feature is None else columns[feature]


def _exact_splits(table: CodedTable, columns: list[int], rows: Ints) -> list[Split]:
    classes = len(table.classes.values)
    labels = table.labels[rows]
    class_counts = np.unique(labels, return_counts=True)[1].tolist()
    known: dict[bytes, Split] = {}
    splits = []
    for column in columns:
        cells = np.multiply(table.codes[column].take(rows), classes, dtype=np.intp) + labels
        cells.sort()
        # Tied features mostly have the very same counts.
        if (pattern := cells.tobytes()) not in known:
            groups: dict[int, list[int]] = {}
            for cell, count in zip(
                *(a.tolist() for a in np.unique(cells, return_counts=True)), strict=True
            ):
                groups.setdefault(cell // classes, []).append(count)
            known[pattern] = Split.of(class_counts, groups.values())
        splits.append(known[pattern])
    return splits
