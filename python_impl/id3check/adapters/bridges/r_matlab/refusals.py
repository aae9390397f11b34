"""Puts the most telling error on the first line of a refusal."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..errors import CannotTellError
from .program import LackingError

_OPENING = "id3check cannot tell how to call it. As "
# What Octave and R say when they are given the wrong kind of cell or argument.
_OF_THE_WRONG_KIND = re.compile(
    r"not implemented for|wrong type argument|cannot be indexed with|'\{' undefined"
    r"|dimensions mismatch|conversion|must be a|non-numeric argument|invalid 'type'"
    r"|not meaningful for factors|operator is invalid for atomic vectors"
)


def with_telling_error(
    refusal: CannotTellError, name: str, failures: Mapping[str, Exception | None]
) -> CannotTellError:
    """`failures` has the calls that were tried, likeliest first. `name` is in those that matter."""
    first, *rest = str(refusal).split("\n")
    if not first.startswith(_OPENING):
        return refusal
    errors = {call: error for call, error in failures.items() if error and name in call}
    for error in errors.values():
        # A call may return early, and never come to what is missing.
        if isinstance(error, LackingError) and not _OF_THE_WRONG_KIND.search(str(error)):
            return CannotTellError("\n".join([str(error), first, *rest]), refusal.merit)
    # An error about the kind of cell only shows that id3check tried the wrong kind.
    for call, error in errors.items() if _OF_THE_WRONG_KIND.search(first) else ():
        if not _OF_THE_WRONG_KIND.search(str(error)):
            return CannotTellError("\n".join([f"{_OPENING}{call}: {error}", *rest]), refusal.merit)
    return refusal
