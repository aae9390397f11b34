"""Finds the simplest condition that all failures meet, and little else does."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from id3check.explain.lab import Observation

Item = TypeVar("Item")

# A condition is named only if it would hold of all the failures this seldom by chance.
BY_CHANCE = 0.002


@dataclass(frozen=True)
class Condition(Generic[Item]):
    words: str
    """Completes "where ..."."""
    holds: Callable[[Item], object]
    name: str = ""
    """Of the bug, if a program that crashes just there has a known one."""
    repair: str = ""
    repair_for_numbers: str = ""
    """If it differs: a numeric feature is never used up, so what runs out is the thresholds."""
    is_for_crashes: bool = False
    """Most tables meet it, so of a wrong tree it would hold by coincidence."""


@dataclass(frozen=True)
class Size(Generic[Item]):
    words: str
    """As a condition's, with {} for the number."""
    of: Callable[[Item], int]
    large: int = 20
    """Any failure is the smallest of some size, so only one as large as this is telling."""


def without_awkward_text(replies: Iterable[Observation]) -> list[Observation]:
    """A table with awkward text may fail over that, and have its shape by coincidence."""
    return [seen for seen in replies if not seen.case.spelling]


def at_least(sizes: Sequence[Size[Item]], failing: Sequence[Item]) -> Iterator[Condition[Item]]:
    for size in sizes:
        if (least := min(map(size.of, failing))) >= size.large:
            yield Condition(size.words.format(least), partial(_is_at_least, size, least))


def _is_at_least(size: Size[Item], least: int, item: Item) -> bool:
    return size.of(item) >= least


def telling_condition(
    conditions: Sequence[Condition[Item]],
    failing: Sequence[Item],
    right: Sequence[Item],
    tables: int,
) -> tuple[Condition[Item], int] | None:
    """With the number of right items that meet it too. The failures come from `tables` tables."""
    met = [
        (condition, sum(bool(condition.holds(item)) for item in right))
        for condition in conditions
        if all(map(condition.holds, failing))
    ]
    best = min(met, key=lambda pair: pair[1], default=None)
    if best is None or ((best[1] + 1) / (len(right) + 1)) ** tables > BY_CHANCE:
        return None
    return best if best[1] < 0.7 * len(right) else None
