"""Watches the program run: where in its own code it raised an error, or was when time ran out."""

from __future__ import annotations

import math
import os
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

CALL_FILE = "<the call>"
_BRIDGES = str(Path(__file__).resolve().parents[1])
_TICK_SECONDS = 0.05
_LOGGED_FRAMES = 8
# No probe needs a tree that is anywhere near so deep.
_DEEPEST_PROBE = 30
# A limit such as max_depth=100 may be all that ends a recursion, and some recur on each row.
_DEEPEST_CASE, _LEVELS_A_CELL = 250, 2
# One that breaks ties by chance may split in vain many times, and still come to an end.
_SPARE_LEVELS, _TIMES_ITS_TREE = 20, 4
_ENDLESS = "it calls itself without end"
_MOST_STEPS = 100_000

_Place = tuple[str, int, str]


class Stopped(BaseException):
    """Raised inside the program to end it. `except Exception` does not catch it."""


@dataclass
class Recording:
    lines: set[tuple[CodeType, int]] = field(default_factory=set)
    failing: set[tuple[CodeType, int, int]] = field(default_factory=set)
    """Those of the lines through which an error passed, each with the place within it."""
    steps: int = 0
    """How many times any of those lines ran."""
    calls: int = 0
    """Of any function, a library's too. It measures work in the same way on every machine."""


