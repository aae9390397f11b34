"""For a thing that the author's script made from its table: code that makes it from any table."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Set
from itertools import islice, product
from typing import Any

from ..scores import is_another_score
from .arguments import DATA, FEATURES, LABELS, TARGET, Option, cost_of
from .parts import reference
from .plain import cell
from .seen_table import (
    MOST_PARTS,
    Grid,
    SeenTable,
    column_of,
    grid_of,
    is_cell,
    is_frame,
    items_of,
    parts_of,
)
from .sighting import Sighting
from .survey import Survey

_MOST_WAYS = 4
_DEEPEST = 3
_HARMLESS = {"None", "0", "1", "-1", "''", "True", "False"}
_CATEGORICAL = re.compile(r"nominal|categor|discrete|^str", re.I)
_SHORTER = {
    "[name for name in values]": "features",
    "[name for name in {**values, target: classes}]": "columns",
    "[name for name in {target: classes, **values}]": "[target, *features]",
    "[n for n, name in enumerate(values)]": "feature_numbers",
    "{name: its_values for name, its_values in values.items()}": "values",
    "[its_values for name, its_values in values.items()]": "list(values.values())",
}

_Describe = Callable[[list[Any]], list[Option]]
"""From the same part of every row, or of every column, to the code for that part."""


class Likeness:
    """Each method returns the likely options, or none if the thing is like nothing known."""

    def __init__(self, table: SeenTable, sighting: Sighting, survey: Survey) -> None:
        self._table = table
        self._sighting = sighting
        self._survey = survey

    def of(self, thing: Any, depth: int = _DEEPEST) -> list[Option]:
        if is_cell(thing):
            return self._of_a_cell(cell(thing))
        if callable(thing) and hasattr(thing, "__name__"):
            return [Option(0, name) for name in self._name_of(thing)]
        options = self._of_a_table(thing)
        if self._sighting.made_from(thing) is None:
            options = options or self._of_a_list(thing) or self._by_column(thing)
        if options or not depth:
            return options
        return self._put_together([thing], lambda parts: self.of(parts[0], depth - 1))

    def _of_a_cell(self, thing: Any) -> list[Option]:
        """Any other number may be a limit that suits only the author's table."""
        table = self._table
        sizes = {table.grid.height: ["len(table)"], table.width + 1: ["len(columns)"]}
        sizes[table.width] = ["len(features)"]
        if repr(thing) in _HARMLESS:
            return [Option(0, repr(thing))]
        if type(thing) is int:
            return [Option(0, text) for text in sizes.get(thing, [])]
        if not isinstance(thing, str) or is_another_score(thing) or re.search(r"\.\w+$", thing):
            return []
        if thing in table.classes:
            return [Option(0, "majority"), Option(1, repr(thing))]
        return [Option(0, "target", TARGET), Option(0.5, repr(thing))]

    def _name_of(self, thing: Any) -> list[str]:
        name = thing.__name__
        if is_another_score(name) or not self._survey.is_own(thing):
            return []
        if vars(self._survey.program.module).get(name) is thing:
            return [reference(name)]
        return [f"__import__({thing.__module__!r}).{name}"] if "." not in thing.__module__ else []

    def _of_a_table(self, thing: Any) -> list[Option]:
        grid = grid_of(thing, self._sighting)
        if not grid or len(grid.columns) != len(self._table.grid.columns):
            return []
        if (form := _form_of(thing, grid)) is None:
            return self._by_row(items_of(thing) or [])
        if self._table.labels is not None:
            costs = {f"rows{form}": 0.0}
        else:
            is_first = self._table.is_class_first
            costs = {f"table{form}": float(is_first), f"table{form}_class_first": 1.0 - is_first}
        if grid.has_header:  # the file that it read may have been none of its own
            costs |= {it.replace("_with_header", ""): cost + 0.5 for it, cost in costs.items()}
        if grid.has_row_numbers:
            name = _first_name(thing)
            costs[_with_row_numbers(min(costs, key=len), form, name)] = 0.5
            if not form:
                costs["[[n, *row] for n, row in enumerate(table_class_first)]"] = 0.6
        return [Option(cost, text, DATA) for text, cost in costs.items()]

    def _by_row(self, rows: list[Any]) -> list[Option]:
        loop = "for n, (row, label) in enumerate(zip(rows, labels))"
        options = self._put_together(rows, self._of_each_row) if rows else []
        options = [it for it in options if re.search(r"\brow\b", it.text)]
        return [it._replace(text=f"[{it.text} {_needed(loop, it)}]", role=DATA) for it in options]

    def _of_each_row(self, parts: list[Any]) -> list[Option]:
        first = parts[0]
        if all(map(is_cell, parts)):
            kinds = len(set(map(cell, parts)))
            text = "n" if kinds == len(parts) else "label" if kinds > 1 else repr(cell(first))
            return [Option(0, text)]
        cells = parts_of(first, self._sighting).values()
        if self._sighting.made_from(first) is None and len(cells) > 1 and all(map(is_cell, cells)):
            if isinstance(first, Mapping):
                texts = ["dict(zip(features, row))", "dict(zip(columns, [*row, label]))"]
            else:
                texts = ["row", "[*row, label]"]
            return [Option(cost, text) for cost, text in enumerate(texts)]
        return self._put_together(parts, self._of_each_row)

    def _of_a_list(self, thing: Any) -> list[Option]:
        """For one that has an item for each row, or for each class."""
        table, keys = self._table, _keys_of(thing)
        if isinstance(thing, Mapping) and set(keys) == set(table.classes):
            counts = "{label: labels.count(label) for label in classes}"
            is_counted = all(type(cell(count)) is int and count for count in thing.values())
            return [Option(0, counts)] if is_counted else []
        if isinstance(thing, Mapping) or not keys:
            return []
        if len(keys) == table.grid.height > table.width + 1:
            if keys == list(range(len(keys))):
                return [Option(0, "row_numbers", "row numbers")]
            if len(set(keys)) == 1:
                return [Option(0, f"[{keys[0]!r}] * len(table)")]
            return [Option(0, _labels_like(thing), LABELS)]
        if sorted(keys, key=str) == table.classes:
            return [Option(0, _in_the_same_kind("classes", thing))]
        return []

    def _by_column(self, thing: Any) -> list[Option]:
        """For one that has an item for each feature, or for each column."""
        parts = parts_of(thing, self._sighting)
        extra = len(parts) - self._table.width
        holders = {0: ["values"], 1: ["{**values, target: classes}", "{target: classes, **values}"]}
        if self._table.grid.has_row_numbers:  # they may or may not count as a column
            holders |= {-1: holders[0], 0: holders[0] + holders[1][:1]}
        elif extra < 0 and len(parts) > 1 and self._of_each_column(list(parts.values())) == [_NAME]:
            extra = 0  # the author leaves some features out
        if not parts or extra not in holders:
            return []
        items = self._of_each_column(list(parts.values()))
        keys = self._of_each_column(list(parts)) if isinstance(thing, Mapping) else [None]
        options = []
        for (place, holder), key, item in product(enumerate(holders[extra]), keys, items):
            text = _over_columns(key and key.text, item.text, holder)
            is_turned = self._table.is_class_first and extra == 1
            cost = item.cost + (1 - place if is_turned else place)
            options.append(Option(cost, _in_the_same_kind(text, thing), FEATURES))
        if self._table.grid.has_row_numbers and items == [_NAME] and keys == [None] and extra >= 0:
            names = "columns" if extra else "features"
            options.append(Option(0.5, f"[{parts[0]!r}, *{names}]", FEATURES))
        return options

    def _of_each_column(self, parts: list[Any]) -> list[Option]:
        if not all(map(is_cell, parts)):
            if all(self._lists_values(column_of(part) or []) for part in parts):
                return [Option(0, _in_the_same_kind("its_values", parts[0]))]
            return self._put_together(parts, self._of_each_column)
        cells = list(map(cell, parts))
        sizes = [len(set(column)) for column in self._table.grid.columns]
        if cells in (list(range(len(cells))), list(range(1, len(cells) + 1))):
            return [Option(0, "n + 1" if cells[0] else "n")]
        if all(type(it) is int and it > 1 for it in cells) and set(cells) & set(sizes):
            return [Option(0, "len(its_values)")]
        if len(set(cells)) == 1:
            return [Option(0, repr(cells[0]))]
        if all(isinstance(it, str) for it in cells) and len(set(cells)) == len(cells):
            return [_NAME]
        return [Option(0, repr(it)) for it in set(cells) if _CATEGORICAL.search(str(it))][:1]

    def _lists_values(self, cells: list[Any]) -> bool:
        """In `["wind", 3]`, the number may be a cell of the table by chance."""
        is_of_one_kind = len({isinstance(it, str) for it in cells}) == 1
        is_a_set = len(set(cells)) == len(cells)
        return is_of_one_kind and is_a_set and not self._table.cells.isdisjoint(cells)

    def _put_together(self, things: list[Any], describe: _Describe) -> list[Option]:
        """For records that are alike, from the code for each of their parts."""
        first, all_parts = things[0], [parts_of(thing, self._sighting) for thing in things]
        keys = list(all_parts[0])
        is_made = self._sighting.made_from(first) is not None
        if any(list(parts) != keys for parts in all_parts):
            return []
        if not is_made and (len(keys) > MOST_PARTS or type(first) not in (list, tuple, dict, set)):
            return []
        slots = [describe([parts[key] for parts in all_parts]) for key in keys]
        makers = self._name_of(type(first)) if is_made else [""]
        options = []
        for maker, chosen in islice(product(makers, product(*slots)), _MOST_WAYS):
            texts = dict(zip(keys, (option.text for option in chosen)))
            role = DATA if any(option.role == DATA for option in chosen) else ""
            options.append(Option(cost_of(chosen), _record(first, maker, texts), role))
        return options


