"""Text held by column: each distinct value once, and a small number for each row."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, repeat
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from id3ref.fast.coding import Coded, Ints


@dataclass(frozen=True)
class Column(Coded):
    values: list[str]
    """Distinct, and each of them in some row."""

    @classmethod
    def of(cls, cells: Sequence[str]) -> Self:
        codes = {value: code for code, value in enumerate(dict.fromkeys(cells))}
        kind = np.min_scalar_type(len(codes))
        return cls(list(codes), np.fromiter(map(codes.__getitem__, cells), kind, len(cells)))

    @classmethod
    def merging(cls, values: Sequence[str], codes: NDArray[Any]) -> Self:
        """From values among which some may be equal."""
        distinct = cls.of(values)
        return cls(distinct.values, distinct.codes.take(codes))

    def with_in_front(self, cells: Sequence[str]) -> Self:
        """This column, with some cells in front."""
        front = self.of(cells)
        # The column may have a million values, so only the few in front are put in a dictionary.
        known = {value: code for code, value in enumerate(front.values)}
        codes = np.fromiter(map(known.get, self.values, repeat(-1)), np.intp, len(self.values))
        is_new = codes < 0
        codes[is_new] = len(known) + np.arange(is_new.sum())
        values = [*front.values, *compress(self.values, is_new.tolist())]
        codes = codes.astype(np.min_scalar_type(len(values)))
        return type(self)(values, np.concatenate([front.codes, codes.take(self.codes)]))

    def take(self, rows: slice | NDArray[Any]) -> Self:
        codes = self.codes[rows]
        is_used = np.bincount(codes, minlength=len(self.values)) > 0
        if is_used.all():
            return type(self)(self.values, codes)
        renumbered = (is_used.cumsum() - 1).astype(codes.dtype)
        return type(self)(list(compress(self.values, is_used.tolist())), renumbered.take(codes))

    def __getitem__(self, row: int) -> str:
        return self.values[int(self.codes[row])]

    def cells(self) -> list[str]:
        return list(map(self.values.__getitem__, self.codes.tolist()))

    @cached_property
    def counts(self) -> dict[str, int]:
        return dict(zip(self.values, np.bincount(self.codes).tolist(), strict=True))

    def rows_with(self, value: str, among: Ints | None = None) -> Ints:
        if value not in self.values:
            return np.empty(0, np.intp)
        codes = self.codes if among is None else self.codes[among]
        found = np.flatnonzero(codes == self.values.index(value))
        return found if among is None else among[found]


@dataclass(frozen=True)
class Block:
    """A rectangle of cells."""

    columns: list[Column]
    lines: Ints
    """Where each row begins in the file."""

    @classmethod
    def of(cls, rows: Iterable[Sequence[str]], lines: Sequence[int]) -> Self:
        return cls([Column.of(cells) for cells in zip(*rows, strict=True)], np.array(lines))

    def __len__(self) -> int:
        return len(self.lines)

    def row(self, index: int) -> list[str]:
        return [column[index] for column in self.columns]

    def take(self, rows: slice | NDArray[Any]) -> Self:
        return type(self)([column.take(rows) for column in self.columns], self.lines[rows])

    def rows_equal_to(self, cells: Sequence[str]) -> Ints:
        rows = self.columns[0].rows_with(cells[0])
        for column, cell in zip(self.columns, cells, strict=True):
            if len(rows):
                rows = column.rows_with(cell, rows)
        return rows

    def without(self, rows: Ints) -> Self:
        return self.take(np.delete(np.arange(len(self)), rows)) if len(rows) else self
