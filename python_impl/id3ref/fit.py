"""Picks the grower that suits a table. Both give the same tree."""

from random import Random

from id3ref.grow import grow
from id3ref.settings import REFERENCE, Dialect
from id3ref.table import Table
from id3ref.tree import Node

# Below this, the plain grower is done before numpy would have been imported.
MIN_FAST_CELLS = 20_000
# A numeric cell takes the plain grower about this many times as long, since each is a cut.
COST_OF_A_NUMBER = 20


def fit(table: Table, dialect: Dialect = REFERENCE, rng: Random | None = None) -> Node:
    """The ID3 tree of a table, as `grow` defines it."""
    if is_small(len(table), len(table.features), len(table.numeric)):
        return grow(table, dialect, rng)
    return grow_fast(table, dialect, rng)


def is_small(rows: int, features: int, numeric: int) -> bool:
    work = max(rows, features)  # a wide table may be as deep as it is wide
    return work * (features + COST_OF_A_NUMBER * numeric) < MIN_FAST_CELLS


def grow_fast(table: Table, dialect: Dialect = REFERENCE, rng: Random | None = None) -> Node:
    from id3ref.fast.coding import CodedTable
    from id3ref.fast.grower import grow_flat

    columns = [table.numbers.get(name, cells) for name, cells in table.columns.items()]
    coded = CodedTable.of(table.features, columns, table.labels, table.numeric)
    return grow_flat(coded, dialect, rng).to_node(dialect)
