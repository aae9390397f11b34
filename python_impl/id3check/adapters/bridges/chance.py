"""Seeds a program's random draws, so that a run can be repeated, and so can one case of it."""

from __future__ import annotations

import json
import os
import zlib
from collections import Counter

from .serve import Message

VARIABLE = "ID3CHECK_SEED"
"""The host counts a program's starts in it."""
FOR_LEARNING = 0
"""The same at every start, so that the same call is learned."""

_GREATEST_IN_R = 2**31 - 1
_times_asked: Counter[int] = Counter()


def seed_for(request: Message) -> int:
    """It does not depend on the cases before. It is another at each start, and each time that the
    same is asked, so that a tie which is left to chance does not pass for a rule."""
    parts = [request[key] for key in ("features", "rows", "labels", "queries")]
    asked = zlib.crc32(json.dumps(parts).encode())
    _times_asked[asked] += 1
    start = os.environ.get(VARIABLE, "1")
    return zlib.crc32(f"{start} {asked} {_times_asked[asked]}".encode()) % _GREATEST_IN_R
