"""A line that pandas has since given another meaning, and that now goes wrong with no error."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator

from .call_sites import name_called
from .load import Program

_FOR_THE_VALUE = {"argmax": "idxmax", "argmin": "idxmin"}


def changed_meanings(program: Program) -> list[str]:
    """It is only said, since a newer program may mean the place, or be wrong to use it."""
    pandas = sys.modules.get("pandas")
    if pandas is None or pandas.__version__.startswith("0."):
        return []
    return [
        f"Line {line} uses {method} of value_counts(), which gave the value until pandas 1.0 and "
        f"now gives its place. Write {_FOR_THE_VALUE[method]}(), or name an older pandas with "
        "--python."
        for line, method in list(_places_taken_for_values(program.syntax))[:1]
    ]


def _places_taken_for_values(syntax: list[ast.AST]) -> Iterator[tuple[int, str]]:
    """Those that are returned or stored. One that ever stands in brackets is meant as a place."""
    for part in syntax:
        if not (isinstance(part, (ast.Return, ast.Assign)) and isinstance(part.value, ast.Call)):
            continue
        if not _is_a_place_in_counts(part.value):
            continue
        if isinstance(part, ast.Return) or not _is_in_brackets(part.targets[0], syntax):
            yield part.lineno, name_called(part.value)


def _is_in_brackets(variable: ast.expr, syntax: list[ast.AST]) -> bool:
    inside = (part.slice for part in syntax if isinstance(part, ast.Subscript))
    # A node's field may hold a feature in one node, and a class in the next.
    return isinstance(variable, ast.Name) and variable.id in map(ast.unparse, inside)


def _is_a_place_in_counts(call: ast.Call) -> bool:
    """As `x.value_counts().argmax()` and `np.argmax(x.value_counts())` are."""
    if name_called(call) not in _FOR_THE_VALUE:
        return False
    counts = call.args[0] if call.args else getattr(call.func, "value", None)
    return isinstance(counts, ast.Call) and name_called(counts) == "value_counts"
