"""The plausible calls of a function, likeliest first."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from ..scores import is_another_score
from .examples import arguments_given, first_value, is_constant
from .functions import (
    asks_for_another_score,
    callers_of,
    code_from,
    takes_logarithms,
    with_those_reached,
)
from .program import ARGUMENTS, FOR_CONSTRUCTOR, Function, Program
from .roles import (
    AS_GIVEN,
    OF_THE_TABLE,
    by_name,
    learner_role,
    learner_roles,
    lifted,
    predictor_roles,
    printer_roles,
)
from .vectors import in_shape, shape_wanted

_REPEATABLE = {"nothing", "zero", "one", "no text", "false", AS_GIVEN}
_OF_A_WHOLE_TABLE = {*OF_THE_TABLE, "data again", "values", "class values", "class column"}
_FOR_ANY_TABLE = {"0", "1", "Inf", "FALSE", "NULL"}
_FOR_ENTROPY = re.compile(r"""(["'])(entropy|info(rmation)?([ _.]?gain)?)\1""", re.IGNORECASE)
_MOST_CALLS = 16
_MOST_WAYS_TO_ASK = 6
_MOST_UNFINISHED = 2000


@dataclass(frozen=True)
class Slot:
    """A parameter, or a global variable that the function reads."""

    name: str
    roles: Sequence[str]
    """Empty if nothing shows what it is for."""
    example: str = ""
    is_by_name: bool = False
    is_global: bool = False
    last_resorts: Sequence[str] = ()
    """More roles to try. Where the name says nothing, the other signs may mislead."""
    shape: type[str] = str
    """For a MATLAB vector: `Row` or `Column`, if the program shows which it must be."""


@dataclass(frozen=True)
class Guess:
    function: Function
    slots: Sequence[Slot]
    roles: Sequence[str]
    arguments: Sequence[str]
    is_likely: bool = False
    """Do the parameters' names ask for just this call?"""

    def texts(self, program: Program) -> list[str]:
        """The call in each of its forms."""
        pairs = list(zip(self.slots, self.arguments))
        given = [
            f"{slot.name} = {code}" if slot.is_by_name else code
            for slot, code in pairs
            if not slot.is_global
        ]
        first = len(self.function.constructor)
        calls = [
            form.replace(FOR_CONSTRUCTOR, ", ".join(given[:first])).replace(
                ARGUMENTS, ", ".join(given[first:])
            )
            for form in self.function.forms
        ]
        values = {slot.name: code for slot, code in pairs if slot.is_global}
        filled = _first_values(self.function, program)
        texts = [program.with_globals(call, {**filled, **values}, []) for call in calls]
        if results := [name for name in filled if name not in values]:
            texts.append(program.with_globals(calls[0], {**filled, **values}, results))
        return texts

    def with_default_limits(self) -> Guess:
        parts = zip(self.slots, self.roles, self.arguments)
        slots, roles, arguments = zip(*(part for part in parts if not _is_lifted(*part[:2])))
        return replace(self, slots=slots, roles=roles, arguments=arguments)

    def with_argument(self, place: int, code: str) -> Guess:
        arguments = [*self.arguments[:place], code, *self.arguments[place + 1 :]]
        return replace(self, arguments=arguments)


def learner_calls(function: Function, program: Program) -> list[Guess]:
    arguments = program.arguments(code_from(function.name, program))
    guesses = []
    for slots in _slot_lists(function, program):
        ways = [way for way in _assignments(slots, arguments) if _is_one_table(slots, way[0])]
        for rank, (roles, codes) in enumerate(ways[:_MOST_CALLS]):
            is_likely = rank == 0 and all(map(_is_asked_for, slots, roles))
            guesses.append(guess := Guess(function, slots, roles, codes, is_likely))
            # A limit on depth may be all that ends its recursion.
            if any(map(_is_lifted, slots, roles)):
                guesses.append(guess.with_default_limits())
    return guesses


def predictor_calls(function: Function, program: Program) -> list[str]:
    slots = [Slot(name, predictor_roles(name)) for name in function.required]
    needed = {"query"} if function.is_method else {"tree", "query"}
    ways = _assignments(slots, program.arguments(function.code))
    whole = [codes for roles, codes in ways if needed <= set(roles)][:_MOST_WAYS_TO_ASK]
    return [form.replace(ARGUMENTS, ", ".join(codes)) for form in function.asks for codes in whole]


def printer_calls(function: Function, call: str, program: Program) -> list[str]:
    """The call, with its result handed to a function that prints trees."""
    slots = [Slot(name, printer_roles(name)) for name in function.required]
    ways = _assignments(slots, {**program.arguments(""), "tree": [call]})
    form = function.forms[0]
    return [form.replace(ARGUMENTS, ", ".join(codes)) for _, codes in ways if call in codes][:2]


def _slot_lists(function: Function, program: Program) -> Iterator[list[Slot]]:
    """The author's defaults get the first chance."""
    callers, code = callers_of(function.name, program), code_from(function.name, program)
    given = arguments_given(function.name, [*function.required, *function.optional], callers)

    def limit(name: str) -> list[str]:
        return lifted(name, code, function.optional.get(name, ""))

    def slot(name: str, is_by_name: bool = False) -> Slot:
        examples = given.get(name, [])
        if examples and _is_a_function(examples[0], program):  # such as the score to use
            return Slot(name, [AS_GIVEN], examples[0], is_by_name)
        roles = limit(name) or learner_roles(name, examples, function.code)
        is_plain = by_name(name) or is_by_name or AS_GIVEN in roles
        others = [] if is_plain else OF_THE_TABLE
        example = "".join(examples[-1:])
        shape = shape_wanted(name, example, code)
        return Slot(name, roles, example, is_by_name, last_resorts=others, shape=shape)

    required = [slot(name) for name in [*function.constructor, *function.required]]
    lists = [required]
    if "nargin" in function.mentions:  # MATLAB's way to have defaults
        needed = list(takewhile(_is_of_the_table, function.required))
        if len(needed) < len(function.required):
            lists.insert(0, required[: len(function.constructor) + len(needed)])
    # A default may name a column of the author's own table.
    if of_the_table := list(filter(_is_of_the_table, function.optional)):
        lists.append([*required, *(slot(name, is_by_name=True) for name in of_the_table)])
    # The cases expect whole trees, and a default that cuts them short is no bug.
    if limits := [slot(name, is_by_name=True) for name in function.optional if limit(name)]:
        lists = [[*slots, *limits] for slots in lists]
    # A default that its author overrides may cut a tree short too.
    overridden = [
        Slot(name, [AS_GIVEN], given[name][-1], is_by_name=True)
        for name, default in function.optional.items()
        if given.get(name, [""])[-1] in _FOR_ANY_TABLE - {default}
        if not (limit(name) or _is_of_the_table(name))
    ]
    if overridden:
        lists = [[*slots, *overridden] for slots in lists] + lists
    if scores := list(_slots_for_entropy(function, program)):
        lists = [[*slots, *scores] for slots in lists] + lists
    if variables := _global_slots(function, program):
        yield from ([*slots, *variables] for slots in lists)
    yield from lists


def _slots_for_entropy(function: Function, program: Program) -> Iterator[Slot]:
    """For a default such as `kind = "gini"`, if the code that it reaches has another way too."""
    for name, default in function.optional.items():
        is_another = default.startswith('"') and is_another_score(default.strip('"'))
        if is_another and takes_logarithms(function, program):
            word = _FOR_ENTROPY.search(code_from(function.name, program))
            yield Slot(name, [AS_GIVEN], word[0] if word else '"entropy"', is_by_name=True)


def _is_a_function(argument: str, program: Program) -> bool:
    """A handle is copied only if it leads to an entropy: its author may try other scores too."""
    if function := program.functions.get(argument[1:] if argument.startswith("@") else ""):
        return takes_logarithms(function, program) and not asks_for_another_score(function)
    return argument in program.functions


def _global_slots(function: Function, program: Program) -> list[Slot]:
    """Those that hold the author's own table, or that only a script beside the file sets."""
    functions = with_those_reached(function.name, program)
    written = {name for one in functions for name in one.writes}
    callers, code = callers_of(function.name, program), code_from(function.name, program)
    slots = []
    for name in sorted({name for one in functions for name in one.reads} | written):
        value = first_value(name, callers) or ""
        roles = learner_roles(name, [value], code)
        if _OF_A_WHOLE_TABLE.intersection(roles[:1]) and (value or name not in written):
            slots.append(Slot(name, roles[:2], value, is_global=True))
        elif name in written or first_value(name, program.scripts[:1]):
            continue
        elif value and is_constant(value):
            slots.append(Slot(name, [AS_GIVEN], value, is_global=True))
    return slots


def _first_values(function: Function, program: Program) -> dict[str, str]:
    """The global variables that it fills, as the author has them before the first call."""
    callers = callers_of(function.name, program)
    values = {}
    for one in with_those_reached(function.name, program):
        for name in sorted(one.writes):
            value = first_value(name, callers) or program.nothing
            if is_constant(value):
                values[name] = value
    return values


def _is_of_the_table(parameter: str) -> bool:
    return learner_role(parameter) in OF_THE_TABLE


def _is_asked_for(slot: Slot, role: str) -> bool:
    is_named = role in [AS_GIVEN, *by_name(slot.name)]
    return not slot.is_global and (is_named or _is_lifted(slot, role))


def _is_lifted(slot: Slot, role: str) -> bool:
    return slot.is_by_name and role in ("one", "no limit", "deep enough")


def _is_one_table(slots: Sequence[Slot], roles: Sequence[str]) -> bool:
    """A global variable may hold the table, or hold it again."""
    of_parameters = {role for slot, role in zip(slots, roles) if not slot.is_global}
    parts = {"data", "X", "y", "file"}
    return (of_parameters & parts or set(roles) & parts) in ({"data"}, {"X", "y"}, {"file"})


def _assignments(
    slots: Sequence[Slot], arguments: Mapping[str, Sequence[str]]
) -> list[tuple[list[str], list[str]]]:
    """The ways of giving every parameter a role of its own, with the code for each."""
    ways: list[tuple[int, list[str], list[str]]] = [(0, [], [])]
    for slot in slots:
        codes_of = {role: in_shape(codes, slot.shape) for role, codes in arguments.items()}
        codes_of[AS_GIVEN] = [slot.example]
        ways = [
            (rank + role_rank + 3 * code_rank, [*roles, role], [*codes, code])
            for rank, roles, codes in ways
            for role_rank, role in enumerate(dict.fromkeys([*slot.roles, *slot.last_resorts]))
            if role not in roles or role in _REPEATABLE or slot.is_global
            for code_rank, code in enumerate(
                codes_of.get(role, ())[: 1 if slot.is_global else None]
            )
        ]
        ways = sorted(ways, key=lambda way: way[0])[:_MOST_UNFINISHED]
    return [(roles, codes) for _, roles, codes in ways]
