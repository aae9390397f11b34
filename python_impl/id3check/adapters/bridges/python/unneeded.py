"""Takes back an argument that may be wrong, and that no probe turned out to need.

A real list of features is needed on any table. So `attribute`, say, is for something else, which
a rarer table may show. The same goes for a 0 or a word that no name asked for: it may end up as a
leaf's class. That table must not be judged with a wrong argument.
"""

from __future__ import annotations

import ast
import re
from dataclasses import replace
from functools import partial
from inspect import Parameter

from ..calls import Learned
from ..errors import BlockedError, ProgramError
from ..probes import easy_probes, hard_probes
from ..serve import Message
from ..table import Table
from .arguments import is_named
from .call_text import parsed, unparsed
from .runner import Runner

_ALWAYS_NEEDED = ("features", "columns", "features_set", "feature_numbers", "target")
_SET = re.compile(rf"\bprogram\.(\w+) = (?:{'|'.join(_ALWAYS_NEEDED)});")
# Code can ask whether something is None, True or False without using it.
_STAYS = re.compile(r"None|True|False|model|root|unknown\(.*")


def without_unneeded(
    learned: Learned, parameters: list[Parameter], runner: Runner, accepts: Message
) -> Learned:
    """`parameters` are those of the function or method that the call ends with."""
    doubts = [partial(_with_unknown, place, one.name) for place, one in enumerate(parameters)]
    doubts += [partial(_with_unknown_variable, name) for name in _SET.findall(learned.call.text)]
    for changed in doubts:
        if text := changed(learned.call.text):
            learned = if_it_does_the_same(text, learned, runner, accepts)
    return learned


def if_it_does_the_same(text: str, learned: Learned, runner: Runner, accepts: Message) -> Learned:
    """With `text` as its call, if no probe can tell the two apart. Otherwise as it is."""
    if learned.call.trust == "certain" or learned.call.printed_form:
        return learned
    other = with_text(text, learned, runner)
    probes = [*easy_probes(accepts), *hard_probes(accepts)]
    return other if all(does_the_same(other, learned, probe) for probe in probes) else learned


def with_text(text: str, learned: Learned, runner: Runner) -> Learned:
    call = replace(learned.call, text=text, run=partial(runner.fit, text, True))
    return replace(learned, call=call)


def _with_unknown_variable(name: str, text: str) -> str:
    return _SET.sub(
        lambda it: f"program.{name} = unknown({name!r});" if it[1] == name else it[0], text
    )


def _with_unknown(place: int, name: str, text: str) -> str:
    """Empty unless the call has a doubtful argument in that place."""
    statements, call = parsed(text)
    arguments = call.args
    given = ast.unparse(arguments[place]) if place < len(arguments) else "None"
    if given.removesuffix(".copy()") not in _ALWAYS_NEEDED and (
        is_named(name) or _STAYS.fullmatch(given)
    ):
        return ""
    arguments[place] = ast.parse(f"unknown({name!r})", mode="eval").body
    return unparsed(statements)


def does_the_same(other: Learned, learned: Learned, probe: Table) -> bool:
    outcome = _outcome(other, probe)
    return outcome is not None and outcome == _outcome(learned, probe)


def _outcome(learned: Learned, probe: Table) -> Message | None:
    table = learned.call.coded(probe)
    try:
        return learned.reply(learned.call.run(table), table)
    except ProgramError as error:
        return {"error": str(error)}
    except BlockedError:
        return None
