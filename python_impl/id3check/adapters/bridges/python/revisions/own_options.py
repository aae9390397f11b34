"""The optional arguments that the author always gives, and that our call would leave out."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from inspect import Parameter

from ...scores import is_another_score
from ..arguments import TARGET, roles_named
from ..call_sites import arguments_by_name, call_sites
from ..call_text import call_of_name, unparsed
from ..own_terms import Terms
from ..survey import Entry, Survey
from .default_limits import is_a_limit

FOR_SHOW = re.compile(r"verbose|debug|print|show|display|plot|draw|render|log$|save", re.I)
_BEYOND_ID3 = re.compile(
    r"prun|ratio|c_?4_?5|cart|numer|contin|discret|random|forest|bag|boost|missing|chi|early|stop"
    r"|regress",
    re.I,
)


def is_beyond_id3(name: str) -> bool:
    return bool(_BEYOND_ID3.search(name)) or is_another_score(name)


class OwnOptions:
    """Of the learner, or of its class."""

    def __init__(
        self, name: str, parameters: list[Parameter], entry: Entry, survey: Survey
    ) -> None:
        self._name = name
        self._parameters = parameters
        self._survey = survey
        self._sites = call_sites(name, entry, survey)

    def added_to(self, text: str) -> Iterator[str]:
        """Nothing, unless one of them means the same for any table."""
        statements = ast.parse(text).body
        if not (self._sites and (ours := call_of_name(self._name, statements))):
            return
        terms = Terms(self._sites[0], ours, self._parameters, self._survey)
        options = [
            ast.keyword(parameter.name, ast.parse(option, mode="eval").body)
            for parameter, theirs in self._left_out_of(ours)
            if (option := self._setting(parameter, theirs) or terms.of(theirs))
        ]
        if options:
            ours.keywords += options
            yield unparsed(statements)

    def with_each_switch(self, text: str) -> Iterator[tuple[str, bool]]:
        """The call with one more turned on, and whether any call of the author's does that."""
        for name in (one.name for one in self._parameters if one.default is False):
            statements = ast.parse(text).body
            ours = call_of_name(self._name, statements)
            if not ours or name in arguments_by_name(ours, self._parameters):
                continue
            if FOR_SHOW.search(name) or is_beyond_id3(name):
                continue
            given = (arguments_by_name(it.call, self._parameters).get(name) for it in self._sites)
            theirs = [it for it in given if isinstance(it, ast.Constant) and it.value]
            ours.keywords.append(ast.keyword(name, theirs[0] if theirs else ast.Constant(True)))
            yield unparsed(statements), bool(theirs)

    def notes_on(self, text: str) -> Iterator[str]:
        ours = call_of_name(self._name, ast.parse(text).body)
        left_out = self._left_out_of(ours) if ours else ()
        if options := ", ".join(f"{one.name}={ast.unparse(it)}" for one, it in left_out):
            yield f"Unlike this call, the program's own ({self._sites[0].place}) has {options}"

    def _left_out_of(self, ours: ast.Call) -> Iterator[tuple[Parameter, ast.expr]]:
        given = [arguments_by_name(site.call, self._parameters) for site in self._sites]
        for parameter in self._parameters:
            name = parameter.name
            if name in arguments_by_name(ours, self._parameters) or FOR_SHOW.search(name):
                continue
            if isinstance(parameter.default, str) and TARGET in roles_named(name):
                continue  # our table gives its class the default's name
            texts = {ast.unparse(it[name]) if name in it else "" for it in given}
            if len(texts) == 1 and texts.isdisjoint(["", repr(parameter.default)]):
                yield parameter, given[0][name]

    def _setting(self, parameter: Parameter, theirs: ast.expr) -> str:
        """A switch that turns on nothing beyond ID3, or a value that lifts a limit."""
        try:
            value = ast.literal_eval(theirs)
        except (ValueError, TypeError):
            return ""
        if isinstance(parameter.default, bool) and isinstance(value, bool):
            return "" if value and is_beyond_id3(parameter.name) else repr(value)
        if not (
            is_a_limit(parameter, self._survey) and isinstance(value, (int, float, type(None)))
        ):
            return ""
        return "" if is_a_limit(parameter.replace(default=value), self._survey) else repr(value)
