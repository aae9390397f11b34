"""Finds a call by changing one argument at a time, and keeping what gets the program further.

A wrong argument usually stops a program at the first line that uses it. So the more of its lines a
call reaches, the more of the call is right.
"""

from __future__ import annotations

import heapq
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..probes import WORDS
from .arguments import Option
from .guesses import Blanks, Guess
from .runner import Reach

# Of the processor's time, so that a busy machine finds the same call.
_SECONDS = 3
# So many calls that run the very same lines are offered. Rarer tables may tell them apart.
_MOST_ALIKE = 8
_ALWAYS_TRIED = 2
# A wrong call may run a few lines more than the right one, such as those for a rare kind of leaf.
_NEARLY = 0.9
_MISSING_COLUMN = re.compile(
    r"KeyError: .*?'(.+?)'|ValueError: '(.+?)' is not in list|'DataFrame' .*? attribute '(\w+)'"
    r"|no field of name (\w+)"
)


class Way(NamedTuple):
    guess: Guess
    cells: str
    target: str = ""
    """The program's own name for the column of classes, if it has one."""
    is_spare: bool = False

    @property
    def text(self) -> str:
        return f"target = {self.target!r}; {self.guess.text}" if self.target else self.guess.text

    def after(self, error: str) -> Way | None:
        """If it missed a column, the same with the class under that name."""
        missing = _MISSING_COLUMN.search(error)
        name = missing[missing.lastindex or 0] if missing else ""
        return self._replace(target=name) if name and name not in {*WORDS, self.target} else None


class Climb:
    def __init__(self, blanks: Blanks, cells: list[str], reach: Callable[[Way], Reach]) -> None:
        self._blanks = blanks
        self._choices = blanks.choices()
        self._cells = cells
        self._reach = reach
        self._seconds = 0.0
        self._tried: set[tuple[str, str]] = set()
        self._seen: Counter[Reach] = Counter()
        self._furthest_first: list[tuple[int, float, Way]] = []
        self._failed: list[tuple[int, float, Way]] = []
        self._most_lines = 0
        """Of a call that returned."""

    def ways(self) -> Iterator[Way]:
        """Those that return, and that get nearly as far as any before them."""
        for guess in self._blanks.likeliest():
            yield from self._visit(Way(guess, self._cells[0]))
        while self._furthest_first and self._seconds < _SECONDS:
            best = self._furthest_first[0]
            for way in self._neighbours(best[-1]):
                yield from self._visit(way)
                if self._furthest_first[0][0] < best[0] or self._seconds > _SECONDS:
                    break  # it is taken up again if the better one leads nowhere
            else:
                self._furthest_first.remove(best)
                heapq.heapify(self._furthest_first)
        yield from (way for _, _, way in sorted(self._failed)[:1])  # its error tells the most

    def _visit(self, way: Way) -> Iterator[Way]:
        if (way.text, way.cells) in self._tried:
            return
        self._tried.add((way.text, way.cells))
        began = time.process_time()
        reach = self._reach(way)
        self._seconds += time.process_time() - began
        self._seen[reach] += 1
        if self._seen[reach] == 1:
            ranked = (-len(reach.lines), way.guess.cost, way)
            heapq.heappush(self._furthest_first, ranked)
            if reach.error:
                self._failed.append(ranked)
        if not reach.error and len(reach.lines) >= self._most_lines * _NEARLY:
            self._most_lines = max(self._most_lines, len(reach.lines))
            if self._seen[reach] <= _MOST_ALIKE:
                yield way._replace(is_spare=self._seen[reach] > _ALWAYS_TRIED)
        if not way.target and (named := way.after(reach.error)):
            yield from self._visit(named)

    def _neighbours(self, way: Way) -> Iterator[Way]:
        yield from (way._replace(cells=cells) for cells in self._cells)
        old = way.guess.options
        changed: list[tuple[Option, ...]] = []
        for place, choices in enumerate(self._choices):
            for new in choices:
                # The same table is often given twice, as the node's rows and as all rows.
                changed.append(tuple(new if it.role and it == old[place] else it for it in old))
                changed.append((*old[:place], new, *old[place + 1 :]))
        guesses = [self._blanks.filled(it, sum(option.cost for option in it)) for it in changed]
        yield from (way._replace(guess=guess) for guess in sorted(filter(None, guesses)))
