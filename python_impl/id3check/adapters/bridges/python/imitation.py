"""Arguments that are modelled on those which the author's own code gives the learner."""

from __future__ import annotations

import ast
import inspect
import re
from inspect import Parameter
from typing import Any

from ..scores import is_another_score
from .arguments import (
    DATA,
    FEATURES,
    FILLED,
    LABELS,
    NOTHING,
    TARGET,
    UNKNOWN,
    UNNAMED,
    Option,
    is_setting,
    options_for,
    roles_named,
)
from .call_sites import Given, name_called
from .derived import made_from_the_table
from .own_types import NODE, arguments_with_a_table
from .parts import reference
from .survey import Survey

_EMPTY = {"[]", "{}", "set()", "list()", "dict()"}
_MARKS = {"[0]", "[1]", "[False]", "[True]"}
_LONGEST_WORD = 20
_GREATEST_EPSILON = 0.1
_FIRST_LINE = re.compile(
    r"next\(\w+\)|\w+(\[0\]|\.pop\(0\)|\.readline\(\))(\.r?strip\(\))?\.split\('[^']*'\)"
)
_COUNT_OF_ROWS = re.compile(r"(n|num|number|total)_?(of_?)?(row|sample|example|instance)s", re.I)


def like_the_authors(
    parameter: Parameter, given: list[Given], form: str, survey: Survey
) -> list[Option]:
    """`given` has what each of the author's calls gives it. `form` is how the rows are given."""
    if parameter.default is not parameter.empty or is_setting(parameter.name):
        return []
    options = []
    is_always_so = len({ast.unparse(it.value) for it in given}) == 1
    for argument in given:
        options += _own_object(argument.value, form, survey)
        options += made_from_the_table(parameter, argument, form, survey)
        options += _classes_again(parameter, argument, form)
        options += _marks(parameter, argument.value)
        if is_a_header(parameter, argument):
            options.append(Option(-0.1, "columns", FEATURES))
        if LABELS in roles_named(parameter.name) and ast.unparse(argument.value).startswith("set("):
            options.append(Option(-0.1, "set(classes)"))
        # A number may be a column of the author's table, and a word that column's name.
        if {TARGET, LABELS}.isdisjoint(roles_named(parameter.name)):
            options += _literal(argument, is_always_so)
        if _COUNT_OF_ROWS.fullmatch(argument.name):
            options.append(Option(-0.1, "len(table)"))
        elif name := _better_name(parameter, argument):
            named = (it for it in options_for(name, form) if it.role not in ("", UNKNOWN))
            options += [it._replace(cost=it.cost + 0.1) for it in named if it.cost < UNNAMED]
    return options


def _better_name(parameter: Parameter, argument: Given) -> str:
    """The argument's, where the parameter's says nothing. `X` may be given `header[:-1]`."""
    if not roles_named(parameter.name):
        return argument.name
    name = argument.name or ast.unparse(argument.value).removesuffix("[:-1]")
    is_for_names = name.isidentifier() and roles_named(name) == [FEATURES]
    return name if len(parameter.name) == 1 and is_for_names else ""


def is_a_header(parameter: Parameter, argument: Given) -> bool:
    """A file's whole first line. The probes seldom show whether the class belongs in it."""
    is_for_names = FEATURES in roles_named(parameter.name)
    return is_for_names and bool(_FIRST_LINE.fullmatch(ast.unparse(argument.value)))


def _literal(argument: Given, is_always_so: bool) -> list[Option]:
    """Any other number may be a limit that suits only the author's table."""
    text = ast.unparse(argument.value)
    if text in _EMPTY and argument.name:  # it has a name, so that it can be read afterwards
        return [Option(0.1, text, FILLED, is_guess=True), Option(0.2, text, is_guess=True)]
    if text in _EMPTY | NOTHING:
        return [Option(0.1, text, is_guess=not is_always_so)]
    word = getattr(argument.value, "value", None)
    if isinstance(word, float) and 0 < word <= _GREATEST_EPSILON:
        return [Option(0.1, "1e-12", is_guess=True)]
    is_a_word = isinstance(word, str) and word.isidentifier() and len(word) <= _LONGEST_WORD
    if text in ("1", "-1", "True") or (is_a_word and not is_another_score(str(word))):
        return [Option(0.5, text, is_guess=True)]
    return []


def _classes_again(parameter: Parameter, argument: Given, form: str) -> list[Option]:
    """In `id3(data, data["play"])`, the table keeps its column of classes."""
    if LABELS not in roles_named(parameter.name) or not isinstance(argument.value, ast.Subscript):
        return []
    table = ast.unparse(argument.value.value).removesuffix(".iloc").removesuffix(".loc")
    if DATA not in roles_named(argument.beside.get(table, "")):
        return []
    labels = [it.text for it in options_for("y", form) if it.role == LABELS]
    # After the usual call, since the author may have dropped that column since.
    return [Option(0.3, f"{labels[0]}.copy()", made_from=f"table{form}")]


def _marks(parameter: Parameter, value: ast.expr) -> list[Option]:
    """A list such as `[1] * n`, which says of each feature whether it is still to be used."""
    if not (isinstance(value, ast.BinOp) and FEATURES in roles_named(parameter.name)):
        return []
    mark = ast.unparse(value.left)
    return [Option(-0.1, f"{mark} * len(features)", FEATURES, True)] if mark in _MARKS else []


def _own_object(value: ast.expr, form: str, survey: Survey) -> list[Option]:
    """A root that already holds the table, or an empty one. The learner may grow it in place."""
    if not isinstance(value, ast.Call):
        return []
    kind: Any = vars(survey.program.module).get(name := name_called(value))
    if not (inspect.isclass(kind) and (survey.is_own(kind) or NODE.search(name))):
        return []
    if all(isinstance(it, ast.Constant) for it in [*value.args, *_keyword_values(value)]):
        empty = ast.Call(ast.Name(reference(name)), value.args, value.keywords)
        has_a_file = "." in "".join(map(ast.unparse, value.args))
        return [] if has_a_file else [Option(0.1, ast.unparse(empty), FILLED)]
    made = (f"root = {reference(name)}({it}); " for it in arguments_with_a_table(kind, form))
    return [Option(0.1 + n, "root", DATA, True, opening) for n, opening in enumerate(made)]


def _keyword_values(call: ast.Call) -> list[ast.expr]:
    return [keyword.value for keyword in call.keywords]
