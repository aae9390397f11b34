"""From one failure to the smallest sequence of cases that shows it on a new worker."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from id3check.adapters.subject import Subject
from id3check.fuzz.shrink import fewest, shrink
from id3check.fuzz.symptom import Symptom, symptoms
from id3check.spec.case import Case

# An implementation that breaks ties at random may need several tries to fail again.
TRIES_WHEN_INTERMITTENT = 8
IMPATIENT_SECONDS = 0.5


@dataclass(frozen=True)
class Reproduction:
    symptom: Symptom
    cases: list[Case]
    """The last one fails. Any before it leave behind the state that makes it fail."""
    message: str
    is_reliable: bool
    is_minimal: bool


class Reproducer:
    def __init__(self, subject: Subject, symptom: Symptom, seconds: float) -> None:
        self._subject = subject
        self._timeout: float | None = None
        self._symptom = symptom
        self._deadline = time.monotonic() + seconds
        self._tries = 1
        self._message = ""

    def reproduce(self, case: Case, message: str, history: Sequence[Case] = ()) -> Reproduction:
        """`history` is what the worker had been sent before the case that failed."""
        self._message = message
        if self._symptom.code == "timeout":
            return self._reproduce_hang(case)
        if self._fails_afresh([case]):
            cases = [self._shrink_alone(case)]
        elif history and self._fails_twice([*history, case]):
            cases = self._shrink_sequence(history, case)
        else:
            self._tries = TRIES_WHEN_INTERMITTENT
            cases = [shrink(case, self._fails)]
        is_minimal = not self._is_out_of_time
        self._deadline, self._tries = float("inf"), 1
        is_reliable = self._fails_twice(cases)
        return Reproduction(self._symptom, cases, self._message, is_reliable, is_minimal)

    def _reproduce_hang(self, case: Case) -> Reproduction:
        """Shrink with a short timeout, so that steps are cheap; then confirm with the real one."""
        message, self._timeout = self._message, IMPATIENT_SECONDS
        small = shrink(case, self._fails)
        is_minimal = not self._is_out_of_time
        self._timeout, self._deadline = None, float("inf")
        if self._fails_afresh([small]):
            return Reproduction(self._symptom, [small], message, True, is_minimal)
        return Reproduction(self._symptom, [case], message, self._fails_afresh([case]), False)

    def _shrink_alone(self, case: Case) -> Case:
        # First without restarts, which is quick. The result may then fail only because of state
        # that earlier fits left, and if so, shrink again with a restart for each step.
        small = shrink(case, self._fails)
        if self._is_out_of_time or self._fails_afresh([small]):
            return small
        return shrink(case, lambda candidate: self._fails_afresh([candidate]))

    def _shrink_sequence(self, history: Sequence[Case], case: Case) -> list[Case]:
        cases = [*fewest(history, lambda rest: self._fails_afresh([*rest, case])), case]
        for index in reversed(range(len(cases))):
            before, after = cases[:index], cases[index + 1 :]
            cases[index] = shrink(cases[index], lambda c: self._fails_afresh([*before, c, *after]))  # noqa: B023
        return cases

    @property
    def _is_out_of_time(self) -> bool:
        return time.monotonic() > self._deadline

    def _fails(self, case: Case) -> bool:
        for _ in range(self._tries):
            if self._is_out_of_time:
                break
            outcome = self._subject.ask(case, self._timeout)
            found = symptoms(case, outcome, self._subject.declared) or {}
            if self._symptom in found:
                self._message = found[self._symptom]
                return True
        return False

    def _fails_twice(self, cases: Sequence[Case]) -> bool:
        """Once could be luck, if the program breaks ties at random."""
        return self._fails_afresh(cases) and self._fails_afresh(cases)

    def _fails_afresh(self, cases: Sequence[Case]) -> bool:
        """Does the last case fail in a new process that is sent these cases in order?"""
        if self._is_out_of_time:
            return False
        self._subject.restart()
        for case in cases[:-1]:
            self._subject.ask(case)
        return self._fails(cases[-1])
