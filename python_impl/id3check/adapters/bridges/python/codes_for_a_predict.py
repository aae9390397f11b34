"""A learner may take any classes, and its predict put them in an array of numbers. Or that may
read each value as a number."""

from __future__ import annotations

from dataclasses import replace

from ..calls import PREDICT_NOT_JUDGED, Learned
from ..failed_predict import why_no_prediction
from ..probes import easy_probes, right_answers
from ..runs import predicted, run_probes
from ..scopes import limits_of
from ..serve import Message
from ..trial import try_call
from .cells import CLASS_CODES, CODES
from .way import with_cells


def with_codes_for_its_predict(learned: Learned, spec: Message) -> Learned:
    """They are numbered if only that makes it work, and costs the tree nothing."""
    accepts = spec.get("accepts", {})
    if "cells" in spec or not learned.call.is_in_words or not _has_a_failing_predict(learned, spec):
        return learned
    cells = CODES if _reads_values_as_numbers(learned, accepts) else CLASS_CODES
    trial = try_call(with_cells(learned.call, cells), accepts, spec.get("tree"))
    is_right = not trial.problem and trial.easy == trial.roots == 1
    if not (is_right and _predicts_rightly(trial.learned, accepts)) or limits_of(trial, accepts):
        return learned
    notes = [*trial.learned.notes, *learned.notes]
    notes = [note for note in dict.fromkeys(notes) if note != PREDICT_NOT_JUDGED]
    return replace(trial.learned, notes=notes)


def _reads_values_as_numbers(learned: Learned, accepts: Message) -> bool:
    runs, _ = run_probes(learned.call, easy_probes(accepts)[:1], patience=1)
    return any(
        f"int() with base 10: {value!r}" in reason
        for table, fitted in runs
        for reason in why_no_prediction(table, fitted)
        for values in table.values
        for value in values
    )


def _has_a_failing_predict(learned: Learned, spec: Message) -> bool:
    if "predict" in spec and learned.predict:
        return not _predicts_rightly(learned, spec.get("accepts", {}))
    return PREDICT_NOT_JUDGED in learned.notes


def _predicts_rightly(learned: Learned, accepts: Message) -> bool:
    runs, _ = run_probes(learned.call, easy_probes(accepts)[:1], patience=1)
    return any(predicted(learned.predict, *run) == right_answers(run[0]) for run in runs)
