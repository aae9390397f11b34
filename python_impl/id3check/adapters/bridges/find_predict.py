"""Finds which of the ways in which a program might predict is the real one."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from .calls import PREDICT_NOT_JUDGED, Fitted, Learned
from .errors import BlockedError, CannotTellError, ProgramError, UnclearLeafError, UnevenAnswerError
from .failed_predict import PIN_IT, why_no_prediction
from .hunches import Hunch, with_a_hunch
from .pinned_predict import Pinned, with_pinned_predict
from .predictions import predictions_of
from .probes import easy_probes, hard_probes, right_answers
from .runs import Runs, answered, is_coded, predicted, returns_predictions, run_probes
from .serve import Message
from .unseen_values import tried_on_unseen_values

_NONE_FOUND = "No predict was found. If it has one, add: --predict 'THE CALL'"
_NONE_FOR_A_PRINTOUT = "Its tree is read from what it prints, so no predict is judged."
_UNEVEN = "That is a bug, unless its callers expect both. If they do, add: --predict none"
_NONE_FOR_A_LEAF = (
    "A tree of one leaf is a bare class, which has no such method, so no prediction is judged "
    "there. The code which calls it may allow for that: check that it does."
)


def with_predict(learned: Learned, runs: Runs) -> Learned:
    """Adds the first way of predicting that works. A later, better one would hide its bugs."""
    for name in runs[0][1].predicts:
        if isinstance(name, Pinned):
            return replace(learned, predict=name)
    if learned.layouts is None and returns_predictions(runs):
        return learned
    expected = [answered(learned, *run) or right_answers(run[0]) for run in runs]
    # With codes, a wrong way to ask may be taken for a row of other values.
    can_prove = not is_coded(learned.call, runs[0][0]) and learned.layouts != []
    disagreeing = ""
    names = named_ways(runs[0][1])
    for name in names:
        if disagreeing and name.partition("(")[0] != disagreeing.partition("(")[0]:
            break
        if not any(any(predicted(name, *run)) for run in runs):
            continue
        said = [predicted(name, *run) for run in runs]
        varied = [answers for answers in said if len(set(answers) - {None}) > 1]
        if any(ours == theirs and theirs in varied for ours, theirs in zip(expected, said)):
            return replace(learned, predict=name)
        if can_prove and not disagreeing:
            # It is never right, but it gives each row a class, and not always the same one.
            is_whole = sum(None not in answers for answers in varied) == len(runs)
            # A probe has both classes only below its root, which a wrong call seldom gets past.
            is_partly_right = varied and _is_never_wrong(said, expected)
            if is_whole or is_partly_right or _is_right_or_silent(name, runs, expected):
                disagreeing = name
    if names and not disagreeing:
        return replace(learned, notes=[PREDICT_NOT_JUDGED])
    return replace(learned, predict=disagreeing)


def _is_never_wrong(said: list[list[object]], expected: Sequence[Sequence[object]]) -> bool:
    """An error, or no answer, does not count."""
    pairs = (pair for probe in zip(said, expected) for pair in zip(*probe))
    return all(answer in (None, right) for answer, right in pairs)


def _is_right_or_silent(name: str, runs: Runs, expected: Sequence[Sequence[object]]) -> bool:
    """On every probe, it finds the class of some rows, and has no answer for the others."""
    for (table, fitted), classes in zip(runs, expected):
        try:
            answers = predictions_of(fitted.predicts[name], table)
        except (BlockedError, KeyError):
            return False
        given = [(ours, theirs) for ours, theirs in zip(classes, answers) if theirs is not None]
        if not given or any(ours != theirs for ours, theirs in given):
            return False
    return True


def with_settled_predict(learned: Learned, spec: Message) -> Learned:
    """Settles the predict, once the call is chosen."""
    accepts = spec.get("accepts", {})
    if "predict" in spec:
        return with_pinned_predict(learned, spec)
    if PREDICT_NOT_JUDGED in learned.notes:
        notes = [note for note in learned.notes if note != PREDICT_NOT_JUDGED]
        other = with_a_hunch(replace(learned, notes=notes), accepts)
        learned = other if other.predict else _with_the_reason(learned, accepts)
    elif not learned.predict and learned.layouts != []:
        learned = with_a_hunch(learned, accepts)
    learned = _with_found_predict(learned, accepts)
    is_said = learned.predict or PREDICT_NOT_JUDGED in learned.notes
    if learned.call.printed_form:
        return replace(learned, notes=[*learned.notes, _NONE_FOR_A_PRINTOUT])
    if is_said or learned.call.trust == "certain":
        return learned
    if learned.layouts is None:
        runs, _ = run_probes(learned.call, easy_probes(accepts)[:1], patience=1)
        if returns_predictions(runs):
            return learned
    return replace(learned, notes=[*learned.notes, _NONE_FOUND])


def _with_the_reason(learned: Learned, accepts: Message) -> Learned:
    """Why its predict is not judged. That takes a trace of each way, so it waits for the call."""
    reasons = []
    with suppress(CannotTellError):  # the tree is judged in any case
        runs, _ = run_probes(learned.call, easy_probes(accepts)[:1], patience=1)
        reasons = why_no_prediction(*runs[0]) if runs else []
    after = learned.notes.index(PREDICT_NOT_JUDGED) + 1
    notes = [*learned.notes[:after], *reasons, PIN_IT, *learned.notes[after:]]
    return replace(learned, notes=notes, has_uncalled_predict=True)


def _with_found_predict(learned: Learned, accepts: Message) -> Learned:
    if not learned.predict or learned.layouts == []:
        return learned
    if less := _less_than_its_tree(learned, accepts):
        notes = [*learned.notes, PREDICT_NOT_JUDGED, f"Where rows differ only in class, {less}."]
        if isinstance(less, UnevenAnswerError):
            return replace(learned, predict="", notes=[*notes, _UNEVEN], has_uncalled_predict=True)
        return replace(learned, predict="", notes=notes)
    if _has_no_predict_for_a_leaf(learned, accepts):
        learned = replace(learned, notes=[*learned.notes, _NONE_FOR_A_LEAF])
    return tried_on_unseen_values(learned, accepts)


def _has_no_predict_for_a_leaf(learned: Learned, accepts: Message) -> bool:
    """Where its own code may allow for that, it is said and not held against it."""
    if not learned.predict.startswith("result."):
        return False
    probes = [probe for probe in hard_probes(accepts) if len(probe.classes) == 1]
    runs, _ = run_probes(learned.call, probes, patience=1)
    return any(learned.predict not in fitted.predicts for _, fitted in runs)


def _less_than_its_tree(learned: Learned, accepts: Message) -> UnclearLeafError | None:
    """Why each table with such rows would go unjudged, although its tree can be read."""
    for table, fitted in run_probes(learned.call, hard_probes(accepts)[:1], patience=1)[0]:
        try:
            fitted.predicts[learned.predict]()
        except UnclearLeafError as error:
            return error if answered(learned, table, fitted) else None
        except (ProgramError, BlockedError, KeyError):
            pass
    return None


def named_ways(fitted: Fitted) -> list[str]:
    return [name for name in fitted.predicts if not isinstance(name, Hunch)]


def predicts_better(learned: Learned, easy: Runs) -> bool:
    """Does any way to predict get a whole probe right on which the tree, as it is read, fails?"""
    missed = [run for run in easy if answered(learned, *run) != right_answers(run[0])]
    return any(
        predicted(name, table, fitted) == right_answers(table)
        for name in named_ways(easy[0][1])
        for table, fitted in missed
    )
