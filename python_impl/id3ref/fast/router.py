"""Sending many rows down a tree at once."""

from collections.abc import Callable, Mapping, Sequence
from math import inf, nextafter

import numpy as np

from id3ref.fast.coding import Column, Ints
from id3ref.question import Question

# Rows are classified this many at a time, so that they stay in the processor's cache.
CHUNK_ROWS = 1 << 14
MAX_JUMP_TABLE = 1 << 24


class Router:
    """A tree's branches as a table, from a split and a value's code to the next split.

    `parent`, `value` and `feature` are as in a `FlatTree`; no branch leads to a node whose value is
    -1. `widths` says how many codes each feature has, and a value that is none of them has the
    next code. A row whose value has no branch ends at its split, unless `otherwise` names another
    node for each split.
    """

    def __init__(
        self,
        parent: Ints,
        value: Ints,
        feature: Ints,
        widths: Sequence[int],
        thresholds: Mapping[int, Question],
        otherwise: Ints | None = None,
    ) -> None:
        self._used = np.bincount(feature + 1)[1:].nonzero()[0]
        self._places = self._used.searchsorted(feature)
        self._highest_below = np.full(len(feature) if thresholds else 0, np.nan)
        for node, (_, threshold, equal) in thresholds.items():
            assert threshold is not None
            is_below = equal == "below"
            self._highest_below[node] = threshold if is_below else nextafter(threshold, -inf)

        # Where a row ends at node n, the table holds ~n.
        everyone = np.arange(len(feature))
        arrivals = np.where(feature < 0, ~everyone, everyone)
        self._otherwise = ~everyone if otherwise is None else arrivals[otherwise]
        slots = np.array([width + 1 for width in widths] + [0])[feature]
        self._starts = slots.cumsum() - slots
        children = (value[1:] >= 0).nonzero()[0] + 1
        keys = self._starts[parent[children]] + value[children]
        self._keys: Ints | None = None
        self._targets: Ints
        if slots.sum() <= MAX_JUMP_TABLE or not len(keys):
            self._targets = np.repeat(self._otherwise, slots)
            self._targets[keys] = arrivals[children]
        else:
            order = keys.argsort()
            self._keys, self._targets = keys[order], arrivals[children[order]]

    def ends(self, cells_of: Callable[[int, slice], Column], size: int) -> Ints:
        """Where each row ends. `cells_of` gives a feature's codes, or its numbers, in some rows."""
        ends = np.zeros(size, np.intp)
        if not len(self._used):
            return ends
        has_thresholds = len(self._highest_below) > 0
        shape = len(self._used), min(size, CHUNK_ROWS)
        cells = np.empty(shape, float if has_thresholds else np.intp)
        for start in range(0, size, CHUNK_ROWS):
            chunk = slice(start, start + CHUNK_ROWS)
            rows = np.arange(len(ends[chunk]))
            for row, feature in zip(cells, self._used.tolist(), strict=True):
                row[: len(rows)] = cells_of(feature, chunk)
            nodes = np.zeros_like(rows)
            while len(rows):
                values = cells.take(self._places.take(nodes) * cells.shape[1] + rows)
                if has_thresholds:
                    highest = self._highest_below.take(nodes)
                    values = np.where(np.isnan(highest), values, values > highest).astype(np.intp)
                nodes = self._jump(nodes, values)
                if nodes.min() < 0:
                    ends[chunk][rows] = ~nodes
                    going = (nodes >= 0).nonzero()[0]
                    rows, nodes = rows.take(going), nodes.take(going)
        return ends

    def _jump(self, nodes: Ints, values: Ints) -> Ints:
        keys: Ints = self._starts.take(nodes) + values
        if self._keys is None:
            return self._targets.take(keys)
        found = np.minimum(self._keys.searchsorted(keys), len(self._keys) - 1)
        return np.where(self._keys[found] == keys, self._targets[found], self._otherwise[nodes])
