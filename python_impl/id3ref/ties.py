"""The ways of breaking a tie between features, and between classes."""

from collections.abc import Sequence
from random import Random

from id3ref.table import Table

UNSEEDED = Random()


def pick_feature(tied: Sequence[str], rule: str, rng: Random | None = None) -> str:
    """One of the tied features, which are given in column order."""
    match rule:
        case "first":
            return tied[0]
        case "last":
            return tied[-1]
        case "name":
            return min(tied)
        case _:
            return (rng or UNSEEDED).choice(tied)


def most_frequent(rows: Table) -> list[str]:
    """The classes that tie for the most rows, in order of first appearance."""
    most = max(rows.counts.values())
    return [label for label, count in rows.counts.items() if count == most]


def majority(rows: Table, table: Table, rule: str, rng: Random | None = None) -> str:
    """A most frequent class of `rows`, which are some of the rows of `table`."""
    tied = most_frequent(rows)
    match rule:
        case "sorted_first":
            return min(tied)
        case "sorted_last":
            return max(tied)
        case "first_in_node":
            return tied[0]
        case "first_in_table":
            return next(label for label in table.counts if label in tied)
        case _:
            return (rng or UNSEEDED).choice(tied)
