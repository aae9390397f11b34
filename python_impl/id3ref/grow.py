"""The definition of ID3. Everything else in the project is measured against this file."""

from collections.abc import Mapping
from random import Random

from id3ref.gain import Split, best_features, splits
from id3ref.settings import REFERENCE, Dialect
from id3ref.table import Table
from id3ref.ties import majority, pick_feature
from id3ref.tree import Node


def grow(table: Table, dialect: Dialect = REFERENCE, rng: Random | None = None) -> Node:
    """The ID3 tree of a table. Only a dialect's `random` choices use `rng`."""

    def leaf_for(rows: Table) -> Node:
        return Node(majority(rows, table, dialect.majority_tie, rng), counts=rows.counts)

    root = leaf_for(table)
    # A list of work rather than recursion, so that depth has no limit.
    unfinished = [(root, table, table.features, 0)]
    while unfinished:
        node, rows, available, depth = unfinished.pop()
        if len(rows.counts) == 1 or depth == dialect.max_depth:
            continue
        candidates = splits(rows, available)
        feature = choose_feature(candidates, dialect, rng)
        if feature is None:
            continue
        node.feature, node.gain = feature, candidates[feature].gain
        remaining = tuple(other for other in available if other != feature)
        parts = rows.partition(feature)
        for value in sorted(table.values[feature] if dialect.branches == "table" else parts):
            if value in parts:
                node.branches[value] = leaf_for(parts[value])
                unfinished.append((node.branches[value], parts[value], remaining, depth + 1))
            else:
                node.branches[value] = empty_leaf(node, root, dialect)
    return root


def choose_feature(
    candidates: Mapping[str, Split], dialect: Dialect = REFERENCE, rng: Random | None = None
) -> str | None:
    """The feature on which to split a mixed node, or None to leave it a leaf."""
    if dialect.constant_features == "skip":
        candidates = {name: split for name, split in candidates.items() if not split.is_constant}
    if not candidates:
        return None
    tied = best_features(candidates, dialect.criterion)
    best = candidates[tied[0]]
    if dialect.zero_gain == "stop" and best.is_useless:
        return None
    if dialect.min_gain is not None and best.is_below(dialect.min_gain, dialect.criterion):
        return None
    return pick_feature(tied, dialect.split_tie, rng)


def empty_leaf(parent: Node, root: Node, dialect: Dialect) -> Node:
    """The leaf at the end of a branch that no row takes."""
    labels = {"majority": parent.label, "table_majority": root.label, "null": None}
    return Node(labels[dialect.empty_branch])
