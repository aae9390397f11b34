"""A case, and the queries that it gets when it names none."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random

from id3check.spec.case_schema import Expect
from id3check.spec.site import Site
from id3ref import Node, Table, fit
from id3ref.table import Row

MAX_TRAINING_QUERIES = 200
MAX_NEW_COMBINATIONS = 50


@dataclass(frozen=True)
class Case:
    id: str
    table: Table
    given_queries: tuple[Row, ...] | None = None
    about: str = ""
    source: str = ""
    shows: tuple[str, ...] = ()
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

    @cached_property
    def root(self) -> Site:
        """Kept, so that a node's gains are worked out once however many replies are judged."""
        return Site.root_of(self.table)

    @cached_property
    def reference_tree(self) -> Node:
        return fit(self.table)

    @cached_property
    def queries(self) -> tuple[Row, ...]:
        if self.given_queries is not None:
            return self.given_queries
        distinct = list(dict.fromkeys(self.table.rows))
        wanted = min(len(distinct), MAX_TRAINING_QUERIES)
        spread = [distinct[index * len(distinct) // wanted] for index in range(wanted)]
        strays = _strays(self.table, self.reference_tree)
        return tuple(dict.fromkeys([*spread, *_new_combinations(self.table), *strays]))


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


def _strays(table: Table, tree: Node) -> Iterator[Row]:
    """A row for each way of meeting no branch, and one whose new value no split looks at."""
    ways: dict[str, dict[str, str]] = {}
    stack: list[tuple[Node, dict[str, str]]] = [(tree, {})]
    while stack and len(ways) < 4:
        node, route = stack.pop()
        if node.feature is None:
            if "untested" not in ways and len(route) < len(table.features):
                untested = next(name for name in table.features if name not in route)
                ways["untested"] = route | {untested: novel_value(table.values[untested])}
            continue
        values = table.values[node.feature]
        if (way := "new below" if route else "new at the root") not in ways:
            ways[way] = route | {node.feature: novel_value(values)}
        if "absent here" not in ways and len(node.branches) < len(values):
            ways["absent here"] = route | {node.feature: min(values - node.branches.keys())}
        stack += [(child, route | {node.feature: v}) for v, child in node.branches.items()]
    for cells in ways.values():
        yield tuple(cells.get(name, column[0]) for name, column in table.columns.items())
