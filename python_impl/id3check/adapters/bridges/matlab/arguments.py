"""What a MATLAB function may be given."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from ..r_matlab.vectors import Column, Row

CELLS = {
    "codes-from-1": "",
    "codes-from-0": "",
    "classes-from-0": "",
    "signed-classes": r"[=~]=\s*-\s*1\b",
    "text": "",
    "letters": r"\}\s*[=~]=|[=~]=\s*\w+\{",
    "strings": r'[=~]=\s*"|\bstring\(',
    "table": r"\.Properties\b|\btable2|\b(height|width|removevars)\(|\{\s*:\s*,|\.\(",
    "table-of-codes": r"\.Properties\b|\btable2|\b(height|width|removevars)\(",
}
"""Each kind of cell, and what a program's code must show for it to be tried."""

_ARGUMENTS: dict[str, list[str]] = {
    "data": ["data", "[y, X]"],
    "file": ["csv_file_without_header", "csv_file"],
    "data again": ["data"],
    "X": ["X", "X'"],
    "y": [Column("y"), Row("y'")],
    "names": ["names", "[names, {target}]"],
    "target": ["target"],
    "columns": [Row("1:numel(names)"), Column("(1:numel(names))'")],
    "class column": ["numel(names) + 1"],
    "values": ["arrayfun(@(k) unique(X(:, k))', 1:numel(names), 'UniformOutput', false)"],
    "value counts": ["arrayfun(@(k) numel(unique(X(:, k))), 1:numel(names))"],
    "class values": ["unique(y)"],
    "class count": ["numel(unique(y))"],
    "feature count": ["numel(names)"],
    "row count": ["numel(y)"],
    "all ones": [Row("ones(size(names))"), Column("ones(numel(names), 1)")],
    "all zeros": [Row("zeros(size(names))"), Column("zeros(numel(names), 1)")],
    "row numbers": ["1:numel(y)"],
    "all rows": ["true(size(y))"],
    "no rows": ["zeros(size(y))"],
    "queries": ["queries"],
    "majority": ["mode(y)", "y(1)"],
    "zero": ["0"],
    "next to nothing": ["1e-12"],
    "one": ["1"],
    "false": ["false"],
    "no limit": ["Inf", "1000"],
    "deep enough": ["deep_enough"],
    "no text": ["''"],
    "node": ["[]", "struct()"],
    "nothing": ["[]"],
    "tree": ["tree"],
    "query": ["query", "[query, NaN]", "query'"],
}


def arguments_for(code: str) -> Mapping[str, Sequence[str]]:
    tables = list(_ARGUMENTS["data"])
    if re.search(r"cell2mat\(|\{ *\w+ *, *\w+ *\}", code):
        tables.insert(1, "num2cell(data)")
    if re.search(r"\( *2 *: *\w+ *,", code):  # as xlsread gives it, with the names on top
        tables.insert(1, "[names, {target}; data]")
    arguments = {**_ARGUMENTS, "data": tables}
    if re.search(r"table2(array|cell)\( *(y|\w*(label|class|target)\w*) *\)", code, re.I):
        arguments["y"] = ["array2table(y, 'VariableNames', {target})", *_ARGUMENTS["y"]]
    if re.search(r"unique\(\w+\( *\w+ *, *: *\)\)", code):  # a feature's values are in a row
        arguments |= {role: _ARGUMENTS[role][::-1] for role in ("X", "y")}
    return arguments
