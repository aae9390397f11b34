"""An argument that the author makes from the table itself, as in `id3(data, data.keys())`."""

from __future__ import annotations

import ast
from copy import deepcopy
from inspect import Parameter

from .arguments import DATA, FEATURES, Option, roles_named
from .call_sites import Given
from .own_terms import BUILT_INS, is_code, variables_read
from .parts import PARTS
from .survey import Survey

# After the plain parts that a name asks for, which are easier to read.
_COST = 0.45


def made_from_the_table(
    parameter: Parameter, argument: Given, form: str, survey: Survey
) -> list[Option]:
    """The author's expression, with our table in place of theirs. `form` is that of the rows."""
    roles = roles_named(parameter.name)
    if (roles and FEATURES not in roles) or "header" in form:  # a header is cut off afterwards
        return []
    read = variables_read(argument.value)
    tables = {name for name, given_to in argument.beside.items() if DATA in roles_named(given_to)}
    if len(read & tables) != 1 or isinstance(argument.value, ast.Name):
        return []
    [theirs] = read & tables
    others = read - BUILT_INS - {theirs}
    has_only_code = all(is_code(name, survey) and name not in PARTS for name in others)
    if not (has_only_code and _fits_any_table(argument.value)):
        return []
    return [
        Option(
            _COST,
            ast.unparse(_WithOurTable(theirs, ours).visit(deepcopy(argument.value))),
            FEATURES if roles else "",
            is_guess=bool(others),
            made_from=ours,
        )
        for ours in (f"table{form}", f"rows{form}")
    ]


def _fits_any_table(value: ast.expr) -> bool:
    """It counts no further than 1, and has one word at most, which is taken for the class's."""
    constants = {part.value for part in ast.walk(value) if isinstance(part, ast.Constant)}
    words = {constant for constant in constants if isinstance(constant, str)}
    return len(words) < 2 and constants - words <= {0, 1, None}


class _WithOurTable(ast.NodeTransformer):
    def __init__(self, theirs: str, ours: str) -> None:
        self._names = {theirs: ours}

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Name(self._names.get(node.id, node.id))

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return ast.Name("target") if isinstance(node.value, str) else node
