"""Loads a program, learns how to call it, and answers requests."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .. import chance
from ..calls import Learned
from ..errors import CannotTellError
from ..pinned_predict import pinned_ways
from ..serve import Message, serve
from ..silence import silence
from ..table import Table
from .caller import Caller, OutOfTimeError
from .choose import Chooser
from .program import Program

_USUAL_STARTUP = 30
# Shares of the time for starting. The rest lets us say why, before the host gives up on us.
_FOR_ONE_CALL = 1 / 8
_FOR_LEARNING = 3 / 4
_SHOWN = 3


def serve_program(load: Callable[[Path, float], Program], spec: Message) -> None:
    file = Path(spec["folder"], spec["file"])
    if not file.is_file():
        raise CannotTellError(f"There is no file {file}.")
    startup = spec.get("startup", _USUAL_STARTUP)
    deadline = time.monotonic() + startup * _FOR_LEARNING
    with silence():
        program = load(file, startup * _FOR_ONE_CALL)
        program.seed(chance.FOR_LEARNING)
        learned = _learn(program, Caller(program, deadline, pinned_ways(spec)), spec)
    program.time_limit = None

    def answer(request: Message) -> Message:
        if _has_nul(learned.call.coded(Table.of(request))):
            reason = f"text with a NUL character cannot be sent to {program.version}"
            return {"unsupported": reason, "how": learned.how}
        program.seed(chance.seed_for(request))
        return {"version": program.version, **learned.answer(request)}

    serve(answer)


def _learn(program: Program, caller: Caller, spec: Message) -> Learned:
    notes = [f"Passed over: {error}" for error in program.passed_over[:_SHOWN]]
    if len(program.passed_over) > _SHOWN:
        notes.append(f"Passed over: {len(program.passed_over) - _SHOWN} more that failed.")
    try:
        learned = Chooser(program, caller, spec).choose()
    except OutOfTimeError as calls:
        refusal = (
            f"id3check ran out of time while it tried ways to call it.{calls}\n"
            "Write the call with --call and --cells, or allow more with `startup` in id3check.yaml."
        )
    except CannotTellError as error:
        refusal = str(error)
    else:
        return replace(learned, notes=[*learned.notes, *notes])
    raise CannotTellError("\n".join([refusal, *notes]))


def _has_nul(table: Table) -> bool:
    texts = [*table.features, table.target]
    if table.first_code is None:
        texts += [cell for row in [table.labels, *table.rows, *table.queries] for cell in row]
    return "\0" in "".join(texts)
