"""Rows that stand for every input that two trees might treat differently."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise, product
from math import prod

from id3check.spec.case import Case, novel_value, to_float32
from id3ref import Node, Table
from id3ref.table import Row

# Up to this many possible inputs, every one of them is asked.
MAX_EXHAUSTIVE = 2_000
MAX_REGIONS = 200_000

Domains = dict[str, list[str]]


def inputs_for(case: Case, trees: list[Node]) -> tuple[list[Row], str]:
    """The rows, and in words what they cover. One new value stands for all new values."""
    table = case.table
    domains = {name: _domain(table, name, trees) for name in table.features}
    is_whole = len(trees) == 2 or not table.numeric  # only a tree shows where its thresholds are
    if is_whole and prod(map(len, domains.values())) <= MAX_EXHAUSTIVE:
        return [*case.queries, *product(*domains.values())], "every input"
    regions = list(islice(_regions(trees, domains), MAX_REGIONS))
    rows = [tuple(left.get(name, table.columns[name])[0] for name in domains) for left in regions]
    derived = replace(case, given_queries=None).queries
    rows = list(dict.fromkeys([*case.queries, *derived, *rows]))
    if len(trees) == 2 and len(regions) < MAX_REGIONS:
        return rows, "every way through both trees"
    return rows, "a sample of the inputs"


def _domain(table: Table, feature: str, trees: list[Node]) -> list[str]:
    if feature not in table.numeric:
        return [*sorted(table.values[feature]), novel_value(table.values[feature])]
    questions = (node.question for tree in trees for _, _, node in tree.walk())
    cuts = {
        q.threshold for q in questions if q and q.feature == feature and q.threshold is not None
    }
    numbers = table.numbers[feature]
    marks = sorted({min(numbers) - 1, *cuts, max(numbers) + 1})
    # Between two thresholds that differ only by rounding lies no input that anyone would give.
    between = [(a + b) / 2 for a, b in pairwise(marks) if b - a > 1e-6 * max(abs(a), abs(b))]
    on_a_cut = [mark for mark in marks if to_float32(mark) == mark]
    return [repr(number) for number in (*between, *on_a_cut)] or [repr(numbers[0])]


def _regions(trees: list[Node], domains: Domains) -> Iterator[Domains]:
    """The values that fix one way through each tree, for every such combination of ways."""
    stack: list[tuple[list[Node], Domains]] = [(trees, {})]
    while stack:
        nodes, narrowed = stack.pop()
        if not nodes:
            yield narrowed
            continue
        node, *rest = nodes
        if node.question is None or (feature := node.question.feature) not in domains:
            stack.append((rest, narrowed))
            continue
        by_branch: Domains = {}
        for cell in narrowed.get(feature, domains[feature]):
            by_branch.setdefault(node.question.branch_for(cell), []).append(cell)
        for branch, cells in by_branch.items():
            onward = [node.branches[branch], *rest] if branch in node.branches else rest
            stack.append((onward, narrowed | {feature: cells}))
