"""A reply, cut into the pieces of which a mechanism can be true: nodes, answers, and the whole.

Only the first fault on each path is taken, since what lies below it is usually its echo.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from id3check.explain.lab import Observation
from id3check.judge.contest import Contest, rivals
from id3check.judge.queries import Query
from id3check.judge.verdict import as_seen
from id3check.plumbing.text import place
from id3check.spec.finding import Finding
from id3check.spec.site import Site
from id3ref import Node, Question
from id3ref.candidates import midpoint
from id3ref.question import Path

# Of a reply's nodes and answers that are right, only so many are kept.
MAX_RIGHT_NODES = 40
MAX_RIGHT_ANSWERS = 12


@dataclass(frozen=True)
class Fault:
    seen: Observation
    finding: Finding

    @property
    def rule(self) -> str:
        """For a broken declaration, the setting."""
        return self.finding.choice or self.finding.code

    def __str__(self) -> str:
        at = f"at {place(self.finding.path)} " if self.finding.query is None else ""
        return f"{at}it {self.finding.message}"


@dataclass(frozen=True, eq=False)
class Sample:
    """The whole reply."""

    seen: Observation
    faults: list[Fault]


@dataclass(frozen=True, eq=False)
class Spot(Sample):
    """A node of the program's tree, with nothing wrong above it."""

    site: Site
    node: Node
    parent: "Spot | None" = field(repr=False)

    @property
    def depth(self) -> int:
        return len(self.site.path)

    @property
    def is_leaf(self) -> bool:
        return self.node.question is None

    @property
    def has_its_classes_as_branches(self) -> bool:
        return self.node.branches.keys() == self.site.rows.counts.keys()

    @cached_property
    def candidates(self) -> Contest:
        return rivals(self.site, self.seen.declared) if self.site.is_mixed else {}

    @cached_property
    def chosen(self) -> Question | None:
        """The candidate that it splits on, if it splits on one."""
        candidate = self.node.question and self.site.candidate_like(self.node.question)
        return candidate if candidate in self.candidates else None

    def score(self, question: Question) -> float:
        return self.candidates[question].score(self.seen.declared.criterion)

    @cached_property
    def has_gain(self) -> bool:
        return not all(split.is_useless for split in self.candidates.values())

    @cached_property
    def groups(self) -> dict[Question, list[Counter[str]]]:
        """For each candidate, the classes in each branch. Values come in order of appearance."""
        rows, groups = self.site.rows, {}
        for feature in dict.fromkeys(question.feature for question in self.candidates):
            by_value: dict[str | float, Counter[str]] = {}
            cells: Sequence[str | float] = rows.numbers.get(feature) or rows.columns[feature]
            for cell, label in zip(cells, rows.labels, strict=True):
                by_value.setdefault(cell, Counter())[label] += 1
            if feature not in rows.numeric:
                groups[Question(feature)] = list(by_value.values())
                continue
            below: Counter[str] = Counter()
            for low, high in pairwise(sorted(set(rows.numbers[feature]))):
                below = below + by_value[low]
                above = Counter(rows.counts) - below
                groups[Question(feature, midpoint(low, high))] = [below, above]
        return groups


@dataclass(frozen=True, eq=False)
class Answer(Sample):
    """One prediction of a program that also gave its tree."""

    tree: Node
    query: Query

    @cached_property
    def end(self) -> tuple[Path, Node]:
        return self.tree.descend(self.query.cells)


@dataclass(frozen=True)
class Samples:
    whole: Sample
    spots: list[Spot]
    answers: list[Answer]


def samples_of(seen: Observation) -> Samples:
    faults = [Fault(seen, finding) for finding in seen.faults]
    if seen.tree is None:
        return Samples(Sample(seen, faults), [], [])
    in_figures = [fault for fault in faults if fault.rule == "gain-value"]
    in_tree = [f for f in faults if f.finding.query is None and f.rule != "gain-value"]
    spots = list(_spots(seen, seen.tree, in_tree))
    answers = list(_answers(seen, seen.tree, faults))
    first_faults = [fault for sample in (*spots, *answers) for fault in sample.faults]
    return Samples(Sample(seen, [*first_faults, *in_figures]), spots, answers)


def _spots(seen: Observation, tree: Node, faults: list[Fault]) -> Iterator[Spot]:
    root = as_seen(seen.case, seen.declared).root
    by_path: dict[Path, list[Fault]] = {}
    for fault in faults:  # one in a branch that no row takes belongs to the split above it
        by_path.setdefault(root.at(fault.finding.path).path, []).append(fault)
    on_the_way = {path[:length] for path in by_path for length in range(len(path) + 1)}
    spots = [Spot(seen, by_path.get((), []), root, tree, None)]
    for spot in spots:
        yield spot
        if spot.faults or spot.node.question is None:
            continue
        for branch, site in spot.site.children(spot.node.question).items():
            if len(spots) < MAX_RIGHT_NODES or site.path in on_the_way:
                node = spot.node.branches[branch]
                spots.append(Spot(seen, by_path.get(site.path, []), site, node, spot))


def _answers(seen: Observation, tree: Node, faults: list[Fault]) -> Iterator[Answer]:
    by_query = {fault.finding.query: [fault] for fault in faults}
    predictions = seen.reply.predictions or []
    stride = 1 + len(predictions) // MAX_RIGHT_ANSWERS
    for position, prediction in enumerate(predictions):
        if position in by_query or position % stride == 0:
            query = Query(seen.case.table, seen.case.queries[position], prediction, position)
            yield Answer(seen, by_query.get(position, []), tree, query)
