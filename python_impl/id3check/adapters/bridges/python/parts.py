"""The names that a call may use, such as `table_frame` and `features`. See docs/python.md."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType, SimpleNamespace
from typing import Any

from ..errors import BlockedError
from ..printed.files import FileForm, with_class_first, with_id_first
from ..table import Table
from .unknown import Unknown

_Rows = list[list[Any]]

_PLAIN_CELL = re.compile(r"[^\s,;\"]+")


class _SetInOrder(set[str]):
    """In a plain set, the best feature may come first by chance, and hide that all gains tie."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._places = {name: place for place, name in enumerate(names)}
        super().__init__(self._places)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(super().__iter__(), key=lambda name: self._places.get(name, -1)))


def _dtype(cells: list[Any]) -> type:
    kinds = set(map(type, cells))
    return next((kind for kind in (float, int, bool) if kind in kinds and str not in kinds), object)


def _frame(names: list[str], rows: _Rows) -> Any:
    frame = import_module("pandas").DataFrame(rows, columns=names, dtype=object)
    kinds = {name: _dtype([cell]) for row in rows[:1] for name, cell in zip(names, row)}
    numbers = {name: kind for name, kind in kinds.items() if kind is not object}
    return frame.astype(numbers) if numbers else frame


def _from_1(frame: Any) -> Any:
    """As when a file's first column numbers its rows."""
    return frame.set_axis(range(1, len(frame) + 1))


def _array(names: list[str], rows: _Rows) -> Any:
    array = import_module("numpy").asarray(rows, dtype=_dtype(rows[0] if rows else []))
    return array.reshape(len(rows), len(names))


def _records(names: list[str], rows: _Rows) -> Any:
    kinds = [(name, _dtype([cell])) for name, cell in zip(names, rows[0])]
    return import_module("numpy").asarray(list(map(tuple, rows)), dtype=kinds)


def _dicts(names: list[str], rows: _Rows) -> list[dict[str, Any]]:
    return [dict(zip(names, row)) for row in rows]


@cache
def _scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="id3check-")


def scratch_file(name: str) -> str:
    return str(Path(_scratch().name, name))


def _file(kind: str, names: list[str], rows: _Rows, phrases: str = "header") -> str:
    """The path of a csv or arff file. The phrases are those of a printed tree's --cells."""
    records = [list(map(str, record)) for record in [names, *rows]]
    if not all(_PLAIN_CELL.fullmatch(cell) for record in records for cell in record):
        raise BlockedError(
            "programs differ in how they read such text from a file; "
            "to leave it out, add: --accepts text=plain"
        )
    form, path = FileForm.parse(phrases), scratch_file(f"table.{kind}")
    Path(path).unlink(missing_ok=True)  # to overwrite a file waits for the disk
    text = form.csv(records) if kind == "csv" else form.arff(records, _two_or_more_classes(records))
    Path(path).write_text(text, "utf-8")
    return path


def _two_or_more_classes(records: list[list[str]]) -> list[str]:
    classes = sorted({record[-1] for record in records[1:]})
    return [*classes, f"not_{classes[0]}"] if len(classes) == 1 else classes


# The endings of `table`, `rows`, `queries` and `tests`: a form, and then perhaps an arrangement.
_FORMS: dict[str, Callable[[list[str], _Rows], Any]] = {
    "": lambda names, rows: rows,
    "_frame": _frame,
    "_frame_from_1": lambda names, rows: _from_1(_frame(names, rows)),
    "_frame_numbered": lambda names, rows: _frame(names, rows).set_axis(range(len(names)), axis=1),
    "_frame_categorical": lambda names, rows: _frame(names, rows).astype("category"),
    "_array": _array,
    "_array_of_text": lambda names, rows: _array(names, rows).astype(str),
    "_array_with_header": lambda names, rows: _array(names, [list(names), *rows]),
    "_matrix": lambda names, rows: import_module("numpy").asmatrix(_array(names, rows)),
    "_transposed": lambda names, rows: [[row[c] for row in rows] for c in range(len(names))],
    "_transposed_with_header": lambda names, rows: list(map(list, zip(names, *rows))),
    "_array_transposed": lambda names, rows: _array(names, rows).T,
    "_records": _records,
    "_dicts": _dicts,
    "_objects": lambda names, rows: [SimpleNamespace(**row) for row in _dicts(names, rows)],
    "_by_column": lambda names, rows: {n: [row[c] for row in rows] for c, n in enumerate(names)},
    "_pairs": lambda names, rows: [(dict(zip(names[:-1], row)), row[-1]) for row in rows],
    "_with_header": lambda names, rows: [names, *rows],
    "_csv": partial(_file, "csv"),
    "_arff": partial(_file, "arff"),
    "_arff_spaced": partial(_file, "arff", phrases="spaced values"),
    "_arff_quoted": partial(_file, "arff", phrases="spaced values, quoted names"),
    "_file": lambda names, rows: partial(_file, "csv", names, rows),
}
_ARRANGEMENTS: dict[str, Callable[[_Rows], _Rows]] = {
    "": lambda records: records,
    "_class_first": with_class_first,
    "_id_first": with_id_first,
}
_ROW_KINDS = ("table", "rows", "queries", "tests")
_ROW_PARTS = {
    kind + form + arrangement: (kind, form, arrangement)
    for kind in _ROW_KINDS
    for form in _FORMS
    for arrangement in _ARRANGEMENTS
}
THROUGH_A_FILE = re.compile(r"\b(table|rows)_(csv|arff|file)")

