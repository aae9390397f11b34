"""The best cuts of a numeric feature at every node of a batch, from one sort."""

from dataclasses import dataclass

import numpy as np

from id3ref.fast.coding import CodedTable, Floats, Ints, run_starts
from id3ref.fast.scores import Batch
from id3ref.settings import Dialect


@dataclass(frozen=True)
class Cuts:
    """Each node's best cut and those near it, by node and then from the lowest up."""

    slots: Ints
    low: Ints
    """The code of the nearest value below the cut."""
    high: Ints
    gains: Floats
    scores: Floats

    def at(self, slot: int) -> range:
        return range(*self.slots.searchsorted([slot, slot + 1]).tolist())


class Sweep:
    """Sorted by node and then by value, the rows below a cut are those before it in its node."""

    def __init__(self, table: CodedTable, batch: Batch, dialect: Dialect, reach: Floats) -> None:
        self._table, self._batch, self._dialect, self._reach = table, batch, dialect, reach
        # A row's key holds its node, its value's code and its class, in bits of their own.
        labels = table.labels.take(batch.rows)
        self._classes = np.bincount(labels).nonzero()[0]
        self._class_bits = int(self._classes[-1]).bit_length()
        self._code_bits = int(table.widths.max()).bit_length()
        self._keys = batch.slots << (self._code_bits + self._class_bits) | labels
        self._ends = batch.sizes.cumsum()
        self._starts = self._ends - batch.sizes

    def best_cuts(self, feature: int) -> Cuts:
        codes = self._table.codes[feature].take(self._batch.rows)
        keys = np.left_shift(codes, self._class_bits, dtype=np.intp)
        keys |= self._keys
        keys.sort()
        values = keys >> self._class_bits
        is_gap = values[1:] != values[:-1]
        is_gap[self._ends[:-1] - 1] = False
        places = is_gap.nonzero()[0] + 1  # of the first row above each cut
        slots = values.take(places) >> self._code_bits
        if fewest := self._dialect.min_samples_leaf:
            sides = np.minimum(places - self._starts[slots], self._ends[slots] - places)
            places, slots = places[sides >= fewest], slots[sides >= fewest]

        gains, scores = self._score(keys & ((1 << self._class_bits) - 1), places, slots)
        enough = np.zeros(len(self._starts))
        firsts = run_starts(slots)
        enough[slots[firsts]] = np.maximum.reduceat(scores, firsts)
        near = (scores >= (enough - self._reach).take(slots)).nonzero()[0]
        low, high = values.take([places[near] - 1, places[near]]) & ((1 << self._code_bits) - 1)
        return Cuts(slots[near], low, high, gains[near], scores[near])

    def _score(self, labels: Ints, places: Ints, slots: Ints) -> tuple[Floats, Floats]:
        x_log_x, criterion = self._table.x_log_x, self._dialect.criterion
        sizes = self._batch.sizes.take(slots)
        below = places - self._starts.take(slots)
        above = sizes - below
        by_cell, purity = np.zeros((2, len(places)))
        rest_below, rest_above = below, above
        so_far = np.zeros(len(labels) + 1, np.intp)
        for label in self._classes:
            if label == self._classes[-1]:  # it has the rows that no other class has
                lower, upper = rest_below, rest_above
            else:
                np.cumsum(labels == label, out=so_far[1:])
                at_cut = so_far.take(places)
                lower = at_cut - so_far.take(self._starts).take(slots)
                upper = so_far.take(self._ends).take(slots) - at_cut
                rest_below, rest_above = rest_below - lower, rest_above - upper
            by_cell += x_log_x.take(lower)
            by_cell += x_log_x.take(upper)
            if criterion == "gini":
                purity += lower * lower / below + upper * upper / above
        spread = x_log_x.take(sizes) - x_log_x.take(below) - x_log_x.take(above)
        gains = (spread + by_cell - self._batch.own[0].take(slots)) / sizes
        if criterion == "gini":
            return gains, (purity - self._batch.own[1].take(slots) / sizes) / sizes
        return gains, gains * sizes / spread if criterion == "gain_ratio" else gains
