"""Finds a call by changing one argument at a time, and keeping what gets the program further.

A wrong argument usually stops a program at the first line that uses it. So the more of its lines a
call reaches, the more of the call is right. Once a call's trees fit the easy probes, what counts is
how many of the hard ones they fit, and then how plain the call is.
"""

from __future__ import annotations

import heapq
import linecache
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, cycle
from types import CodeType
from typing import NamedTuple

from ..clock import is_late
from .arguments import DATA, Option, cost_of, is_setting
from .guesses import Blanks
from .ladder import Ladder
from .runner import Reach
from .way import Way, missing_column

# Work is counted in function calls and not in seconds, so that a slow machine finds the same call.
# These take about one second, and about four.
SHORT, LONG = 500_000, 2_000_000
_WORK_OF_A_RUN, _WORK_OF_A_READING = 200, 2500
# An unlikely argument must earn its place: for each unit of its cost, so many more lines must run.
_LINES_A_COST = 3
_LINES_FOR_BLAME = 6
_COST_OF_A_LOOP = 2.5
# Of the calls that stop in one place, the search goes on from so many.
_MOST_STARTS = 3
# No tree is grown in fewer.
_LEAST_LINES = 10
_INTO_THE_TABLE = {"^rows": "table", r"^labels\w*$": "target"}
_MOVES = [
    _INTO_THE_TABLE,
    {**_INTO_THE_TABLE, "^features$": "columns"},
    {"^table": "rows", "^target$": "labels", "^columns$": "features"},
]
# So many ways are offered. Those that do not fit may print their tree, or be faulty.
_MOST_OFFERED = 4


class _Point(NamedTuple):
    options: tuple[Option, ...]
    cells: int
    """A place in the list of kinds."""
    target: str = ""

    @property
    def cost(self) -> float:
        return cost_of(self.options) + min(self.cells, 2) + bool(self.target) / 10

    @property
    def oddness(self) -> float:
        """Where an empty value does as well as a part of the table, the part is there by chance."""
        guesses = sum(option.is_guess for option in self.options if option.role)
        # Records may do for a list of names on the probes, and fail on a rarer table.
        loops = sum(" for " in option.text for option in self.options)
        return self.cost + guesses + loops * _COST_OF_A_LOOP


class _Step(NamedTuple):
    """A point that was tried. The least is the best."""

    unfitted: int
    shortfall: float
    turn: int
    point: _Point


