"""The way to predict that --predict gives. It is judged whatever the program makes of it."""

from __future__ import annotations

import re
from dataclasses import replace

from .calls import Learned
from .errors import BlockedError, CannotTellError
from .predictions import predictions_of
from .probes import easy_probes, right_answers
from .runs import run_probes
from .serve import Message

_IN_PYTHON = "classify(result, query_dict), perhaps after `from FILE import classify;`"
_IN_R_OR_MATLAB = "classify(tree, query)"


class Pinned(str):
    """A way to predict that needs no proof."""


def pinned_ways(spec: Message) -> list[str] | None:
    """The ways to predict that --predict leaves. None if it is not given."""
    if "predict" not in spec:
        return None
    return [] if spec["predict"].lower() in ("none", "null") else [Pinned(spec["predict"])]


def with_pinned_predict(learned: Learned, spec: Message) -> Learned:
    """Raises CannotTellError if the mistake is in the pinned line itself."""
    if not pinned_ways(spec):
        return replace(learned, notes=[*learned.notes, "Its predict is left out, as asked."])
    try:
        notes = _notes_on_trying(learned, spec)
    except BlockedError as error:
        example = _IN_PYTHON if spec["language"] == "python" else _IN_R_OR_MATLAB
        raise CannotTellError(
            f"--predict `{spec['predict']}` cannot be used: {error}\n"
            f"It takes a whole call, such as {example}."
        ) from None
    return replace(learned, predict=spec["predict"], notes=[*learned.notes, *notes])


def _notes_on_trying(learned: Learned, spec: Message) -> list[str]:
    pinned = spec["predict"]
    if learned.call.printed_form:
        raise CannotTellError("Its tree is read from what it prints, so --predict cannot be used.")
    if spec["language"] != "python" and re.search(r"\bqueries\b", pinned):
        raise BlockedError("it is run once for each row, which is `query`")
    probes = easy_probes(spec.get("accepts", {}))
    for table, fitted in run_probes(learned.call, probes[:1], patience=1)[0]:
        if pinned in fitted.predicts:
            answers = predictions_of(fitted.predicts[pinned], table)
            if answers != right_answers(table):
                return ["That gets an easy table wrong, so check its arguments before the program."]
    return []
