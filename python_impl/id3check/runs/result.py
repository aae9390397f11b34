"""What a result file holds."""

import shlex
from typing import Literal

from pydantic import Field

from id3check.explain.working import Working
from id3check.judge.verdict import FAILING, PASSING, Verdict
from id3check.plumbing.errors import UserError
from id3check.plumbing.schema import Model
from id3check.spec.case_schema import Tree
from id3check.spec.cause import Cause
from id3check.spec.declaration import UNDECLARED, Declaration
from id3check.spec.finding import Finding
from id3check.spec.reply import How, Prediction
from id3check.spec.scope import EVERYTHING, Scope
from id3ref.question import Path


class FeatureScore(Model):
    feature: str
    """With its threshold, if it has one."""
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
    scores: list[FeatureScore]
    """The best few available features, best first, and the one that was chosen."""
    chosen: str | None = None
    reference_choice: str | None = None
    """Under the declared dialect."""
    workings: list[Working] = Field(default_factory=list)
    """Of the chosen split and the reference's, where they differ."""


class Standing(Model):
    """How a result stands against a baseline."""

    state: Literal["known", "new", "changed", "vanished", "unmet"]
    """`new` is a difference on a case that had none; `unmet` a case that is new to the baseline."""
    note: str = ""
    """The recorded reason, or what changed."""
    direction: Literal["worse", "other", "better"] | None = None
    """Of a change."""


class Result(Model):
    implementation: str
    case: str
    verdict: Verdict
    source: str = "adapter"
    """Which code ran: an article's `listing`, a `port` of it, or another `adapter`."""
    gave: str = ""
    """The kind of reply: `tree`, `tree and predictions`, `error ValueError`, `signal 6`, ..."""
    findings: list[Finding] = Field(default_factory=list)
    """Faults first. One for each code and path, and only the first few of each code."""
    message: str = ""
    """The cause of a crash, a timeout or `unsupported`."""
    tree: Tree | None = None
    declared_tree: Tree | None = None
    """For a wrong tree, the reference's under the declared dialect, if that is another."""
    predictions: list[Prediction] | None = None
    same_tree: bool | None = None
    same_predictions: bool | None = None
    same_on_known: bool | None = None
    """The same predictions for the rows of the table."""
    same_on_unseen: bool | None = None
    """The same predictions for the other queries, with unseen values or combinations."""
    blocked: bool = False
    """It is `unsupported` because id3check could not call the program or read its tree."""
    by_chance: bool = False
    """Rounding or a declared `random` had a say, so another run may differ."""
    evidence: Evidence | None = None
    fits: dict[str, list[str]] = Field(default_factory=dict)
    """For each choice that the case shows, the values that agree with the reply."""
    needs: list[str] = Field(default_factory=list)
    """The declared limits without which it would not pass."""
    native: str | None = None
    log: str = ""
    baseline: Standing | None = None

    @property
    def is_change(self) -> bool:
        """Is it unlike what the baseline has for its case?"""
        return self.baseline is not None and self.baseline.state not in ("known", "unmet")

    @property
    def is_ok(self) -> bool:
        is_known = self.baseline is not None and self.baseline.state == "known"
        return is_known or (self.verdict in (*PASSING, "skipped") and not self.is_change)


class ImplementationInfo(Model):
    about: str = ""
    dialect: Declaration = UNDECLARED
    accepts: Scope = EVERYTHING
    how: How | None = None
    source: str = "adapter"
    version: str = ""
    arguments: list[str]
    """The words that name it on a command line."""
    through: str = ""
    """The library by which its code was called: `rpy2` or `oct2py`."""
    awaited: list[str] = Field(default_factory=list)
    """The cases that were left to other shards."""

    @property
    def ran(self) -> str:
        source = "as written" if self.how and self.source == "adapter" else self.source
        ran = ", ".join(filter(None, [source, self.version]))
        return f"{ran}, through {self.through}" if self.through else ran


class CaseInfo(Model):
    about: str = ""
    topic: str
    argument: str
    """The word that names it on a command line."""
    options: list[str] = Field(default_factory=list)
    """How to read it, if it is a table."""
    after: list[str] = Field(default_factory=list)
    """The cases that are fitted before it."""
    columns: list[str] = Field(min_length=1)
    """The features, then the target."""
    size: int
    rows: list[list[str]]
    """The first few."""
    reference_tree: Tree

    @property
    def cells(self) -> int:
        return self.size * len(self.columns)


class Problem(Model):
    """Something that fails the run but belongs to no one result."""

    implementation: str
    message: str
    about: Literal["baseline", "shards"] = "baseline"


class Run(Model):
    """The results of one `id3check run`, or of several merged."""

    format: Literal[1, 2]
    """Format 2 only adds keys to format 1."""
    causes: list[Cause] = Field(default_factory=list)
    results: list[Result]
    implementations: dict[str, ImplementationInfo]
    cases: dict[str, CaseInfo]
    problems: list[Problem] = Field(default_factory=list)
    unavailable: dict[str, str] = Field(default_factory=dict)
    """Built-ins that were left out, and why."""
    cannot_start: dict[str, str] = Field(default_factory=dict)
    """Implementations that were asked for but could not be judged, and why."""

    @property
    def is_ok(self) -> bool:
        return self.exit_status == 0

    @property
    def exit_status(self) -> int:
        """2 if something could not be judged, which is no fault of the program's."""
        if self.cannot_start or not self.results or self.unjudged:
            return 2
        failures = [result for result in self.results if not result.is_ok]
        if self.problems or not all(result.blocked for result in failures):
            return 1
        return 2 if failures or self.with_uncalled_predict else 0

    @property
    def with_uncalled_predict(self) -> list[str]:
        """Such a predict may be broken, so these implementations have not passed."""
        infos = self.implementations.items()
        return [name for name, info in infos if info.how and info.how.uncalled_predict]

    @property
    def unjudged(self) -> list[str]:
        """The implementations that were judged on no case at all."""
        judged = {r.implementation for r in self.results if r.verdict in (*PASSING, *FAILING)}
        return [name for name in self.implementations if name not in judged]

    def check_started(self) -> None:
        """A lone program that cannot start is an error, with no report to print."""
        if not self.results and len(self.cannot_start) == 1:
            [(name, why)] = self.cannot_start.items()
            raise UserError(f"{name} cannot start: {why}")

    def causes_of(self, implementation: str, case: str | None = None) -> list[Cause]:
        own = [cause for cause in self.causes if cause.implementation == implementation]
        return [cause for cause in own if case is None or case in cause.cases]

    def example_of(self, cause: Cause) -> Result:
        results = self.results_of(cause.implementation)
        return next(result for result in results if result.case == cause.example)

    def results_of(self, implementation: str) -> list[Result]:
        return [result for result in self.results if result.implementation == implementation]

    def replay(self, result: Result) -> str:
        case = self.cases[result.case]
        words = [
            *self.implementations[result.implementation].arguments,
            case.argument,
            *case.options,
        ]
        for cause in self.causes_of(result.implementation, result.case):
            for earlier in cause.after if cause.example == result.case else ():
                words += ["--after", self.cases[earlier].argument]
        return shlex.join(["id3check", "explain", *words])
