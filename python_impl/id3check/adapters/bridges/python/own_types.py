"""Arguments that need the program's own code to make them: its tables, examples and nodes."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from .arguments import Option
from .parts import reference
from .source import TABLE
from .survey import Entry, Survey, methods_of, parameters_of

FILLED = "filled"
"""The role of an empty node or dictionary that the function fills with the tree."""

_READS = re.compile(r"(?<!down)load|read|parse", re.I)
_EXAMPLE = re.compile(r"example|instance|sample|record|row|point", re.I)
_NODE = re.compile(r"(node|tree|root)$|^t$", re.I)
# What a table's class may be made from, and an example's, by the number of arguments.
_TABLE_ARGUMENTS = {
    1: ["table_csv", "table_with_header", "table_dicts", "table_frame"],
    2: ["table, columns", "columns, table", "rows, labels", "table_dicts, target"],
    3: ["rows, labels, features", "features, rows, labels", "table, columns, target"],
}
_EXAMPLE_ARGUMENTS = {
    1: ["table"],
    2: ["rows, labels", "rows_dicts, labels", "labels, rows", "labels, rows_dicts"],
}


class OwnTable(NamedTuple):
    opening: str
    """The import that it needs, if any."""
    text: str


def to_fill(parameter: inspect.Parameter, survey: Survey) -> list[Option]:
    if parameter.default is not parameter.empty or not _NODE.search(parameter.name):
        return []
    options = [Option(1, "{}", FILLED)]
    for name, member in vars(survey.program.module).items():
        if inspect.isclass(member) and survey.is_own(member) and _NODE.search(name):
            nones = ", ".join(["None"] * _required(member))
            options.append(Option(1, f"{reference(name)}({nones})", FILLED, is_guess=bool(nones)))
    return options


def own_tables(entry: Entry, survey: Survey) -> Iterator[OwnTable]:
    for module in survey.program.modules:
        for name, member in vars(module).items():
            if member is entry.callee or not survey.is_defined_in(module, member):
                continue
            if module is survey.program.module:
                opening, name = "", reference(name)
            else:
                opening = f"from {module.__name__} import {name}; "
            yield from (OwnTable(opening, text) for text in _tables_made_by(name, member))
            for filling in _fillings(name, member):
                yield OwnTable(opening + filling, "own_table")


def _fillings(name: str, member: Any) -> Iterator[str]:
    """For a table that is made from its columns' names, and is then given one row at a time."""
    if not (inspect.isclass(member) and TABLE.search(name) and _required(member) == 1):
        return
    for method in methods_of(member):
        if method.startswith(("add", "append")) and _required(getattr(member, method)) == 3:
            yield f"own_table = {name}(columns); list(map(own_table.{method}, rows, labels)); "


def _tables_made_by(name: str, member: Any) -> list[str]:
    if not inspect.isclass(member):
        return [f"{name}(table_csv)"] if _READS.search(name) and _required(member) == 1 else []
    count = _required(member) or len(parameters_of(member))
    if _EXAMPLE.search(name):
        return [f"list(map({name}, {text}))" for text in _EXAMPLE_ARGUMENTS.get(count, [])]
    if TABLE.search(name):
        return [f"{name}({text})" for text in _TABLE_ARGUMENTS.get(count, [])]
    return []


def _required(callee: Any) -> int:
    return sum(one.default is one.empty for one in parameters_of(callee))
