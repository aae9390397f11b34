"""Says what came of a predict that no way of calling made work."""

from __future__ import annotations

import re
from typing import NamedTuple

from .calls import Fitted
from .errors import BlockedError, ProgramError
from .hunches import Hunch
from .table import Table

PIN_IT = "To judge it, add: --predict 'THE CALL'. To judge the tree alone, add: --predict none"


class _Outcome(NamedTuple):
    way: str
    said: str
    classes: int = 0
    """How many of its answers are classes."""

    @property
    def wants_a_list(self) -> bool:
        """Did it look for a column's number in a row that has only names?"""
        return "_dict" in self.way and bool(re.match(r"KeyError: -?\d+ ", self.said))


def why_no_prediction(table: Table, fitted: Fitted) -> list[str]:
    """The fault may be the call's or the program's, and only its author can tell which."""
    ways = (way for way in fitted.predicts if not isinstance(way, Hunch))
    outcomes = list(filter(None, (_outcome(way, table, fitted) for way in ways)))
    if not outcomes:
        return []
    named = [it for it in outcomes if "predict" in it.way]  # others may only be its helpers
    best = max(
        named or outcomes,
        key=lambda it: (it.classes, not it.wants_a_list, fitted.lines_run(it.way)),
    )
    return [
        f"It is broken, or was called wrongly. The likeliest call, {best.way}, gave: {best.said}"
    ]


def _outcome(way: str, table: Table, fitted: Fitted) -> _Outcome | None:
    """None if it cannot be asked in that way."""
    try:
        answers = list(fitted.predicts[way]())
    except ProgramError as error:
        answers = [{"error": str(error)}]
    except BlockedError:
        return None
    classes = [it for it in answers if not isinstance(it, dict) and table.class_of(it) is not None]
    for answer in answers:
        if isinstance(answer, dict):
            return _Outcome(way, answer["error"], len(classes))
    if len(classes) == len(answers) and len(set(classes)) == 1:
        return _Outcome(way, "the same class for every row, unlike its tree")
    if classes:
        return _Outcome(way, "other classes than its tree", len(classes))
    text = next((answer for answer in answers if answer and isinstance(answer, str)), "")
    return _Outcome(way, f"{text[:60]!r}, which is no class" if text else "no class")
