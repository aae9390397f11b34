"""The ways in which the program might print a tree that id3check cannot read as data."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from inspect import Parameter
from itertools import islice, product
from typing import Any

from .parts import reference
from .predict_calls import trees_among
from .predict_functions import FEATURES_NAME, TREE_NAME
from .survey import Survey, methods_of, parameters_of

_PRINTS = re.compile(r"print|show|display|imprim|mostr|dump", re.I)
_OTHER_JOB = re.compile(r"accura|matrix|result|stat|data|file|save|plot|graph|predi", re.I)
_MOST = 12


def printing_calls(survey: Survey, variables: dict[str, Any], call: str) -> list[str]:
    """The call, and then a function or method that prints. `variables` are what the call left."""
    *opening, last = ast.parse(call.strip()).body
    if not isinstance(last, ast.Expr):
        return []
    kept = "result = " if variables["result"] is not None else ""
    fitting = "; ".join([*map(ast.unparse, opening), kept + ast.unparse(last)])
    return [f"{fitting}; {text}" for text in islice(_printers(survey, variables), _MOST)]


def _printers(survey: Survey, variables: dict[str, Any]) -> Iterator[str]:
    trees = trees_among(variables)
    if isinstance(result := variables["result"], str):
        yield "print(result)"
    elif isinstance(result, list) and all(isinstance(line, str) for line in result):
        yield r"print(*result, sep='\n')"
    for holder in ("result", "root", "model"):
        kind = type(variables.get(holder))
        if not survey.is_own(kind):
            continue
        for name in filter(_is_a_printer, methods_of(kind)):
            parameters = parameters_of(getattr(variables[holder], name))
            yield from _calls(f"{holder}.{name}", parameters, trees, takes_the_tree=False)
        if {"__str__", "__repr__"} & set(methods_of(kind)):
            yield f"print({holder})"
    for name, member in vars(survey.program.module).items():
        if _is_a_printer(name) and survey.is_own(member):
            yield from _calls(reference(name), parameters_of(member), trees, takes_the_tree=True)


def _is_a_printer(name: str) -> bool:
    return bool(_PRINTS.search(name)) and not _OTHER_JOB.search(name) and not name.startswith("_")


def _calls(
    name: str, parameters: list[Parameter], trees: list[str], takes_the_tree: bool
) -> Iterator[str]:
    required = [one.name for one in parameters if one.default is one.empty]
    slots = [_arguments(parameter, trees) for parameter in required]
    if takes_the_tree and not any(map(TREE_NAME.search, required)):
        slots[:1] = [trees]
    return (f"{name}({', '.join(arguments)})" for arguments in product(*slots))


def _arguments(parameter: str, trees: list[str]) -> list[str]:
    if TREE_NAME.search(parameter):
        return trees
    return ["columns"] if FEATURES_NAME.search(parameter) else ["0", "''"]  # a depth or an indent
