"""Columns of any values, as columns of small integers."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Column = Sequence[Any] | NDArray[Any]

# Integers up to this are coded through a look-up table rather than by sorting.
MAX_DIRECT = 1 << 16
NAN = float("nan")


class Categories:
    """The distinct values of a column, sorted. Any other value has the code `len(values)`."""

    def __init__(self, values: Iterable[Hashable]) -> None:
        distinct: list[Any] = list(dict.fromkeys(map(_one_nan, values)))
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
        return cls(np.unique(column).tolist())

    def encode(self, column: Column) -> NDArray[Any]:
        if not isinstance(column, np.ndarray) or _is_quicker_in_python(column):
            return self._look_up(_as_python(column))
        if column.dtype.kind in "iu" and column.dtype != np.uint64 and self._direct is not None:
            return self._direct.take(np.add(column, 1, dtype=np.intp), mode="clip")
        distinct, positions = np.unique(column, return_inverse=True)
        return self._look_up(distinct.tolist())[positions]

    @property
    def texts(self) -> list[str]:
        """The values as a tree shows them, with 1 and "1" kept apart."""
        texts = list(map(str, self.values))
        return texts if len(set(texts)) == len(texts) else list(map(repr, self.values))

    def __getstate__(self) -> dict[str, Any]:
        return {"values": self.values}

    @cached_property
    def _codes(self) -> dict[Hashable, int]:
        return {_one_nan(value): code for code, value in enumerate(self.values)}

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
            return np.array([self._codes.get(_one_nan(value), unknown) for value in column], kind)


def _is_quicker_in_python(column: NDArray[Any]) -> bool:
    return len(column) < 64 or column.dtype.kind not in "biuf"


def _as_python(column: Column) -> Sequence[Any]:
    return column.tolist() if isinstance(column, np.ndarray) else column


def _one_nan(value: Hashable) -> Hashable:
    """NaN equals nothing, not even itself, yet should be one category."""
    return NAN if isinstance(value, float | np.floating) and value != value else value


@dataclass(frozen=True)
class CodedTable:
    features: Sequence[str]
    categories: list[Categories]
    classes: Categories
    codes: NDArray[Any]
    """One row for each feature."""
    labels: Ints

    @classmethod
    def of(cls, features: Sequence[str], columns: Sequence[Column], labels: Column) -> "CodedTable":
        categories = [Categories.of(column) for column in columns]
        widest = max((len(known.values) for known in categories), default=1)
        codes = np.empty((len(columns), len(labels)), np.min_scalar_type(widest))
        for row, known, column in zip(codes, categories, columns, strict=True):
            row[:] = known.encode(column)
        classes = Categories.of(labels)
        return cls(features, categories, classes, codes, classes.encode(labels).astype(np.intp))

    @cached_property
    def widths(self) -> Ints:
        return np.array([len(known.values) for known in self.categories], np.intp)

    @cached_property
    def x_log_x(self) -> Floats:
        """c x log2(c) for every count that can occur."""
        counts = np.arange(len(self.labels) + 1.0)
        products: Floats = counts * np.log2(np.maximum(counts, 1))
        return products


def tally(keys: Ints, bound: int) -> tuple[Ints, Ints]:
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
