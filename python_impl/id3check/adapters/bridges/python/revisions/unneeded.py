"""Takes back an argument that may be wrong, and that no probe turned out to need.

A real list of features is needed on any table. So `attribute`, say, is for something else, which
a rarer table may show. The same goes for a 0 or a word that no name asked for: it may end up as a
leaf's class. That table must not be judged with a wrong argument.
"""

from __future__ import annotations

import ast
import re
from functools import partial

from ...calls import Learned
from ..arguments import is_named
from ..call_text import parsed, unparsed
from .reviser import Reviser

_ALWAYS_NEEDED = ("features", "columns", "features_set", "feature_numbers", "target")
_SET = re.compile(rf"\bprogram\.(\w+) = (?:{'|'.join(_ALWAYS_NEEDED)});")
# Code can ask whether something is None, True or False without using it.
_STAYS = re.compile(r"None|True|False|model|root|unknown\(.*")


def without_unneeded(learned: Learned, reviser: Reviser) -> Learned:
    doubts = [partial(_with_unknown, n, one.name) for n, one in enumerate(reviser.parameters)]
    doubts += [partial(_with_unknown_variable, name) for name in _SET.findall(learned.call.text)]
    for changed in doubts:
        if text := changed(learned.call.text):
            learned = reviser.if_the_same(text, learned)
    return learned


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