_OTHERS: dict[str, Callable[[Table], Any]] = {
    "labels": Table.label_cells,
    "labels_array": lambda table: _array(["class"], [[x] for x in table.label_cells()])[:, 0],
    "features": lambda table: list(table.features),
    "numeric": lambda table: list(table.numeric),
    "features_array": lambda table: _array(table.features, [list(table.features)])[0],
    "scratch_file": lambda table: scratch_file("output"),
    "features_set": lambda table: _SetInOrder(table.features),
    "feature_numbers": lambda table: list(range(len(table.features))),
    "feature_numbers_array": lambda table: import_module("numpy").arange(len(table.features)),
    "row_numbers": lambda table: list(range(len(table.rows))),
    "weights": lambda table: [1.0] * len(table.rows),
    "weights_array": lambda table: import_module("numpy").ones(len(table.rows)),
    "target_number": lambda table: len(table.features),
    "classes": lambda table: list(table.classes.values()),
    "majority": lambda table: Counter(table.label_cells()).most_common(1)[0][0],
    "values": lambda table: {  # a predict may get it anew for each query, so no row is read
        feature: [table.values[column][text] for text in table.seen_in(column, ())]
        for column, feature in enumerate(table.features)
    },
    "deep_enough": lambda table: table.deep_enough,
}

ONE_QUERY: dict[str, Callable[[Variables], Any]] = {
    "query": lambda variables: variables["queries"][0],
    "query_dict": lambda variables: variables["queries_dicts"][0],
    "query_series": lambda variables: variables["queries_frame"].iloc[0],
    "query_frame": lambda variables: variables["queries_frame"],
    "query_array": lambda variables: variables["queries_array"][0],
    "query_object": lambda variables: variables["queries_objects"][0],
    "test": lambda variables: variables["tests"][0],
    "test_dict": lambda variables: variables["tests_dicts"][0],
    "test_class_first": lambda variables: variables["tests_class_first"][0],
}

PARTS = {*_ROW_PARTS, *_OTHERS, *ONE_QUERY, "columns"}
PARTS |= {"labels_series", "labels_series_from_1", "labels_frame", "labels_array_with_header"}
PARTS |= {"target", "program", "model", "root", "result", "run_script", "unknown", "record"}


def reference(name: str) -> str:
    """How a call names something of the program's."""
    return f"program.{name}" if name.partition(".")[0] in PARTS else name


def with_row_numbers(call: str) -> str:
    """The same call, on a table whose first column numbers its rows."""

    def changed(name: re.Match[str]) -> str:
        if name[0] in ("features", "columns"):
            return f"['id', *{name[0]}]"
        return f"{name[0]}_id_first" if f"{name[0]}_id_first" in _ROW_PARTS else name[0]

    # Not the program's own names, nor those of keyword arguments.
    return re.sub(r"(?<![\w.'])\w+\b(?!=)", changed, call)


class Variables(dict[str, Any]):
    """The variables of one call. A part is made when first used; other names are the program's."""

    def __init__(self, module: ModuleType, table: Table, asked: list[int] | None = None) -> None:
        super().__init__(
            program=module, target=table.target, unknown=self._unknown, record=SimpleNamespace
        )
        self.unknowns: list[Unknown] = []
        self._table = table
        self._asked = range(len(table.queries)) if asked is None else asked

    def __missing__(self, name: str) -> Any:
        if name not in PARTS:
            return vars(self["program"])[name]
        self[name] = self._part(name)
        return self[name]

    def _unknown(self, parameter: str) -> Unknown:
        self.unknowns.append(Unknown(parameter))
        return self.unknowns[-1]

    def _part(self, name: str) -> Any:
        table = self._table
        if name in _OTHERS:
            return _OTHERS[name](table)
        if name in ONE_QUERY:
            return ONE_QUERY[name](self)
        if name == "columns":
            return self._columns()
        if name == "labels_frame":
            return _frame([self["target"]], [[label] for label in table.label_cells()])
        if name == "labels_array_with_header":
            return self["table_array_with_header"][:, -1]
        if name == "labels_series":
            return self["labels_frame"].iloc[:, 0]
        if name == "labels_series_from_1":
            return _from_1(self["labels_series"])
        kind, form, arrangement = _ROW_PARTS[name]
        names = self._columns() if kind in ("table", "tests") else list(table.features)
        names, *rows = _ARRANGEMENTS[arrangement]([names, *self._rows(kind)])
        if arrangement == "_id_first" and names.count(names[0]) > 1:
            raise BlockedError(f"a feature has the name of the row numbers, {names[0]}")
        made = _FORMS[form](names, rows)
        if form in ("_array", "_matrix") and not names and table.first_code is not None:
            return made.astype(int)  # no cell shows that it is for numbers
        return made

    def _columns(self) -> list[str]:
        if self["target"] != self._table.target and self["target"] in self._table.features:
            raise BlockedError(f"the program's name for the class, {self['target']}, is a feature")
        return [*self._table.features, self["target"]]

    def _rows(self, kind: str) -> _Rows:
        table = self._table
        if kind == "rows":
            return table.row_cells()
        if kind == "table":
            return [[*row, label] for row, label in zip(table.row_cells(), table.label_cells())]
        queries = [table.coded(table.queries[number]) for number in self._asked]
        if kind == "queries":
            return queries
        # The classes take turns, or a function that tests a prediction might pass for one.
        classes = list(table.classes.values())
        return [[*query, classes[n % len(classes)]] for n, query in zip(self._asked, queries)]
