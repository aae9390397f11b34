"""Finds where a tree's leaves keep their classes, once its splits can be read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .errors import BlockedError
from .find_tallies import is_inside, is_sure_among_codes, tally_places
from .layout import BY_NAME, Layout, is_mark
from .leaves import TRUTH, counted, holder_of, truth
from .paths import (
    HERE,
    KEY,
    LAST,
    LAST_WORD,
    WORD,
    cell_at,
    follow,
    is_container,
    joined,
    paths_in,
)
from .probes import answers_of, right_answers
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

    # On a hard one, a node may be given a class halfway through its split, and end as a leaf.
    easy_splits = [it for it in splits if any(it[0] is table for table, _ in easy)]
    # With the features on the branches, a class is often in a last branch's only child.
    is_on_branches = layout.feature.startswith(f"{layout.branches}.0.")
    places = _class_places(leaves, 4 if is_on_branches else 2) or _class_places(leaves, 3)
    if layout.feature.endswith(LAST_WORD):  # then a class is that too, and alone in a root
        words = layout.feature.removesuffix(LAST_WORD) + WORD
        places = {layout.feature if path.startswith(words) else path: None for path in places}
    places.pop(_place_of_the_value(layout), None)
    yield from _by_truth(layout, easy)
    if tallies := tally_places(leaves, splits, places):
        marks = _leaf_marks([], leaves, splits)
        tallied = [replace(layout, label=path, leaf_marks=marks) for path in tallies]
        tallied = [it for it in tallied if all(tree_or_none(it, sample) for sample in easy)]
        if tallied:
            yield from ((candidate, True) for candidate in tallied)
            return
        # The first of several classes is not the leaf's. But codes can look like counts.
        sure = [it for it in tallies if easy[0][0].is_in_words or is_sure_among_codes(it, leaves)]
        places = {path: None for path in places if not is_inside(path, sure)}
    holders = {path: {n for n, leaf in enumerate(leaves) if _holds(*leaf, path)} for path in places}
    of_leaves_alone = [
        path
        for path in places
        if path in (layout.feature, layout.threshold)
        or not any(_holds(*split, path) for split in splits)
    ]
    shared = (layout.feature, layout.threshold)  # a feature may be named like a class
    for first in places or ([] if layout.child == layout.value else [HERE]):
        # Some programs keep the class elsewhere in one kind of leaf.
        paths, covered = [first], set(holders.get(first, ()))
        for other in of_leaves_alone:
            if not holders[other] & covered:
                paths.append(other)
                covered |= holders[other]
        if layout.by != BY_NAME and len(paths) > 1:
            # A split that has no branches has a feature's number there, which is no class.
            paths = [path for path in paths if path != layout.feature]
        marks = _leaf_marks([p for p in paths if p not in shared], leaves, easy_splits)
        candidate = replace(layout, label=",".join(paths), leaf_marks=marks)
        if all(tree_or_none(candidate, sample) for sample in easy):
            yield candidate, first in of_leaves_alone or not places


def _place_of_the_value(layout: Layout) -> str:
    """Within a leaf; empty if it is not there. Among codes, a value may pass for a class."""
    return layout.value if layout.child == HERE and layout.value != KEY else ""


def _class_places(leaves: list[Sample], longest: int) -> dict[str, None]:
    places = dict.fromkeys(
        path
        for table, leaf in leaves
        for path, _ in general_paths(leaf, longest, table)
        if _holds(table, leaf, path)
    )
    # Among codes, a pair may be anything, unless other leaves have a bare class in its place.
    doubtful = [it for it in places if leaves[0][0].is_in_words or holder_of(it) in places]
    listed = {path for path in doubtful if any(_is_one_of_several(*it, path) for it in leaves)}
    kept = [path for path in places if path not in listed]
    # Counts by class have just one key until a leaf's rows differ in class.
    uncounted = [path for path in kept if not _is_a_key_of_counts(path, leaves)]
    return dict.fromkeys(_from_the_end(path, leaves) for path in uncounted or kept)


def _from_the_end(path: str, leaves: list[Sample]) -> str:
    """Where some leaves are longer lists than others, the class may be the last item of each."""
    lists = [follow(leaf, holder_of(path)) for _, leaf in leaves]
    lengths = {len(it) if isinstance(it, list) else 0 for it in lists}
    if len(lengths) == 1 or path.rpartition(".")[2] != str(min(lengths) - 1):
        return path
    last = joined(holder_of(path), LAST)
    return last if all(_holds(*leaf, last) for leaf in leaves) else path


def _is_a_key_of_counts(path: str, leaves: list[Sample]) -> bool:
    held = (follow(leaf, holder_of(path)) for _, leaf in leaves)
    return path.endswith(KEY) and any(len(counted(it) or ()) > 1 for it in held)


def _by_truth(layout: Layout, easy: list[Sample]) -> Iterator[tuple[Layout, bool]]:
    """Leaves such as "T" and "F". Nothing but right answers can show that they mean the classes."""
    table, result = easy[0]
    if {truth(cell) for cell in table.classes.values()} != {True, False}:
        return
    nodes = list(layout.walk(result, table, {}))
    places = dict.fromkeys(
        path
        for data, node in nodes
        if "feature" not in node
        for path, cell in general_paths(data, 1, table)
        if truth(cell) is not None and table.class_of(cell) is None
    )
    splits = [(table, data) for data, node in nodes if "feature" in node]
    leaves = [(table, data) for data, node in nodes if "feature" not in node]
    for path in places:
        marks = _leaf_marks([], leaves, splits)
        candidate = replace(layout, label=joined(path, TRUTH), leaf_marks=marks)
        trees = ((tree_or_none(candidate, sample), sample[0]) for sample in easy)
        if all(tree and answers_of(tree, it) == right_answers(it) for tree, it in trees):
            yield candidate, all(truth(cell_at(split, path)) is None for _, split in splits)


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


def _is_one_of_several(table: Table, leaf: Any, path: str) -> bool:
    """A leaf may list the classes that it could not choose between. None of them is its class."""
    holder = follow(leaf, holder_of(path))
    if not isinstance(holder, list):
        return False
    classes = set(map(table.class_of, holder))
    return len(classes) > 1 and None not in classes
