"""A learner gets codes if it fails on text. That may be its plan, or a bug that codes hide.

Every column has the same codes, so one that mixes up the values of its columns may do well on them.
"""

from __future__ import annotations

import re
from dataclasses import replace

from ...calls import Learned
from ...errors import ProgramError
from ...probes import easy_probes
from ...refusal import pins
from ...runs import run_probes
from ..cells import TEXT
from ..way import with_cells
from .reviser import Reviser

_ASKS_FOR_NUMBERS = re.compile(r"TypeError|ZeroDivision|convert|literal|integer|cast|dtype|\bstr\b")


def with_its_error_on_text(learned: Learned, reviser: Reviser) -> Learned:
    """Adds a note, unless the error or the scope shows that it is meant for numbers."""
    if learned.call.first_code is None or reviser.accepts.keys() & {"values", "features"}:
        return learned
    in_words = with_cells(learned.call, TEXT)
    _, errors = run_probes(in_words, easy_probes(reviser.accepts)[:1], patience=1)
    if not errors or not isinstance(errors[0], ProgramError):
        return learned
    if _ASKS_FOR_NUMBERS.search(str(errors[0])):
        return learned
    note = (
        f"It gets codes, since on text it fails with {errors[0]}. If it is meant for text, "
        f"add: {pins(Learned(in_words))} --cells text"
    )
    return replace(learned, notes=[*learned.notes, note])