_NAME = Option(0, "name")


def _record(like: Any, maker: str, texts: dict[Any, str]) -> str:
    if maker:
        return f"{maker}({', '.join(f'{key}={text}' for key, text in texts.items())})"
    if isinstance(like, dict):
        return "{" + ", ".join(f"{key!r}: {text}" for key, text in texts.items()) + "}"
    inside = ", ".join(texts.values())
    if isinstance(like, tuple) and len(texts) > 1:
        return f"({inside})"
    return _in_the_same_kind(f"[{inside}]", like)


def _form_of(thing: Any, grid: Grid) -> str | None:
    """Its ending in parts.py. None if its rows are records of the author's own design."""
    if is_frame(thing):
        if not isinstance(thing.columns[0], str):
            return "_frame_numbered"
        if all(str(kind) == "category" for kind in thing.dtypes):
            return "_frame_categorical"
        return "_frame_from_1" if list(thing.index) == list(range(1, len(thing) + 1)) else "_frame"
    if isinstance(thing, Mapping):
        return "_by_column" if grid.is_by_column else None
    ending = "_transposed" if grid.is_by_column else "_with_header" if grid.has_header else ""
    if hasattr(thing, "dtype"):
        if thing.dtype.names:
            return "_records"
        return "_matrix" if type(thing).__name__ == "matrix" else f"_array{ending}"
    first = next(iter(thing))
    if isinstance(first, Mapping):
        return "_dicts" if all(map(is_cell, first.values())) else None
    is_flat = type(first) in (list, tuple) or hasattr(first, "dtype")
    return ending if is_flat and all(map(is_cell, first)) else None


