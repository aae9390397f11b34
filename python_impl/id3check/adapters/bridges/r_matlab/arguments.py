"""The plausible calls of a function, likeliest first, by the names of its parameters."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product, takewhile

from .program import Function, Program

# The first pattern that a parameter's name matches gives its roles, likeliest first.
_LEARNER_ROLES = {
    r"^~$": ["nothing"],
    r"^queries$": ["queries"],
    r"formula": ["formula"],
    r"max.*(depth|level|height)|(depth|level).*(max|limit)": ["no limit"],
    r"min.*(sample|split|size|leaf|obs|row|example|case)": ["one"],
    r"depth|level": ["zero", "no limit"],
    r"delta|thresh|eps|min.*gain|^tol|^branch$|^edge$": ["zero"],
    r"default|major|parent.*(class|label)": ["majority"],
    r"(orig|parent|full|all|init).*(data|example)": ["data again"],
    r"(row|sample|example)s?.?(mask|active)|active.?(row|sample|example)": ["all rows"],
    r"^((row|sample|example)s?.?)(ids|idx|indices|indexes)$|^indices$": ["row numbers"],
    r"active|mask|flag|avail": ["all ones", "columns"],
    r"used|tested|visited|^parent$": ["nothing"],
    r"node|root|tree": ["node"],
    r"^y|y$(?<![a-z]y)|targets|classes|responses": ["y"],
    r"target|class|response|outcome|decision": ["target", "y", "class column"],
    r"(feat|att|prop).*(label|name)": ["names", "columns"],
    r"train.*feat|pattern": ["X"],
    r"label.*(name|col)": ["target", "names", "class column"],
    r"label": ["y", "names", "target"],
    r"name|header": ["names", "target"],
    r"att|atrib|feat|propert|predictor|col|var": ["names", "columns", "X"],
    r"^x|x$(?<![a-z]x)": ["X", "data"],
    r"data|example|sample|train|instance|^df$|^d$|^s$|set|table|rows": ["data", "X"],
}
_ANY_LEARNER_ROLE = ["data", "X", "y", "names", "target", "columns"]
_PREDICTOR_ROLES = {
    r"tree|model|node|root|object|fit": ["tree"],
    r"default": ["nothing"],
    r"name|label|list|header": ["names"],
    r"att|feat": ["query", "names", "columns"],
    r"^x|data|test|sample|example|instance|obs|row|query|input|new": ["query"],
}
_ANY_PREDICTOR_ROLE = ["tree", "query", "names"]
_REPEATABLE = {"nothing", "zero", "one"}
_MOST_PARAMETERS = 7
_MOST_CALLS = 16


@dataclass(frozen=True)
class Guess:
    function: str
    arguments: Sequence[str]
    unexplained: Sequence[int]
    """The places of the parameters whose names say nothing."""
    is_likely: bool
    """Do the parameters' names ask for just this call?"""

    @property
    def text(self) -> str:
        return f"{self.function}({', '.join(self.arguments)})"

    def text_with(self, place: int, code: str) -> str:
        arguments = [*self.arguments[:place], code, *self.arguments[place + 1 :]]
        return replace(self, arguments=arguments).text


def learner_role(parameter: str) -> str | None:
    """What the parameter's name asks for."""
    return next(iter(_roles(parameter, _LEARNER_ROLES)), None)


def learner_calls(function: Function, program: Program) -> list[Guess]:
    guesses = []
    for positional, named in _parameter_lists(function):
        prefixes = [""] * len(positional) + [f"{name} = " for name in named]
        hints = [_roles(name, _LEARNER_ROLES) for name in [*positional, *named]]
        unexplained = [place for place, hint in enumerate(hints) if not hint]
        options = [hint or _ANY_LEARNER_ROLE for hint in hints]
        ways = _assignments(options, program)
        whole = (codes for roles, codes in ways if _is_one_table(roles))
        for rank, codes in enumerate(islice(whole, _MOST_CALLS)):
            arguments = [prefix + code for prefix, code in zip(prefixes, codes)]
            is_likely = rank == 0 and not unexplained
            guesses.append(Guess(function.name, arguments, unexplained, is_likely))
    return guesses


def _parameter_lists(function: Function) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    """Those to give by position, and by name. The author's defaults get the first chance."""
    if "nargin" in function.mentions:  # MATLAB's way to have defaults
        needed = list(takewhile(_is_of_the_table, function.required))
        if len(needed) < len(function.required):
            yield needed, []
    yield function.required, []
    # A default may name a column of the author's own table.
    if of_the_table := list(filter(_is_of_the_table, function.optional)):
        yield function.required, of_the_table


def _is_of_the_table(parameter: str) -> bool:
    return learner_role(parameter) in _ANY_LEARNER_ROLE


def predictor_calls(function: Function, program: Program) -> list[str]:
    options = [_roles(name, _PREDICTOR_ROLES) or _ANY_PREDICTOR_ROLE for name in function.required]
    return [
        f"{function.name}({', '.join(codes)})"
        for roles, codes in _assignments(options, program)
        if {"tree", "query"} <= roles
    ][:_MOST_CALLS]


def _roles(parameter: str, patterns: dict[str, list[str]]) -> list[str]:
    for pattern, roles in patterns.items():
        if re.search(pattern, parameter, re.IGNORECASE):
            return roles
    return []


def _is_one_table(roles: set[str]) -> bool:
    return roles & {"data", "X", "y"} in ({"data"}, {"X", "y"})


def _assignments(
    options: list[list[str]], program: Program
) -> Iterator[tuple[set[str], list[str]]]:
    """Each way of giving every parameter a role of its own, with the code for each."""
    if len(options) > _MOST_PARAMETERS:
        return
    choices = [
        [
            (role_rank + 3 * code_rank, role, code)
            for role_rank, role in enumerate(roles)
            for code_rank, code in enumerate(program.arguments.get(role, ()))
        ]
        for roles in options
    ]
    ranked = []
    for choice in product(*choices):
        roles = [role for _, role, _ in choice if role not in _REPEATABLE]
        if len(set(roles)) == len(roles):
            rank = sum(rank for rank, _, _ in choice)
            ranked.append((rank, set(roles), [code for _, _, code in choice]))
    for _, role_set, codes in sorted(ranked, key=lambda way: way[0]):
        yield role_set, codes
