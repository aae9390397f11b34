"""The X and y of scikit-learn's conventions: lists, numpy arrays or pandas objects.

scikit-learn's own validation would turn a list's 1 and "a" into strings of one type. The errors
here use its words, which its estimator checks, and its users, look for.
"""

import math
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from id3ref.fast.coding import Column
from id3ref.fast.values import is_missing, plain
from id3ref.question import number_in
from id3ref.sklearn_bases import DataConversionWarning

_TRANSPOSE_CELLS = 1 << 16


@dataclass(frozen=True)
class Samples:
    columns: list[Column]
    size: int
    names: list[Any] | None = None
    """A frame's column names, of any type."""

    @property
    def text_names(self) -> list[str] | None:
        """scikit-learn knows features by name only if every name is text."""
        return self.names if all(isinstance(name, str) for name in self.names or ()) else None


def read_samples(X: Any, contiguous: bool = False) -> Samples:
    if hasattr(X, "toarray"):
        raise TypeError("Sparse input is not supported; pass X.toarray().")
    if isinstance(X, np.ma.MaskedArray):
        X = X.tolist()
    if hasattr(X, "columns"):
        names = list(X.columns)
        if len(set(names)) < len(names):
            raise ValueError("The columns of X must have distinct names.")
        samples = Samples([_as_array(X[name]) for name in names], len(X), names)
    elif isinstance(X, list | tuple) and all(map(_is_row, X)):
        if len(set(map(len, X))) > 1:
            raise ValueError("The rows of X differ in length.")
        samples = Samples(list(zip(*X, strict=True)), len(X))
    else:
        matrix = np.asarray(X)
        if matrix.ndim != 2:
            raise ValueError(
                f"Expected 2D array, got {matrix.ndim}D array instead. Reshape your data."
            )
        if matrix.dtype.kind == "c":
            raise ValueError("Complex data not supported")
        samples = Samples(list(_transposed(matrix) if contiguous else matrix.T), len(matrix))
    if not samples.size or not samples.columns:
        lacking = "feature" if samples.size else "sample"
        shape = (samples.size, len(samples.columns))
        raise ValueError(
            f"Found array with 0 {lacking}(s) (shape={shape}) while a minimum of 1 is required."
        )
    return samples


def _is_row(row: object) -> bool:
    return isinstance(row, list | tuple) or getattr(row, "ndim", None) == 1


def _as_array(column: Any) -> NDArray[Any]:
    """numpy would make floats of integers that have a gap among them, and round the large ones."""
    cells = np.asarray(column)
    if cells.dtype.kind == "f" and getattr(column, "dtype", None) != cells.dtype:
        return np.array(list(column), object) if (abs(cells) >= 2.0**53).any() else cells
    return cells


def read_numbers(samples: Samples, numeric: Iterable[int]) -> list[Column]:
    """The columns, with those at the positions `numeric` as finite floats."""
    columns = list(samples.columns)
    for index in numeric:
        cells = columns[index]
        if isinstance(cells, np.ndarray) and cells.dtype.kind in "biuf":
            numbers = cells.astype(float)
        else:
            numbers = np.fromiter(map(_as_number, cells), float, samples.size)
        if not (is_finite := np.isfinite(numbers)).all():
            row, name = int(is_finite.argmin()), samples.names[index] if samples.names else index
            could_be_one = isinstance(cells[row], str | Number) or is_missing(cells[row])
            raise (ValueError if could_be_one else TypeError)(
                f"Row {row} of X has {str(cells[row])!r} in the numeric column {name!r}. The "
                "argument must be a finite number or a string that spells a number; not NaN or inf."
            )
        columns[index] = numbers
    return columns


def _as_number(cell: Any) -> float:
    try:
        number = number_in(cell) if isinstance(cell, str) else float(plain(cell))  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return math.nan
    return math.nan if number is None else number


def _transposed(matrix: NDArray[Any]) -> NDArray[Any]:
    """Small integers as bytes, column by column; walking a large matrix's columns is slow."""
    if matrix.dtype.kind not in "iu" or matrix.size < _TRANSPOSE_CELLS:
        return matrix.T
    columns = np.empty(matrix.shape[::-1], np.uint8)
    step = max(1, _TRANSPOSE_CELLS // matrix.shape[1])
    for start in range(0, len(matrix), step):
        block = matrix[start : start + step]
        if not 0 <= np.bitwise_or.reduce(block, axis=None) <= 255:
            return matrix.T
        columns[:, start : start + step] = block.T
    return columns


def read_labels(y: Any, size: int) -> NDArray[Any]:
    if y is None:
        raise ValueError("ID3Classifier requires y to be passed, but the target y is None.")
    labels = np.asarray(y)
    if isinstance(y, list | tuple) and _was_changed(y, labels):
        labels = np.asarray(y, object)
    if labels.ndim == 2 and labels.shape[1] == 1:
        message = "A column-vector y was passed when a 1d array was expected."
        warnings.warn(message, DataConversionWarning, stacklevel=3)
        labels = labels.ravel()
    if labels.ndim != 1:
        raise ValueError(f"y should be a 1d array, got an array of shape {labels.shape} instead.")
    if len(labels) != size:
        raise ValueError(
            f"Found input variables with inconsistent numbers of samples: {[size, len(labels)]}"
        )
    if labels.dtype.kind in "fOmM" and any(map(_is_no_class, set(labels.tolist()))):
        raise ValueError("Input y contains NaN, infinity or None.")
    if labels.dtype.kind == "c" or (labels.dtype.kind == "f" and (labels != labels.round()).any()):
        raise ValueError("Unknown label type: continuous. ID3 needs classes; pass them as text.")
    return labels


def _was_changed(given: Iterable[Any], labels: NDArray[Any]) -> bool:
    """numpy gives a list one type: text for 1 and "a", and floats for 1 and 2**63."""
    cells = np.asarray(given, object).ravel().tolist()
    kinds = set(map(type, cells))
    if kinds == {str}:  # it also drops NULs from the end of a text
        return bool(cells != labels.ravel().tolist())
    return len(kinds) > 1 or (kinds == {int} and labels.dtype.kind == "f")


def _is_no_class(label: object) -> bool:
    return is_missing(label) or (isinstance(label, float) and math.isinf(label))
