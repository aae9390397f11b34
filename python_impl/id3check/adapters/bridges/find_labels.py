"""Finds where a tree's leaves keep their classes, once its splits can be read."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from .errors import BlockedError
from .layout import Layout, is_mark
from .paths import ALL, HERE, cell_at, is_container, paths_in
from .samples import Sample, general_paths, has_class, tree_or_none
from .table import Table


def with_labels(
    layout: Layout, easy: list[Sample], hard: list[Sample]
) -> Iterator[tuple[Layout, bool]]:
    """The layout with each place for a class, and whether that place is set in leaves alone."""
    leaves: list[Sample] = []
    splits: list[Sample] = []
    for table, result in easy + hard:
        try:
            nodes = list(layout.walk(result, table, {}))
        except BlockedError:
            continue  # a hard one
        for data, node in nodes:
            cell = cell_at(data, HERE)
            if is_container(cell) or (table.class_of(cell) is None and has_class(cell, table)):
                (splits if "feature" in node else leaves).append((table, data))

    places = _class_places(leaves, 2) or _class_places(leaves, 3)
    # Leaves with no class of their own may list the classes of their rows.
    if lists := _lists_of_classes(leaves):
        places = places if any(_is_own_class(path, lists) for path in places) else lists
    holders = {path: {n for n, leaf in enumerate(leaves) if _holds(*leaf, path)} for path in places}
    of_leaves_alone = [
        path
        for path in places
        if path in (layout.feature, layout.threshold)
        or not any(_holds(*split, path) for split in splits)
    ]
    shared = (layout.feature, layout.threshold)  # a feature may be named like a class
    for first in places or [HERE]:
        # Some programs keep the class elsewhere in one kind of leaf.
        paths, covered = [first], set(holders.get(first, ()))
        for other in of_leaves_alone:
            if not holders[other] & covered:
                paths.append(other)
                covered |= holders[other]
        marks = _leaf_marks([p for p in paths if p not in shared], leaves, splits)
        candidate = replace(layout, label=",".join(paths), leaf_marks=marks)
        if all(tree_or_none(candidate, sample) for sample in easy):
            yield candidate, first in of_leaves_alone or not places


def _class_places(leaves: list[Sample], longest: int) -> dict[str, None]:
    return dict.fromkeys(
        path
        for table, leaf in leaves
        for path, _ in general_paths(leaf, longest, table)
        if _holds(table, leaf, path)
    )


def _lists_of_classes(leaves: list[Sample]) -> dict[str, None]:
    return dict.fromkeys(
        f"{path}.{ALL}".lstrip(".")
        for table, leaf in leaves
        for path, found in general_paths(leaf, 1, table)
        if isinstance(found, list) and len(found) > 2 and _holds(table, found, ALL)
    )


def _is_own_class(path: str, lists: Iterable[str]) -> bool:
    """As against one of those lists, or an item of it."""
    return not {f"{path}.{ALL}".lstrip("."), re.sub(r"\d+$", ALL, path)} & set(lists)


def _leaf_marks(labels: list[str], leaves: list[Sample], splits: list[Sample]) -> tuple[str, ...]:
    """Of the places for a class, and of flags such as `is_leaf`, those that no split has set."""
    flags = [path for _, leaf in leaves[:1] for path, cell in paths_in(leaf, 1) if cell is True]
    return tuple(
        path
        for path in [*labels, *flags]
        if not any(is_mark(cell_at(node, path), table) for table, node in splits)
    )


def _holds(table: Table, node: Any, path: str) -> bool:
    return table.class_of(cell_at(node, path)) is not None
