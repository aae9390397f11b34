"""Growing a tree a batch of nodes at a time."""

from collections.abc import Iterator
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import NDArray

from id3ref.candidates import placed
from id3ref.fast.choose import LEAF, Choices, Chooser
from id3ref.fast.coding import (
    Categories,
    CodedTable,
    Ints,
    Numbers,
    count_keys,
    is_dense,
    run_starts,
)
from id3ref.fast.flat import FlatTree
from id3ref.fast.scores import Batch
from id3ref.question import Question
from id3ref.settings import Dialect
from id3ref.ties import UNSEEDED

# A batch's counts should stay in the processor's cache, and its feature x node arrays small.
MAX_BATCH_NODES = 1 << 13
MAX_BATCH_SCORES = 1 << 20


def grow_flat(table: CodedTable, dialect: Dialect, rng: Random | None = None) -> FlatTree:
    return _Grower(table, dialect, rng or UNSEEDED).grow()


class _Grower:
    def __init__(self, table: CodedTable, dialect: Dialect, rng: Random) -> None:
        self._table, self._dialect, self._rng = table, dialect, rng
        self._classes = len(table.classes.values)
        self._width = table.widest_category
        self._size = 0
        self._nodes: list[tuple[Ints, ...]] = []  # parent, value, label, label as a split
        self._counts: list[tuple[Ints, Ints, Ints]] = []  # node, class, rows
        self._splits: list[tuple[Ints, Choices]] = []

    def grow(self) -> FlatTree:
        rows = np.arange(len(self._table.labels))
        untested = np.zeros((len(self._table.features), 1), bool)
        batches = list(self._add_nodes(0, np.array([-1]), untested, rows, np.zeros_like(rows)))
        while batches:
            batches += self._split(batches.pop())

        parent, value, label, split_label = map(np.concatenate, zip(*self._nodes, strict=True))
        feature, gain = np.full(self._size, LEAF), np.zeros(self._size)
        thresholds: dict[int, Question] = {}
        for nodes, choices in self._splits:
            feature[nodes], gain[nodes] = choices.features, choices.gains
            thresholds.update(self._thresholds(nodes, choices))
        categories = [c if isinstance(c, Categories) else None for c in self._table.categories]
        counted_node, counted_class, count = map(np.concatenate, zip(*self._counts, strict=True))
        return FlatTree(
            self._table.features, categories, self._table.classes, thresholds,
            parent, value, label, np.where(feature == LEAF, label, split_label), feature, gain,
            counted_node, counted_class, count,
        )  # fmt: skip

    def _thresholds(self, nodes: Ints, choices: Choices) -> Iterator[tuple[int, Question]]:
        where, equal = self._dialect.threshold_at, self._dialect.equal_goes
        for feature, known in enumerate(self._table.categories):
            if isinstance(known, Numbers):
                name, is_cut = self._table.features[feature], choices.features == feature
                gaps = known.values[choices.gaps[:, is_cut]].T.tolist()
                for node, (low, high) in zip(nodes[is_cut].tolist(), gaps, strict=True):
                    yield node, placed(name, (low, high), where, equal)

    def _split(self, batch: Batch) -> Iterator[Batch]:
        choices = Chooser(self._table, batch, self._dialect, self._rng).choose()
        self._splits.append((batch.nodes, choices))
        chosen = choices.features
        rows, slots = batch.rows, batch.slots
        if chosen.min() == LEAF:
            goes_on = (chosen != LEAF).take(slots).nonzero()[0]
            rows, slots = rows.take(goes_on), slots.take(goes_on)
        if len(rows):
            cells = (chosen * len(self._table.labels)).take(slots) + rows
            values = self._table.codes.take(cells)
            if self._table.numeric:
                is_cut = np.isin(chosen, self._table.numeric).take(slots)
                values = np.where(is_cut, values > choices.gaps[0].take(slots), values)
            branches = slots * self._width + values
            batch.tested[chosen, np.arange(len(chosen))] = True
            yield from self._add_nodes(batch.depth + 1, batch.nodes, batch.tested, rows, branches)

    def _add_nodes(
        self, depth: int, parents: Ints, tested: NDArray[np.bool_], rows: Ints, branches: Ints
    ) -> Iterator[Batch]:
        """Make a node of each branch, given for each row as parent's slot x width + value."""
        bound = len(parents) * self._width
        keys = branches * self._classes + self._table.labels.take(rows)
        cells, counts = count_keys(keys, bound * self._classes)
        cell_branches, cell_classes = np.divmod(cells, self._classes)
        starts = run_starts(cell_branches)
        distinct = cell_branches[starts]
        owners = distinct.searchsorted(cell_branches)
        parent_slots, values = np.divmod(distinct, self._width)

        def majorities(rule: str) -> Ints:
            # The most rows win; below that, the rule's order of preference decides.
            merit = counts * len(self._table.labels) - self._tie_ranks(rule, keys, cell_classes)
            winners: Ints = cell_classes[merit == np.maximum.reduceat(merit, starts)[owners]]
            return winners

        labels = split_labels = majorities(self._dialect.majority_tie)
        if self._dialect.unseen_tie != "like_leaves":
            split_labels = majorities(self._dialect.unseen_tie)
        first = self._size
        self._size += len(distinct)
        self._nodes.append((parents[parent_slots], values, labels, split_labels))
        self._counts.append((owners + first, cell_classes, counts))

        if len(cells) == len(distinct) or depth == self._dialect.max_depth or not len(tested):
            return
        sizes = np.add.reduceat(counts, starts)
        is_large_enough = sizes >= (self._dialect.min_samples_split or 0)
        mixed = ((counts[starts] < sizes) & is_large_enough).nonzero()[0]
        if not len(mixed):
            return
        own = np.add.reduceat([self._table.x_log_x[counts], counts * counts], starts, axis=1)
        slots = _positions(branches, distinct[mixed], bound)
        step = max(1, min(MAX_BATCH_NODES, MAX_BATCH_SCORES // len(tested)))
        for start, members in _in_steps(slots, len(mixed), step):
            some = mixed[start : start + step]
            yield Batch(
                depth, some + first, sizes[some], own[:, some], tested[:, parent_slots[some]],
                rows.take(members), slots.take(members) - start,
            )  # fmt: skip

    @cached_property
    def _first_rows(self) -> Ints:
        return np.unique(self._table.labels, return_index=True)[1]

    def _tie_ranks(self, rule: str, keys: Ints, classes: Ints) -> Ints:
        """For each node's classes, distinct numbers below the table's size. The lowest wins."""
        match rule:
            case "sorted_first":
                return classes
            case "sorted_last":
                return self._classes - 1 - classes
            case "first_in_node":
                return np.unique(keys, return_index=True)[1]
            case "last_in_node":
                return len(keys) - 1 - np.unique(keys, return_index=True)[1]
            case "last_row":
                return np.unique(keys[::-1], return_index=True)[1]
            case "first_in_table":
                return self._first_rows[classes]
            case _:
                return np.random.default_rng(self._rng.getrandbits(64)).permutation(len(classes))


def _positions(keys: Ints, wanted: Ints, bound: int) -> Ints:
    """The position of each key among the sorted `wanted`, or -1."""
    if is_dense(bound, len(keys)):
        positions = np.full(bound, -1)
        positions[wanted] = np.arange(len(wanted))
        return np.asarray(positions.take(keys))
    found = np.minimum(wanted.searchsorted(keys), len(wanted) - 1)
    return np.where(wanted[found] == keys, found, -1)


def _in_steps(slots: Ints, count: int, step: int) -> Iterator[tuple[int, Ints]]:
    """For each run of `step` slots, the first of them and the places where they occur."""
    if count <= step:
        yield 0, (slots >= 0).nonzero()[0]
        return
    groups = (slots // step + 1).astype(np.min_scalar_type(count // step + 1))
    places = np.split(groups.argsort(kind="stable"), np.bincount(groups).cumsum()[:-1])
    yield from zip(range(0, count, step), places[1:], strict=True)