class Climb:
    def __init__(self, blanks: Blanks, cells: list[str], target: str, ladder: Ladder) -> None:
        """`target` is the program's likely name for the column of classes, or is empty."""
        self._target = target
        self._blanks = blanks
        self._choices = blanks.choices()
        self._cells = cells
        self._ladder = ladder
        self._work = self._most_work = 0
        self._turns = count()
        self._tried: set[tuple[str, int]] = set()
        self._misfits: set[object] = set()
        self._starts: Counter[object] = Counter()
        self._steps: dict[object, _Step] = {}
        """The plainest way to each kind of result."""
        # The points to try, most promising first and plainest first. The two take turns, since a
        # call that is one step from right may stop at its first line, and so look the worst.
        self._by_promise: list[_Step] = []
        self._by_cost: list[_Step] = []

    def best_ways(self, most_work: int) -> list[Way]:
        """If it is asked again, with more work allowed, it goes on from where it stopped."""
        self._most_work = most_work
        for guess in self._blanks.likeliest():
            if self._has_work_left() and not self._fitting():
                self._visit(_Point(guess.options, 0))
        for waiting in cycle([self._by_promise, self._by_cost]):
            if not waiting or self._fitting() or not self._has_work_left():
                break
            self._visit(heapq.heappop(waiting).point)
        if self._fitting():
            self._polish()
        ways = [self._way(step.point) for step in sorted(self._steps.values())]
        return [way for way in ways if way.guess.is_whole][:_MOST_OFFERED]

    def _polish(self) -> None:
        """Goes on from the best way until no one change makes it better, or plainer."""
        self._work = 0
        best = min(self._steps.values())
        for point in sorted(self._neighbours(best.point), key=lambda point: point.oddness):
            if self._work > LONG or is_late():
                break
            if best.unfitted == 0 and point.oddness >= best.point.oddness:
                break
            self._visit(point)
            if min(self._steps.values()) < best:
                self._polish()
                break

    def _visit(self, point: _Point) -> None:
        way = self._way(point)
        if (way.text, point.cells) in self._tried:
            return
        self._tried.add((way.text, point.cells))
        reach = self._ladder.reach(way)
        self._work += _WORK_OF_A_RUN + reach.calls + reach.steps
        if not point.target and (name := missing_column(reach.error)):
            self._visit(point._replace(target=name))

        fitted = self._fitted(way, reach)
        # Once it fits, more lines mean nothing.
        lines = reach.lines if fitted < self._ladder.easy else frozenset()
        step = self._step(self._ladder.total - fitted, len(lines), point)
        if fitted >= self._ladder.easy:
            step = step._replace(shortfall=point.oddness)
        kind = (lines, reach.error, reach.failing, way.guess.is_whole, fitted)
        if fitted < self._ladder.easy and self._is_a_new_start(point, reach, kind):
            self._go_on_from(point, step.unfitted, reach)
        self._steps[kind] = min(step, self._steps.get(kind, step))

    def _is_a_new_start(self, point: _Point, reach: Reach, kind: object) -> bool:
        is_new = kind not in self._steps
        if not reach.error and len(reach.lines) >= _LEAST_LINES:
            # Each form of table that runs to the end may be the right one.
            tables = tuple(option.text for option in point.options if option.role == DATA)
            self._starts[tables] += 1
            return is_new or self._starts[tables] == 1
        # An error's text tells wrong arguments apart, and seldom shows that one is less wrong.
        place = (reach.lines, reach.failing)
        self._starts[place] += is_new
        return is_new and self._starts[place] <= _MOST_STARTS

    def _go_on_from(self, point: _Point, unfitted: int, reach: Reach) -> None:
        """An argument that no line has used yet cannot help. One in a line that failed may well."""
        used, blamed = _words_in(reach.lines), _words_in(place[:2] for place in reach.failing)
        if not reach.error:  # it ran to its end, so a limit may have stopped it
            blamed = set(filter(is_setting, self._blanks.names))
        lines = len(reach.lines)
        for other in self._neighbours(point):
            pairs = zip(self._blanks.names, point.options, other.options)
            changed = {name for name, old, new in pairs if old != new}
            if changed and used.isdisjoint(changed):
                continue
            promise = lines + (0 if blamed.isdisjoint(changed) else _LINES_FOR_BLAME)
            heapq.heappush(self._by_promise, self._step(unfitted, promise, other))
            heapq.heappush(self._by_cost, self._step(0, 0, other))

    def _fitted(self, way: Way, reach: Reach) -> int:
        # Calls that take the same steps over the same table need not be read twice.
        tables = [option for option in way.guess.options if option.role == DATA]
        run = (reach.lines, reach.steps, way.cells, *tables)
        if reach.error or not way.guess.is_whole or run in self._misfits:
            return 0
        fitted = 0
        for number in range(self._ladder.total):
            if fitted < min(number, self._ladder.easy):
                break
            self._work += _WORK_OF_A_READING + reach.calls
            fitted += self._ladder.fits(way, number)
        if fitted == 0:
            self._misfits.add(run)
        return fitted

    def _neighbours(self, point: _Point) -> Iterator[_Point]:
        """The points that differ in one thing."""
        yield point._replace(target="")
        if any("_dicts" in option.text for option in point.options):  # `get` raises no error
            yield point._replace(target=self._target)
        yield from self._with_classes_moved(point)
        yield from (point._replace(cells=cells) for cells in range(len(self._cells)))
        old = point.options
        for place, choices in enumerate(self._choices):
            for new in choices:
                options = (*old[:place], new, *old[place + 1 :])
                if any(option.role == DATA for option in options):
                    yield point._replace(options=options)
                # The same table is often given twice, as the node's rows and as all rows.
                if new.role == old[place].role == DATA and old.count(old[place]) > 1:
                    yield point._replace(
                        options=tuple(new if it == old[place] else it for it in old)
                    )

    def _with_classes_moved(self, point: _Point) -> Iterator[_Point]:
        """Into the table, or out of it. That changes several arguments at once."""
        for swaps in _MOVES:
            options = []
            for old, choices in zip(point.options, self._choices):
                text = old.text
                for pattern, replacement in swaps.items():
                    text = re.sub(pattern, replacement, text)
                options.append(next((it for it in choices if it.text == text), old))
            yield point._replace(options=tuple(options))

    def _step(self, unfitted: int, lines: int, point: _Point) -> _Step:
        return _Step(unfitted, point.cost * _LINES_A_COST - lines, next(self._turns), point)

    def _way(self, point: _Point) -> Way:
        return Way(self._blanks.filled(point.options, 0), self._cells[point.cells], point.target)

    def _fitting(self) -> bool:
        hard = self._ladder.total - self._ladder.easy
        return any(step.unfitted <= hard for step in self._steps.values())

    def _has_work_left(self) -> bool:
        return self._work < self._most_work and not is_late()


def _words_in(lines: Iterable[tuple[CodeType, int]]) -> set[str]:
    texts = (linecache.getline(code.co_filename, number) for code, number in lines)
    return set(re.findall(r"\w+", " ".join(texts)))