class OwnCode:
    """The user's files, as against libraries' and id3check's."""

    def __init__(self, folder: Path) -> None:
        self.folders = [folder]
        self._endless_in: _Place | None = None
        """Where a case's recursion was ended. numpy may swallow that error, and then fail."""
        self._known_as_endless: set[_Place] = set()

    def has(self, file: str) -> bool:
        if file.startswith(_BRIDGES):
            return False
        for folder in self.folders:
            # A virtual environment often lies in the project's folder.
            below = file.removeprefix(f"{folder}{os.sep}")
            if below != file and "site-packages" not in below and "lib/python3" not in below:
                return True
        return False

    def places(self, error: BaseException) -> list[_Place]:
        """The way to an error, outermost first. It is empty if the program was never entered."""
        places = [_place(frame, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        own = [place for place in places if self.has(place[0])]
        return own or [place for place in places if not place[0].startswith((_BRIDGES, CALL_FILE))]

    def stack(self, frame: FrameType | None) -> list[_Place]:
        """As `places`, for code that is still running."""
        places = [_place(outer, line) for outer, line in traceback.walk_stack(frame)]
        return [place for place in reversed(places) if self.has(place[0])]

    def describe(self, error: BaseException) -> str:
        """One line that ends with where."""
        places = self.places(error)
        if not places:
            return summary(error)
        if isinstance(error, RecursionError):  # the last frame is a matter of chance
            return f"{summary(error)} ({_worded(Counter(places).most_common(1)[0][0])})"
        return f"{summary(error)} ({_worded(places[-1])})"

    def take_endless_recursion(self) -> str:
        """Its description, if one was ended since this was last asked. Otherwise it is empty."""
        place, self._endless_in = self._endless_in, None
        return f"RecursionError: {_ENDLESS} ({_worded(place)})" if place else ""

    def log(self, error: BaseException) -> None:
        places = self.places(error)[-_LOGGED_FRAMES:]
        lines = traceback.format_list([(*place, None) for place in places])
        print("Traceback (most recent call last):", file=sys.stderr)
        print(*lines, summary(error), sep="", file=sys.stderr)

    @contextmanager
    def answering(self, timeout: float, cells: int, deepest_tree: int) -> Iterator[None]:
        """The host kills a worker that overruns, so this says where it is shortly before.

        With pandas, endless recursion may take that long to reach Python's limit. So it is ended
        once it is deeper than any work on so many cells could need; or, at a line where that has
        happened before, once it is far deeper than any tree of this table.
        """
        report_at = time.monotonic() + max(timeout - 1, timeout * 0.7)
        self._endless_in = None

        def check(frame: FrameType | None) -> None:
            nonlocal report_at
            places = self.stack(frame)
            for place, levels in Counter(places).most_common(1):
                is_too_deep = len(places) > _DEEPEST_CASE + _LEVELS_A_CELL * cells
                is_so_again = levels > _SPARE_LEVELS + _TIMES_ITS_TREE * deepest_tree
                if is_too_deep or (is_so_again and place in self._known_as_endless):
                    self._endless_in = place
                    self._known_as_endless.add(place)
                    raise RecursionError(_ENDLESS)
            if places and time.monotonic() > report_at:
                outer, inner = places[0][2], places[-1][2]
                within = "" if outer == inner else f", within {outer}"
                os.write(2, f"\nIt was in {_worded(places[-1])}{within}\n".encode())
                report_at = math.inf

        with _alarm(check, after=_TICK_SECONDS, again=_TICK_SECONDS):
            yield

    @contextmanager
    def recording_lines(self, within: set[CodeType] | None) -> Iterator[Recording]:
        """Those that run within the code given, and in what it calls. Too many stop it."""
        recording = Recording()
        has = cache(self.has)

        def record(frame: FrameType, event: str, _: object) -> Any:
            line = frame.f_lineno or frame.f_code.co_firstlineno  # some steps belong to no line
            recording.lines.add((frame.f_code, line))
            if event == "exception":
                recording.failing.add((frame.f_code, line, frame.f_lasti))
            recording.steps += 1
            if recording.steps > _MOST_STEPS:
                raise RuntimeError("it takes too long")
            return record

        def enter(frame: FrameType, *_: object) -> Any:
            recording.calls += 1
            if not has(frame.f_code.co_filename):
                return None
            is_below = frame.f_back is not None and frame.f_back.f_trace is record
            return record if within is None or frame.f_code in within or is_below else None

        sys.settrace(enter)
        try:
            yield recording
        finally:
            sys.settrace(None)

    @contextmanager
    def counted(self, most_lines: int) -> Iterator[None]:
        """Stops the program once it has run so many of its own lines."""
        lines, has = count(), cache(self.has)

        def step(*_: object) -> Any:
            if next(lines) > most_lines:
                raise Stopped("it never ends")
            return step

        sys.settrace(lambda frame, *_: step if has(frame.f_code.co_filename) else None)
        try:
            yield
        finally:
            sys.settrace(None)

    @contextmanager
    def limited(self, seconds: float, busy_seconds: float, is_probe: bool) -> Iterator[None]:
        """Stops the program after so long, or so much of the processor's time. Imports are free."""
        began, began_busy = time.monotonic(), time.process_time()

        def check(frame: FrameType | None) -> None:
            nonlocal began, began_busy
            if _is_importing(frame):
                began, began_busy = time.monotonic(), time.process_time()
            elif places := self.stack(frame):
                if is_probe and len(places) > _DEEPEST_PROBE:
                    raise RecursionError(_ENDLESS)
                is_late = time.monotonic() - began > seconds
                if is_late or time.process_time() - began_busy > busy_seconds:
                    raise Stopped("it takes too long")

        with _alarm(check, after=_TICK_SECONDS, again=_TICK_SECONDS):
            yield


def summary(error: BaseException) -> str:
    text = " ".join(str(error).split())[:200]
    if isinstance(error, Stopped):
        return text
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def _place(frame: FrameType, line: int | None) -> _Place:
    """The jump back to the top of a loop belongs to no line."""
    return frame.f_code.co_filename, line or frame.f_code.co_firstlineno, frame.f_code.co_name


def _worded(place: _Place) -> str:
    file, line, function = place
    return f"{Path(file).name}, line {line}, in {function}"


def _is_importing(frame: FrameType | None) -> bool:
    """Is an import under way that began within the innermost of our own calls?"""
    for outer, _ in traceback.walk_stack(frame):
        if outer.f_code.co_filename.startswith(_BRIDGES):
            return False
        if outer.f_code.co_filename.startswith("<frozen importlib"):
            return True
    return False


@contextmanager
def _alarm(ring: Callable[[FrameType | None], None], after: float, again: float) -> Iterator[None]:
    handler = signal.signal(signal.SIGALRM, lambda _, frame: ring(frame))
    timer = signal.setitimer(signal.ITIMER_REAL, after, again)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
