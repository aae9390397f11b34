"""A loaded program, as the rest of this package sees it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import BlockedError
from ..table import Table

OPAQUE = object()
"""Stands for a value that can be no part of a tree, such as a function."""

# The places in a form of a call where arguments go.
ARGUMENTS = "<arguments>"
FOR_CONSTRUCTOR = "<for the constructor>"


class LackingError(BlockedError):
    """The program needs a package or a function that is not installed."""


@dataclass(frozen=True)
class Function:
    name: str
    required: Sequence[str]
    optional: Mapping[str, str]
    """With the code of each default."""
    mentions: frozenset[str]
    """The names in its code."""
    code: str
    """Its body, without comments."""
    forms: Sequence[str]
    """The ways to write a call. All do the same, and differ in what they take as the result.
    There is none if it is private."""
    asks: Sequence[str]
    """The same, where it predicts. A method's object is called `model`."""
    constructor: Sequence[str] = ()
    """For a method, the parameters of its class's constructor."""
    reads: frozenset[str] = frozenset()
    """The global variables that it uses; `writes` has those that it changes."""
    writes: frozenset[str] = frozenset()
    local: frozenset[str] = frozenset()
    """The names that it defines, and that may stand before a bracket as a function's does."""

    @property
    def is_method(self) -> bool:
        return any(FOR_CONSTRUCTOR in form for form in self.forms)


@dataclass(frozen=True)
class Result:
    data: Any
    """What the call returned, as plain data."""
    handle: Any
    """The same, as the program's predict needs it."""
    printed: str


class Program(ABC):
    cells: Sequence[str]
    """The kinds in cells.py that it may be given. The documented one comes first."""
    writer: str
    """The form of a call that prints text, a line for each item."""
    nothing: str
    """The code for no value."""
    wrapper: str
    """A few lines that show how to call any program."""

    def __init__(self, time_limit: float) -> None:
        self.time_limit: float | None = time_limit
        """Seconds for a call while learning, when it may be the wrong call. Then it is None."""
        self.version = ""
        self.functions: dict[str, Function] = {}
        self.entries: list[str] = []
        """The functions among which to look for the learner."""
        self.scripts: list[str] = []
        """The top-level code of its file, then of each file beside it, without comments."""
        self.passed_over: list[str] = []
        """The errors of its top-level statements."""
        self._follows_a_probe = False

    def starts_afresh(self) -> bool:
        """For each `fit`: must it first undo what a probe did to the global variables?"""
        follows_a_probe, self._follows_a_probe = self._follows_a_probe, self.time_limit is not None
        return follows_a_probe

    @abstractmethod
    def seed(self, number: int) -> None:
        """For its random draws."""

    @abstractmethod
    def fit(self, call: str, table: Table) -> Result:
        """Raises ProgramError or BlockedError, as does `predict`."""

    @abstractmethod
    def predict(self, call: str, result: Result, table: Table) -> list[Any]:
        """Makes the call once for each query, so that an error costs that query alone."""

    @abstractmethod
    def documented_call(self, function: Function) -> str | None:
        """The call that an adapter gets, unless the parameters ask for something else."""

    @abstractmethod
    def arguments(self, code: str) -> Mapping[str, Sequence[str]]:
        """For each role in roles.py, the arguments that suit this code, likeliest first."""

    @abstractmethod
    def with_globals(self, call: str, values: Mapping[str, str], results: Sequence[str]) -> str:
        """A call that first sets global variables, and may take others as its result."""

    @abstractmethod
    def notes(self, calls: str) -> list[str]:
        """What a run should say about the help that these calls were given."""

    def likely_cells(self, code: str) -> Sequence[str]:
        """Those that are worth trying on this code."""
        return self.cells


def without_flag_words(data: Any, table: Table) -> Any:
    """Programs for classes 0 and 1 often write their leaves as 'true' and 'false'."""
    if not isinstance(data, str) or table.first_code is None or data in table.features:
        return data
    words: dict[str, int | None] = {"null": None}
    if 0 in table.classes.values():
        words.update(false=0, true=1, no=0, yes=1)
    return words.get(data.lower(), data)
