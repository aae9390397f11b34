"""Runs Python 2 code under Python 3. It is converted in memory, and computes as it used to."""

from __future__ import annotations

import ast
import json
import math
import operator
import re
import subprocess
from functools import cache, reduce
from numbers import Integral, Number
from pathlib import Path
from typing import Any

NOTE = (
    "It is run as Python 2, converted in memory. Dictionaries now keep their order, so ties, and "
    "anything else that rests on that order, may fall otherwise."
)

OLD_MODULE = re.compile(r"No module named '(cPickle|c?StringIO|Tkinter|urllib2|Queue)'")
"""A file that imports one of these at its top has never run as Python 3."""
OLD_PRINT = re.compile(r"Missing parentheses in call to 'print'")
CLEAR_SIGNS = re.compile(
    r"'(Counter|[\w.]*[dD]ict)' .* '(has_key|iteritems|iterkeys|itervalues)'"
    r"|name '(xrange|unicode|basestring)'"
    r"|'dict_(keys|values|items)' object is not subscriptable"
)
SIGNS = re.compile(
    f"{OLD_MODULE.pattern}|{CLEAR_SIGNS.pattern}"
    r"|(Syntax|Tab|Indentation)Error|'dict_(keys|values|items)'"
    r"|'(map|filter|zip|range)'|name '(reduce|long|cmp)'"
)
"""The errors that Python 2 code gives under Python 3."""
DIFFERENCES = re.compile(
    SIGNS.pattern + r"|not supported between|bytes|keyword argument|Unicode"
    r"|unhashable type: '(?!list'|dict'|set'|numpy\.ndarray'|Series')"
    r"|module '.*' has no attribute|interpreted as an integer|indices must be integers.* not float"
)
"""The errors that converted code may give although it ran under Python 2."""

_OLD_NAMES = {"apply", "buffer", "coerce", "execfile", "intern", "reload", "StandardError"}
_CONVERTER = Path(__file__).with_name("to_python_3.py")
_ONLY_IN_3 = (ast.JoinedStr, ast.AnnAssign, ast.Nonlocal, ast.NamedExpr)
_ORDERS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}


def is_beyond_doubt(error: str) -> bool:
    """The other signs may as well come of a wrong argument."""
    return any(sign.search(error) for sign in (OLD_MODULE, OLD_PRINT, CLEAR_SIGNS))


def may_have_known(name: str, syntax: list[ast.AST]) -> bool:
    """Might Python 2 have had this name? A comprehension, for one, left its variable behind."""
    is_bound = any(
        (isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store) and part.id == name)
        or (isinstance(part, ast.ExceptHandler) and part.name == name)
        or (isinstance(part, ast.alias) and part.name == "*")
        for part in syntax
    )
    return is_bound or name in _OLD_NAMES


def doubts(errors: list[str]) -> list[str]:
    """Unless its syntax or its imports are old too, it may be a port that was left half done."""
    if any(OLD_MODULE.search(it) or OLD_PRINT.search(it) for it in errors):
        return []
    for error in errors:
        if sign := CLEAR_SIGNS.search(error):
            what_fails = error[sign.start() :].partition("; ")[0]
            return [f"If it is meant for Python 3, this is a bug: {what_fails}"]
    return []


def unported_errors(syntax: list[ast.AST]) -> list[str]:
    """What Python 3 would say to code with two kinds of leftover, and no sign of a port begun."""
    old = sorted({getattr(it, "attr", "") for it in syntax} & {"has_key", "iteritems"})
    if not old:
        return []
    indexed = [ast.unparse(it.value) for it in syntax if isinstance(it, ast.Subscript)]
    has_old_keys = any(text.endswith(".keys()") for text in indexed)
    has_new_keys = any(text.startswith("list(") for text in indexed)
    if not has_old_keys or has_new_keys:
        return []
    return [f"'dict' object has no attribute {name!r}" for name in old]


def converted(texts: list[str], name: str, python: str) -> list[ast.Module | None]:
    """None for a text that is no Python 2. `python` is id3check's own, which has the converter."""
    sources = _as_python_3(tuple(texts), python)
    return [None if source is None else _parsed(source, name) for source in sources]


