"""The definition of ID3. Everything else in the project is measured against this file."""

from collections.abc import Mapping
from random import Random

from id3ref.candidates import gap_around, placed, remaining_after, splits
from id3ref.gain import Split, best_of
from id3ref.limits import gains_nothing, is_too_weak, limit_that_bars, limit_that_stops
from id3ref.question import Question
from id3ref.settings import REFERENCE, Dialect
from id3ref.table import Table
from id3ref.ties import majority, pick_question
from id3ref.tree import Node


def grow(table: Table, dialect: Dialect = REFERENCE, rng: Random | None = None) -> Node:
    """The ID3 tree of a table. Only a dialect's `random` choices use `rng`."""

    def leaf_for(rows: Table) -> Node:
        return Node(majority(rows, table, dialect.majority_tie, rng), counts=rows.counts)

    root = leaf_for(table)
    table_majority = root.label
    # A list of work rather than recursion, so that depth has no limit.
    unfinished: list[tuple[Node, Table, tuple[str, ...], tuple[str, ...]]]
    unfinished = [(root, table, table.features, ())]
    while unfinished:
        node, rows, available, tested = unfinished.pop()
        if len(rows.counts) == 1 or limit_that_stops(len(tested), len(rows), dialect):
            continue
        candidates = {
            question: split
            for question, split in splits(rows, available).items()
            if not limit_that_bars(question, split, tested, dialect)
        }
        question = choose_question(candidates, dialect, rng)
        if question is None:
            continue
        node.gain = candidates[question].gain
        if question.threshold is not None and (gap := gap_around(question, rows)):
            question = placed(question.feature, gap, dialect.threshold_at, dialect.equal_goes)
        elif dialect.branches == "table":
            for value in sorted(table.values[question.feature]):
                node.branches[value] = empty_leaf(node.label, table_majority, dialect)
        node.question = question
        for branch, part in rows.partition(question).items():
            child = node.branches[branch] = leaf_for(part)
            remaining = remaining_after(question, available)
            unfinished.append((child, part, remaining, (*tested, question.feature)))
        if dialect.unseen_tie != "like_leaves":  # a split's label answers for unseen values
            node.label = majority(rows, table, dialect.unseen_tie, rng)
    return root


def choose_question(
    candidates: Mapping[Question, Split], dialect: Dialect = REFERENCE, rng: Random | None = None
) -> Question | None:
    """How to split a node that has several classes, or None to leave it a leaf."""
    if dialect.constant_features == "skip":
        candidates = {key: split for key, split in candidates.items() if not split.is_constant}
    if not candidates:
        return None
    tied = best_of(candidates, dialect.criterion, dialect.gain_digits)
    best = candidates[tied[0]]
    if is_too_weak(best, dialect) or (dialect.zero_gain == "stop" and gains_nothing(best, dialect)):
        return None
    return pick_question(tied, dialect.split_tie, dialect.cut_tie, rng)


def empty_leaf(parent_majority: str | None, table_majority: str | None, dialect: Dialect) -> Node:
    """The leaf at the end of a branch that no row takes."""
    labels = {"majority": parent_majority, "table_majority": table_majority, "null": None}
    return Node(labels[dialect.empty_branch])
