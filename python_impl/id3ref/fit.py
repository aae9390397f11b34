"""Picks the grower that suits a table. Both give the same tree."""

from random import Random

from id3ref.grow import grow
from id3ref.settings import REFERENCE, Dialect
from id3ref.table import Table
from id3ref.tree import Node

# Below this, the plain grower is done before numpy would have been imported.
MIN_FAST_CELLS = 20_000


def fit(table: Table, dialect: Dialect = REFERENCE, rng: Random | None = None) -> Node:
    """The ID3 tree of a table, as `grow` defines it."""
    width = len(table.features)
    if max(len(table), width) * width < MIN_FAST_CELLS:  # a wide table may be as deep as it is wide
        return grow(table, dialect, rng)
    return grow_fast(table, dialect, rng)


def grow_fast(table: Table, dialect: Dialect = REFERENCE, rng: Random | None = None) -> Node:
    from id3ref.fast.coding import CodedTable
    from id3ref.fast.grower import grow_flat

    coded = CodedTable.of(table.features, list(table.columns.values()), table.labels)
    return grow_flat(coded, dialect, rng).to_node(dialect)
