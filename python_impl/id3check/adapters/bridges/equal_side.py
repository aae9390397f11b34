"""Learns on which side of a threshold a program puts a value that equals it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from .calls import Fitted, Learned
from .errors import BlockedError, ProgramError
from .layout import SIDES, Layout
from .paths import LESS, follow
from .predictions import predictions_of
from .probes import answers_of
from .serve import Message
from .table import Table

UNKNOWN_SIDE = (
    "Nothing shows where it puts a value that equals a threshold. To say so, give --tree the "
    "layout above, followed by equal=below (for <=) or equal=above (for <)."
)


def with_equal_side(learned: Learned, runs: list[tuple[Table, Fitted]]) -> Learned:
    if not learned.layouts or not learned.layouts[0].threshold or learned.layouts[0].equal:
        return learned
    layout = learned.layouts[0]
    numeric = [(table, fitted) for table, fitted in runs if table.numeric]
    # The rows come first: if predict disagrees with them, it is predict that is at fault.
    sides = [side for side in SIDES if _fits_its_rows(replace(layout, equal=side), numeric)]
    for run in numeric if learned.predict else ():
        if len(sides) != 1:
            sides = _sides_by_predict(learned, layout, *run)
    if len(sides) != 1 and numeric:
        sides = _sides_by_keys(layout, numeric[0][1])
    if len(sides) != 1:
        return replace(learned, notes=[*learned.notes, UNKNOWN_SIDE])
    return replace(learned, layouts=[replace(one, equal=sides[0]) for one in learned.layouts])


def _fits_its_rows(layout: Layout, runs: list[tuple[Table, Fitted]]) -> bool:
    """A threshold that is one of the table's values fits the rows in one way only."""
    try:
        return all(
            answers_of(layout.read(fitted.data, table), replace(table, queries=table.rows))
            == table.labels
            for table, fitted in runs
        )
    except BlockedError:
        return False


def _sides_by_predict(learned: Learned, layout: Layout, table: Table, fitted: Fitted) -> list[str]:
    """Fits the table again, and asks about rows that lie on its thresholds."""
    try:
        queries = _on_thresholds(layout.read(fitted.data, table), table)
        table = replace(table, queries=list(map(list, dict.fromkeys(queries))))
        fitted = learned.call.run(table)
        said = predictions_of(fitted.predicts[learned.predict], table)
        trees = {side: replace(layout, equal=side).read(fitted.data, table) for side in SIDES}
    except (BlockedError, ProgramError, KeyError):
        return []
    return [side for side, tree in trees.items() if answers_of(tree, table) == said]


def _on_thresholds(tree: Message, table: Table) -> Iterator[tuple[str, ...]]:
    """Each query, moved onto each threshold that it meets. The root's alone may decide nothing."""
    for query in table.queries:
        for node in table.descend(tree, query):
            if "threshold" in node:
                column = table.features.index(node["feature"])
                yield (*query[:column], repr(node["threshold"]), *query[column + 1 :])


def _sides_by_keys(layout: Layout, fitted: Fitted) -> list[str]:
    """Keys such as "<2.5" and ">=2.5" say it."""
    if not layout.below.endswith(LESS):
        return []
    keys = follow(follow(fitted.data, layout.root), layout.below.removesuffix(LESS))
    text = " ".join(map(str, keys)) if isinstance(keys, dict) else ""
    return [side for side, sign in zip(SIDES, ["<=|≤", ">=|≥"]) if re.search(sign, text)]
