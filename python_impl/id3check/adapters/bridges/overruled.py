"""A reading by codes or by positions may fit every probe by chance, and be wrong on a later table.

The program's own predict then shows it: a tree that gets rows wrong cannot get them all right.
"""

from __future__ import annotations

from collections import defaultdict
from statistics import multimode

from .serve import Message
from .table import Table


def is_overruled_by_its_predict(reply: Message, table: Table) -> bool:
    """Is each of the table's rows predicted rightly, though the tree as it was read misses one?"""
    labels: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for row, label in zip(table.rows, table.labels):
        labels[tuple(row)].append(label)
    answers = dict(zip(map(tuple, table.queries), reply["predictions"]))
    if not all(answers.get(row) in multimode(classes) for row, classes in labels.items()):
        return False
    # Where a branch is missing, its fallback may be right by luck.
    read = {row: [*table.descend(reply["tree"], list(row))][-1].get("label") for row in labels}
    return any(label not in [None, *multimode(labels[row])] for row, label in read.items())
