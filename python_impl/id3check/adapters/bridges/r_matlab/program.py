"""A loaded program, as the rest of this package sees it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import BlockedError, ProgramError
from ..serve import Message
from ..table import Table

REPLY_KEYS = {"tree", "predictions", "error", "unsupported"}
TOO_SLOW = "time limit"
"""In the error of a call that was stopped while learning."""

OPAQUE = object()
"""Stands for a value that can be no part of a tree, such as a function."""


@dataclass(frozen=True)
class Function:
    name: str
    required: Sequence[str]
    optional: Sequence[str]
    mentions: frozenset[str]
    """The names in its code."""


@dataclass(frozen=True)
class Result:
    data: Any
    """What the call returned, as plain data."""
    handle: Any
    """The same, as the program's predict needs it."""


class Program(ABC):
    cells: Mapping[str, int | None]
    """Each way of giving cells, with its first code. The documented way comes first."""
    arguments: Mapping[str, Sequence[str]]
    """For each role in arguments.py, the code that gives it, likeliest first."""
    nothing: str
    """The code for no value."""
    wrapper: str
    """A few lines that show how to call any program."""

    def __init__(self) -> None:
        self.version = ""
        self.functions: dict[str, Function] = {}
        self.entries: list[str] = []
        """The functions among which to look for the learner."""
        self.passed_over: list[str] = []
        self.lacking = ""
        """The first package or function that it needed and that is not installed, in words."""
        self.is_learning = True
        """While it is, a call that takes long is stopped: it may be the wrong call."""
        self._outcomes: dict[str, Result | Exception] = {}

    def fit_once(self, call: str, table: Table, cells: str) -> Result:
        """As `fit`. Calls are slow, so while learning none is made twice, nor after it hung."""
        if not self.is_learning:
            return self.fit(call, table, cells)
        anywhere = f"{call} {cells}"
        here = f"{anywhere} {table.features} {table.row_cells()} {table.label_cells()}"
        if here not in self._outcomes and anywhere not in self._outcomes:
            try:
                self._outcomes[here] = self.fit(call, table, cells)
            except (ProgramError, BlockedError) as error:
                self._outcomes[anywhere if TOO_SLOW in str(error) else here] = error
        outcome = self._outcomes.get(here) or self._outcomes[anywhere]
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    @abstractmethod
    def fit(self, call: str, table: Table, cells: str) -> Result:
        """Raises ProgramError or BlockedError, as does `predict`."""

    @abstractmethod
    def predict(self, call: str, result: Result, table: Table) -> list[Any]:
        """Makes the call once for each query, so that an error costs that query alone."""

    @abstractmethod
    def documented_call(self, function: Function) -> str | None:
        """The call that an adapter gets, unless the parameters ask for something else."""

    @abstractmethod
    def documented_reply(self, data: Any, table: Table) -> Message:
        """Reads what an adapter returns. Raises BlockedError if it has another form."""

    @abstractmethod
    def cannot_hold(self, table: Table, cells: str) -> str:
        """Why the language cannot be given this table; empty if it can."""


def has_nul(*rows: Sequence[str]) -> bool:
    return any("\0" in text for row in rows for text in row)


def without_flag_words(data: Any, table: Table) -> Any:
    """Programs for cells of 0 and 1 often write their leaves as 'true' and 'false'."""
    if not isinstance(data, str) or table.first_code is None or data in table.features:
        return data
    words: dict[str, int | None] = {"null": None}
    if table.first_code == 0:
        words.update(false=0, true=1, no=0, yes=1)
    return words.get(data.lower(), data)
