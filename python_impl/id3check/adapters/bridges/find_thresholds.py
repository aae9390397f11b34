"""Every way of seeing a split at a threshold in what a program returned for a numeric probe."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

from .layout import Layout, feature_places
from .paths import HERE, cell_at, follow, is_container, paths_in, steps_from
from .probes import is_in_range
from .table import Table


def threshold_layouts(result: Any, table: Table) -> Iterator[Layout]:
    for root, node in paths_in(result, 3):
        thresholds = [
            path
            for path, _ in paths_in(node, 2)
            if any(is_in_range(cell_at(node, path), name, table) for name in table.numeric)
        ]
        if not thresholds:
            continue
        for (feature, by), threshold, (below, above) in product(
            feature_places(node, table), thresholds, _side_places(node, table)
        ):
            yield Layout(root, feature, by, "", threshold=threshold, below=below, above=above)


def _side_places(node: Any, table: Table) -> Iterator[tuple[str, ...]]:
    """Pairs of neighbours that may each be a node, in both orders."""
    for path, holder in paths_in(node, 1):
        steps = steps_from(holder)
        if isinstance(holder, dict) and len(holder) == 2:  # as in {True: ..., False: ...}
            steps += [str(key) for key in holder if isinstance(key, int)]
        sides = [
            step if path == HERE else f"{path}.{step}"
            for step in steps
            if is_container(side := follow(holder, step)) or table.class_of(side) is not None
        ]
        yield from permutations(sides, 2)
