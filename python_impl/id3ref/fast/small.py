"""On a tiny table numpy's overhead outweighs its speed, so the plain grower does the work."""

from random import Random

import numpy as np

from id3ref.fast.coding import CodedTable
from id3ref.fast.flat import FlatTree
from id3ref.grow import grow
from id3ref.settings import Dialect
from id3ref.table import Table

MAX_SMALL_CELLS = 150


def grow_small(coded: CodedTable, dialect: Dialect, rng: Random | None) -> FlatTree:
    """For dialects with `branches: node`, since a FlatTree has no empty leaves."""
    # As characters, codes are text and keep their order.
    *rows, labels = (
        tuple(map(chr, row)) for row in (*coded.codes.T.tolist(), coded.labels.tolist())
    )
    root = grow(Table(tuple(coded.features), tuple(rows), labels), dialect, rng)
    queue = [(root, -1, 0)]
    nodes, counts = [], []
    for number, (node, parent, value) in enumerate(queue):
        feature = -1 if node.feature is None else coded.features.index(node.feature)
        nodes.append((parent, value, ord(node.label or "\0"), feature))
        counts += [(number, ord(label), rows) for label, rows in node.counts.items()]
        queue += [(child, number, ord(branch)) for branch, child in node.branches.items()]
    parents, values, majorities, features = np.array(nodes).T
    gains = np.array([node.gain or 0.0 for node, _, _ in queue])
    return FlatTree(
        coded.features, coded.categories, coded.classes,
        parents, values, majorities, features, gains, *np.array(counts).T,
    )  # fmt: skip
