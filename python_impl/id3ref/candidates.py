"""The ways in which a node's rows could be split. The grower and the judge both use this list."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import pairwise

from id3ref.gain import Split
from id3ref.question import Question
from id3ref.table import Table


def splits(rows: Table, features: Iterable[str]) -> dict[Question, Split]:
    """One question for a category, and one for each gap between a numeric feature's values."""
    found: dict[Question, Split] = {}
    for feature in features:
        if feature in rows.numeric:
            found.update(_cuts(rows, feature))
        else:
            found[Question(feature)] = _by_value(rows, feature)
    return found


def remaining_after(question: Question, available: tuple[str, ...]) -> tuple[str, ...]:
    """A category has nothing more to tell, but a number may be cut again."""
    if question.threshold is not None:
        return available
    return tuple(feature for feature in available if feature != question.feature)


def gains(table: Table) -> dict[str, float]:
    """The information gain of each feature, in bits. For a numeric one, that of its best cut."""
    best = dict.fromkeys(table.features, 0.0)
    for question, split in splits(table, table.features).items():
        best[question.feature] = max(best[question.feature], split.gain)
    return best


def gap_around(question: Question, rows: Table) -> tuple[float, float] | None:
    """The nearest values on the two sides of a threshold; None if one side has no rows."""
    sides: dict[str, list[float]] = {sign: [] for sign in question.signs}
    for number in rows.numbers[question.feature]:
        sides[question.side_of(number)].append(number)
    below, above = sides.values()
    return (max(below), min(above)) if below and above else None


def midpoint(low: float, high: float) -> float:
    """In decimals, so that 0.1 and 0.2 give 0.15. It is never `high` itself."""
    middle = float((Decimal(repr(low)) + Decimal(repr(high))) / 2)
    return middle if middle < high else low


def placed(feature: str, gap: tuple[float, float], threshold_at: str, equal: str) -> Question:
    """The question that cuts in a gap. A threshold on a value must send it to its own side."""
    low, high = gap
    middle = midpoint(low, high)
    if threshold_at == "lower" or (threshold_at == "midpoint" and middle == low):
        return Question(feature, low, "below")
    if threshold_at == "upper":
        return Question(feature, high, "above")
    return Question(feature, middle, equal)


def _by_value(rows: Table, feature: str) -> Split:
    groups: dict[str, list[int]] = {}
    for (value, _), count in Counter(zip(rows.columns[feature], rows.labels, strict=True)).items():
        groups.setdefault(value, []).append(count)
    return Split.of(rows.counts.values(), groups.values())


def _cuts(rows: Table, feature: str) -> Iterator[tuple[Question, Split]]:
    """One sweep up the sorted values, moving each row from above the cut to below it."""
    below: Counter[str] = Counter()
    above = Counter(rows.counts)
    in_order = sorted(zip(rows.numbers[feature], rows.labels, strict=True))
    for (low, label), (high, _) in pairwise(in_order):
        below[label] += 1
        above[label] -= 1
        if low < high:
            split = Split.of(rows.counts.values(), [below.values(), filter(None, above.values())])
            yield Question(feature, midpoint(low, high)), split
