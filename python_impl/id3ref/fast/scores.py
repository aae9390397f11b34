"""Every categorical feature's score at every node of a batch, in floating point."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from id3ref.fast.coding import CodedTable, Floats, Ints, is_dense, run_starts, tally
from id3ref.settings import Dialect

# Features are counted together until their keys would outgrow the processor's cache.
BLOCK_CELLS = 1 << 17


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
    """For each row, its node's position in `nodes`."""


def score(
    table: CodedTable, batch: Batch, dialect: Dialect
) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """Gains, scores and whether the split is barred, each as feature x node.

    The rows of numeric features mean nothing.
    """
    criterion = dialect.criterion
    sums = np.zeros((5, len(table.features), len(batch.nodes)))
    labels = table.labels.take(batch.rows)
    within_value = labels * len(batch.nodes) + batch.slots
    for block, width in _blocks(table, len(batch.rows)):
        is_everything = len(batch.rows) == len(table.labels)
        codes = table.codes[block] if is_everything else table.codes[block].take(batch.rows, axis=1)
        cells = width * len(table.classes.values) * len(batch.nodes)
        if is_dense(cells * len(codes), codes.size):
            _sum_densely(table, codes, width, within_value, sums[:, block], dialect)
        else:
            _sum_sparsely(table, codes, width, labels, batch.slots, sums[:, block])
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


def _blocks(table: CodedTable, rows: int) -> Iterator[tuple[slice, int]]:
    step = max(1, BLOCK_CELLS // rows)
    for before, end in pairwise([-1, *table.numeric, len(table.features)]):
        for start in range(before + 1, end, step):
            block = slice(start, min(start + step, end))
            yield block, int(table.widths[block].max())


def _sum_densely(
    table: CodedTable,
    codes: Ints,
    width: int,
    within_value: Ints,
    out: Floats,
    dialect: Dialect,
) -> None:
    features, classes, nodes = len(codes), len(table.classes.values), out.shape[-1]
    keys = np.multiply(codes, classes * nodes, dtype=np.intp)
    keys += within_value
    cells = width * classes * nodes
    if features > 1:
        keys += np.arange(0, features * cells, cells)[:, None]
    counts = np.bincount(keys.ravel(), minlength=features * cells)
    by_class = counts.reshape(features, width, classes, nodes)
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
    cells, counts = tally(keys.ravel(), features * nodes * width * classes)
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
