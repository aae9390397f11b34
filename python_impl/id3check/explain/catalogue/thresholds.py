"""Ways of going wrong with numeric features."""

from collections.abc import Callable, Sequence
from statistics import fmean, median

from id3check.explain.catalogue.forms import passing_over
from id3check.explain.catalogue.predicting import walking
from id3check.explain.mechanism import Mechanism
from id3check.explain.samples import Answer, Spot
from id3ref import Question
from id3ref.question import number_in

_EVERY_GAP = "try a threshold in each gap between neighbouring distinct values"


def _is_outermost(end: Callable[[list[Question]], Question]) -> Callable[[Spot, Question], bool]:
    def is_left_out(spot: Spot, question: Question) -> bool:
        cuts = [cut for cut in spot.site.splits if cut.feature == question.feature]
        return question.threshold is not None and question == end(cuts)

    return is_left_out


def _is_not_at(centre: Callable[[Sequence[float]], float]) -> Callable[[Spot, Question], bool]:
    def is_left_out(spot: Spot, question: Question) -> bool:
        if question.threshold is None:
            return False
        there = centre(spot.site.rows.numbers[question.feature])
        sides = (Question(question.feature, there, equal) for equal in ("below", "above"))
        return question not in map(spot.site.candidate_like, sides)

    return is_left_out


def _at_the(name: str, centre: Callable[[Sequence[float]], float]) -> Mechanism[Spot]:
    does = f"tries only the {name} of a feature's values as its threshold"
    mechanism = passing_over("one-threshold", does, _EVERY_GAP, _is_not_at(centre))

    def fits(spot: Spot) -> bool | None:
        question = spot.node.question
        if question is None or question.threshold is None:
            return mechanism.fits(spot)
        numbers = spot.site.rows.numbers.get(question.feature)
        return bool(numbers) and abs(question.threshold - centre(numbers or [0])) < 1e-6

    return Mechanism(mechanism.name, does, _EVERY_GAP, [*mechanism.rules, "threshold-empty"], fits)


def _has_whole_threshold(spot: Spot) -> bool | None:
    """It explains only faults among fractions."""
    question = spot.node.question
    if question and question.threshold is not None and question.threshold % 1:
        return False
    numbers = spot.site.rows.numbers.values()
    return any(number % 1 for column in numbers for number in column) or None


def _other_side_if_equal(answer: Answer, question: Question, _: list[str]) -> str:
    cell = answer.query.cells[question.feature]
    branch = question.branch_for(cell)
    is_equal = question.threshold is not None and number_in(cell) == question.threshold
    return _opposite(question, branch) if is_equal else branch


def _other_side(answer: Answer, question: Question, _: list[str]) -> str:
    branch = question.branch_for(answer.query.cells[question.feature])
    return branch if question.threshold is None else _opposite(question, branch)


def _as_text(answer: Answer, question: Question, _: list[str]) -> str:
    cell = answer.query.cells[question.feature]
    if question.threshold is None:
        return cell
    return question.signs[str(float(cell)) > str(question.threshold)]


def _opposite(question: Question, branch: str) -> str:
    return question.signs[branch == question.signs[0]]


OF_NODES: list[Mechanism[Spot]] = [
    passing_over(
        "end-cut-left-out",
        "never tries the threshold just above a feature's lowest value",
        _EVERY_GAP,
        _is_outermost(min),
    ),
    passing_over(
        "end-cut-left-out",
        "never tries the threshold just below a feature's highest value",
        _EVERY_GAP,
        _is_outermost(max),
    ),
    _at_the("mean", fmean),
    _at_the("median", median),
    _at_the("middle of the range", lambda numbers: (min(numbers) + max(numbers)) / 2),
    Mechanism(
        "whole-thresholds",
        "has only whole numbers as thresholds, so it cannot cut between close fractions",
        "keep values and midpoints as floats, and divide with / rather than //",
        ["split-not-best", "threshold-empty", "stopped-early", "threshold_at"],
        _has_whole_threshold,
    ),
    Mechanism(
        "numbers-as-categories",
        "gives a numeric feature a branch for each value",
        "split it at a threshold; or, if it is meant for categories, leave features=numeric out",
        ["split-feature"],
        lambda spot: (
            spot.node.question is not None and spot.node.question.threshold is None
            if spot.node.feature in spot.site.table.numeric
            else None
        ),
    ),
]

OF_ANSWERS = [
    walking(
        "equal-goes-astray",
        "predicts for a value equal to a threshold on the other side than its tree says",
        "use the same one of < and <= in growing and in predicting",
        _other_side_if_equal,
    ),
    walking(
        "sides-swapped",
        "predicts by going to the wrong side of each threshold",
        "exchange the two children in the prediction",
        _other_side,
    ),
    walking(
        "compares-as-text",
        "compares a value with a threshold as text when it predicts, so that 10 is below 9",
        "convert both to numbers",
        _as_text,
    ),
]
