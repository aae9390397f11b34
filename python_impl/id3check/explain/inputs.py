"""Rows that stand for every input that two trees might treat differently."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from math import prod

from id3check.spec.case import Case, novel_value
from id3ref import Node
from id3ref.table import Row

# Up to this many possible inputs, every one of them is asked.
MAX_EXHAUSTIVE = 2_000
MAX_REGIONS = 200_000


def inputs_for(case: Case, trees: list[Node]) -> tuple[list[Row], str]:
    """The rows, and in words what they cover. One new value stands for all new values."""
    table = case.table
    domains = {
        name: [*sorted(values), novel_value(values)] for name, values in table.values.items()
    }
    if prod(map(len, domains.values())) <= MAX_EXHAUSTIVE:
        return [*case.queries, *product(*domains.values())], "every input"
    regions = list(islice(_regions(trees, domains), MAX_REGIONS))
    rows = [tuple(cells.get(name, table.columns[name][0]) for name in domains) for cells in regions]
    derived = replace(case, given_queries=None).queries
    rows = list(dict.fromkeys([*case.queries, *derived, *rows]))
    if len(trees) == 2 and len(regions) < MAX_REGIONS:
        return rows, "every way through both trees"
    return rows, "a sample of the inputs"


def _regions(trees: list[Node], domains: dict[str, list[str]]) -> Iterator[dict[str, str]]:
    """The values that fix one way through each tree, for every such combination of ways."""
    stack: list[tuple[list[Node], dict[str, str]]] = [(trees, {})]
    while stack:
        nodes, cells = stack.pop()
        if not nodes:
            yield cells
            continue
        node, *rest = nodes
        if node.feature is None or node.feature not in domains:
            stack.append((rest, cells))
            continue
        for value in [cells[node.feature]] if node.feature in cells else domains[node.feature]:
            onward = [node.branches[value], *rest] if value in node.branches else rest
            stack.append((onward, cells | {node.feature: value}))
