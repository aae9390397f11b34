"""The top-level statements of a script or a notebook."""

from __future__ import annotations

import ast
import json
import linecache
import re
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from ..errors import CannotTellError
from .python_2 import converted

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
_NAMES_ITS_ENCODING = re.compile(rb"\xef\xbb\xbf|(.*\n)?[ \t]*#.*coding[:=]")
_PRINT_STATEMENT = re.compile(r"^[ \t]+print +[\w'\"]", re.MULTILINE)
_FIRST_INDENT = re.compile(r"\n*([ \t]+)[^\s#]")
_SCORES_OR_PREDICTS = re.compile(r"entrop|gain|predict|classif", re.I)
_MAGIC = re.compile(r"^([ \t]*)(?:[%!]|pip install ).*", re.MULTILINE)


def statements(
    path: Path, passed_over: list[str], converter: str | None = None
) -> list[tuple[str, ast.stmt]]:
    """Each with the name of its file or cell. A cell that is no Python is passed over.

    With a `converter`, which is id3check's own Python, the code is read as Python 2.
    """
    if path.suffix == ".ipynb":
        modules = _cells(path, passed_over, converter)
    else:
        as_2 = _as_python_2(path, converter) if converter else None
        modules = {str(path): as_2 or ast.parse(path.read_bytes(), str(path))}
    return [(name, statement) for name, module in modules.items() for statement in module.body]


def may_be_python_2(path: Path, converter: str) -> bool:
    if path.suffix != ".ipynb":
        return not _runs_as_python_3_only(path) and _as_python_2(path, converter) is not None
    kernel = json.loads(path.read_bytes()).get("metadata", {}).get("language_info", {})
    # One stale cell does not make a notebook Python 2, unless its learner may be in that cell.
    cells = (text for _, text in _code_cells(path) if _PRINT_STATEMENT.search(text))
    return str(kernel.get("version")).startswith("2.") or any("def " in text for text in cells)


def _runs_as_python_3_only(path: Path) -> bool:
    """Python 2 takes nothing but ASCII, unless the first two lines name another encoding."""
    source = path.read_bytes()
    if source.isascii() or _NAMES_ITS_ENCODING.match(source):
        return False
    try:
        ast.parse(source)
    except (SyntaxError, ValueError):
        return False
    return True


def _as_python_2(path: Path, converter: str) -> ast.Module | None:
    try:
        return converted([decode_source(path.read_bytes())], str(path), converter)[0]
    except (SyntaxError, UnicodeError):  # it does not say how it is encoded, as it had to
        return None


def names_set_by(statement: ast.AST) -> Iterator[str]:
    """`*` stands for whatever `from module import *` brings."""
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        yield statement.name
    elif isinstance(statement, ast.alias):
        yield statement.asname or statement.name.partition(".")[0]
    elif isinstance(statement, ast.Name) and isinstance(statement.ctx, ast.Store):
        yield statement.id
    else:
        for part in ast.iter_child_nodes(statement):
            yield from names_set_by(part)


def globals_set_in(function: ast.FunctionDef) -> list[str]:
    parts = ast.walk(function)
    declared = {name for part in parts if isinstance(part, ast.Global) for name in part.names}
    return [name for line in function.body for name in names_set_by(line) if name in declared]


def is_for_scripts(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__main__" in ast.dump(statement.test)


def with_hidden_definitions(found: list[tuple[str, ast.stmt]]) -> Iterator[tuple[str, ast.stmt]]:
    """Functions may be defined under `if __name__ == "__main__"`, beside the imports they need."""
    for file, outer in found:
        inner = outer.body if isinstance(outer, ast.If) and is_for_scripts(outer) else []
        if any(isinstance(it, (ast.FunctionDef, ast.ClassDef)) for it in inner):
            yield from ((file, it) for it in inner if isinstance(it, DEFINITIONS))
        yield file, outer


def does_something(statement: ast.stmt) -> bool:
    calls = any(isinstance(part, ast.Call) for part in ast.walk(statement))
    return calls and not isinstance(statement, DEFINITIONS)


def _cells(path: Path, passed_over: list[str], converter: str | None) -> dict[str, ast.Module]:
    texts = {f"{path} cell {number}": text for number, text in _code_cells(path)}
    as_2: list[ast.Module | None] = [None] * len(texts)
    if converter:
        as_2 = converted(list(map(_without_magic, texts.values())), str(path), converter)
    modules = {}
    for (name, text), module in zip(texts.items(), as_2):
        linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
        try:
            modules[name] = module or _parse_cell(text, name)
        except SyntaxError as error:
            passed_over.append(f"{Path(name).name}, line {error.lineno}: SyntaxError: {error.msg}")
    return modules


def _code_cells(path: Path) -> list[tuple[int, str]]:
    try:
        cells = enumerate(json.loads(path.read_bytes())["cells"], 1)
        return [(n, _text_of(cell)) for n, cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError):
        raise CannotTellError(f"{path.name} is not a notebook of Jupyter's format 4.") from None


def _text_of(cell: dict[str, Any]) -> str:
    """Jupyter takes the indent of a cell's first line off every line that has it."""
    text = "".join(cell["source"])
    indent = _FIRST_INDENT.match(text)
    return re.sub(f"(?m)^{indent[1]}", "", text) if indent else text


def _parse_cell(text: str, name: str) -> ast.Module:
    try:
        return ast.parse(text, name)
    except SyntaxError:
        return ast.parse(_without_magic(text), name)


def _without_magic(text: str) -> str:
    return _MAGIC.sub(r"\1pass", text)


def redefinitions(found: list[tuple[str, ast.stmt]]) -> list[str]:
    """A note for each learner, score or predict that a later one replaces, as in a notebook."""
    first: dict[str, ast.FunctionDef] = {}
    notes = {}
    for file, it in found:
        if isinstance(it, ast.FunctionDef) and (earlier := first.setdefault(it.name, it)) is not it:
            recurs = any(getattr(part, "id", "") == it.name for part in ast.walk(earlier))
            matters = recurs or _SCORES_OR_PREDICTS.search(it.name)
            if matters and ast.dump(earlier) != ast.dump(it):
                place = f"{Path(file).name}, line {it.lineno}"
                notes[it.name] = f"It defines {it.name} again, and the last is used ({place})."
    return list(notes.values())
