"""Chooses among the calls that were tried. To do best on the probes is not enough: a wrong call
may cancel a bug of the program's, or lend it one."""

from __future__ import annotations

from itertools import takewhile

from .problems import UNPROVED, Misreading
from .serve import Message
from .trial import Trial
from .weighing import weighs_every_feature


def without_misleading(trials: list[Trial]) -> list[Trial]:
    trials = _without_places_for_values(_without_wrong_cells(trials))
    return _without_spoiled_trees(_without_lucky_codes(trials))


def best_of(trials: list[Trial], accepts: Message) -> Trial:
    """If even the best call has wrong roots, luck decides how many rows each gets right. A program
    that is given the class among its features gets them all. So the first sound call is kept."""
    best = max(trials, key=lambda trial: trial.merit)
    if best.problem or best.roots == 1 or not best.is_tree_in_words:
        return best
    for trial in takewhile(lambda trial: trial is not best, trials):
        is_usable = not trial.problem and trial.is_tree_in_words and trial.learned.call.is_by_names
        if is_usable and weighs_every_feature(trial.learned.call, accepts):
            return trial
    return best


def may_fit_by_luck(trial: Trial, accepts: Message) -> bool:
    """A tree that splits on every column in turn fits the rows, whichever is the class."""
    call = trial.learned.call
    has_wrong_roots = trial.has_tree and trial.roots < 1 and not trial.problem
    return has_wrong_roots and call.trust == "guess" and not weighs_every_feature(call, accepts)


def _without_wrong_cells(trials: list[Trial]) -> list[Trial]:
    """If a call runs with one kind of cell, then to crash with another is no fault."""
    running = {it.learned.call.text for it in trials if it.has_tree or _prints_when_pinned(it)}
    return [it for it in trials if it.returned or it.learned.call.text not in running]


def _prints_when_pinned(trial: Trial) -> bool:
    return trial.learned.call.trust == "certain" and bool(trial.printed.strip())


def _without_places_for_values(trials: list[Trial]) -> list[Trial]:
    """If a call's branches say their values in words, then to go by their places among codes
    would hide that they say the wrong ones."""
    saying = {
        it.learned.call.text
        for it in trials
        if it.learned.layouts and it.is_read_by_words and not isinstance(it.problem, Misreading)
    }
    return [
        it for it in trials if not (it.learned.is_by_position and it.learned.call.text in saying)
    ]


def _without_lucky_codes(trials: list[Trial]) -> list[Trial]:
    """If a call's trees in words are all right, or are misread, codes must cure it wholly.

    Every column has the same codes, so a wrong tree, or a wrong reading, may fit the rows by luck.
    """
    settled = {
        it.learned.call.text
        for it in trials
        if it.is_tree_in_words
        if isinstance(it.problem, Misreading) or (not it.problem and it.easy == it.returned)
    }
    return [
        it
        for it in trials
        if it.learned.call.is_in_words or it.easy == 1 or it.learned.call.text not in settled
    ]


def _without_spoiled_trees(trials: list[Trial]) -> list[Trial]:
    """If one call gives trees that fit the rows, a guess that only predicts has spoiled them.

    It may have given the header as one more row, say.
    """
    if not any(trial.is_right_in_words for trial in trials):
        return trials
    return [
        it
        for it in trials
        if it.has_tree or it.problem not in ("", UNPROVED) or it.learned.call.trust != "guess"
    ]
