"""Making a failing case small: named passes, repeated until none of them helps."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, count, permutations
from string import ascii_lowercase
from typing import TypeVar

from id3check.spec.case import Case
from id3ref import Table

Item = TypeVar("Item")
Fails = Callable[[Case], bool]

# Above these sizes, passes that try every pair cost more than they find.
MAX_VALUES_TO_MERGE = 8
MAX_ROWS_TO_PAIR = 12


def shrink(case: Case, fails: Fails) -> Case:
    """The smallest case found for which `fails` still holds."""
    case = replace(case, given_queries=case.queries)
    while True:
        before = case
        for step in (drop_queries, keep_one_branch, drop_columns, drop_rows, merge_values):
            case = step(case, fails)
        if case == before:
            case = plain_names(drop_pairs_of_rows(case, fails), fails)
        if case == before:
            return case


def fewest(items: Sequence[Item], is_enough: Callable[[list[Item]], bool]) -> list[Item]:
    """Remove runs of items, the longest first, for as long as the rest is enough."""
    kept = list(items)
    length = len(kept)
    while length:
        start = 0
        while start < len(kept):
            rest = kept[:start] + kept[start + length :]
            if is_enough(rest):
                kept = rest
            else:
                start += length
        length = 0 if length == 1 else (min(length, len(kept)) + 1) // 2
    return kept


def drop_queries(case: Case, fails: Fails) -> Case:
    kept = fewest(case.queries, lambda rest: fails(replace(case, given_queries=tuple(rest))))
    return replace(case, given_queries=tuple(kept))


def drop_rows(case: Case, fails: Fails) -> Case:
    kept = fewest(range(len(case.table)), lambda rest: bool(rest) and fails(_rows(case, rest)))
    return _rows(case, kept)


def drop_pairs_of_rows(case: Case, fails: Fails) -> Case:
    """A tie or a zero gain often survives only if two rows go together."""
    size = len(case.table)
    if not 2 < size <= MAX_ROWS_TO_PAIR:
        return case
    pairs = combinations(range(size), 2)
    smaller = (_rows(case, [row for row in range(size) if row not in pair]) for pair in pairs)
    return next(filter(fails, smaller), case)


def drop_columns(case: Case, fails: Fails) -> Case:
    kept = fewest(range(len(case.table.features)), lambda rest: fails(_columns(case, rest)))
    return _columns(case, kept)


def keep_one_branch(case: Case, fails: Fails) -> Case:
    """A fault deep in the tree usually shows on the rows of its own branch alone."""
    while (root := case.reference_tree.question) is not None:
        parts = sorted(case.table.partition(root).values(), key=len)
        branches = (replace(case, table=part) for part in parts[:20])
        if (smaller := next(filter(fails, branches), None)) is None:
            break
        case = smaller
    return case


def merge_values(case: Case, fails: Fails) -> Case:
    for column in range(len(case.table.features) + 1):
        while merged := next(filter(fails, _mergers(case, column)), None):
            case = merged
    return case


def plain_names(case: Case, fails: Fails) -> Case:
    """Text that plays no part in the failure becomes a, b, x, y, P and N; numbers 1, 2, 3."""
    table = case.table
    names = tuple(name for name, _ in zip(_words(ascii_lowercase), table.features, strict=False))
    numeric = {new for new, old in zip(names, table.features, strict=True) if old in table.numeric}
    plain_table = replace(table, features=names, target="class", numeric=frozenset(numeric))
    renamed = replace(case, table=plain_table)
    if renamed != case and fails(renamed):
        case = renamed
    for column in range(len(names) + 1):
        values = _cells(case, column)
        plain = _words("PNKLMQ" if column == len(names) else "xyzuvw")
        spelling = dict(zip(values, plain, strict=False))
        if column < len(names) and case.table.features[column] in case.table.numeric:
            spelling = {cell: str(rank) for rank, cell in enumerate(sorted(values, key=float), 1)}
        respelled = _respelled(case, column, spelling)
        if respelled != case and fails(respelled):
            case = respelled
    return case


def _words(letters: str) -> Iterator[str]:
    yield from letters
    yield from (f"{letters[0]}{number}" for number in count(2))


def _rows(case: Case, indices: Sequence[int]) -> Case:
    return replace(case, table=case.table.take(indices))


def _columns(case: Case, kept: Sequence[int]) -> Case:
    table = case.table
    features, *rows = (tuple(row[i] for i in kept) for row in (table.features, *table.rows))
    queries = tuple(tuple(row[i] for i in kept) for row in case.queries)
    numeric = table.numeric.intersection(features)
    narrower = replace(table, features=features, rows=tuple(rows), numeric=numeric)
    return replace(case, table=narrower, given_queries=queries)


def _cells(case: Case, column: int) -> Counter[str]:
    return Counter(row[column] for row in (*case.table.records, *case.queries) if column < len(row))


def _mergers(case: Case, column: int) -> Iterator[Case]:
    """The case, with one value of the column replaced by another, in each of several ways."""
    values = list(_cells(case, column))
    pairs = (
        permutations(values, 2)
        if len(values) <= MAX_VALUES_TO_MERGE
        else zip(values[1:], values, strict=False)
    )
    return (_respelled(case, column, {old: new}) for old, new in pairs)


def _respelled(case: Case, column: int, spelling: dict[str, str]) -> Case:
    def respell(row: Sequence[str]) -> tuple[str, ...]:
        return tuple(
            spelling.get(cell, cell) if i == column else cell for i, cell in enumerate(row)
        )

    old = case.table
    table = Table.of(old.features, map(respell, old.records), old.target, old.numeric)
    return replace(case, table=table, given_queries=tuple(map(respell, case.queries)))
