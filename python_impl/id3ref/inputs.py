"""The X and y of scikit-learn's conventions: lists, numpy arrays or pandas objects.

scikit-learn's own validation would turn a list's 1 and "a" into strings of one type. The errors
here use its words, which its estimator checks, and its users, look for.
"""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from id3ref.fast.coding import Column
from id3ref.sklearn_bases import DataConversionWarning

_TRANSPOSE_CELLS = 1 << 16


@dataclass(frozen=True)
class Samples:
    columns: list[Column]
    size: int
    names: list[str] | None = None


def read_samples(X: Any, contiguous: bool = False) -> Samples:
    if hasattr(X, "toarray"):
        raise TypeError("Sparse input is not supported; pass X.toarray().")
    if hasattr(X, "columns"):
        names = list(X.columns)
        if len(set(names)) < len(names):
            raise ValueError("The columns of X must have distinct names.")
        has_names = all(isinstance(name, str) for name in names)
        samples = Samples(
            [np.asarray(X[name]) for name in names], len(X), names if has_names else None
        )
    elif isinstance(X, list | tuple) and all(isinstance(row, list | tuple) for row in X):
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
        lacking, shape = (
            "feature" if samples.size else "sample",
            (samples.size, len(samples.columns)),
        )
        raise ValueError(
            f"Found array with 0 {lacking}(s) (shape={shape}) while a minimum of 1 is required."
        )
    return samples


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
    is_mixed = isinstance(y, list | tuple) and len(set(map(type, y))) > 1
    labels = np.asarray(y, object if is_mixed else None)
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
    if labels.dtype.kind in "fO" and any(_is_missing(label) for label in set(labels.tolist())):
        raise ValueError("Input y contains NaN, infinity or None.")
    if labels.dtype.kind == "c" or (labels.dtype.kind == "f" and (labels != labels.round()).any()):
        raise ValueError("Unknown label type: continuous. ID3 needs classes; pass them as text.")
    return labels


def _is_missing(label: object) -> bool:
    is_pandas_null = type(label).__name__ in ("NAType", "NaTType")
    return label is None or is_pandas_null or (isinstance(label, float) and not np.isfinite(label))
