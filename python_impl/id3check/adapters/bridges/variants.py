"""Authors often keep a learner beside a variant of it. Their names may tell which is the ID3."""

from __future__ import annotations

import re
from collections.abc import Collection

from .probes import kind_of_features
from .serve import Message

_WITH_MORE = re.compile(r"depth|limit|prun|continu|numer", re.IGNORECASE)
_WITH_LESS = re.compile(
    r"discret(?!i[sz])|categor|nominal|(without|no|un)_?(depth|limit|prun)", re.IGNORECASE
)


def plainest(names: Collection[str], accepts: Message) -> str:
    """Such as `grow` beside `grow_to_depth`, or `id3_discrete` beside `id3`. Empty if none is."""
    if kind_of_features(accepts) != "categorical":
        return ""
    plain = [name for name in names if _WITH_LESS.search(name)]
    plain = plain or [name for name in names if not _WITH_MORE.search(name)]
    return plain[0] if len(plain) == 1 else ""


def on_those_passed_over(file: str, others: list[str]) -> str:
    names = " and ".join(others)
    return (
        f"Passed over {names}, for a learner with a plainer name. To judge one: {file}:{others[0]}"
    )
