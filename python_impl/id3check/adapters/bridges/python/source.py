"""The top-level statements of a script or a notebook."""

from __future__ import annotations

import ast
import json
import linecache
import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import CannotTellError

_MAGIC = re.compile(r"^([ \t]*)(?:[%!]|pip install ).*", re.MULTILINE)


def statements(path: Path, passed_over: list[str]) -> Iterator[tuple[str, ast.stmt]]:
    """Each with the name of its file or cell. A cell that is no Python is passed over."""
    if path.suffix != ".ipynb":
        for statement in ast.parse(path.read_bytes(), str(path)).body:
            yield str(path), statement
        return
    for number, text in _code_cells(path):
        name = f"{path} cell {number}"
        linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
        try:
            cell = _parse_cell(text, name)
        except SyntaxError as error:
            passed_over.append(f"{Path(name).name}, line {error.lineno}: SyntaxError: {error.msg}")
            continue
        for statement in cell.body:
            yield name, statement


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


def _code_cells(path: Path) -> list[tuple[int, str]]:
    try:
        cells = enumerate(json.loads(path.read_bytes())["cells"], 1)
        return [(n, "".join(cell["source"])) for n, cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError):
        raise CannotTellError(f"{path.name} is not a notebook of Jupyter's format 4.") from None


def _parse_cell(text: str, name: str) -> ast.Module:
    try:
        return ast.parse(text, name)
    except SyntaxError:
        return ast.parse(_MAGIC.sub(r"\1pass", text), name)
