"""The small tables from which a program's file and output are learned.

They are few, since each costs a start of the program.
"""

from __future__ import annotations

from itertools import product

from ..table import Table

BEST = "best"
# Each row stands this often, so that no usual minimum of rows stops a split.
_COPIES = 3
_OWN_VALUES = 10


def nested_probes(most_values: int | None) -> list[Table]:
    """Trees of three levels that need every column, with BEST at the root."""
    return [
        _nested(["next", BEST, "worst"], "ab"),
        _nested(["worst", "next", BEST], "cba"[:most_values]),
    ]


def one_class_probe() -> Table:
    return Table([BEST], "class", [["a"], ["b"]] * 6, ["no"] * 12, [])


def every_row_probe() -> Table:
    """Each row has a value of its own, so a row that the program leaves out is a missing branch."""
    rows = [[str(number)] for number in range(_OWN_VALUES)]
    return Table([BEST], "class", rows, ["yes", "no"] * (_OWN_VALUES // 2), [])


def _nested(features: list[str], values: str) -> Table:
    mixed, all_no = values[0], values[1]
    rows, labels = [], []
    for best, following, worst in product(values, "ab", "ab"):
        cells = {BEST: best, "next": following, "worst": worst}
        is_yes = following == worst == "a" if best == mixed else best != all_no
        copies = 2 if best == all_no else 1
        rows += [[cells[feature] for feature in features]] * copies
        labels += ["yes" if is_yes else "no"] * copies
    return Table(features, "class", rows * _COPIES, labels * _COPIES, [])
