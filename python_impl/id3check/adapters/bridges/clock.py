"""The host ends a bridge that takes too long to start, and could not say why it did."""

from __future__ import annotations

import math
import time

from .serve import Message

# Until so much of the time for starting has gone, new calls are tried; and then, other scopes.
FOR_CALLS, FOR_ADVICE = 0.75, 0.9
OUT_OF_TIME = (
    "Time ran out while id3check tried it on small tables. Allow more seconds with `startup` in "
    "id3check.yaml. Each of --call, --cells and --tree saves some."
)

_STARTED = time.monotonic()


def is_late(spec: Message, share: float = FOR_CALLS) -> bool:
    return bool(time.monotonic() - _STARTED > share * spec.get("startup", math.inf))
