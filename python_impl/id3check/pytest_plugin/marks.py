"""From the `id3check` marks on a test to the checks that it is run for."""

import inspect
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import chdir
from dataclasses import dataclass, replace
from importlib.machinery import PathFinder
from pathlib import Path

import pytest

from id3check.adapters.implementation import Implementation
from id3check.adapters.registry import CONFIG_NAME, Overrides, Registry
from id3check.plumbing.errors import UserError
from id3check.runs.baseline.guard import Guard, guard_for
from id3check.runs.runner import cases_for
from id3check.spec.case import Case
from id3check.suite.loading import load_suite, matching

FilePath = str | os.PathLike[str]
Program = str | Callable[..., object]


@dataclass(frozen=True, eq=False)
class Plan:
    """What one mark asks for."""

    implementation: Implementation
    cases: list[Case]
    guard: Guard | None = None
    original: Implementation | None = None
    """With `same_as`, it is compared with this one rather than judged."""


def checks_for(marks: Sequence[pytest.Mark], folder: Path) -> dict[str, tuple[Plan, Case | None]]:
    """The tests that the marks ask for, by id. Paths are relative to the test file's folder."""
    if not marks:
        pytest.fail("a test that takes id3_case needs @pytest.mark.id3check(...)", pytrace=False)
    checks: dict[str, tuple[Plan, Case | None]] = {}
    names: list[str] = []
    for mark in reversed(marks):
        try:
            with chdir(folder):
                plan = _plan(*mark.args, **mark.kwargs)
        except UserError as error:
            raise pytest.Collector.CollectError(f"id3check: {error}") from None
        name = plan.implementation.name
        prefix = f"{name}{names.count(name) or ''}-" if len(marks) > 1 else ""
        names.append(name)
        checks |= {prefix + case.id: (plan, case) for case in plan.cases}
        if plan.guard:
            checks[f"{prefix}the baseline"] = (plan, None)
    return checks


def _plan(
    implementation: Program | None = None,
    *,
    command: str | None = None,
    same_as: Program | None = None,
    dialect: Mapping[str, object] | None = None,
    accepts: Mapping[str, object] | None = None,
    predict: str | None = None,
    baseline: FilePath | None = None,
    fixtures: FilePath | None = None,
    cases: Sequence[str] = (),
    timeout: float | None = None,
    config: FilePath | None = None,
    articles: FilePath | None = None,
) -> Plan:
    if (implementation is None) == (command is None):
        raise UserError("give the mark a function, a name or command=..., and only one of them")
    if same_as is not None and baseline is not None:
        raise UserError("same_as compares two programs, and takes no baseline")
    declare = [f"{key}={value}" for key, value in (dialect or {}).items()]
    scope = [f"{key}={_as_option(value)}" for key, value in (accepts or {}).items()]
    overrides = Overrides(declare, timeout, _absolute(articles), predict=predict, accepts=scope)
    registry = Registry(_absolute(config) or _nearest_config(), overrides)
    found = (
        _find(registry, implementation) if implementation else registry.from_command(command or "")
    )
    suite = load_suite([Path(fixtures).resolve()] if fixtures else [])
    chosen = matching(suite, [cases] if isinstance(cases, str) else cases)
    chosen = list(cases_for(found, chosen))
    if all(map(found.scope.excludes, chosen)):
        raise UserError(f"no case would be judged: {found.scope.excludes(chosen[0])}")
    if same_as is not None:
        return Plan(found, chosen, original=_find(registry, same_as))
    return Plan(found, chosen, guard_for(found, suite, _absolute(baseline)))


def _as_option(value: object) -> object:
    return ",".join(value) if isinstance(value, list | tuple) else value


def _find(registry: Registry, program: Program) -> Implementation:
    found = registry.named(program if isinstance(program, str) else _name_of(program))
    if not found.entry.python:
        return found
    # The worker must find the modules that pytest finds.
    environment = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))} | found.entry.environment
    return replace(found, entry=found.entry.model_copy(update={"environment": environment}))


def _nearest_config() -> Path | None:
    paths = (folder / CONFIG_NAME for folder in (Path.cwd(), *Path.cwd().parents))
    return next(filter(Path.exists, paths), None)


def _absolute(path: FilePath | None) -> Path | None:
    return None if path is None else Path(path).resolve()


def _name_of(function: object) -> str:
    """It runs in a worker, where a hang or a crash costs one case, so it must be importable."""
    name = getattr(function, "__qualname__", "<")
    if "<" in name or not callable(function):
        raise UserError("the function must be defined with def, at the top level of a module")
    module = function.__module__
    # Under --import-mode=importlib, a test file is no module that could be imported by name.
    if sys.modules.get(module) is None or not _is_importable(module):
        return f"{inspect.getfile(function)}:{name}"
    return f"{module}:{name}"


def _is_importable(module: str) -> bool:
    return PathFinder.find_spec(module.partition(".")[0]) is not None
