"""A default such as `root=Node()` is made once, so each fit finds the last one's tree in it.

That is a bug, and is judged. But it spoils nearly every table, so the run also gives the call that
shows what else is wrong.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace

from ...calls import Learned
from ...refusal import pins
from ..call_sites import arguments_by_name
from ..call_text import parsed, unparsed
from .reviser import Reviser

_MADE = (ast.List, ast.Dict, ast.Call)


def with_a_way_past_shared_defaults(learned: Learned, reviser: Reviser) -> Learned:
    statements, ours = parsed(learned.call.text)
    given = arguments_by_name(ours, reviser.parameters)
    shared = [it for it in _made_defaults(reviser) if it.arg not in given]
    if not (shared and reviser.is_spoilt_by_a_fit(learned)):
        return learned
    ours.keywords += shared
    other = reviser.if_the_same(unparsed(statements), learned)
    if other is learned or reviser.is_spoilt_by_a_fit(other):
        return learned
    defaults = " and ".join(map(ast.unparse, shared))
    note = f"All fits share its default {defaults}. To see what that hides, add: {pins(other)}"
    return replace(learned, notes=[*learned.notes, note])


def _made_defaults(reviser: Reviser) -> Iterator[ast.keyword]:
    name = reviser.entry.method or reviser.entry.name
    functions = (it for it in reviser.survey.program.syntax if isinstance(it, ast.FunctionDef))
    for function in [it for it in functions if it.name == name][-1:]:
        for parameter, default in zip(function.args.args[::-1], function.args.defaults[::-1]):
            if isinstance(default, _MADE):
                yield ast.keyword(parameter.arg, default)
