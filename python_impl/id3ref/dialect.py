"""Everything that ID3's pseudocode leaves open. The defaults are the reference's answers."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, get_args

SplitTie = Literal["first", "last", "name", "random"]
ZeroGain = Literal["split", "stop"]
ConstantFeatures = Literal["skip", "allow"]
MajorityTie = Literal["sorted_first", "sorted_last", "first_in_node", "first_in_table", "random"]
Branches = Literal["node", "table"]
EmptyBranch = Literal["majority", "table_majority", "null"]
Unseen = Literal["majority", "table_majority", "null", "error", "first_branch"]
Criterion = Literal["gain", "gain_ratio", "gini"]

CHOICES: dict[str, tuple[str, ...]] = {
    "split_tie": get_args(SplitTie),
    "zero_gain": get_args(ZeroGain),
    "constant_features": get_args(ConstantFeatures),
    "majority_tie": get_args(MajorityTie),
    "branches": get_args(Branches),
    "empty_branch": get_args(EmptyBranch),
    "unseen": get_args(Unseen),
}
CRITERIA: tuple[Criterion, ...] = get_args(Criterion)
LIMITS = ("criterion", "min_gain", "max_depth")


@dataclass(frozen=True)
class Dialect:
    split_tie: SplitTie = "first"
    zero_gain: ZeroGain = "split"
    constant_features: ConstantFeatures = "skip"
    majority_tie: MajorityTie = "sorted_first"
    branches: Branches = "node"
    empty_branch: EmptyBranch = "majority"
    unseen: Unseen = "majority"
    criterion: Criterion = "gain"
    min_gain: float | None = None
    max_depth: int | None = None

    def __post_init__(self) -> None:
        for name, known in {**CHOICES, "criterion": CRITERIA}.items():
            if (value := getattr(self, name)) not in known:
                raise ValueError(f"{name} must be one of {', '.join(known)}, not {value!r}")
        for name, kind, noun in (("min_gain", Real, "number"), ("max_depth", Integral, "integer")):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, kind) and 0 <= float(value) < math.inf):
                raise ValueError(f"{name} must be None or a {noun} from 0 up, not {value!r}")


REFERENCE = Dialect()