@cache
def _as_python_3(texts: tuple[str, ...], python: str) -> list[str | None]:
    command = [python, "-P", str(_CONVERTER)]
    ended = subprocess.run(command, input=json.dumps(texts).encode(), capture_output=True)
    return json.loads(ended.stdout) if ended.returncode == 0 else [None] * len(texts)


def _parsed(source: str, name: str) -> ast.Module | None:
    try:
        module = ast.parse(source, name)
    except SyntaxError:
        return None
    parts = list(ast.walk(module))
    if any(map(_is_only_in_3, parts)):
        return None
    futures = [it for it in parts if isinstance(it, ast.ImportFrom) and it.module == "__future__"]
    divides_exactly = any(alias.name == "division" for it in futures for alias in it.names)
    as_it_was: ast.Module = _AsItWas(divides_exactly).visit(module)
    return ast.fix_missing_locations(as_it_was)


def _is_only_in_3(part: ast.AST) -> bool:
    if isinstance(part, ast.Call) and getattr(part.func, "id", "") == "open":
        return any(it.arg in ("encoding", "newline", "errors") for it in part.keywords)
    return isinstance(part, _ONLY_IN_3) or bool(getattr(part, "annotation", None))


class _AsItWas(ast.NodeTransformer):
    """Puts the functions of BUILT_INS in place of the operators that have changed."""

    def __init__(self, divides_exactly: bool) -> None:
        self._divides_exactly = divides_exactly

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if self._divides_exactly or not isinstance(node.op, ast.Div):
            return node
        return _call(node, "__divide__", node.left, node.right)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if self._divides_exactly or not isinstance(node.op, ast.Div):
            return node
        fields = {**dict(ast.iter_fields(node.target)), "ctx": ast.Load()}
        quotient = _call(node, "__divide__", type(node.target)(**fields), node.value)
        return ast.copy_location(ast.Assign([node.target], quotient), node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if len(node.ops) > 1 or type(node.ops[0]) not in _ORDERS:
            return node
        order = ast.Constant(_ORDERS[type(node.ops[0])])
        return _call(node, "__compare__", order, node.left, *node.comparators)


def _call(replaced: ast.AST, name: str, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), list(arguments), []), replaced)


def _divide(left: Any, right: Any) -> Any:
    return left // right if _is_whole(left) and _is_whole(right) else left / right


def _is_whole(number: Any) -> bool:
    is_array = type(number).__module__ == "numpy" and hasattr(number, "dtype")
    return number.dtype.kind in "iub" if is_array else isinstance(number, Integral)


def _compare(order: str, left: Any, right: Any) -> Any:
    """Anything could be compared: None came first, then numbers, then the rest by type."""
    try:
        return getattr(operator, order)(left, right)
    except TypeError:
        ranks = [
            (it is not None, not isinstance(it, Number), type(it).__name__) for it in (left, right)
        ]
        if ranks[0] == ranks[1] and left is not None:
            raise
        return getattr(operator, order)(*ranks)


def _is_instance(thing: Any, kinds: Any) -> bool:
    """The usual integer of numpy was an `int` too."""
    is_numpys = (type(thing).__module__, type(thing).__name__) == ("numpy", "int64")
    return isinstance(thing, kinds) or (is_numpys and isinstance(0, kinds))


def _round(number: float, digits: int = 0) -> float:
    """Halves went away from zero."""
    return float(round(math.nextafter(number, math.copysign(math.inf, number)), digits))


def _open(file: Any, mode: str = "r", *rest: Any) -> Any:
    """Its bytes were text."""
    return Path(file).open(re.sub("[bU]", "", mode), *rest)


BUILT_INS = {
    "__divide__": _divide,
    "__compare__": _compare,
    "isinstance": _is_instance,
    "round": _round,
    "open": _open,
    "file": _open,
    "reduce": reduce,
    "cmp": lambda left, right: _compare("gt", left, right) - _compare("lt", left, right),
}
