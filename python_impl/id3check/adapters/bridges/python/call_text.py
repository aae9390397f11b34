"""Compiles a call, or a way to predict, which is a line of Python."""

from __future__ import annotations

import ast
from functools import cache
from types import CodeType

from ..errors import CannotTellError
from .call_sites import name_called
from .parts import ONE_QUERY
from .watch import CALL_FILE, summary


@cache
def compiled(text: str) -> CodeType:
    """The value of the last expression becomes `result`."""
    try:
        code = ast.parse(text.strip())
    except (SyntaxError, ValueError) as error:
        raise CannotTellError(f"The call `{text}` is not Python: {summary(error)}") from None
    for part in ast.walk(code):
        # `test` is a row, but one that is called must be the program's function.
        if isinstance(part, ast.Call) and (name := ast.unparse(part.func)) in ONE_QUERY:
            part.func = ast.Attribute(ast.Name("program", ast.Load()), name, ast.Load())
    if code.body and isinstance(last := code.body[-1], ast.Expr):
        code.body[-1] = ast.Assign([ast.Name("result", ast.Store())], last.value, lineno=1)
    return compile(ast.fix_missing_locations(code), CALL_FILE, "exec")


@cache
def names_in(text: str) -> set[str]:
    """Those of its loops and lambdas too."""
    codes = [compiled(text)]
    for code in codes:
        codes += [it for it in code.co_consts if isinstance(it, CodeType)]
    return {name for code in codes for name in code.co_names}


def parsed(text: str) -> tuple[list[ast.stmt], ast.Call]:
    """Its statements, and the call of the learner, with which a guessed one ends."""
    statements = ast.parse(text).body
    calls = (getattr(it, "value", None) for it in reversed(statements))
    return statements, next(it for it in calls if isinstance(it, ast.Call))


def call_of_name(name: str, statements: list[ast.stmt]) -> ast.Call | None:
    """That of a function, a class or a method."""
    calls = (getattr(it, "value", None) for it in statements)
    return next((it for it in calls if isinstance(it, ast.Call) and name_called(it) == name), None)


def unparsed(statements: list[ast.stmt]) -> str:
    return "; ".join(map(ast.unparse, statements))
