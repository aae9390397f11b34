"""What a split is worth, and the exact comparison of two splits.

Floats decide only where they are far apart. Closer than `MARGIN`, gains are compared as products
of powers and Gini scores as fractions, so no result depends on row order or on the platform.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from math import fsum, log2
from typing import TypeVar

from id3ref.logarithms import sign_of_log

# The floats below are good to about 1e-14. Gain ratios, which have no exact form, tie within this.
MARGIN = 1e-12

Key = TypeVar("Key")


def entropy(counts: Collection[int]) -> float:
    """The entropy, in bits, of positive counts."""
    total = sum(counts)
    return fsum(count / total * log2(total / count) for count in counts)


@dataclass(frozen=True)
class Split:
    """The class counts of a node, and of each group that a question divides it into."""

    classes: tuple[int, ...]
    groups: tuple[tuple[int, ...], ...]

    @staticmethod
    def of(classes: Iterable[int], groups: Iterable[Iterable[int]]) -> "Split":
        ordered_groups = sorted([tuple(sorted(group)) for group in groups])
        return _shared_split(tuple(sorted(classes)), tuple(ordered_groups))

    @property
    def is_constant(self) -> bool:
        return len(self.groups) == 1

    @cached_property
    def is_useless(self) -> bool:
        """Is the gain exactly zero? Then so is every other score."""
        return self.gain < MARGIN and sign_of_log(self.powers) == 0

    @cached_property
    def gain(self) -> float:
        size = sum(self.classes)
        remainder = fsum(sum(group) / size * entropy(group) for group in self.groups)
        return max(0.0, entropy(self.classes) - remainder)

    @cached_property
    def gain_ratio(self) -> float:
        if self.is_useless:
            return 0.0
        return self.gain / entropy([sum(group) for group in self.groups])

    @cached_property
    def gini(self) -> Fraction:
        """The decrease in Gini impurity."""

        def purity(counts: tuple[int, ...]) -> Fraction:
            return Fraction(sum(count * count for count in counts), sum(counts))

        return (sum(map(purity, self.groups)) - purity(self.classes)) / sum(self.classes)

    @cached_property
    def powers(self) -> Counter[int]:
        """The gain, exactly: rows x gain = log2 of the product of every key ** its value."""
        powers: Counter[int] = Counter()
        for sign, counts in [(1, self.classes), *((-1, group) for group in self.groups)]:
            powers[sum(counts)] += sign * sum(counts)
            for count in counts:
                powers[count] -= sign * count
        return powers

    def score(self, criterion: str, digits: int | None = None) -> float:
        score = float(getattr(self, criterion))
        return score if digits is None else round(score, digits)

    def is_below(self, threshold: float, criterion: str) -> bool:
        """Is the score below a threshold, read as the decimal that was written?"""
        if abs(self.score(criterion) - threshold) > MARGIN:
            return self.score(criterion) < threshold
        exact = Fraction(str(threshold))
        if criterion == "gini":
            return self.gini < exact
        if criterion == "gain_ratio":
            return self.is_useless and threshold > 0
        powers = Counter({base: power * exact.denominator for base, power in self.powers.items()})
        powers[2] -= exact.numerator * sum(self.classes)
        return sign_of_log(powers) < 0


# Small nodes show the same few count patterns over and over.
_shared_split = lru_cache(maxsize=4096)(Split)


def compare(a: Split, b: Split, criterion: str = "gain") -> int:
    """-1, 0 or 1 as `a` scores below, the same as or above `b`, two splits of one node."""
    if a is b:
        return 0
    difference = a.score(criterion) - b.score(criterion)
    if abs(difference) > MARGIN:
        return 1 if difference > 0 else -1
    if criterion == "gini":
        return (a.gini > b.gini) - (a.gini < b.gini)
    if criterion == "gain_ratio":
        return 0
    quotient = a.powers.copy()
    quotient.subtract(b.powers)
    return sign_of_log(quotient)


def best_of(
    candidates: Mapping[Key, Split], criterion: str = "gain", digits: int | None = None
) -> list[Key]:
    """Those that tie for the highest score, in the order given. `digits` rounds the scores."""
    scores = {key: split.score(criterion, digits) for key, split in candidates.items()}
    top = max(scores.values())
    if digits is not None:
        return [key for key, score in scores.items() if score == top]
    near = {key: candidates[key] for key, score in scores.items() if score >= top - MARGIN}
    best = reduce(lambda a, b: a if compare(a, b, criterion) >= 0 else b, near.values())
    return [key for key, split in near.items() if compare(split, best, criterion) == 0]
