"""Finds which of the ways in which a program might predict is the real one."""

from __future__ import annotations

from dataclasses import replace

from .calls import PREDICT_NOT_JUDGED, Fitted, Learned, predictions_of
from .errors import BlockedError, ProgramError, TooSlowError
from .probes import easy_probes, right_answers
from .runs import Runs, answered, is_coded, predicted
from .serve import Message
from .table import Table


def with_predict(learned: Learned, runs: Runs) -> Learned:
    """Adds the first way of predicting that works. A later, better one would hide its bugs."""
    if any("predictions" in (fitted.reply or {}) for _, fitted in runs) and learned.layouts is None:
        return learned
    expected = [answered(learned, *run) or right_answers(run[0]) for run in runs]
    # With codes, a wrong way to ask may be taken for a row of other values.
    can_prove = not is_coded(learned.call, runs[0][0]) and learned.layouts != []
    disagreeing = ""
    for name in runs[0][1].predicts:
        if disagreeing and name.partition("(")[0] != disagreeing.partition("(")[0]:
            break
        if not any(predicted(name, *runs[0])) and not any(predicted(name, *runs[-1])):
            continue
        said = [predicted(name, *run) for run in runs]
        varied = [answers for answers in said if len(set(answers) - {None}) > 1]
        if any(ours == theirs and theirs in varied for ours, theirs in zip(expected, said)):
            return replace(learned, predict=name)
        # It is never right, but it gives each row a class, and not always the same one.
        if can_prove and sum(None not in answers for answers in varied) == len(runs):
            disagreeing = disagreeing or name
    if runs[0][1].predicts and not disagreeing:
        return replace(learned, notes=[PREDICT_NOT_JUDGED, *_why_no_prediction(*runs[0])])
    return replace(learned, predict=disagreeing)


def without_endless_predict(learned: Learned, accepts: Message) -> Learned:
    """A loop that looks for a branch may never end. It would cost each case its tree too."""
    probe = easy_probes(accepts)[0]
    if not learned.predict or learned.layouts == [] or probe.numeric:
        return learned
    table = learned.call.coded(replace(probe, queries=[["unseen"] * len(probe.features)]))
    try:
        learned.call.run(table).predicts[learned.predict]()
    except TooSlowError as error:
        why = f"On a value that no row has, {learned.predict} was stopped: {error}"
        return replace(learned, predict="", notes=[*learned.notes, PREDICT_NOT_JUDGED, why])
    except (ProgramError, BlockedError, KeyError):
        pass
    return learned


def predicts_rightly(learned: Learned, easy: Runs) -> bool:
    """In any of the ways in which it might predict."""
    return any(
        all(predicted(name, table, fitted) == right_answers(table) for table, fitted in easy)
        for name in easy[0][1].predicts
    )


def _why_no_prediction(table: Table, fitted: Fitted) -> list[str]:
    """The fault may be the call's or the program's, and only its author can tell which."""
    name, predict = next(iter(fitted.predicts.items()))
    try:
        [answer, *_] = predictions_of(predict, table)
    except (BlockedError, KeyError):
        return []
    said = answer["error"] if isinstance(answer, dict) else answer or "no class"
    return [f"No way to call it was found. The likeliest, {name}, gave: {said}"]
