"""What a result file holds."""

import shlex
from typing import Literal

from pydantic import Field

from id3check.judge.verdict import PASSING, Verdict
from id3check.plumbing.schema import Model
from id3check.spec.case_schema import Tree
from id3check.spec.declaration import UNDECLARED, Declaration
from id3check.spec.finding import Finding
from id3check.spec.reply import Prediction
from id3ref.tree import Path


class Score(Model):
    feature: str
    gain: float
    score: float
    """By the declared criterion."""


class Evidence(Model):
    """The node of the first finding."""

    path: Path
    counts: dict[str, int]
    """How many rows of each class reach it."""
    rows: list[list[str]]
    """The first few of them, class last."""
    scores: list[Score]
    """The best few available features, best first, and the one that was chosen."""
    chosen: str | None = None
    reference_choice: str | None = None


class Standing(Model):
    """How a result stands against a baseline."""

    state: Literal["known", "new", "changed", "vanished"]
    note: str = ""
    """The recorded reason, or what changed."""


class Result(Model):
    implementation: str
    case: str
    verdict: Verdict
    source: str = "adapter"
    """Which code ran: an article's `listing`, a `port` of it, or another `adapter`."""
    findings: list[Finding] = Field(default_factory=list)
    """Faults first. One for each code and path, and only the first few of each code."""
    message: str = ""
    """The cause of a crash, a timeout or `unsupported`."""
    tree: Tree | None = None
    predictions: list[Prediction] | None = None
    same_tree: bool | None = None
    same_predictions: bool | None = None
    by_chance: bool = False
    """Rounding or a declared `random` had a say, so another run may differ."""
    evidence: Evidence | None = None
    fits: dict[str, list[str]] = Field(default_factory=dict)
    """For each choice that the case shows, the values that agree with the reply."""
    native: str | None = None
    log: str = ""
    baseline: Standing | None = None

    @property
    def is_ok(self) -> bool:
        return self.baseline.state == "known" if self.baseline else self.verdict in PASSING

    @property
    def cause(self) -> str:
        """The reason for the verdict, in a sentence."""
        if self.message or not self.findings:
            return self.message
        return self.findings[0].message


class ImplementationInfo(Model):
    about: str = ""
    dialect: Declaration = UNDECLARED
    source: str = "adapter"
    version: str = ""
    arguments: list[str]
    """The words that name it on a command line."""

    @property
    def ran(self) -> str:
        return ", ".join(filter(None, [self.source, self.version]))


class CaseInfo(Model):
    about: str = ""
    topic: str
    argument: str
    """The word that names it on a command line."""
    options: list[str] = Field(default_factory=list)
    """How to read it, if it is a table."""
    columns: list[str] = Field(min_length=1)
    """The features, then the target."""
    size: int
    rows: list[list[str]]
    """The first few."""
    reference_tree: Tree


class Problem(Model):
    """Something that fails the run but belongs to no one result."""

    implementation: str
    message: str


class Run(Model):
    """The results of one `id3check run`, or of several merged."""

    format: Literal[1]
    results: list[Result] = Field(min_length=1)
    implementations: dict[str, ImplementationInfo]
    cases: dict[str, CaseInfo]
    problems: list[Problem] = Field(default_factory=list)
    unavailable: dict[str, str] = Field(default_factory=dict)
    """Implementations that were left out, and why."""

    @property
    def is_ok(self) -> bool:
        return not self.problems and all(result.is_ok for result in self.results)

    def results_of(self, implementation: str) -> list[Result]:
        return [result for result in self.results if result.implementation == implementation]

    def replay(self, result: Result) -> str:
        case = self.cases[result.case]
        words = [
            *self.implementations[result.implementation].arguments,
            case.argument,
            *case.options,
        ]
        return shlex.join(["id3check", "explain", *words])
