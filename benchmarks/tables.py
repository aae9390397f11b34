"""The generated tables of the benchmarks: random features, and several rules for the class."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Data = tuple[Array, Array]

# Each rule, and the share of the classes that is then flipped.
RULES: dict[str, tuple[Callable[[Array], Array], float]] = {
    "modulo, clean": (lambda x: (x[0] + x[1] * x[2] + (x[3] > x[4])) % 3 == 0, 0.0),
    "modulo, noisy": (lambda x: (x[0] + x[1] * x[2] + (x[3] > x[4])) % 3 == 0, 0.1),
    "xor, noisy": (lambda x: (x[3] + x[9] > 3) ^ (x[14] == x[1]), 0.1),
    "sum, noisy": (lambda x: x[:10].sum(axis=0) > 15, 0.1),
    "two features, clean": (lambda x: (x[0] > 1) & (x[1] > 0), 0.0),
    "coin": (lambda x: x[0] > 1, 0.5),
}


def make(rows: int, rule: str, features: int = 20, numeric: bool = False) -> Data:
    """Features with the values 0 to 3; or, if `numeric`, anywhere from 0 up to 4."""
    rng = np.random.default_rng(0)
    x = rng.integers(0, 4, (rows, features))
    decide, noise = RULES[rule]
    y = (decide(x.T) ^ (rng.random(rows) < noise)).astype(int)
    # scikit-learn works in float32, so both sides get numbers that it can hold.
    return (x + rng.random(x.shape)).astype(np.float32) if numeric else x, y


def write_csv(path: Path, data: Data) -> None:
    """With words of four letters, a million rows of 20 features come to 100 MB."""
    x, y = data
    cells = np.column_stack(
        [np.array(["blue", "gray", "pink", "teal"])[x], np.array(["no", "yes"])[y]]
    )
    with path.open("w") as stream:
        stream.write(",".join([*(f"x{i}" for i in range(x.shape[1])), "class"]) + "\n")
        stream.writelines(",".join(row.tolist()) + "\n" for row in cells)
