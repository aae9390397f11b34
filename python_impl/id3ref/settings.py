"""The one table of settings: everything that ID3's pseudocode leaves open, in plain words.

Declarations, schemas, options, docs and reports all derive from it. A *choice* is a matter on which
correct ID3s differ. A *limit* changes what counts as best or as finished.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, Literal


@dataclass(frozen=True)
class Setting:
    kind: Literal["choice", "limit"]
    question: str
    default: Any = None
    values: Mapping[str, str] = field(default_factory=dict)
    """For a setting that takes a word: what a program does under each."""
    number: type[int] | type[float] | None = None
    """For a setting that takes a number: its type. `effect` then has {} in the number's place."""
    effect: str = ""
    least: float = 0
    most: float = math.inf

    def meaning_of(self, value: object) -> str:
        return self.effect.format(value) if self.number else self.values[str(value)]

    def check(self, name: str, value: object) -> None:
        if value == self.default or (isinstance(value, str) and value in self.values):
            return
        if not self.number:
            raise ValueError(f"{name} must be one of {', '.join(self.values)}, not {value!r}")
        kind, noun = (Integral, "an integer") if self.number is int else (Real, "a number")
        if not (isinstance(value, kind) and self.least <= float(value) < math.inf):
            raise ValueError(f"{name} must be None or {noun} from {self.least} up, not {value!r}")
        if float(value) > self.most:
            raise ValueError(f"{name} must be at most {self.most:g}, not {value!r}")


def _field(setting: Setting) -> Any:
    return field(default=setting.default, metadata={"setting": setting})


def _choice(question: str, **values: str) -> Any:
    """The first value is the reference's."""
    return _field(Setting("choice", question, next(iter(values)), values))


def _limit_in_words(question: str, **values: str) -> Any:
    return _field(Setting("limit", question, next(iter(values)), values))


def _limit(question: str, number: type[int] | type[float], effect: str, **bounds: Any) -> Any:
    return _field(Setting("limit", question, number=number, effect=effect, **bounds))


_TIES = {
    "sorted_first": "the one that sorts first",
    "sorted_last": "the one that sorts last",
    "first_in_node": "the one that appears first among the node's rows",
    "last_in_node": "the last to make its first appearance among the node's rows",
    "last_row": "the one whose row is last in the node",
    "first_in_table": "the one that appears first in the table",
    "random": "any one",
}


