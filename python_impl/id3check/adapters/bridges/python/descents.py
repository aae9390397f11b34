"""Finds the functions whose code may go down a tree, whatever they are called."""

from __future__ import annotations

import ast
from functools import cache

from .call_sites import name_called
from .survey import Survey

# Trying a function means calling it, so one that may touch anything but its arguments is left out.
_OUTSIDE = {"open", "input", "os", "shutil", "subprocess", "Path", "exit", "sys"}


@cache
def descending_functions(survey: Survey) -> set[str]:
    """The names of those that take two things or more, call themselves or loop, and return."""
    functions = [part for part in survey.program.syntax if isinstance(part, ast.FunctionDef)]
    own_names = {function.name for function in functions}
    return {it.name for it in functions if _descends(it) and _keeps_to_itself(it, own_names)}


def _descends(function: ast.FunctionDef) -> bool:
    parts = list(ast.walk(function))
    repeats = function.name in _names_called(function) or any(
        isinstance(part, ast.While) for part in parts
    )
    returns = any(isinstance(part, ast.Return) and part.value for part in parts)
    return repeats and returns and len(function.args.args) > 1


def _keeps_to_itself(function: ast.FunctionDef, own_names: set[str]) -> bool:
    """A learner calls helpers of its own. A way down a tree needs one at most, as `is_leaf`."""
    names = {part.id for part in ast.walk(function) if isinstance(part, ast.Name)}
    helpers = (_names_called(function) & own_names) - {function.name}
    return names.isdisjoint(_OUTSIDE) and len(helpers) < 2


def _names_called(function: ast.FunctionDef) -> set[str]:
    return {name_called(part) for part in ast.walk(function) if isinstance(part, ast.Call)}