def _first_name(table: Any) -> object:
    """Of the first column, if the rows themselves name it."""
    holder = table if is_frame(table) or isinstance(table, Mapping) else next(iter(table))
    return next(iter(holder.keys())) if hasattr(holder, "keys") else None


def _with_row_numbers(table: str, form: str, name: object) -> str:
    if form == "_dicts":
        return f"[{{{name!r}: n, **row}} for n, row in enumerate({table})]"
    if form == "_frame":
        return f"{table}_id_first.rename(columns={{'id': {name!r}}})"
    return f"{table}_id_first"


def _keys_of(thing: Any) -> list[Any]:
    return list(map(cell, thing)) if isinstance(thing, Mapping) else column_of(thing) or []


def _labels_like(thing: Any) -> str:
    if is_frame(thing):
        return "labels_frame"
    if type(thing).__name__ == "Series":
        return "labels_series"
    if hasattr(thing, "dtype"):
        return "labels_array" if thing.ndim == 1 else "labels_array.reshape(-1, 1)"
    return "labels" if is_cell(next(iter(thing))) else "[[label] for label in labels]"


def _in_the_same_kind(text: str, like: Any) -> str:
    """`text` makes a list."""
    if isinstance(like, (Set, tuple)):
        return f"{'tuple' if isinstance(like, tuple) else 'set'}({text})".replace("([])", "()")
    if type(like).__name__ == "Index":
        return {"features": "rows_frame.columns", "columns": "table_frame.columns"}.get(text, text)
    if type(like).__name__ == "ndarray":
        arrays = {"features": "features_array", "feature_numbers": "feature_numbers_array"}
        return arrays.get(text, f"__import__('numpy').array({text})")
    return text


def _over_columns(key: str | None, item: str, holder: str) -> str:
    entry = f"{key}: {item}" if key else item
    names, source = ("name", holder)
    if "its_values" in entry:
        names, source = "name, its_values", f"{holder}.items()"
    if re.search(r"\bn\b", entry):
        names, source = f"n, ({names})".replace("(name)", "name"), f"enumerate({source})"
    loop = f"{entry} for {names} in {source}"
    text = f"{{{loop}}}" if key else f"[{loop}]"
    return _SHORTER.get(text, text)


def _needed(loop: str, option: Option) -> str:
    """The loop over the rows, without their numbers if nothing uses those."""
    return loop if re.search(r"\bn\b", option.text) else "for row, label in zip(rows, labels)"