@dataclass(frozen=True)
class Dialect:
    """The settings that define a tree and its answers. The defaults are the reference's."""

    split_tie: str = _choice(
        "Which of several equally good features is split on.",
        first="of equally good features, it takes the leftmost column",
        last="of equally good features, it takes the rightmost column",
        name="of equally good features, it takes the one whose name sorts first",
        random="of equally good features, it takes any one",
    )
    zero_gain: str = _choice(
        "Whether a node with several classes is split when no feature gains anything.",
        split="where no feature gains anything, it still splits",
        stop="where no feature gains anything, it makes a leaf",
    )
    constant_features: str = _choice(
        "Whether a feature with one value among the node's rows may be split on.",
        skip="it never splits on a feature that has one value among the node's rows",
        allow="it may split on a feature that has one value among the node's rows",
    )
    majority_tie: str = _choice(
        "Which of several equally frequent classes a leaf takes.",
        **{rule: f"of equally frequent classes, it takes {which}" for rule, which in _TIES.items()},
    )
    branches: str = _choice(
        "Whether a split has branches for values that none of its rows has.",
        node="a split has a branch for each value among its own rows",
        table="a split has a branch for each value in the whole column",
    )
    empty_branch: str = _choice(
        "What a branch that no row takes answers.",
        majority="a branch that no row takes gets the commonest class of its parent",
        table_majority="a branch that no row takes gets the commonest class of the table",
        null="a branch that no row takes gets no class",
    )
    unseen: str = _choice(
        "What a query gets when no branch answers for its value.",
        majority="where no branch fits a query, it answers the node's commonest class",
        table_majority="where no branch fits a query, it answers the table's commonest class",
        null="where no branch fits a query, it gives no answer",
        error="where no branch fits a query, it raises an error",
        first_branch="where no branch fits a query, it goes on down the first branch",
    )
    criterion: str = _limit_in_words(
        "The score by which features are ranked.",
        gain="it ranks features by information gain",
        gain_ratio="it ranks features by gain ratio, as C4.5 does",
        gini="it ranks features by the decrease in Gini impurity, as CART does",
    )
    min_gain: float | None = _limit(
        "A node is a leaf when its best score is below this.",
        float,
        "it makes a leaf where the best score is below {}",
    )
    max_depth: int | None = _limit(
        "A node this deep is a leaf. The root has depth 0.",
        int,
        "it makes a leaf at depth {}",
        most=10**9,
    )
    min_samples_split: int | None = _limit(
        "A node with fewer rows than this is a leaf.",
        int,
        "it makes a leaf of a node with fewer than {} rows",
        least=2,
    )
    min_samples_leaf: int | None = _limit(
        "A split must leave at least this many rows in each branch that has any.",
        int,
        "it passes over any split that leaves fewer than {} rows in a branch",
        least=1,
    )
    gain_digits: int | None = _limit(
        "Scores are rounded to this many decimals before they are compared.",
        int,
        "it rounds scores to {} decimals before it compares them",
        most=15,
    )
    unseen_tie: str = _choice(
        "Which of several equally frequent classes a query gets when no branch answers for it.",
        like_leaves="for a query that no branch fits, it breaks a tie as its leaves do",
        **{
            rule: f"for a query that no branch fits, of equally frequent classes it takes {which}"
            for rule, which in _TIES.items()
        },
    )
    threshold_at: str = _choice(
        "Where a threshold lies in the gap between two values.",
        midpoint="it puts a threshold halfway between the two nearest values",
        lower="it puts a threshold on the nearest value below the cut",
        upper="it puts a threshold on the nearest value above the cut",
    )
    equal_goes: str = _choice(
        "To which side a value goes that equals a threshold in the middle of a gap.",
        below="a value equal to a threshold goes below, as in x <= t",
        above="a value equal to a threshold goes above, as in x < t",
    )
    cut_tie: str = _choice(
        "Which of a feature's equally good thresholds is taken.",
        lowest="of a feature's equally good thresholds, it takes the lowest",
        highest="of a feature's equally good thresholds, it takes the highest",
        random="of a feature's equally good thresholds, it takes any one",
    )
    reuse: str = _limit_in_words(
        "Whether a numeric feature may be tested twice on one path.",
        yes="it may test a numeric feature again further down",
        no="it tests a numeric feature only once on each path",
    )

    def __post_init__(self) -> None:
        for entry in fields(self):
            SETTINGS[entry.name].check(entry.name, getattr(self, entry.name))


@dataclass(frozen=True)
class Allowances:
    """The settings that define no tree. They tell the judge how a program falls short of one."""

    tolerance: float = _field(
        Setting(
            "limit",
            "Scores this close may be ranked either way.",
            default=1e-9,
            number=float,
            effect="it may rank scores either way if they are within {} of each other",
            least=1e-9,
            most=1e-4,
        )
    )
    pruned: str = _limit_in_words(
        "Whether the tree is cut back after it is grown.",
        no="it keeps the tree as it was grown",
        yes="it cuts the tree back, so where it stops is not judged",
    )
    precision: str = _limit_in_words(
        "How finely it tells numbers apart.",
        float64="it holds numbers as 64-bit floats",
        float32="it holds numbers as 32-bit floats, so it cannot tell very close values apart",
    )


SETTINGS: dict[str, Setting] = {
    entry.name: entry.metadata["setting"] for entry in (*fields(Dialect), *fields(Allowances))
}
CHOICES = [name for name, setting in SETTINGS.items() if setting.kind == "choice"]
LIMITS = [name for name, setting in SETTINGS.items() if setting.kind == "limit"]
DIALECT_KEYS = [entry.name for entry in fields(Dialect)]
FOR_THRESHOLDS = ["threshold_at", "equal_goes", "cut_tie", "reuse", "precision"]
"""These matter only where a feature is numeric."""
REFERENCE = Dialect()
