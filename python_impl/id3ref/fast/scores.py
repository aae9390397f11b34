"""Every categorical feature's score at every node of a batch, in floating point."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from id3ref.fast.coding import CodedTable, Floats, Ints, count_keys, is_dense, run_starts
from id3ref.settings import Dialect

# Features are counted together until their keys would outgrow the processor's cache.
BLOCK_CELLS = 1 << 17
# Features are counted jointly where that leaves this many rows for each cell of the counts.
ROWS_PER_JOINT_CELL = 4
MAX_JOINT_CELLS = 1 << 17


@dataclass(frozen=True)
class Batch:
    """Mixed nodes of one depth, and their rows."""

    depth: int
    nodes: Ints
    sizes: Ints
    own: Floats
    """Each node's sum of c x log2(c) over its class counts, and a second row with c x c."""
    tested: NDArray[np.bool_]
    """Feature x node: is it tested above?"""
    rows: Ints
    """Ascending."""
    slots: Ints
    """For each row, its node's *slot*, which is the node's position in `nodes`."""


def score(
    table: CodedTable, batch: Batch, dialect: Dialect
) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """Gains, scores and whether the split is barred, each as feature x node.

    The rows of numeric features mean nothing.
    """
    criterion = dialect.criterion
    # Five figures for each feature and node. They are named where they are unpacked, below.
    sums = np.zeros((5, len(table.features), len(batch.nodes)))
    labels = table.labels.take(batch.rows)
    within_value = labels * len(batch.nodes) + batch.slots
    per_value = len(table.classes.values) * len(batch.nodes)
    step = max(1, BLOCK_CELLS // len(batch.rows))
    joint = _how_many_jointly(table.widest_category, per_value, len(batch.rows))
    for block, width in _blocks(table, joint if joint > 1 else step):
        is_everything = len(batch.rows) == len(table.labels)
        codes = table.codes[block] if is_everything else table.codes[block].take(batch.rows, axis=1)
        if joint > 1 or is_dense(width * per_value * len(codes), codes.size):
            count = _count_jointly if joint > 1 else _count_apart
            counts = count(codes, width, within_value, per_value)
            _sum_densely(table, counts, sums[:, block], dialect)
        else:
            _sum_sparsely(table, codes, width, labels, batch.slots, sums[:, block])
    # The sums of c x log2(c) over the counts of each value and class, and of each value; the rows
    # of the largest branch; Gini's sum of squared counts over sizes; the rows of the smallest.
    by_cell, by_value, largest, purity, smallest = sums
    spread = table.x_log_x[batch.sizes] - by_value
    gains = (spread + by_cell - batch.own[0]) / batch.sizes
    is_constant = largest == batch.sizes
    is_barred = is_constant if dialect.constant_features == "skip" else batch.tested
    is_barred = is_barred | (smallest < (dialect.min_samples_leaf or 0))
    if criterion == "gini":
        return gains, (purity - batch.own[1] / batch.sizes) / batch.sizes, is_barred
    if criterion == "gain_ratio":
        return gains, gains * batch.sizes / np.where(is_constant, np.inf, spread), is_barred
    return gains, gains, is_barred


def _how_many_jointly(width: int, per_value: int, rows: int) -> int:
    if rows < BLOCK_CELLS // 8:  # the calls would cost more than the counting
        return 1
    room = min(rows // ROWS_PER_JOINT_CELL, MAX_JOINT_CELLS) / per_value
    return int(math.log(max(room, 1), width))


def _blocks(table: CodedTable, step: int) -> Iterator[tuple[slice, int]]:
    for before, end in pairwise([-1, *table.numeric, len(table.features)]):
        for start in range(before + 1, end, step):
            block = slice(start, min(start + step, end))
            yield block, int(table.widths[block].max())


def _count_apart(codes: NDArray[Any], width: int, within_value: Ints, per_value: int) -> Ints:
    """The rows of each feature x value x (class, node)."""
    keys = np.multiply(codes, per_value, dtype=np.intp)
    keys += within_value
    cells = width * per_value
    if len(codes) > 1:
        keys += np.arange(0, len(codes) * cells, cells)[:, None]
    return np.bincount(keys.ravel(), minlength=len(codes) * cells).reshape(len(codes), width, -1)


def _count_jointly(codes: Ints, width: int, within_value: Ints, per_value: int) -> Ints:
    """The same, from one pass that counts each combination of the features' values."""
    combination = codes[0].astype(np.uint32)
    for row in codes[1:]:
        combination *= width
        np.add(combination, row, out=combination, casting="unsafe")
    [joint] = _count_apart(combination[None], width ** len(codes), within_value, per_value)
    counts = np.empty((len(codes), width, per_value), np.intp)
    for own in counts:
        joint = joint.reshape(width, -1, per_value)
        joint.sum(axis=1, out=own)
        joint = joint.sum(axis=0)
    return counts


def _sum_densely(table: CodedTable, counts: Ints, out: Floats, dialect: Dialect) -> None:
    features, width, nodes = *counts.shape[:2], out.shape[-1]
    by_class = counts.reshape(features, width, -1, nodes)
    sizes = np.add.reduce(by_class, axis=2)
    np.add.reduce(table.x_log_x.take(counts).reshape(features, -1, nodes), axis=1, out=out[0])
    np.add.reduce(table.x_log_x.take(sizes), axis=1, out=out[1])
    out[2] = np.maximum.reduce(sizes, axis=1)
    if dialect.criterion == "gini":
        out[3] = ((by_class * by_class).sum(axis=2) / np.maximum(sizes, 1)).sum(axis=1)
    if dialect.min_samples_leaf:
        out[4] = np.where(sizes, sizes, np.inf).min(axis=1)


def _sum_sparsely(
    table: CodedTable, codes: Ints, width: int, labels: Ints, slots: Ints, out: Floats
) -> None:
    """For many values or many classes, where most cells would be empty."""
    features, classes, nodes = len(codes), len(table.classes.values), out.shape[-1]
    pairs = np.arange(features)[:, None] * nodes + slots
    keys = (pairs * width + codes.astype(np.intp)) * classes + labels
    cells, counts = count_keys(keys.ravel(), features * nodes * width * classes)
    values = run_starts(cells // classes)
    sizes = np.add.reduceat(counts, values)
    starts = run_starts(cells[values] // (classes * width))
    sums = (
        np.add.reduceat(table.x_log_x[counts], values[starts]),
        np.add.reduceat(table.x_log_x[sizes], starts),
        np.maximum.reduceat(sizes, starts),
        np.add.reduceat(np.add.reduceat(counts * counts, values) / sizes, starts),
        np.minimum.reduceat(sizes, starts),
    )
    out[:] = np.reshape(sums, out.shape)
