"""Each node's split. Floats decide where they provably can; `id3ref.grow` decides the rest."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from id3ref.fast.coding import CodedTable, Floats, Ints
from id3ref.fast.scores import Batch, score
from id3ref.fast.sweep import Cuts, Sweep
from id3ref.gain import MARGIN, Split
from id3ref.grow import choose_question
from id3ref.question import Question
from id3ref.settings import Dialect

# In a node this small, scores that differ at all differ by far more than MARGIN (a test goes
# through every possible table of counts), so scores within it are exactly equal.
SMALL_NODE = 24
# In larger nodes, the most by which summing millions of terms could move a score.
DOUBT = 1e-8
LEAF = -1
# The score of a split that is not allowed. Every real score is 0 or more.
BARRED = -1.0


@dataclass(frozen=True)
class Choices:
    """One entry for each node of a batch."""

    features: Ints
    """Or LEAF."""
    gains: Floats
    gaps: Ints
    """Two rows: for a numeric feature, the codes of the values below and above the cut."""

    def cut(self, slots: Ints | int, cuts: Cuts, which: Ints | int) -> None:
        self.gains[slots] = np.maximum(cuts.gains[which], 0)
        self.gaps[:, slots] = cuts.low[which], cuts.high[which]


class Chooser:
    def __init__(self, table: CodedTable, batch: Batch, dialect: Dialect, rng: Random) -> None:
        self._table, self._batch, self._dialect, self._rng = table, batch, dialect, rng
        self._is_inexact = batch.sizes > SMALL_NODE
        # For each node, how far below the best score another may be and still be its equal.
        self._reach = np.where(self._is_inexact, DOUBT, MARGIN)
        if dialect.gain_digits is not None:  # scores this far apart may round to the same
            self._is_inexact[:] = True
            self._reach[:] = DOUBT + 10.0**-dialect.gain_digits

        self._gains, scores, is_barred = score(table, batch, dialect)
        self._cuts: dict[int, Cuts] = {}
        if table.numeric:
            sweep = Sweep(table, batch, dialect, self._reach)
            for feature in table.numeric:
                cuts = self._cuts[feature] = sweep.best_cuts(feature)
                scores[feature] = BARRED
                np.maximum.at(scores[feature], cuts.slots, cuts.scores)
                is_barred[feature] = batch.tested[feature] & (dialect.reuse == "no")
        scores = np.where(is_barred, BARRED, scores)
        self._best = np.maximum.reduce(scores, axis=0)
        self._is_near = scores >= self._best - self._reach

    def choose(self) -> Choices:
        best, dialect = self._best, self._dialect
        features = self._break_ties()
        gains = np.maximum(self._gains[features, np.arange(len(best))], 0)
        choices = Choices(features, gains, np.zeros((2, len(best)), np.intp))
        has_rivals = np.add.reduce(self._is_near, axis=0) > 1
        for feature, cuts in self._cuts.items():
            tied = np.bincount(cuts.slots, minlength=len(best))
            slots = ((features == feature) & (tied > 0)).nonzero()[0]
            has_rivals[slots] |= tied[slots] > 1
            choices.cut(slots, cuts, cuts.slots.searchsorted(slots) + self._which_cut(tied[slots]))

        has_a_split = best > BARRED / 2
        stops = ~has_a_split
        is_doubtful = self._is_inexact & has_rivals
        if dialect.zero_gain == "stop":
            stops |= best < MARGIN
            is_doubtful |= self._is_inexact & (best < self._reach)
        if dialect.min_gain is not None:
            stops |= best < dialect.min_gain
            is_doubtful |= abs(best - dialect.min_gain) < np.maximum(self._reach, DOUBT)
        features[stops] = LEAF
        for slot, rows in self._rows_of(is_doubtful & has_a_split):
            self._settle_exactly(slot, rows, choices)
        return choices

    def _break_ties(self) -> Ints:
        is_tied = self._is_near
        count = len(is_tied)
        match self._dialect.split_tie:
            case "first":
                chosen = is_tied.argmax(axis=0)
            case "last":
                chosen = count - 1 - is_tied[::-1].argmax(axis=0)
            case "name":
                order = np.array(sorted(range(count), key=self._table.features.__getitem__))
                chosen = order[is_tied[order].argmax(axis=0)]
            case _:
                draws = self._generator().random(is_tied.shape)
                chosen = np.where(is_tied, 1 + draws, 0).argmax(axis=0)
        return np.asarray(chosen, np.intp)

    def _which_cut(self, tied: Ints) -> Ints | int:
        if self._dialect.cut_tie == "random":
            return self._generator().integers(tied)
        return tied - 1 if self._dialect.cut_tie == "highest" else 0

    def _generator(self) -> "np.random.Generator":
        return np.random.default_rng(self._rng.getrandbits(64))

    def _rows_of(self, is_wanted: NDArray[np.bool_]) -> Iterator[tuple[int, Ints]]:
        batch, slots = self._batch, is_wanted.nonzero()[0]
        if len(slots):
            positions = is_wanted.take(batch.slots).nonzero()[0]
            by_node = batch.rows[positions[batch.slots[positions].argsort()]]
            parts = np.split(by_node, batch.sizes[slots].cumsum()[:-1])
            yield from zip(slots.tolist(), parts, strict=True)

    def _settle_exactly(self, slot: int, rows: Ints, choices: Choices) -> None:
        table = self._table
        labels = table.labels.take(rows)
        class_counts = np.bincount(labels)
        known: dict[bytes, Split] = {}
        candidates: dict[Question, Split] = {}
        for feature in self._is_near[:, slot].nonzero()[0].tolist():
            name, codes = table.features[feature], table.codes[feature].take(rows)
            if cuts := self._cuts.get(feature):
                # Only the order of the thresholds matters here, so a cut's position stands for one.
                which = cuts.at(slot)
                splits = _at_cuts(codes, labels, cuts.low[which], class_counts)
                candidates.update(zip((Question(name, cut) for cut in which), splits, strict=True))
            else:
                cells = np.multiply(codes, len(class_counts), dtype=np.intp) + labels
                cells.sort()
                # Tied features mostly have the very same counts.
                if (pattern := cells.tobytes()) not in known:
                    known[pattern] = _by_value(cells, class_counts)
                candidates[Question(name)] = known[pattern]
        question = choose_question(candidates, self._dialect, self._rng)
        if question is None:
            choices.features[slot] = LEAF
            return
        feature = choices.features[slot] = table.features.index(question.feature)
        choices.gains[slot] = candidates[question].gain
        if question.threshold is not None:
            choices.cut(slot, self._cuts[feature], int(question.threshold))


def _by_value(cells: Ints, class_counts: Ints) -> Split:
    """`cells` holds value x classes + class for each row."""
    groups: dict[int, list[int]] = {}
    distinct, counts = np.unique(cells, return_counts=True)
    values = distinct // len(class_counts)
    for value, count in zip(values.tolist(), counts.tolist(), strict=True):
        groups.setdefault(value, []).append(count)
    return Split.of(_present(class_counts), groups.values())


def _at_cuts(codes: Ints, labels: Ints, lows: Ints, class_counts: Ints) -> Iterator[Split]:
    """The split just above each of the codes `lows`, which ascend."""
    classes = len(class_counts)
    cells = lows.searchsorted(codes) * classes + labels
    between = np.bincount(cells, minlength=(len(lows) + 1) * classes).reshape(-1, classes)
    for below in between[:-1].cumsum(axis=0):
        yield Split.of(_present(class_counts), [_present(below), _present(class_counts - below)])


def _present(counts: Ints) -> Iterator[int]:
    return filter(None, counts.tolist())
