"""A function whose name does not say that it predicts is judged only if it shows that it does."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from .calls import PREDICT_NOT_JUDGED, Learned
from .equal_side import UNKNOWN_SIDE, with_equal_side
from .errors import BlockedError, CannotTellError, ProgramError, TooSlowError
from .predictions import Predict
from .probes import easy_probes, hard_probes
from .runs import Runs, answered, predicted, returns_predictions, run_probes
from .serve import Message
from .shell import quoted


class Hunch(str):
    """A way to predict, by such a function."""


def with_a_hunch(learned: Learned, accepts: Message) -> Learned:
    """The first that says what the tree says on every probe. Less might be another job's doing."""
    with suppress(CannotTellError, TooSlowError):  # the tree is judged in any case
        probes = easy_probes(accepts)
        first, _ = run_probes(learned.call, probes[:1], patience=1)
        hunches = [name for run in first for name in run[1].predicts if isinstance(name, Hunch)]
        if not hunches or (learned.layouts is None and returns_predictions(first)):
            return learned
        first_answers = answered(learned, *first[0])
        if len(set(first_answers) - {None}) < 2:
            return learned
        easy = first + run_probes(learned.call, probes[1:], len(probes))[0]
        hard, _ = run_probes(learned.call, hard_probes(accepts), len(probes))
        runs = easy + hard
        said = [answered(learned, *run) for run in runs]
        near = []
        for name in hunches:
            _stop_at_a_hang(first[0][1].predicts[name])
            if _agrees(name, runs, said):
                return _with_its_side(replace(learned, predict=name), easy)
            if predicted(name, *first[0]) == first_answers:
                near.append(name)
        if near:
            why = f"It differs from the tree on a probe. To judge it: --predict {quoted(near[0])}"
            return replace(learned, notes=[*learned.notes, PREDICT_NOT_JUDGED, why])
    return learned


def _agrees(name: str, runs: Runs, said: list[list[object]]) -> bool:
    """`said` has the tree's answers for each run."""
    return all(
        predicted(name, *run) == answers
        for run, answers in zip(runs, said)
        if answers and None not in answers and name in run[1].predicts
    )


def _with_its_side(learned: Learned, easy: Runs) -> Learned:
    """The predict may show where a number goes that equals a threshold."""
    notes = [note for note in learned.notes if note != UNKNOWN_SIDE]
    return with_equal_side(replace(learned, notes=notes), easy)


def _stop_at_a_hang(predict: Predict) -> None:
    try:
        predict()
    except TooSlowError:
        raise
    except (ProgramError, BlockedError):
        pass
