"""Two implementations on one case: where their trees part, why, and whether they predict alike."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, product
from math import prod

from id3check.judge.queries import answer_of, has_novel_value
from id3check.judge.verdict import Judgement, judge
from id3check.spec.case import Case, novel_value
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.reply import Outcome, Prediction, Refusal, Reply
from id3ref import Dialect, Node, predict
from id3ref.table import Row
from id3ref.tree import Path

# Up to this many possible inputs, every one of them is asked.
MAX_EXHAUSTIVE = 2_000
MAX_REGIONS = 200_000

_NO_FALLBACK = Dialect(unseen="null")


@dataclass(frozen=True)
class Side:
    name: str
    declared: Declaration
    ask: Callable[[Case], Outcome]


@dataclass(frozen=True)
class Parting:
    path: Path
    trees: tuple[Node, Node]
    nodes: tuple[Node, Node]
    reasons: list[tuple[str, Finding]]
    """What the judge says of each side at this node."""


@dataclass(frozen=True)
class Disagreement:
    row: Row
    answers: tuple[Prediction, Prediction]
    is_familiar: bool
    """Does every value of the row occur in its column?"""


@dataclass(frozen=True)
class Comparison:
    case: Case
    failures: list[tuple[str, Judgement]] = field(default_factory=list)
    """Sides that gave nothing to compare."""
    has_both_trees: bool = False
    parting: Parting | None = None
    disagreement: Disagreement | None = None
    coverage: str = ""
    """On which inputs they were found to predict alike."""

    @property
    def is_alike(self) -> bool:
        return not (self.failures or self.parting or self.disagreement)


def compare(case: Case, sides: tuple[Side, Side]) -> Comparison:
    outcomes = [side.ask(case) for side in sides]
    if failed := _failures(case, sides, outcomes):
        return Comparison(case, failed)
    rows, coverage = _inputs(case, [o.tree for o in outcomes if isinstance(o, Reply)])
    probe = replace(case, given_queries=tuple(rows))
    # The trees are taken from these same replies, since a fit with random ties is not repeatable.
    outcomes = [
        side.ask(probe) if isinstance(first, Reply) and first.predictions is not None else first
        for side, first in zip(sides, outcomes, strict=True)
    ]
    if failed := _failures(probe, sides, outcomes):
        return Comparison(case, failed)
    a, b = (outcome for outcome in outcomes if isinstance(outcome, Reply))
    if a.predictions is None or b.predictions is None:
        coverage += " (with no predict function, only where a branch answers)"
    has_trees = a.tree is not None and b.tree is not None
    return Comparison(
        case,
        has_both_trees=has_trees,
        parting=_parting(case, sides, a.tree, b.tree) if a.tree and b.tree else None,
        disagreement=_disagreement(probe, a, b),
        coverage=coverage,
    )


def _failures(
    case: Case, sides: tuple[Side, Side], outcomes: list[Outcome]
) -> list[tuple[str, Judgement]]:
    return [
        (side.name, judge(case, outcome, side.declared))
        for side, outcome in zip(sides, outcomes, strict=True)
        if not isinstance(outcome, Reply) or not outcome.has_model
    ]


def _parting(case: Case, sides: tuple[Side, Side], a: Node, b: Node) -> Parting | None:
    """The shallowest node at which the trees differ."""
    level: list[tuple[Path, Node, Node]] = [((), a, b)]
    while level:
        for path, x, y in level:
            if (x.feature, x.label, x.branches.keys()) != (y.feature, y.label, y.branches.keys()):
                reasons = [
                    (side.name, finding)
                    for side, tree in zip(sides, (a, b), strict=True)
                    for finding in judge(case, Reply(id=0, tree=tree), side.declared).findings
                    if finding.path == path
                ]
                return Parting(path, (a, b), (x, y), reasons)
        level = [
            ((*path, (x.feature or "", value)), x.branches[value], y.branches[value])
            for path, x, y in level
            for value in sorted(x.branches)
        ]
    return None


def _inputs(case: Case, trees: list[Node | None]) -> tuple[list[Row], str]:
    """Rows that stand for every input, and what they cover. One new value stands for all."""
    table = case.table
    domains = {
        name: [*sorted(values), novel_value(values)] for name, values in table.values.items()
    }
    if prod(map(len, domains.values())) <= MAX_EXHAUSTIVE:
        return [*case.queries, *product(*domains.values())], "every input"
    given = [tree for tree in trees if tree is not None]
    regions = list(islice(_regions(given, domains), MAX_REGIONS))
    rows = [tuple(cells.get(name, table.columns[name][0]) for name in domains) for cells in regions]
    rows = list(dict.fromkeys([*case.queries, *rows]))
    if len(given) == 2 and len(regions) < MAX_REGIONS:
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


def _disagreement(probe: Case, a: Reply, b: Reply) -> Disagreement | None:
    """The most telling row: one of known values, and one that both answer with a class."""
    table = probe.table
    found = []
    for row, x, y in zip(probe.queries, _answers(probe, a), _answers(probe, b), strict=True):
        is_silent = any(answer is None and r.predictions is None for answer, r in ((x, a), (y, b)))
        if answer_of(x) != answer_of(y) and not is_silent:
            found.append(Disagreement(row, (x, y), not has_novel_value(table, row)))
    return min(
        found,
        key=lambda d: (
            not d.is_familiar,
            sum(a is None or isinstance(a, Refusal) for a in d.answers),
        ),
        default=None,
    )


def _answers(probe: Case, reply: Reply) -> list[Prediction]:
    if reply.predictions is not None:
        return reply.predictions
    features, tree = probe.table.features, reply.tree or Node()
    if any(node.feature not in (None, *features) for _, _, node in tree.walk()):
        return [None] * len(probe.queries)
    return [
        predict(tree, dict(zip(features, row, strict=True)), _NO_FALLBACK) for row in probe.queries
    ]
