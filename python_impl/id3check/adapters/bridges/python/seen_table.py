"""Finds the author's own table among the things that the learner was seen to get."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, KeysView, Mapping, Set, ValuesView
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .plain import cell, is_cell, is_frame
from .sighting import Sighting

_LEAST_ROWS = 4
# So many rows show what a table is like. So many parts make a record, and more make a list.
_MOST_ROWS, MOST_PARTS = 500, 6
_DEEPEST = 3
_FEW_CLASSES = 4


def items_of(thing: Any) -> list[Any] | None:
    """Those of a list, a set, an array or the like. None for anything else."""
    if isinstance(thing, (list, tuple, range, Set, KeysView, ValuesView)):
        return list(thing)
    if hasattr(thing, "tolist") and getattr(thing, "ndim", 0) > 0:  # of numpy or pandas
        return list(thing.tolist())
    return None


def parts_of(thing: Any, sighting: Sighting) -> dict[Any, Any]:
    """What a list or a dictionary holds, or what an object was made from."""
    if (arguments := sighting.made_from(thing)) is not None:
        return arguments
    return dict(thing) if isinstance(thing, Mapping) else dict(enumerate(items_of(thing) or ()))


@dataclass(frozen=True)
class Grid:
    """Rows of equal length, with the features and perhaps the class."""

    rows: list[list[Any]]
    """The first few hundred, without any header."""
    height: int
    has_header: bool = False
    is_by_column: bool = False

    @cached_property
    def columns(self) -> list[list[Any]]:
        return [list(column) for column in zip(*self.rows)]

    @property
    def has_row_numbers(self) -> bool:
        first = self.columns[0]
        return len(set(first)) == len(first) and not any(map(_is_a_fraction, first))

    def is_headed(self, column: list[Any]) -> bool:
        """Does that one, which is given apart, begin with its name as this grid's columns do?"""
        return self.has_header and len(column) == self.height + 1 and column[0] not in column[1:]

    @property
    def size(self) -> int:
        return self.height * len(self.columns)


def grid_of(thing: Any, sighting: Sighting) -> Grid | None:
    if is_frame(thing):
        rows = thing.head(_MOST_ROWS).to_numpy(dtype=object).tolist()
        return _grid([list(map(cell, row)) for row in rows], len(thing))
    lines = list(thing.values()) if isinstance(thing, Mapping) else items_of(thing)
    if not lines or len(lines) < 2 or any(map(is_cell, lines)):
        return None
    rows = [list(_cells_in(line, sighting)) for line in lines[:_MOST_ROWS]]
    if len(set(map(len, rows))) > 1:
        return None
    # A table with more columns than rows is rare, unless it has some classes in every row.
    if len(rows[0]) > max(len(lines), _LEAST_ROWS) and not _are_rows(rows):
        turned = [list(row) for row in zip(*rows)]
        return _grid(turned[:_MOST_ROWS], len(turned), is_by_column=True)
    return _grid(rows, len(lines))


def _are_rows(lines: list[list[Any]]) -> bool:
    """Is the last cell of each one of a few words that stand nowhere else?"""
    last = {line[-1] for line in lines}
    return len(last) < len(lines) / 2 and last.isdisjoint(it for line in lines for it in line[:-1])


def _grid(rows: list[list[Any]], height: int, is_by_column: bool = False) -> Grid | None:
    if len(rows) < _LEAST_ROWS or len(rows[0]) < 2:
        return None
    first, *rest = rows
    has_header = all(isinstance(name, str) for name in first) and all(
        name not in column for name, column in zip(first, zip(*rest))
    )
    grid = Grid(rest if has_header else rows, height - has_header, has_header, is_by_column)
    # A list of each feature's values has no repeats, and a table has.
    has_repeats = any(len(set(column)) < len(column) for column in grid.columns)
    return grid if has_repeats else None


def _cells_in(thing: Any, sighting: Sighting, depth: int = _DEEPEST) -> Iterator[Any]:
    if is_cell(thing):
        yield cell(thing)
    elif depth:
        for part in parts_of(thing, sighting).values():
            yield from _cells_in(part, sighting, depth - 1)


@dataclass(frozen=True)
class SeenTable:
    grid: Grid
    labels: list[Any] | None
    """The rows' classes, if they are given apart from the rows."""

    @property
    def width(self) -> int:
        """How many features it has, counting any column of row numbers."""
        return len(self.grid.columns) - (self.labels is None)

    @cached_property
    def is_class_first(self) -> bool:
        """A guess: classes are often just two, or words where the features have numbers."""
        first, last = self.grid.columns[0], self.grid.columns[-1]
        if self.labels is not None or self.grid.has_row_numbers:
            return False
        if isinstance(first[0], str) and not any(
            isinstance(it, str) for it in self.grid.rows[0][1:]
        ):
            return True
        return len(set(first)) == 2 and len(set(last)) > _FEW_CLASSES

    @cached_property
    def classes(self) -> list[Any]:
        column = self.labels or self.grid.columns[0 if self.is_class_first else -1]
        return sorted(set(column), key=str)

    @cached_property
    def cells(self) -> set[Any]:
        return {it for row in self.grid.rows for it in row} | set(self.classes)

    @property
    def feature_cells(self) -> list[Any]:
        between = self.grid.columns[1:-1] or self.grid.columns[:1]
        return [it for column in between for it in column]


def _is_a_fraction(thing: Any) -> bool:
    try:
        return not float(thing).is_integer()
    except (TypeError, ValueError):
        return False


def table_among(things: Iterable[Any], sighting: Sighting) -> SeenTable | None:
    """The largest, with the list of classes that goes with it."""
    found = list(_with_their_parts(things, sighting))
    grids = filter(None, (grid_of(thing, sighting) for thing in found))
    if not (grid := max(grids, key=lambda grid: grid.size, default=None)):
        return None
    lists = [it[1:] if grid.is_headed(it) else it for it in filter(None, map(column_of, found))]
    labels = (it for it in lists if len(it) == grid.height and 1 < len(set(it)) < len(it))
    return SeenTable(grid, next(labels, None))


def column_of(thing: Any) -> list[Any] | None:
    """The cells of a flat list, or of a table with one column."""
    items = thing.to_numpy().tolist() if is_frame(thing) else items_of(thing)
    cells = [it[0] if isinstance(it, list) and len(it) == 1 else it for it in items or ()]
    return list(map(cell, cells)) if cells and all(map(is_cell, cells)) else None


def _with_their_parts(things: Iterable[Any], sighting: Sighting, depth: int = 2) -> Iterator[Any]:
    for thing in things:
        yield thing
        parts = parts_of(thing, sighting)
        is_a_record = len(parts) <= MOST_PARTS or sighting.made_from(thing) is not None
        if depth and is_a_record and not grid_of(thing, sighting):
            yield from _with_their_parts(parts.values(), sighting, depth - 1)
