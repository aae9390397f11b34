"""What the pytest plugin does once a test asks for it."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, chdir
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from id3check.adapters.implementation import Implementation, UnavailableError
from id3check.adapters.registry import CONFIG_NAME, Overrides, Registry
from id3check.adapters.worker import Worker
from id3check.judge.verdict import PASSING
from id3check.plumbing.errors import UserError
from id3check.reports.explanation import explanation_text
from id3check.reports.summary import headline
from id3check.runs.record import describe_case, record
from id3check.runs.regression import Guard, guard_for
from id3check.runs.result import Run
from id3check.runs.runner import describe
from id3check.spec.case import Case
from id3check.suite.loading import load_suite, matching

Place = str | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class Subject:
    implementation: Implementation
    guard: Guard | None
    cases: list[Case]


@dataclass(frozen=True)
class Check:
    subject: Subject
    case: Case | None
    """None for the one test of the baseline itself."""
    _stack: ExitStack
    _workers: dict[Subject, Worker | UnavailableError]

    def check(self) -> None:
        """Pass, fail with an explanation, or xfail if the baseline has exactly this failure."""
        implementation, guard = self.subject.implementation, self.subject.guard
        if self.case is None:
            if guard and (problems := guard.problems()):
                pytest.fail("\n".join(problem.message for problem in problems), pytrace=False)
            return
        worker = self._worker()
        result = record(implementation, self.case, worker.ask(self.case), worker.log)
        result = guard.place(result) if guard else result
        if not result.is_ok:
            run = Run(
                format=1,
                results=[result],
                implementations={implementation.name: describe(implementation)},
                cases={self.case.id: describe_case(self.case)},
            )
            pytest.fail(f"{headline(result)}\n\n{explanation_text(run, result)}", pytrace=False)
        if result.verdict not in PASSING:
            pytest.xfail((result.baseline and result.baseline.note) or headline(result))

    def _worker(self) -> Worker:
        if self.subject not in self._workers:
            try:
                self._workers[self.subject] = self._stack.enter_context(
                    self.subject.implementation.worker()
                )
            except UnavailableError as error:
                self._workers[self.subject] = error
        worker = self._workers[self.subject]
        if isinstance(worker, Worker):
            return worker
        is_ci = os.environ.get("CI", "").lower() in ("true", "1")
        if self.subject.implementation.missing() and not is_ci:
            pytest.skip(str(worker))
        pytest.fail(str(worker), pytrace=False)


def checks_for(
    markers: Sequence[pytest.Mark], folder: Path
) -> dict[str, tuple[Subject, Case | None]]:
    """The tests that the marks ask for, by id. Paths are relative to the test file's folder."""
    if not markers:
        pytest.fail("a test that takes id3_case needs @pytest.mark.id3check(...)", pytrace=False)
    checks: dict[str, tuple[Subject, Case | None]] = {}
    names: list[str] = []
    for marker in reversed(markers):
        try:
            with chdir(folder):
                subject = _subject(*marker.args, **marker.kwargs)
        except UserError as error:
            raise pytest.Collector.CollectError(f"id3check: {error}") from None
        names.append(subject.implementation.name)
        namesakes = names.count(names[-1]) - 1
        prefix = f"{names[-1]}{namesakes or ''}-" * (len(markers) > 1)
        checks |= {prefix + case.id: (subject, case) for case in subject.cases}
        if subject.guard:
            checks[f"{prefix}the baseline"] = (subject, None)
    return checks


def _subject(
    implementation: str | Callable[..., object] | None = None,
    *,
    command: str | None = None,
    dialect: Mapping[str, object] | None = None,
    baseline: Place | None = None,
    fixtures: Place | None = None,
    cases: Sequence[str] = (),
    timeout: float | None = None,
    config: Place | None = None,
    articles: Place | None = None,
) -> Subject:
    declare = [f"{key}={value}" for key, value in (dialect or {}).items()]
    nearest = next(
        filter(Path.exists, (f / CONFIG_NAME for f in (Path.cwd(), *Path.cwd().parents))), None
    )
    registry = Registry(
        _absolute(config) or nearest, Overrides(declare, timeout, _absolute(articles))
    )
    if (implementation is None) == (command is None):
        raise UserError("give the mark a function, a name or command=..., and only one of them")
    if command is not None:
        found = registry.from_command(command)
    else:
        found = registry.named(
            implementation if isinstance(implementation, str) else _name_of(implementation)
        )
    if found.entry.python:  # the worker must find the modules that pytest finds
        environment = {
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
            **found.entry.environment,
        }
        found = replace(found, entry=found.entry.model_copy(update={"environment": environment}))
    suite = load_suite([Path(fixtures).resolve()] if fixtures else [])
    patterns = [cases] if isinstance(cases, str) else cases
    return Subject(found, guard_for(found, suite, _absolute(baseline)), matching(suite, patterns))


def _absolute(place: Place | None) -> Path | None:
    return None if place is None else Path(place).resolve()


def _name_of(function: object) -> str:
    """It runs in a worker, where a hang or a crash costs one case, so it must be importable."""
    name = getattr(function, "__qualname__", "<")
    if "<" in name or not callable(function):
        raise UserError("the function must be defined with def, at the top level of a module")
    return f"{function.__module__}:{name}"
