"""A tree as arrays: quick to build, to classify many rows with, and to pickle at any depth."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from id3ref.fast.coding import Categories, Column, Floats, Ints
from id3ref.fast.router import Router
from id3ref.grow import empty_leaf
from id3ref.question import Question
from id3ref.settings import Dialect
from id3ref.tree import Node


@dataclass(frozen=True)
class FlatTree:
    features: Sequence[str]
    categories: list[Categories | None]
    """None for a numeric feature."""
    classes: Categories
    thresholds: dict[int, Question]
    """By node."""
    # One entry for each node. The root is node 0; a leaf's feature is -1.
    parent: Ints
    value: Ints
    """The code of the branch that leads here. Under a threshold, 0 is below and 1 above."""
    majority: Ints
    label: Ints
    """The majority again, but a split breaks a tie by `unseen_tie`."""
    feature: Ints
    gain: Floats
    # One entry for each class that a node has, in order of the nodes.
    counted_node: Ints
    counted_class: Ints
    count: Ints

    def to_node(self, dialect: Dialect) -> Node:
        classes = self.classes.texts
        counts: list[dict[str, int]] = [{} for _ in range(len(self.parent))]
        for owner, label, rows in _zip(self.counted_node, self.counted_class, self.count):
            counts[owner][classes[label]] = rows
        nodes = [
            Node(classes[label], None, own)
            for label, own in zip(self.label.tolist(), counts, strict=True)
        ]
        questions = [Question(name) for name in self.features]
        values = [known.texts if known else [] for known in self.categories]
        branch_names: dict[int, Sequence[str]] = {}
        splits = (self.feature >= 0).nonzero()[0]
        for index, feature, gain in _zip(splits, self.feature[splits], self.gain[splits]):
            node = nodes[index]
            node.question, node.gain = self.thresholds.get(index, questions[feature]), gain
            branch_names[index] = values[feature] or node.question.signs
            if dialect.branches == "table":
                majorities = classes[self.majority[index]], classes[self.majority[0]]
                node.branches = {v: empty_leaf(*majorities, dialect) for v in values[feature]}
        for node, (parent, value) in zip(
            nodes[1:], _zip(self.parent[1:], self.value[1:]), strict=True
        ):
            nodes[parent].branches[branch_names[parent][value]] = node
        return nodes[0]

    def apply(self, columns: Sequence[Column], size: int) -> Ints:
        """For each row, the node at which it ends: a leaf, or a split with no branch for it."""

        def cells(feature: int, rows: slice) -> Column:
            known = self.categories[feature]
            return known.encode(columns[feature][rows]) if known else columns[feature][rows]

        return self._router.ends(cells, size)

    def class_shares(self, nodes: Ints) -> Floats:
        distinct, positions = np.unique(nodes, return_inverse=True)
        entries = np.isin(self.counted_node, distinct).nonzero()[0]
        shares = np.zeros((len(distinct), len(self.classes.values)))
        owners = distinct.searchsorted(self.counted_node[entries])
        shares[owners, self.counted_class[entries]] = self.count[entries]
        shares /= shares.sum(axis=1, keepdims=True)
        return shares[positions]

    def importances(self) -> Floats:
        """Each feature's share of the information that the splits gain, weighted by their rows."""
        bits = np.bincount(self.counted_node, self.count) * self.gain
        totals = np.bincount(self.feature + 1, bits, len(self.features) + 1)[1:].astype(float)
        return totals / totals.sum() if totals.sum() > 1e-9 else np.zeros_like(totals)

    @cached_property
    def _router(self) -> Router:
        widths = [len(known.values) if known else 2 for known in self.categories]
        return Router(self.parent, self.value, self.feature, widths, self.thresholds)


def _zip(*arrays: NDArray[Any]) -> "zip[tuple[Any, ...]]":
    return zip(*(array.tolist() for array in arrays), strict=True)
