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


def _field(setting: Setting) -> Any:
    return field(default=setting.default, metadata={"setting": setting})


def _choice(question: str, **values: str) -> Any:
    """The first value is the reference's."""
    return _field(Setting("choice", question, next(iter(values)), values))


def _limit_in_words(question: str, **values: str) -> Any:
    return _field(Setting("limit", question, next(iter(values)), values))


def _limit(question: str, number: type[int] | type[float], effect: str, **bounds: Any) -> Any:
    return _field(Setting("limit", question, number=number, effect=effect, **bounds))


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
        sorted_first="of equally frequent classes, it takes the one that sorts first",
        sorted_last="of equally frequent classes, it takes the one that sorts last",
        first_in_node="of equally frequent classes, it takes the first among the node's rows",
        first_in_table="of equally frequent classes, it takes the first among the table's rows",
        random="of equally frequent classes, it takes any one",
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


SETTINGS: dict[str, Setting] = {
    entry.name: entry.metadata["setting"] for entry in (*fields(Dialect), *fields(Allowances))
}
CHOICES = [name for name, setting in SETTINGS.items() if setting.kind == "choice"]
LIMITS = [name for name, setting in SETTINGS.items() if setting.kind == "limit"]
DIALECT_KEYS = [entry.name for entry in fields(Dialect)]
REFERENCE = Dialect()
