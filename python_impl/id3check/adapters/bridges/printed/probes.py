"""The small tables from which a program's file and output are learned.

They are few, since each costs a start of the program.
"""

from __future__ import annotations

from itertools import product

from ..table import Table

# BEST sorts between the others, so that rules with sorted conditions cannot pass for paths.
BEST, _NEXT, _LAST = "b", "a", "c"
# Each row stands this often, so that no usual minimum of rows stops a split.
_COPIES = 3
_OWN_VALUES = 10


def nested_probes(most_values: int | None) -> list[Table]:
    """Trees of three levels that need every column, with BEST at the root."""
    return [
        _nested([_NEXT, BEST, _LAST], "ab"),
        _nested([_LAST, _NEXT, BEST], "cba"[:most_values]),
    ]


def one_class_probe() -> Table:
    return Table([BEST], "class", [["a"], ["b"]] * 6, ["no"] * 12, [])


def every_row_probe() -> Table:
    """Each row has a value of its own, so the tree shows whether the program left one out."""
    rows = [[str(number)] for number in range(_OWN_VALUES)]
    return Table([BEST], "class", rows, ["yes", "no"] * (_OWN_VALUES // 2), [])


def _nested(features: list[str], values: str) -> Table:
    mixed, all_no = values[0], values[1]
    rows, labels = [], []
    for best, following, last in product(values, "ab", "ab"):
        cells = {BEST: best, _NEXT: following, _LAST: last}
        is_yes = following == last == "a" if best == mixed else best != all_no
        copies = 2 if best == all_no else 1
        rows += [[cells[feature] for feature in features]] * copies
        labels += ["yes" if is_yes else "no"] * copies
    return Table(features, "class", rows * _COPIES, labels * _COPIES, [])
