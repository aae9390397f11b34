"""What `id3_case.check()` does."""

import os
from contextlib import ExitStack
from dataclasses import dataclass

import pytest

from id3check.adapters.implementation import Implementation, UnavailableError
from id3check.adapters.subject import Subject
from id3check.explain.causes.diagnose import MAX_SECONDS, PROBE_TIMEOUT
from id3check.explain.compare import compare
from id3check.explain.lab import Lab, Observation
from id3check.judge.verdict import PASSING
from id3check.pytest_plugin.marks import Plan
from id3check.reports.comparison import details, kind_of
from id3check.reports.explanation import explanation_text
from id3check.reports.summary import cause_or_headline, headline
from id3check.runs.causes import causes_for
from id3check.runs.record import describe_case, record
from id3check.runs.result import Run
from id3check.runs.runner import describe
from id3check.spec.case import Case
from id3check.spec.cause import Cause


class Programs(ExitStack):
    """The programs that this pytest process has started. They stop when the session ends."""

    def __init__(self) -> None:
        super().__init__()
        self._started: dict[int, Subject | UnavailableError] = {}
        self._causes: dict[Plan, list[Cause]] = {}

    def causes(self, plan: Plan, failure: Observation) -> list[Cause]:
        """Worked out for all of the plan's cases at once, when the first of them fails."""
        if plan not in self._causes:
            subject = self.running(plan.implementation)
            lab = Lab(subject, MAX_SECONDS, PROBE_TIMEOUT)
            replies = (failure if case is failure.case else lab.ask(case) for case in plan.cases)
            self._causes[plan] = causes_for(subject, list(filter(None, replies)))
        return self._causes[plan]

    def running(self, implementation: Implementation) -> Subject:
        key = id(implementation)
        if key not in self._started:
            try:
                self._started[key] = self.enter_context(implementation.started())
            except UnavailableError as error:
                self._started[key] = error
        subject = self._started[key]
        if isinstance(subject, Subject):
            return subject
        is_ci = os.environ.get("CI", "").lower() in ("true", "1")
        if implementation.missing() and not is_ci:
            pytest.skip(str(subject))
        pytest.fail(str(subject), pytrace=False)


@dataclass
class Check:
    plan: Plan
    case: Case | None
    """None for the one test of the baseline itself."""
    programs: Programs
    was_checked: bool = False

    def check(self) -> None:
        """Pass, fail with an explanation, or xfail if the baseline has exactly this failure."""
        self.was_checked = True
        subject = self.programs.running(self.plan.implementation)
        if self.case is None:
            self._check_baseline()
        elif self.plan.original:
            self._compare(self.case, subject, self.programs.running(self.plan.original))
        else:
            self._judge(self.case, subject)

    def _check_baseline(self) -> None:
        if self.plan.guard and (problems := self.plan.guard.problems()):
            pytest.fail("\n".join(problem.message for problem in problems), pytrace=False)

    def _compare(self, case: Case, subject: Subject, original: Subject) -> None:
        comparison = compare(case, (original, subject))
        if comparison.skipped:
            pytest.skip(comparison.skipped)
        if not comparison.is_alike:
            lines = [kind_of(comparison), *details((original.name, subject.name), comparison)]
            pytest.fail("\n".join(lines), pytrace=False)

    def _judge(self, case: Case, subject: Subject) -> None:
        implementation, guard = self.plan.implementation, self.plan.guard
        seen = Observation(case, subject.ask(case), subject.declared, subject.log)
        result = record(implementation, seen)
        if guard:
            result = guard.place(result)
        if not result.is_ok:
            run = Run(
                format=2,
                causes=self.programs.causes(self.plan, seen),
                results=[result],
                implementations={implementation.name: describe(implementation, subject)},
                cases={case.id: describe_case(case)},
            )
            text = f"{cause_or_headline(run, result)}\n\n{explanation_text(run, result)}"
            pytest.fail(text, pytrace=False)
        if subject.how and subject.how.uncalled_predict:
            advice = 'In the mark, that is predict="THE CALL" or predict="none".'
            pytest.fail("\n".join([*subject.how.notes, advice]), pytrace=False)
        if result.verdict == "skipped":
            pytest.skip(result.message)
        if result.verdict not in PASSING:
            reason = result.baseline.note if result.baseline else ""
            pytest.xfail(reason or headline(result))
