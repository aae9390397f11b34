"""Columns of any values, as columns of small integers."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from id3ref.fast.values import plain

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Column = Sequence[Any] | NDArray[Any]

# Integers up to this are coded through a look-up table rather than by sorting.
MAX_DIRECT = 1 << 16


class Categories:
    """The distinct values of a column, sorted. Any other value has the code `len(values)`."""

    def __init__(self, values: Iterable[Hashable]) -> None:
        distinct: list[Any] = list(dict.fromkeys(map(plain, values)))
        try:
            distinct.sort()
        except TypeError:
            distinct.sort(key=lambda value: (str(value), repr(value)))
        self.values = distinct

    @classmethod
    def of(cls, column: Column) -> "Categories":
        if not isinstance(column, np.ndarray) or _is_quicker_in_python(column):
            return cls(dict.fromkeys(_as_python(column)))
        if column.dtype.kind in "iu" and column.min() >= 0 and column.max() < MAX_DIRECT:
            return cls(np.bincount(column.astype(np.intp)).nonzero()[0].tolist())
        return cls(_as_python(np.unique(column)))

    def encode(self, column: Column) -> NDArray[Any]:
        if not isinstance(column, np.ndarray) or _is_quicker_in_python(column):
            return self._look_up(_as_python(column))
        if column.dtype.kind in "iu" and column.dtype != np.uint64 and self._direct is not None:
            return np.asarray(self._direct.take(np.add(column, 1, dtype=np.intp), mode="clip"))
        distinct, positions = np.unique(column, return_inverse=True)
        return np.asarray(self._look_up(_as_python(distinct))[positions])

    @property
    def texts(self) -> list[str]:
        """The values as a tree shows them, with 1 and "1" kept apart."""
        texts = list(map(str, self.values))
        return texts if len(set(texts)) == len(texts) else list(map(repr, self.values))

    def __getstate__(self) -> dict[str, Any]:
        return {"values": self.values}

    @cached_property
    def _codes(self) -> dict[Hashable, int]:
        return {plain(value): code for code, value in enumerate(self.values)}

    @cached_property
    def _direct(self) -> NDArray[Any] | None:
        """Codes by value + 1. Whatever is out of range is clipped to an end, which is unknown."""
        if not all(type(value) is int and 0 <= value < MAX_DIRECT for value in self.values):
            return None
        return self._look_up(range(-1, self.values[-1] + 2))

    def _look_up(self, column: Column) -> NDArray[Any]:
        unknown = len(self.values)
        kind = np.min_scalar_type(unknown)
        try:
            return np.fromiter(map(self._codes.__getitem__, column), kind, len(column))
        except KeyError:
            codes = {value: self._codes.get(plain(value), unknown) for value in set(column)}
            return np.fromiter(map(codes.__getitem__, column), kind, len(column))


def _is_quicker_in_python(column: NDArray[Any]) -> bool:
    return len(column) < 64 or column.dtype.kind not in "biufmM"


def _as_python(column: Column) -> Sequence[Any]:
    if not isinstance(column, np.ndarray):
        return column
    # `tolist` would turn a time in nanoseconds into an integer.
    return list(column) if column.dtype.kind in "mM" else column.tolist()


@dataclass(frozen=True)
class Numbers:
    """The distinct values of a numeric column, sorted."""

    values: Floats


@dataclass(frozen=True)
class Coded:
    """A column that is held as some values and, for each row, a position among them."""

    values: Column
    codes: NDArray[Any]

    def __len__(self) -> int:
        return len(self.codes)


def _code(column: Column | Coded, is_numeric: bool) -> tuple[Categories | Numbers, NDArray[Any]]:
    if isinstance(column, Coded):
        known, codes = _code(column.values, is_numeric)
        return known, codes.take(column.codes)
    if is_numeric:
        values, codes = np.unique(np.asarray(column, float), return_inverse=True)
        return Numbers(values), codes.astype(np.min_scalar_type(len(values)))
    if isinstance(column, np.ndarray) and column.dtype == np.uint8 and _is_coded(column):
        return Categories(range(int(column.max()) + 1)), column
    categories = Categories.of(column)
    return categories, categories.encode(column)


def _is_coded(column: NDArray[np.uint8]) -> bool:
    """Are its values 0, 1, 2 and so on, with none left out? The first rows mostly show that."""
    return bool(np.bincount(column[:1000], minlength=int(column.max()) + 1).all())


@dataclass(frozen=True)
class CodedTable:
    features: Sequence[str]
    categories: list[Categories | Numbers]
    classes: Categories
    codes: NDArray[Any]
    """One row for each feature."""
    labels: Ints

    @classmethod
    def of(
        cls,
        features: Sequence[str],
        columns: Sequence[Column | Coded],
        labels: Column | Coded,
        numeric: Collection[str] = (),
    ) -> "CodedTable":
        """The columns that `numeric` names must hold finite numbers."""
        coded = [
            _code(cells, name in numeric) for name, cells in zip(features, columns, strict=True)
        ]
        codes = np.array([codes for _, codes in coded]).reshape(len(features), len(labels))
        classes, label_codes = _code(labels, is_numeric=False)
        assert isinstance(classes, Categories)
        known = [values for values, _ in coded]
        return cls(features, known, classes, codes, label_codes.astype(np.intp))

    @cached_property
    def numeric(self) -> list[int]:
        return [i for i, known in enumerate(self.categories) if isinstance(known, Numbers)]

    @cached_property
    def widths(self) -> Ints:
        return np.array([len(known.values) for known in self.categories], np.intp)

    @cached_property
    def widest_category(self) -> int:
        """The most branches that a split can have."""
        return int(np.delete(self.widths, self.numeric).max(initial=2))

    @cached_property
    def x_log_x(self) -> Floats:
        """c x log2(c) for every count that can occur."""
        counts = np.arange(len(self.labels) + 1.0)
        products: Floats = counts * np.log2(np.maximum(counts, 1))
        return products


def count_keys(keys: Ints, bound: int) -> tuple[Ints, Ints]:
    """The distinct keys, sorted, and how often each occurs. All keys are below `bound`."""
    if not is_dense(bound, keys.size):
        return np.unique(keys, return_counts=True)
    counts = np.bincount(keys)
    distinct = counts.nonzero()[0]
    return distinct, counts[distinct]


def is_dense(cells: int, rows: int) -> bool:
    """Is an array with a cell for every possible key cheaper than sorting the keys?"""
    return cells <= 8 * rows + 4096


def run_starts(keys: Ints) -> Ints:
    """Where each run of equal keys begins."""
    is_start = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=is_start[1:])
    return is_start.nonzero()[0]
