"""A tree that is unreadable since it holds parts of earlier trees is the program's fault."""

from __future__ import annotations

from collections.abc import Callable

from ..serve import Message
from ..silence import silence
from .runner import Runner

_LEFT_OVER = (
    "its tree is spoilt by what an earlier fit left in a global variable or a default argument"
)


def unless_left_over(reply: Message, ask_again: Callable[[], Message], runner: Runner) -> Message:
    """It must be readable afresh and not on a second fit, twice over. Once might be chance."""
    if not runner.has_left_something:
        return reply
    for _ in range(2):
        runner.start_afresh()
        with silence():
            if "tree" not in ask_again() or "blocked" not in ask_again():
                return reply
    return {"error": _LEFT_OVER, "how": reply["how"]}
