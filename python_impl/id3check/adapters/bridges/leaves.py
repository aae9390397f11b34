"""Reads a leaf that does not hold its class as a cell, but as counts, as rows, or as yes or no.

These steps stand only in a layout's `label`, since they need the table.
"""

from __future__ import annotations

from typing import Any

from .errors import UnclearLeafError
from .paths import HERE, MISSING, cell_at, follow
from .table import Table

COUNTED = "<counted>"  # {"yes": 3, "no": 0}, or a list of such pairs
IN_ORDER = ("<counted-sorted>", "<counted-seen>")  # [0, 3], in an order of the table's classes
EACH = "<each>"  # rows.<each>.0 is the first cell of each row
TRUTH = "<truth>"  # "T" or "+", for the class that is 1 or yes

_TRUTHS = {
    **dict.fromkeys(["t", "true", "y", "yes", "+", "pos", "positive", "1"], True),
    **dict.fromkeys(["f", "false", "n", "no", "-", "neg", "negative", "0", "-1"], False),
}


def class_cell(leaf: Any, path: str, table: Table) -> Any:
    """As `cell_at`. Raises UnclearLeafError for counts or rows of several classes, or of none."""
    if path.endswith(TRUTH):
        cell = cell_at(leaf, path.removesuffix(TRUTH))
        alike = (it for it in table.classes.values() if truth(it) == truth(cell))
        return cell if truth(cell) is None else next(alike, MISSING)
    if not is_a_tally(path):
        return cell_at(leaf, path)
    classes = classes_in(leaf, path, table)
    if classes is None or len(classes) != 1:
        raise UnclearLeafError("a leaf has counts or rows, and they are not of just one class")
    return table.classes[classes.pop()]


def is_a_tally(path: str) -> bool:
    return path.endswith((COUNTED, *IN_ORDER)) or EACH in path


def classes_in(leaf: Any, path: str, table: Table) -> set[str] | None:
    """Those of its counts or its rows. None if it has no such thing there."""
    holder, step = holder_of(path), path.rpartition(".")[2]
    found = follow(leaf, holder)
    if step in IN_ORDER:
        if not (isinstance(found, list) and all(map(_is_count, found))):
            return None
        order = list(table.classes if step == IN_ORDER[0] else dict.fromkeys(table.labels))
        if any(found[len(order) :]):
            return None
        return {label for label, count in zip(order, found) if count}
    if step == COUNTED:
        cells = counted(found)
    else:
        cells = [cell_at(row, step) for row in found] if isinstance(found, list) else None
    classes = set()
    for cell in cells or ():
        if (label := table.class_of(cell)) is None:
            return None
        classes.add(label)
    return None if cells is None else classes


def holder_of(path: str) -> str:
    """The place of the counts, the rows or the list."""
    holder = path.partition(EACH)[0] if EACH in path else path.rpartition(".")[0]
    return holder.rstrip(".") or HERE


def counted(data: Any) -> list[Any] | None:
    """The keys whose count or share is not 0, or the only key. None if these are no counts."""
    pairs = list(data.items()) if isinstance(data, dict) else data
    if not isinstance(pairs, list) or not all(map(_is_a_counted_key, pairs)):
        return None
    if len(dict(pairs)) < len(pairs):
        return None
    return [key for key, count in pairs if count or len(pairs) == 1]


def truth(cell: object) -> bool | None:
    return _TRUTHS.get(str(cell).lower()) if isinstance(cell, (str, int)) else None


def _is_a_counted_key(pair: object) -> bool:
    if not isinstance(pair, (list, tuple)) or len(pair) != 2:
        return False
    return isinstance(pair[0], (str, int, float)) and _is_count(pair[1])


def _is_count(cell: object) -> bool:
    return isinstance(cell, (int, float)) and cell >= 0
