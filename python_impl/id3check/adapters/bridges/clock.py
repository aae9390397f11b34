"""The host ends a bridge that takes too long to start, and could not say why it did."""

from __future__ import annotations

import math
import time

from .errors import CannotTellError

# Until so much of the time for starting has gone, new calls are tried; and then, other scopes.
FOR_CALLS, FOR_ADVICE = 0.75, 0.9
OUT_OF_TIME = (
    "Time ran out while id3check tried it on small tables. Allow more seconds with `startup` in "
    "id3check.yaml. Each of --call, --cells and --tree saves some."
)

_STARTED = time.monotonic()
_allowed = math.inf


def allow(seconds: float) -> None:
    """For starting this bridge."""
    global _allowed
    _allowed = seconds


def is_late(share: float = FOR_CALLS) -> bool:
    return time.monotonic() - _STARTED > share * _allowed


def stop_if_too_late() -> None:
    """Even for advice."""
    if is_late(FOR_ADVICE):
        raise CannotTellError(OUT_OF_TIME)
