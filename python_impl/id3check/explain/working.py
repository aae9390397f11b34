"""The working of a split's gain, as a textbook sets it out."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from id3check.plumbing.schema import Model
from id3check.plumbing.text import branch_words, question_words
from id3check.spec.site import Site
from id3ref import Node, Question, Table, entropy
from id3ref.gain import Split, best_of
from id3ref.question import Path

MAX_BRANCHES = 8


class Branch(Model):
    name: str
    counts: dict[str, int]
    weight: float
    """Its share of the node's rows."""
    impurity: float


class Working(Model):
    """score = before - after; for a gain ratio, divided by `split_information`."""

    question: str
    measure: str
    """Of impurity: `entropy` or `Gini`."""
    before: float
    branches: list[Branch]
    """The first few."""
    more_branches: int
    after: float
    """The sum of weight x impurity over all branches."""
    split_information: float | None
    score: float

    @classmethod
    def of(cls, site: Site, question: Question, criterion: str) -> Self:
        impurity = gini if criterion == "gini" else entropy
        parts = site.rows.partition(question)
        branches = [
            Branch(
                name=branch_words(question.step(branch)),
                counts=dict(sorted(rows.counts.items())),
                weight=len(rows) / len(site.rows),
                impurity=impurity(rows.counts.values()),
            )
            for branch, rows in parts.items()
        ]
        sizes = [len(rows) for rows in parts.values()]
        return cls(
            question=question_words(question),
            measure="Gini" if criterion == "gini" else "entropy",
            before=impurity(site.rows.counts.values()),
            branches=branches[:MAX_BRANCHES],
            more_branches=len(branches[MAX_BRANCHES:]),
            after=sum(branch.weight * branch.impurity for branch in branches),
            split_information=entropy(sizes) if criterion == "gain_ratio" else None,
            score=site.splits[site.candidate_like(question) or question].score(criterion),
        )


def best_cuts(site: Site, criterion: str) -> list[Question]:
    """One question for each feature: for a numeric one, its best."""
    by_feature: dict[str, dict[Question, Split]] = {}
    for question, split in site.splits.items():
        by_feature.setdefault(question.feature, {})[question] = split
    return [best_of(cuts, criterion)[0] for cuts in by_feature.values()]


@dataclass(frozen=True)
class NodeWorking:
    path: Path
    counts: Mapping[str, int]
    node: Node
    workings: dict[str, Working]
    """By feature."""


def workings_in(tree: Node, table: Table, criterion: str) -> Iterator[NodeWorking]:
    """Every feature's working at every node where there was something to decide."""
    for site, node in Site.root_of(table).follow(tree):
        if site.is_mixed and site.splits:
            questions = {question.feature: question for question in best_cuts(site, criterion)}
            if node.question:
                questions[node.question.feature] = node.question
            workings = {name: Working.of(site, q, criterion) for name, q in questions.items()}
            yield NodeWorking(site.path, site.rows.counts, node, workings)


def gini(counts: Collection[int]) -> float:
    return 1 - sum((count / sum(counts)) ** 2 for count in counts)
