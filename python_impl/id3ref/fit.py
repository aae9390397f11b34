"""Picks the grower that suits a table. Both give the same tree."""

from random import Random

from id3ref.dialect import REFERENCE, Dialect
from id3ref.grow import grow
from id3ref.table import Table
from id3ref.tree import Node


def fit(table: Table, dialect: Dialect = REFERENCE, rng: Random | None = None) -> Node:
    return grow(table, dialect, rng)
