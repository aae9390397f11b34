"""A case, and the queries that it gets when it names none."""

import sys
from collections.abc import Collection, Iterator
from ctypes import c_float
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from random import Random

from id3check.spec.case_schema import Expect
from id3check.spec.site import Site
from id3ref import Node, Table, fit, predict
from id3ref.table import Row

MAX_TRAINING_QUERIES = 200
MAX_NEW_COMBINATIONS = 50
MAX_THRESHOLD_QUERIES = 20


@dataclass(frozen=True)
class Case:
    id: str
    table: Table
    given_queries: tuple[Row, ...] | None = None
    about: str = ""
    source: str = ""
    shows: tuple[str, ...] = ()
    spelling: tuple[str, ...] = ()
    expect: Expect | None = None
    path: Path | None = None
    options: tuple[str, ...] = ()
    """The command-line options with which its table was read."""
    is_shipped: bool = False
    after: tuple["Case", ...] = ()
    """Fitted just before it, unjudged, to expose state that one fit leaves for the next."""

    @property
    def cells(self) -> int:
        """Its size, for choosing the smallest of several."""
        return len(self.table) * (len(self.table.features) + 1)

    @property
    def topic(self) -> str:
        """The name of its folder."""
        return (self.path or Path()).resolve().parent.name

    @cached_property
    def root(self) -> Site:
        """Kept, so that a node's gains are worked out once however many replies are judged."""
        return Site.root_of(self.table)

    @cached_property
    def in_float32(self) -> "Case":
        """As a program sees it that holds its numbers in 32 bits."""
        table = self.table

        def rounded(row: Row) -> Row:
            return tuple(
                repr(to_float32(float(cell))) if feature in table.numeric else cell
                for feature, cell in zip(table.features, row, strict=True)
            )

        coarse = replace(table, rows=tuple(map(rounded, table.rows)))
        return replace(self, table=coarse, given_queries=tuple(map(rounded, self.queries)))

    @cached_property
    def reference_tree(self) -> Node:
        return fit(self.table)

    @cached_property
    def reference_nodes(self) -> list[tuple[Site, Node]]:
        return list(self.root.follow(self.reference_tree))

    @cached_property
    def reference_answers(self) -> list[str | None]:
        return [predict(self.reference_tree, self.table.cells_of(row)) for row in self.queries]

    @cached_property
    def queries(self) -> tuple[Row, ...]:
        """The rows to predict: those that the case gives, or else some derived from its table."""
        if self.given_queries is not None:
            return self.given_queries
        distinct = list(dict.fromkeys(self.table.rows))
        wanted = min(len(distinct), MAX_TRAINING_QUERIES)
        spread = [distinct[index * len(distinct) // wanted] for index in range(wanted)]
        unseen = _unseen_value_rows(self.table, self.reference_tree)
        edges = _on_thresholds(self.root, self.reference_tree) if self.table.numeric else ()
        return tuple(dict.fromkeys([*spread, *_new_combinations(self.table), *unseen, *edges]))


def as_numbers(case: Case) -> Case:
    """A table of categories as a numeric one, with each column's values numbered in order."""
    table = case.table
    codes = [
        {value: str(rank) for rank, value in enumerate(sorted(values))}
        for values in table.values.values()
    ]

    def coded(row: Row) -> Row:
        return tuple(code.get(cell, "") for code, cell in zip(codes, row, strict=True))

    numeric = replace(table, rows=tuple(map(coded, table.rows)), numeric=frozenset(table.features))
    queries = tuple(row for row in map(coded, case.queries) if all(row))
    return replace(case, table=numeric, given_queries=queries)


def to_float32(number: float) -> float:
    """A number too large for 32 bits is left as it is."""
    rounded = c_float(number).value
    return rounded if abs(rounded) <= sys.float_info.max else number


def novel_value(values: Collection[str]) -> str:
    """A value unlike the given ones. In a column of integers it is an integer too."""
    if all(value.isascii() and value.isdigit() and len(value) < 16 for value in values):
        return str(max(map(int, values)) + 1)
    novel = "unseen"
    while novel in values:
        novel += "_"
    return novel


def _new_combinations(table: Table) -> list[Row]:
    # Baselines depend on these rows. Of Random's methods, only random() never changes.
    rng = Random(0)
    columns = [sorted(values) for values in table.values.values()]
    drawn = dict.fromkeys(
        tuple(values[int(rng.random() * len(values))] for values in columns)
        for _ in range(2 * MAX_NEW_COMBINATIONS)
    )
    known = set(table.rows)
    return [row for row in drawn if row not in known][:MAX_NEW_COMBINATIONS]


def _unseen_value_rows(table: Table, tree: Node) -> Iterator[Row]:
    """A row for each way of meeting no branch, and one whose new value no split looks at."""
    ways: dict[str, dict[str, str]] = {}
    stack: list[tuple[Node, dict[str, str]]] = [(tree, {})]
    while stack and len(ways) < 4:
        node, route = stack.pop()
        if node.feature is None:
            unused = (name for name in table.features if name not in {*route, *table.numeric})
            if "untested" not in ways and (untested := next(unused, None)) is not None:
                ways["untested"] = route | {untested: novel_value(table.values[untested])}
            continue
        if node.feature in table.numeric:
            continue
        values = table.values[node.feature]
        if (way := "new below" if route else "new at the root") not in ways:
            ways[way] = route | {node.feature: novel_value(values)}
        if "absent here" not in ways and len(node.branches) < len(values):
            ways["absent here"] = route | {node.feature: min(values - node.branches.keys())}
        stack += [(child, route | {node.feature: v}) for v, child in node.branches.items()]
    for cells in ways.values():
        yield tuple(cells.get(name, column[0]) for name, column in table.columns.items())


def _on_thresholds(root: Site, tree: Node) -> Iterator[Row]:
    """Rows that lie on a threshold, and beyond either end of the values that it divides."""
    cuts = (
        (site, node.question)
        for site, node in root.follow(tree)
        if node.question and node.question.threshold is not None
    )
    for site, (feature, threshold, _) in islice(cuts, MAX_THRESHOLD_QUERIES):
        cells, numbers = site.table.cells_of(site.rows.rows[0]), site.rows.numbers[feature]
        for number in (threshold, min(numbers) - 1, max(numbers) + 1):
            yield tuple((cells | {feature: repr(number)}).values())
