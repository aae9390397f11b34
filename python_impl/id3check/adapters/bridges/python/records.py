"""Arguments made of records, with the keys or the fields that the program's code looks up.

Code that reads `row["cells"]` and `row["label"]` shows how its rows are made.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator

from .arguments import DATA, FEATURES, Option
from .load import Program

# For each kind of record: by a pattern for its key, the code for what may stand there.
_OF_A_ROW = {
    r"class\w*|cls|label|target|y|output|result|outcome|decision|answer": "label",
    r"val(ue)?s|features?|attr(ibute)?s?|x|data|cells|inputs?|vector": "row",
    r"id|idx|index": "n",
    r"weight": "1",
}
_OF_A_COLUMN = {
    r"(att\w*?|feat\w*?)?_?name|title": "name",
    r"id|idx|ind|index|pos(ition)?|col(umn)?": "n",
    r"\w*val(ue)?s|domain|options|categories|levels": "its_values",
    r"(is_?)?(nominal|categorical|discrete)": "True",
    r"(is_?)?(numeric(al)?|continuous)": "False",
    r"is_?(label|class|target)": "name == target",
}
_OF_A_TABLE = {
    r"columns|headers?": "columns",
    r"features|attr(ibute)?s|categorical|nominal": "features",
    r"numeric(al)?|continuous": "numeric",
    r"target": "target",
    r"data|rows|examples": "table",
}
_COLUMNS = ["values", "{**values, target: classes}", "{target: classes, **values}"]
_COST = 1.5
_MOST_SHAPES = 3


def records(program: Program) -> Iterator[Option]:
    for keys, is_object in _shapes(program):
        row, column, table = (_filled(keys, it) for it in (_OF_A_ROW, _OF_A_COLUMN, _OF_A_TABLE))
        if len(keys) == 2 and list(row.values()) == ["label"]:
            row = {key: row.get(key, "row") for key in keys}  # whatever the other is called
        if {"row", "label"} <= set(row.values()):
            yield from _for_each_row(_record(row, is_object))
        if column and 2 * len(column) > len(keys):
            yield from _for_each_column(_record(column, is_object))
        if len(table) > 1:
            yield Option(
                _COST, _record(table, is_object), DATA if "table" in table.values() else ""
            )


def own_records(maker: str, parameters: list[str]) -> Iterator[Option]:
    """For a class of the program's, if the names of its parameters describe a row or a column."""
    row, column = _filled(parameters, _OF_A_ROW), _filled(parameters, _OF_A_COLUMN)

    def made(known: dict[str, str]) -> str:
        return f"{maker}({', '.join(known.get(it, f'unknown({it!r})') for it in parameters)})"

    if {"row", "label"} <= set(row.values()):
        yield from _for_each_row(made(row))
    if "name" in column.values() and len(column) > 1:
        yield from _for_each_column(made(column))


def _for_each_row(record: str) -> Iterator[Option]:
    for rows in ("rows", "rows_dicts"):
        loop = f"for n, (row, label) in enumerate(zip({rows}, labels))"
        yield Option(_COST, f"[{record} {loop}]", DATA)


def _for_each_column(record: str) -> Iterator[Option]:
    for columns in _COLUMNS:
        loop = f"for n, (name, its_values) in enumerate({columns}.items())"
        yield Option(_COST, f"[{record} {loop}]", FEATURES)
        yield Option(_COST, f"{{name: {record} {loop}}}", FEATURES)


def _shapes(program: Program) -> list[tuple[list[str], bool]]:
    """The keys that are read from one variable, and whether they are fields of an object."""
    read: dict[tuple[str, bool], dict[str, None]] = {}
    written: set[tuple[str, bool]] = set()
    called = {id(part.func) for part in program.syntax if isinstance(part, ast.Call)}
    for part in program.syntax:
        if isinstance(part, ast.Subscript):
            holder, key, is_object = part.value, getattr(part.slice, "value", None), False
        elif isinstance(part, ast.Attribute) and id(part) not in called:
            holder, key, is_object = part.value, part.attr, True
        elif isinstance(part, ast.Call) and getattr(part.func, "attr", "") == "get" and part.args:
            assert isinstance(part.func, ast.Attribute)
            holder, key, is_object = part.func.value, getattr(part.args[0], "value", None), False
        else:
            continue
        # attributes[0] and attributes[best] are records of one kind.
        variable = (re.sub(r"\[.*\]", "[]", ast.unparse(holder)), is_object)
        if isinstance(getattr(part, "ctx", None), ast.Store):
            written.add(variable)  # it is a node, and no part of the table
        elif isinstance(key, str) and variable[0] != "self":
            read.setdefault(variable, {})[key] = None
    shapes = {(tuple(keys), it[1]): None for it, keys in read.items() if it not in written}
    kinds = (_OF_A_ROW, _OF_A_COLUMN, _OF_A_TABLE)
    known = sorted(shapes, key=lambda it: -max(len(_filled(it[0], kind)) for kind in kinds))
    return [(list(keys), is_object) for keys, is_object in known[:_MOST_SHAPES]]


def _filled(keys: Iterable[str], kind: dict[str, str]) -> dict[str, str]:
    return {key: code for key in keys for it, code in kind.items() if re.fullmatch(it, key, re.I)}


def _record(fields: dict[str, str], is_object: bool) -> str:
    if is_object:
        return f"record({', '.join(f'{key}={code}' for key, code in fields.items())})"
    return "{" + ", ".join(f"{key!r}: {code}" for key, code in fields.items()) + "}"
