"""The rule of each limit that stops a node or bars a split. The grower and the judge share them."""

from collections.abc import Collection

from id3ref.gain import Split
from id3ref.question import Question
from id3ref.settings import Dialect

LIMITS_THAT_BAR = ("min_samples_leaf", "reuse")
"""Every name that `limit_that_bars` can return."""


def limit_that_stops(depth: int, rows: int, dialect: Dialect) -> str | None:
    """The name of a limit that makes this node a leaf, if there is one."""
    if dialect.max_depth is not None and depth >= dialect.max_depth:
        return "max_depth"
    if dialect.min_samples_split is not None and rows < dialect.min_samples_split:
        return "min_samples_split"
    return None


def limit_that_bars(
    question: Question, split: Split, tested: Collection[str], dialect: Dialect
) -> str | None:
    """The name of a limit that forbids this split. `tested` are the features tested above it."""
    if dialect.min_samples_leaf and min(map(sum, split.groups)) < dialect.min_samples_leaf:
        return "min_samples_leaf"
    if dialect.reuse == "no" and question.feature in tested:
        return "reuse"
    return None


def is_too_weak(split: Split, dialect: Dialect) -> bool:
    """Is its score below `min_gain`?"""
    if dialect.min_gain is None:
        return False
    if dialect.gain_digits is None:
        return split.is_below(dialect.min_gain, dialect.criterion)
    return split.score(dialect.criterion, dialect.gain_digits) < dialect.min_gain


def gains_nothing(split: Split, dialect: Dialect) -> bool:
    if dialect.gain_digits is None:
        return split.is_useless
    return split.score(dialect.criterion, dialect.gain_digits) == 0
