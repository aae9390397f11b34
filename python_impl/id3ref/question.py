"""What a split asks of a row: a feature's value, or on which side of a threshold it lies."""

import math
import re
from typing import NamedTuple

Step = tuple[str, str] | tuple[str, str, float]
"""One branch taken: (feature, value), or (feature, sign, threshold) as in ("dose", "<=", 2.5)."""
Path = tuple[Step, ...]
"""The steps that lead from the root to a node."""

_DECIMAL = re.compile(r"\s*[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?\s*")


def number_in(cell: str) -> float | None:
    """The finite number that a cell spells, if it spells one."""
    if _DECIMAL.fullmatch(cell) and math.isfinite(float(cell)):
        return float(cell)
    return None


class Question(NamedTuple):
    feature: str
    threshold: float | None = None
    """With none, the split has a branch for each value."""
    equal: str = "below"
    """The side to which a value equal to the threshold goes: `below` or `above`."""

    @classmethod
    def of(cls, step: Step) -> "Question":
        if len(step) == 2:
            return cls(step[0])
        feature, sign, threshold = step
        return cls(feature, threshold, "below" if sign in ("<=", ">") else "above")

    @property
    def signs(self) -> tuple[str, str]:
        """The names of a threshold's two branches, the lower first."""
        return ("<=", ">") if self.equal == "below" else ("<", ">=")

    def branch_for(self, cell: str) -> str:
        """The name of the branch that a cell takes. A split need not have that branch."""
        if self.threshold is None:
            return cell
        number = number_in(cell)
        return "not a number" if number is None else self.side_of(number)

    def side_of(self, number: float) -> str:
        assert self.threshold is not None
        is_below = number <= self.threshold if self.equal == "below" else number < self.threshold
        return self.signs[0] if is_below else self.signs[1]

    def step(self, branch: str) -> Step:
        if self.threshold is None:
            return self.feature, branch
        return self.feature, branch, self.threshold
