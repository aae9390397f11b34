"""Turns a line of R or MATLAB into a call that the learner can try."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

from ..calls import Call, Fitted
from ..errors import BlockedError, ProgramError
from ..table import Table
from .arguments import predictor_calls
from .documented import reply_of
from .functions import possible_predictors
from .program import Program, TooSlowError


class OutOfTimeError(Exception):
    """Learning is given up. The best call so far will not do: it depends on the machine's speed."""


class Caller:
    def __init__(self, program: Program, deadline: float) -> None:
        self._program = program
        self._deadline = deadline
        self._outcomes: dict[str, Fitted | Exception] = {}
        self._too_slow: dict[str, TooSlowError] = {}

    def own(self, text: str, cells: str) -> Call:
        """A call whose tree has the author's own shape, and whose predict is another function."""
        predictors = [
            predictor
            for function in possible_predictors(text.partition("(")[0], self._program)
            for predictor in predictor_calls(function, self._program)
        ]

        def run(table: Table) -> Fitted:
            fit = partial(self._fit, text, table, cells, predictors)
            is_learning = self._program.time_limit is not None
            return self._probe(f"{text}, with {cells}", table, fit) if is_learning else fit()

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

    def _fit(self, text: str, table: Table, cells: str, predictors: list[str]) -> Fitted:
        result = self._program.fit(text, table, cells)
        predict = self._program.predict
        predicts = {one: cache(partial(predict, one, result, table)) for one in predictors}
        return Fitted(result.data, predicts)

    def _probe(self, call: str, table: Table, fit: Callable[[], Fitted]) -> Fitted:
        """Calls are slow, so while learning none is made twice, nor again after it hung."""
        if call in self._too_slow:
            raise self._too_slow[call]
        key = repr([call, table.features, table.row_cells(), table.label_cells(), table.queries])
        if key not in self._outcomes:
            self._check_the_time()
            try:
                self._outcomes[key] = fit()
            except TooSlowError as error:
                self._too_slow[call] = error
                raise
            except (ProgramError, BlockedError) as error:
                self._outcomes[key] = error
        outcome = self._outcomes[key]
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _check_the_time(self) -> None:
        if time.monotonic() > self._deadline:
            slow_calls = [f"\n  {call}: {error}" for call, error in self._too_slow.items()]
            raise OutOfTimeError("".join(slow_calls))
