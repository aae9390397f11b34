"""Puts the most telling error on the first line of a refusal."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..errors import CannotTellError, ProgramError

_OPENING = "id3check cannot tell how to call it. As "
# What Octave and R say when they are given the wrong kind of cell or argument.
_OF_THE_WRONG_KIND = re.compile(
    r"not implemented for|wrong type argument|cannot be indexed with|'\{' undefined"
    r"|dimensions mismatch|conversion|must be a|non-numeric argument|invalid 'type'"
    r"|not meaningful for factors|operator is invalid for atomic vectors"
)


def with_telling_error(
    refusal: CannotTellError, failures: Mapping[str, Exception | None]
) -> CannotTellError:
    """An error about the kind of cell only shows that id3check tried the wrong kind."""
    first, *rest = str(refusal).split("\n")
    if not (first.startswith(_OPENING) and _OF_THE_WRONG_KIND.search(first)):
        return refusal
    # The calls of the same function, likeliest first.
    start = first.removeprefix(_OPENING).partition("(")[0]
    for call, error in failures.items():
        is_telling = isinstance(error, ProgramError) and not _OF_THE_WRONG_KIND.search(str(error))
        if call.startswith(start) and is_telling:
            return CannotTellError("\n".join([f"{_OPENING}{call}: {error}", *rest]), refusal.merit)
    return refusal
