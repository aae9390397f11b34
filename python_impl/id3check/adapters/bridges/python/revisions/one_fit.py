"""A script that fits only once may keep its notes in a global variable, as in `used = []`.

That line is then part of its call. Without it, every table but the first would fail alike, and hide
what else is wrong.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from ...calls import Learned
from ..call_sites import is_called_once
from .reviser import Reviser

_A_START = re.compile(r"\[]|\{}|(list|dict|set)\(\)|-?[01]|None|True|False")
_NOTE = "Its script fits only once, so each table gets a new {}. A second fit would go wrong."


def with_variables_set_anew(learned: Learned, reviser: Reviser) -> Learned:
    text = learned.call.text
    starts = {name: start for name, start in _starts(reviser) if f"program.{name} = " not in text}
    if not (starts and is_called_once(reviser.entry, reviser.survey)):
        return learned
    if not reviser.is_spoilt_by_a_fit(learned):
        return learned
    other = learned
    names: list[str] = []
    for name, start in starts.items():
        anew = reviser.if_the_same(other.call.text_after(f"program.{name} = {start}"), other)
        if anew is not other:
            other, names = anew, [*names, name]
            if not reviser.is_spoilt_by_a_fit(other):
                return replace(other, notes=[*other.notes, _NOTE.format(" and ".join(names))])
    return learned


def _starts(reviser: Reviser) -> Iterator[tuple[str, str]]:
    """The learner's global variables that start empty, or as a plain 0, say. Each with that."""
    program, read = reviser.survey.program, reviser.survey.globals_read_by(reviser.entry)
    for _, statement in program.statements(program.path):
        if isinstance(statement, ast.Assign):
            name, start = ast.unparse(statement.targets[0]), ast.unparse(statement.value)
            if name in read and _A_START.fullmatch(start):
                yield name, start
