"""Two implementations on one case: where their trees part, why, and whether they predict alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from id3check.adapters.subject import Subject
from id3check.explain.inputs import inputs_for
from id3check.explain.parting import Parting, find_parting
from id3check.judge.queries import answer_of, has_novel_value
from id3check.judge.verdict import Judgement, judge
from id3check.spec.case import Case
from id3check.spec.reply import Outcome, Prediction, Reply
from id3ref import Node
from id3ref.table import Row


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
    skipped: str = ""
    """Why the case is out of a side's scope."""
    has_both_trees: bool = False
    parting: Parting | None = None
    disagreement: Disagreement | None = None
    coverage: str = ""
    """On which inputs they were found to predict alike."""
    classes_compared: int = 0
    """For how many training rows both gave a class."""

    @property
    def is_alike(self) -> bool:
        differs = self.failures or self.parting or self.disagreement
        return self.classes_compared > 0 and not differs

    @property
    def is_failure(self) -> bool:
        return not self.is_alike and not self.skipped


def compare(case: Case, sides: Sequence[Subject]) -> Comparison:
    for side in sides:
        if reason := side.scope.excludes(case):
            return Comparison(case, skipped=f"out of the scope of {side.name}: {reason}")
    outcomes = [side.ask(case) for side in sides]
    if failed := _failures(case, sides, outcomes):
        return Comparison(case, failed)
    trees = [reply.tree for reply in outcomes if isinstance(reply, Reply) and reply.tree]
    rows, coverage = inputs_for(case, trees)
    probe = replace(case, given_queries=tuple(rows))
    # The trees are taken from these same replies, since a fit with random ties is not repeatable.
    outcomes = [
        side.ask(probe) if isinstance(first, Reply) and first.predictions is not None else first
        for side, first in zip(sides, outcomes, strict=True)
    ]
    if failed := _failures(probe, sides, outcomes):
        return Comparison(case, failed)
    a, b = (outcome for outcome in outcomes if isinstance(outcome, Reply))
    if (a.how and a.how.lacks_equal) or (b.how and b.how.lacks_equal):
        a, b = _with_equal_of(a, b), _with_equal_of(b, a)
        coverage += " but a value on a threshold, for which nothing shows its side"
    if a.predictions is None or b.predictions is None:
        coverage += " (with no predict function, only where a branch answers)"
    disagreements, classes_compared = _compare_answers(probe, a, b)
    return Comparison(
        case,
        has_both_trees=a.tree is not None and b.tree is not None,
        parting=find_parting(case.root, sides, (a.tree, b.tree)) if a.tree and b.tree else None,
        disagreement=min(disagreements, key=_most_telling_first, default=None),
        coverage=coverage,
        classes_compared=classes_compared,
    )


def _with_equal_of(reply: Reply, other: Reply) -> Reply:
    """Where nothing shows whether a program tests x < t or x <= t, that is no difference."""
    if not (reply.how and reply.how.lacks_equal and reply.tree and other.tree):
        return reply
    questions = (node.question for _, _, node in other.tree.walk() if node.question)
    equal = next((q.equal for q in questions if q.threshold is not None), "below")
    tree = Node.from_json(reply.tree.to_json())
    for _, _, node in list(tree.walk()):
        if node.question and node.question.threshold is not None:
            node.question = node.question._replace(equal=equal)
            node.branches = dict(zip(node.question.signs, node.branches.values(), strict=True))
    return reply.model_copy(update={"tree": tree})


def _failures(
    case: Case, sides: Sequence[Subject], outcomes: list[Outcome]
) -> list[tuple[str, Judgement]]:
    return [
        (side.name, judge(case, outcome, side.declared))
        for side, outcome in zip(sides, outcomes, strict=True)
        if not isinstance(outcome, Reply) or not outcome.has_model
    ]


def _compare_answers(probe: Case, a: Reply, b: Reply) -> tuple[list[Disagreement], int]:
    table, training_rows = probe.table, probe.root.distinct_rows
    disagreements = []
    classes_compared = 0
    for row, x, y in zip(probe.queries, _answers(probe, a), _answers(probe, b), strict=True):
        # A tree alone need not answer for a new row, but it must for one that it was grown from.
        is_silent = (x is None and a.predictions is None) or (y is None and b.predictions is None)
        if answer_of(x) != answer_of(y) and (row in training_rows or not is_silent):
            disagreements.append(Disagreement(row, (x, y), not has_novel_value(table, row)))
        if row in training_rows and x in table.counts and y in table.counts:
            classes_compared += 1
    return disagreements, classes_compared


def _most_telling_first(found: Disagreement) -> tuple[bool, int]:
    """A row of known values, and one that both answer with a class."""
    return not found.is_familiar, sum(not isinstance(answer, str) for answer in found.answers)


def _answers(probe: Case, reply: Reply) -> list[Prediction]:
    if reply.predictions is not None or reply.tree is None:
        return reply.predictions or [None] * len(probe.queries)
    return [reply.tree.descend(probe.table.cells_of(row))[1].label for row in probe.queries]
