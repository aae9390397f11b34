"""In MATLAB a vector is a row or a column, and a function often runs on either.

With the wrong one it may see just the first item. If it has a bug too, that may even do better on
the probes, so they cannot be left to choose.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

_A_COLUMN = re.compile(r"(ones|zeros|true|false)\((?!1,).*, *1\)")
_IN_SHAPE = {
    "row": {"y'", "1:numel(names)", "ones(size(names))", "zeros(size(names))"},
    "column": {"y", "(1:numel(names))'", "ones(numel(names), 1)", "zeros(numel(names), 1)"},
}


def shape_wanted(parameter: str, example: str, code: str) -> str:
    """`row`, `column` or empty. `example` is what its author gives it."""
    sides = set(re.findall(rf"\bsize\( *{re.escape(parameter)} *, *([12]) *\)", code))
    if _A_COLUMN.fullmatch(example) or sides == {"1"}:
        return "column"
    return "row" if sides == {"2"} else ""


def in_shape(arguments: Sequence[str], shape: str) -> Sequence[str]:
    """All of them, if none is such a vector."""
    return [it for it in arguments if it in _IN_SHAPE[shape]] or arguments
