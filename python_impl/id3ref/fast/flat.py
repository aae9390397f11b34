"""A tree as arrays: quick to build, to classify many rows with, and to pickle at any depth."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from id3ref.fast.coding import Categories, Column, Floats, Ints
from id3ref.grow import empty_leaf
from id3ref.settings import Dialect
from id3ref.tree import Node

# Rows are classified this many at a time, so that they stay in the processor's cache.
CHUNK_ROWS = 1 << 14
MAX_JUMP_TABLE = 1 << 24


@dataclass(frozen=True)
class FlatTree:
    features: Sequence[str]
    categories: list[Categories]
    classes: Categories
    # One entry for each node. The root is node 0; a leaf's feature is -1.
    parent: Ints
    value: Ints
    label: Ints
    feature: Ints
    gain: Floats
    # One entry for each class that a node has, in order of the nodes.
    counted_node: Ints
    counted_class: Ints
    count: Ints

    def to_node(self, dialect: Dialect) -> Node:
        classes = self.classes.texts
        values = [known.texts for known in self.categories]
        counts: list[dict[str, int]] = [{} for _ in self.parent]
        for owner, label, rows in _zip(self.counted_node, self.counted_class, self.count):
            counts[owner][classes[label]] = rows
        nodes = [
            Node(classes[label], None, own)
            for label, own in zip(self.label.tolist(), counts, strict=True)
        ]
        features = self.feature.tolist()
        for node, feature, gain in zip(nodes, features, self.gain.tolist(), strict=True):
            if feature >= 0:
                node.feature, node.gain = self.features[feature], gain
                if dialect.branches == "table":
                    node.branches = {
                        v: empty_leaf(node, nodes[0], dialect) for v in values[feature]
                    }
        for node, (parent, value) in zip(
            nodes[1:], _zip(self.parent[1:], self.value[1:]), strict=True
        ):
            nodes[parent].branches[values[features[parent]][value]] = node
        return nodes[0]

    def apply(self, columns: Sequence[Column], size: int) -> Ints:
        """For each row, the node at which it ends: a leaf, or a split with no branch for it."""
        ends = np.zeros(size, np.intp)
        if self.feature[0] < 0:
            return ends
        used, offsets = self._used_features
        jump = self._jump
        codes = np.empty((len(used), min(size, CHUNK_ROWS)), np.intp)
        for start in range(0, size, CHUNK_ROWS):
            chunk = slice(start, start + CHUNK_ROWS)
            rows = np.arange(len(ends[chunk]))
            for row, feature in zip(codes, used, strict=True):
                row[: len(rows)] = self.categories[feature].encode(columns[feature][chunk])
            nodes = np.zeros_like(rows)
            while len(rows):
                nodes = jump(nodes, codes.take(offsets.take(nodes) * codes.shape[1] + rows))
                if nodes.min() < 0:
                    ends[chunk][rows] = ~nodes
                    going = (nodes >= 0).nonzero()[0]
                    rows, nodes = rows.take(going), nodes.take(going)
        return ends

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
    def _used_features(self) -> tuple[list[int], Ints]:
        """The features that are tested anywhere, and each node's position among them."""
        used = np.bincount(self.feature + 1)[1:].nonzero()[0]
        return used.tolist(), used.searchsorted(self.feature)

    @cached_property
    def _jump(self) -> "_Jumps":
        return _Jumps(self)


class _Jumps:
    """From splits and values to the next splits. Where a row ends at node n, the answer is ~n."""

    def __init__(self, tree: FlatTree) -> None:
        # Each split has a slot for each value of its feature, and one for unknown values.
        slots = np.array([len(known.values) + 1 for known in tree.categories] + [0])[tree.feature]
        self._starts = slots.cumsum() - slots
        everyone = np.arange(len(slots))
        keys = self._starts[tree.parent[1:]] + tree.value[1:]
        targets = np.where(tree.feature < 0, ~everyone, everyone)[1:]
        self._keys: Ints | None = None
        self._targets: Ints
        if slots.sum() <= MAX_JUMP_TABLE:
            self._targets = np.repeat(~everyone, slots)
            self._targets[keys] = targets
        else:
            order = keys.argsort()
            self._keys, self._targets = keys[order], targets[order]

    def __call__(self, nodes: Ints, values: Ints) -> Ints:
        keys: Ints = self._starts.take(nodes) + values
        if self._keys is None:
            return self._targets.take(keys)
        found = np.minimum(self._keys.searchsorted(keys), len(self._keys) - 1)
        return np.where(self._keys[found] == keys, self._targets[found], ~nodes)


def _zip(*arrays: Ints) -> "zip[tuple[int, ...]]":
    return zip(*(array.tolist() for array in arrays), strict=True)
