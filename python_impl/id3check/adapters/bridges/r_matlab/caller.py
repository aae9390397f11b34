"""Turns a line of R or MATLAB into a call that the learner can try."""

from __future__ import annotations

import time
from contextlib import suppress
from functools import partial

from ..calls import Call, Fitted
from ..errors import BlockedError, ProgramError
from ..table import Table
from .arguments import predictor_calls
from .documented import reply_of
from .functions import possible_predictors
from .program import LackingError, Program, Result, TooSlowError


class OutOfTimeError(Exception):
    """Learning is given up. The best call so far will not do: it depends on the machine's speed."""


class Caller:
    def __init__(self, program: Program, deadline: float) -> None:
        self.lacking: list[str] = []
        """The errors of the calls that needed something that is not installed."""
        self._program = program
        self._deadline = deadline
        self._outcomes: dict[str, Result | Exception] = {}
        self._too_slow: dict[str, TooSlowError] = {}

    def own(self, text: str, cells: str) -> Call:
        """A call whose tree has the author's own shape, and whose predict is another function."""
        predictors = [
            predictor
            for function in possible_predictors(text.partition("(")[0], self._program)
            for predictor in predictor_calls(function, self._program)
        ]

        def run(table: Table) -> Fitted:
            result = self._fit(text, table, cells)
            predict = self._program.predict
            return Fitted(result.data, {p: partial(predict, p, result, table) for p in predictors})

        return Call(text, run, cells=cells, first_code=self._program.cells[cells])

    def documented(self, text: str, cells: str) -> Call:
        """The same, with the result read as the docs describe it."""
        own = self.own(text, cells)

        def run(table: Table) -> Fitted:
            fitted = own.run(table)
            with suppress(BlockedError):
                return Fitted(fitted.data, fitted.predicts, reply_of(fitted.data, table))
            return fitted

        return Call(text, run, "certain", cells, own.first_code)

    def _fit(self, text: str, table: Table, cells: str) -> Result:
        """Calls are slow, so while learning none is made twice, nor again after it hung."""
        if self._program.time_limit is None:
            return self._program.fit(text, table, cells)
        call = f"{text}, with {cells}"
        key = f"{call} {table.features} {table.row_cells()} {table.label_cells()} {table.queries}"
        if key not in self._outcomes:
            self._outcomes[key] = self._too_slow.get(call) or self._try(call, text, table, cells)
        outcome = self._outcomes[key]
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _try(self, call: str, text: str, table: Table, cells: str) -> Result | Exception:
        if time.monotonic() > self._deadline:
            raise OutOfTimeError(
                "".join(f"\n  {slow}: {why}" for slow, why in self._too_slow.items())
            )
        try:
            return self._program.fit(text, table, cells)
        except (ProgramError, BlockedError) as error:
            if isinstance(error, TooSlowError):
                self._too_slow[call] = error
            if isinstance(error, LackingError):
                self.lacking.append(str(error))
            return error
