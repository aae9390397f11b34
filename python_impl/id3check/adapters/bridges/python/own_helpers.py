"""Lets the author's own function make an argument, as in `id3(data, values_of(data))`.

id3check's own `values` would do on the probes, but would hide a bug in that function.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ..calls import Learned
from ..serve import Message
from .call_sites import Given, call_sites
from .guesses import parameters_for
from .parts import reference
from .runner import Runner
from .survey import Entry, Survey
from .unneeded import if_it_does_the_same

_SUMMARIES = ("values", "classes", "majority")


def with_own_helpers(
    learned: Learned, entry: Entry, survey: Survey, runner: Runner, accepts: Message
) -> Learned:
    for text in _with_a_helper(learned.call.text, entry, survey):
        if (other := if_it_does_the_same(text, learned, runner, accepts)) is not learned:
            return other
    return learned


def _with_a_helper(text: str, entry: Entry, survey: Survey) -> Iterator[str]:
    _, parameters = parameters_for(entry)
    names = [one.name for one in parameters]
    for site in call_sites(entry.method or entry.name, entry, survey)[:1]:
        for name, given in site.given(parameters).items():
            statements = ast.parse(text).body
            call = getattr(statements[-1], "value", None)
            ours = dict(zip(names, map(ast.unparse, getattr(call, "args", []))))
            made = _made_by_a_helper(given, ours, survey)
            if made and isinstance(call, ast.Call) and ours.get(name) in _SUMMARIES:
                call.args[names.index(name)] = ast.parse(made, mode="eval").body
                yield "; ".join(map(ast.unparse, statements))


def _made_by_a_helper(given: Given, ours: dict[str, str], survey: Survey) -> str:
    """Empty unless the helper gets only what the learner gets too. `ours` are those arguments."""
    made = given.value
    if not (isinstance(made, ast.Call) and isinstance(made.func, ast.Name)) or made.keywords:
        return ""
    arguments = [ours.get(given.beside.get(ast.unparse(it), ""), "") for it in made.args]
    is_own = survey.is_own(vars(survey.program.module).get(made.func.id))
    if not (is_own and arguments and all(arguments)):
        return ""
    return f"{reference(made.func.id)}({', '.join(arguments)})"
