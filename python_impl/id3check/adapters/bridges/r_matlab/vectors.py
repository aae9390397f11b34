"""In MATLAB a vector is a row or a column, and a function often runs on either.

With the wrong one it may see just the first item. If it has a bug too, that may even do better on
the probes, so they cannot be left to choose.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

_A_COLUMN = re.compile(r"(ones|zeros|true|false)\((?!1,).*, *1\)")


class Row(str):
    """The code of an argument that is a vector, in a row."""


class Column(str):
    """The same, in a column."""


def shape_wanted(parameter: str, example: str, code: str) -> type[str]:
    """`Row`, `Column`, or `str` for either. `example` is what its author gives it."""
    sides = set(re.findall(rf"\bsize\( *{re.escape(parameter)} *, *([12]) *\)", code))
    if _A_COLUMN.fullmatch(example) or sides == {"1"}:
        return Column
    return Row if sides == {"2"} else str


def in_shape(arguments: Sequence[str], shape: type[str]) -> Sequence[str]:
    """All of them, if none is such a vector."""
    return [it for it in arguments if isinstance(it, shape)] or arguments
