"""Finds a call by changing one argument at a time, and keeping what gets the program further.

A wrong argument usually stops a program at the first line that uses it. So the more of its lines a
call reaches, the more of the call is right. Once a call returns, what counts is how many probes its
tree fits, and then how plain it is.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from ..probes import USUAL_CLASSES, WORDS
from .arguments import DATA, Option, cost_of
from .guesses import Blanks, Guess
from .runner import Reach

# Work is counted in function calls and not in seconds, so that a slow machine finds the same call.
# This much takes about two seconds.
_MOST_WORK = 1_000_000
_WORK_OF_A_RUN, _WORK_OF_A_READING = 200, 5000
_SEARCHED_WHOLLY = 3
# An unlikely argument must earn its place: for each unit of its cost, so many more lines must run.
_LINES_A_COST = 3
# If no way fits, so many are offered all the same. They may print their tree, or be faulty.
_MOST_OFFERED = 4
# A wrong call may also look up a probe's word, a letter of one, a class, or a Series' method.
_NO_COLUMNS = {*WORDS, *"".join(WORDS), *",".join(USUAL_CLASSES).split(","), "unique"} - {"y", "Y"}
_MISSING_COLUMN = re.compile(
    r"KeyError: .*?'(.+?)'|ValueError: '(.+?)' is not in list|'DataFrame' .*? attribute '(\w+)'"
    r"|no field of name (\w+)"
)


class Way(NamedTuple):
    guess: Guess
    cells: str
    target: str = ""
    """The program's own name for the column of classes, if it has one."""

    @property
    def text(self) -> str:
        return f"target = {self.target!r}; {self.guess.text}" if self.target else self.guess.text

    def after(self, error: str) -> Way | None:
        """If it missed a column, the same with the class under that name."""
        missing = _MISSING_COLUMN.search(error)
        name = missing[missing.lastindex or 0] if missing else ""
        is_ours = not name or name in _NO_COLUMNS
        return None if is_ours or name == self.target else self._replace(target=name)


class _Step(NamedTuple):
    """The least is the best."""

    unfitted: int
    shortfall: float
    turn: int
    way: Way


class Climb:
    def __init__(
        self,
        blanks: Blanks,
        cells: list[str],
        reach: Callable[[Way], Reach],
        fits: Sequence[Callable[[Way], bool]],
        easy: int,
        is_late: Callable[[], bool],
    ) -> None:
        """`reach` runs a way on the first probe, and `fits` has a test for each probe. The first
        `easy` of them must be passed in turn."""
        self._blanks = blanks
        self._choices = blanks.choices()
        self._cells = cells
        self._reach = reach
        self._fits = fits
        self._easy = easy
        self._work = 0
        self._is_late = is_late
        self._tried: set[tuple[str, str]] = set()
        self._misfits: set[object] = set()
        self._steps: dict[object, _Step] = {}
        """The cheapest way to each kind of result."""

    def best_ways(self) -> list[Way]:
        starts = [Way(guess, self._cells[0]) for guess in self._blanks.likeliest()]
        for way in starts:
            if not self._is_late():
                self._visit(way)
        # A call that is one step from right may stop at the first line, and so look the worst.
        for way in chain(*map(self._neighbours, starts[:_SEARCHED_WHOLLY])):
            if self._has_done(_MOST_WORK / 3) or self._has_fit():
                break
            self._visit(way)
        self._climb()
        whole = sorted(step for step in self._steps.values() if step.way.guess.is_whole)
        return [step.way for step in whole[: 1 if self._has_fit() else _MOST_OFFERED]]

    def _climb(self) -> None:
        finished: set[_Step] = set()
        while waiting := set(self._steps.values()) - finished:
            best = min(waiting)
            if self._has_fit() and best != min(self._steps.values()):
                return  # no one change makes the best way better, or plainer
            for way in self._neighbours(best.way):
                if self._has_done(_MOST_WORK * (1 if best.unfitted == len(self._fits) else 2)):
                    return
                if best.unfitted == 0 and self._cost(way) >= self._cost(best.way):
                    continue
                if (step := self._visit(way)) and step < best:
                    break  # it is taken up again if the better one leads nowhere
            else:
                finished.add(best)

    def _visit(self, way: Way) -> _Step | None:
        """Returns the step if it is the best of its kind so far."""
        if (way.text, way.cells) in self._tried:
            return None
        self._tried.add((way.text, way.cells))
        reach = self._reach(way)
        self._work += _WORK_OF_A_RUN + reach.calls + reach.steps
        if not way.target and (named := way.after(reach.error)):
            self._visit(named)
        unfitted = len(self._fits) - self._fitted(way, reach)
        kind: object = (reach.lines, reach.error, way.guess.is_whole, unfitted)
        shortfall = self._cost(way) * _LINES_A_COST - len(reach.lines)
        step = _Step(unfitted, shortfall, len(self._tried), way)
        if unfitted <= len(self._fits) - self._easy:  # now more lines only mean more junk
            kind, step = unfitted, step._replace(shortfall=self._cost(way))
        if kind in self._steps and self._steps[kind] <= step:
            return None
        self._steps[kind] = step
        return step

    def _fitted(self, way: Way, reach: Reach) -> int:
        # Calls that take the same steps over the same table need not be read twice.
        run = (
            reach.lines,
            reach.steps,
            way.cells,
            *(it for it in way.guess.options if it.role == DATA),
        )
        if reach.error or not way.guess.is_whole or run in self._misfits:
            return 0
        count = 0
        for place, fits in enumerate(self._fits):
            if count < min(place, self._easy):
                break
            self._work += _WORK_OF_A_READING + reach.calls
            count += fits(way)
        if count == 0:
            self._misfits.add(run)
        return count

    def _has_fit(self) -> bool:
        return any(step.unfitted <= len(self._fits) - self._easy for step in self._steps.values())

    def _cost(self, way: Way) -> float:
        of_cells = min(self._cells.index(way.cells), 2)
        return cost_of(way.guess.options) + of_cells + bool(way.target) / 10

    def _has_done(self, work: float) -> bool:
        return self._work > work or self._is_late()

    def _neighbours(self, way: Way) -> list[Way]:
        """The ways that differ in one thing, plainest first."""
        old = way.guess.options
        changed: list[tuple[Option, ...]] = []
        for place, choices in enumerate(self._choices):
            for new in choices:
                # The same table is often given twice, as the node's rows and as all rows.
                if new.role == old[place].role == DATA:
                    changed.append(tuple(new if it == old[place] else it for it in old))
                changed.append((*old[:place], new, *old[place + 1 :]))
        ways = [
            way._replace(guess=self._blanks.filled(options, 0))
            for options in changed
            if any(option.role == DATA for option in options)
        ]
        ways += [way._replace(target=""), *(way._replace(cells=cells) for cells in self._cells)]
        return sorted(ways, key=self._cost)
