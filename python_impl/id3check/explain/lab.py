"""Asking a program questions, and keeping what it said."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from id3check.adapters.subject import Subject
from id3check.judge.verdict import FAILING, PASSING, Judgement, judge
from id3check.spec.case import Case, as_numbers
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.reply import Failure, Outcome, Reply
from id3ref import Node

# Tables up to this many cells are cheap to ask and to judge again.
SMALL_CELLS = 1_500
MAX_TIMEOUTS = 2
# No more is counted, or a program that is slow to start could never show what a fit leaves behind.
MOST_SECONDS_A_START = 1


@dataclass(frozen=True, eq=False)
class Observation:
    case: Case
    outcome: Outcome
    declared: Declaration
    log: str = ""
    _others: "dict[Declaration, Observation]" = field(default_factory=dict, repr=False)

    @cached_property
    def judgement(self) -> Judgement:
        return judge(self.case, self.outcome, self.declared)

    @property
    def reply(self) -> Reply:
        """Empty, if none came."""
        return self.outcome if isinstance(self.outcome, Reply) else Reply(id=0, error="")

    @property
    def tree(self) -> Node | None:
        return self.reply.tree if self.reply.has_model else None

    @property
    def passes(self) -> bool:
        return self.judgement.verdict in PASSING

    @property
    def fails(self) -> bool:
        return self.judgement.verdict in FAILING

    @property
    def is_small(self) -> bool:
        return self.case.cells <= SMALL_CELLS

    @cached_property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.judgement.findings if finding.is_fault]

    def under(self, declared: Declaration) -> "Observation":
        """The same reply, judged under another declaration."""
        self._others[self.declared] = self
        if declared not in self._others:
            other = Observation(self.case, self.outcome, declared, self.log, self._others)
            self._others[declared] = other
        return self._others[declared]


class Lab:
    """With `seconds` and `timeout`, it stops asking after so long, or after two hangs."""

    def __init__(
        self, subject: Subject, seconds: float = math.inf, timeout: float | None = None
    ) -> None:
        self.subject = subject
        self.scope = subject.scope
        self.probed: list[Observation] = []
        self._seconds_left = seconds
        self._timeout = timeout
        self._timeouts = 0
        self.unasked = 0
        """How many questions there was no time for."""

    @property
    def is_cut_short(self) -> bool:
        return self.unasked > 0

    def allow_at_least(self, seconds: float) -> None:
        self._seconds_left = max(self._seconds_left, seconds)

    def ask(self, case: Case, is_afresh: bool = False) -> Observation | None:
        """None if there is nothing to learn from what came. Afresh is in a new process."""
        if self._seconds_left <= 0 or self._timeouts >= MAX_TIMEOUTS:
            self.unasked += 1
            return None
        if is_afresh:
            self.subject.restart()
        started = time.monotonic()
        outcome = self.subject.ask(case, self._timeout)
        seconds = time.monotonic() - started
        self._seconds_left -= min(seconds, MOST_SECONDS_A_START) if is_afresh else seconds
        if isinstance(outcome, Failure) and outcome.verdict == "timeout" and self._timeout:
            self._timeouts += 1  # perhaps only slow, so no evidence either way
            return None
        if isinstance(outcome, Failure) and outcome.verdict == "skipped":
            return None
        return Observation(case, outcome, self.subject.declared, self.subject.log)

    def ask_some(self, cases: Sequence[Case]) -> list[Observation]:
        """As many as a third of the time allows, so that a slow program has some left."""
        reserve = self._seconds_left * 2 / 3
        replies = (self.ask(case) for case in cases if self._seconds_left >= reserve)
        return list(filter(None, replies))

    def probe(self, case: Case) -> Observation | None:
        """Ask a table of our own making. None unless a model came."""
        if self.scope.features == "numeric" and not case.table.numeric:
            # With two values, a threshold divides the rows just as the category did.
            if any(len(values) > 2 for values in case.table.values.values()):
                return None
            case = as_numbers(case)
        seen = self.ask(case)
        if seen is None or not seen.reply.has_model:
            return None
        self.probed.append(seen)
        return seen
