"""The one way in which `run`, `fuzz`, `fingerprint` and `compare` reach a program."""

from dataclasses import dataclass
from typing import Protocol

from id3check.spec.case import Case
from id3check.spec.declaration import UNDECLARED, Declaration
from id3check.spec.reply import Failure, How, Outcome, Reply
from id3check.spec.scope import EVERYTHING, Scope


class Connection(Protocol):
    """A running program. `Worker` is the real one; tests have one that needs no process."""

    log: str

    def ask(self, case: Case, timeout: float | None = None) -> Outcome: ...

    def stop(self) -> None: ...


@dataclass(frozen=True)
class Subject:
    """The program under test, running, with what it declares and what it is meant for."""

    connection: Connection
    name: str = "it"
    declared: Declaration = UNDECLARED
    scope: Scope = EVERYTHING
    version: str = ""
    how: How | None = None

    def ask(self, case: Case, timeout: float | None = None) -> Outcome:
        """Send the cases that its `after` names, then the case, each renamed into the scope."""
        if reason := self.scope.excludes(case):
            return Failure("skipped", f"out of its scope: {reason}", "skipped")
        for earlier in case.after:
            self.ask(earlier, timeout)
        renaming = self.scope.renaming_for(case)
        outcome = self.connection.ask(renaming.of_case(case) if renaming else case, timeout)
        if not isinstance(outcome, Reply):
            return outcome
        return self.scope.excused(case, renaming.undo(outcome) if renaming else outcome)

    def restart(self) -> None:
        """The next case goes to a new process, which remembers nothing."""
        self.connection.stop()

    @property
    def log(self) -> str:
        """What else it printed while it worked on the last case."""
        return self.connection.log
