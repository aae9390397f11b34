"""Seeds a program's random draws, so that a run can be repeated."""

import os

VARIABLE = "ID3CHECK_SEED"
"""The host counts a program's starts in it."""
FOR_LEARNING = 0
"""The same at every start, so that the same call is learned."""


def seed_for_cases() -> int:
    """Another at each start, so that a tie which is left to chance does not pass for a rule."""
    return int(os.environ.get(VARIABLE, "1"))
