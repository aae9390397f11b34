"""Holding results against a baseline, and bringing it up to date."""

import fcntl
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from id3check.adapters.implementation import Implementation
from id3check.plumbing.errors import UserError
from id3check.plumbing.files import INPUTS, relative
from id3check.runs.baseline import SAME, Baseline, Entry, Section, read_baseline, write_baseline
from id3check.runs.result import Problem, Result, Run, Standing
from id3check.spec.case import Case
from id3check.suite.loading import FIXTURES, shipped_files

SHIPPED_BASELINE = FIXTURES / "baseline.yaml"


class Guard:
    """One implementation's part of one baseline file."""

    def __init__(self, implementation: Implementation, path: Path, suite: Sequence[Case]) -> None:
        """`suite` is every case that was loaded, whether or not it is selected to run."""
        self.path = path
        self._implementation = implementation
        self._suite = {case.id: case for case in suite}
        self._is_shipped = path.resolve() == SHIPPED_BASELINE
        self._section = self._read().implementations.get(implementation.name)

    def covers(self, case_id: str) -> bool:
        return self._suite[case_id].is_shipped or not self._is_shipped

    def place(self, result: Result) -> Result:
        """The result, with its standing if it is, or was, a difference."""
        if not self.covers(result.case):
            return result
        recorded = (self._section or Section()).cases.get(result.case)
        change = (recorded or SAME).change_to(Entry.of(result))
        if recorded is None:
            standing = Standing(state="new", note="not in the baseline") if change else None
        elif not change:
            standing = Standing(state="known", note=recorded.reason)
        else:
            standing = Standing(
                state="vanished" if result.verdict == "same" else "changed", note=change
            )
        return result.model_copy(update={"baseline": standing})

    def problems(self) -> list[Problem]:
        if self._section is None or not any(map(self.covers, self._suite)):
            return []
        messages = [
            f"unmatched baseline entry: the case {case_id!r} no longer exists"
            for case_id, entry in self._section.cases.items()
            if self._is_unmatched(case_id, entry)
        ]
        was, now = self._section.dialect, self._implementation.declared
        if was != now:
            messages.append(f"the declared dialect is [{now}], but the baseline's is [{was}]")
        return [Problem(implementation=self._implementation.name, message=m) for m in messages]

    def update(self, results: Sequence[Result]) -> None:
        """Rewrite the entries of these results, and drop those whose case is gone."""
        if not all(self.covers(result.case) for result in results):
            raise UserError(
                "the shipped baseline is for shipped cases only; name yours with --baseline"
            )
        with _locked(self.path.parent):  # shards may finish at the same moment
            baseline = self._read()
            old = baseline.implementations.get(self._implementation.name, Section()).cases
            entries = {name: e for name, e in old.items() if not self._is_unmatched(name, e)}
            for result in results:
                recorded, now = entries.pop(result.case, None), Entry.of(result)
                if recorded and recorded.by_chance and not recorded.change_to(now):
                    now = recorded
                if now.verdict != "same":
                    reason = recorded.reason if recorded else ""
                    file = self._file_of(self._suite[result.case])
                    entries[result.case] = now.model_copy(update={"reason": reason, "file": file})
            self._section = Section(dialect=self._implementation.declared, cases=entries)
            baseline.implementations[self._implementation.name] = self._section
            write_baseline(self.path, baseline)

    def _read(self) -> Baseline:
        return (
            read_baseline(self.path)
            if self.path.exists()
            else Baseline(format=1, implementations={})
        )

    def _file_of(self, case: Case) -> str | None:
        return None if case.is_shipped else relative(case.path or Path(), self.path.parent)

    def _is_unmatched(self, case_id: str, entry: Entry) -> bool:
        if case_id in self._suite:
            return False
        if entry.file is None:
            return case_id not in shipped_files()
        holds_another_id = any(self._file_of(case) == entry.file for case in self._suite.values())
        return holds_another_id or not (self.path.parent / entry.file).exists()


def guard_for(
    implementation: Implementation,
    suite: Sequence[Case],
    named: Path | None,
    updating: bool = False,
) -> Guard | None:
    """The baseline named on the command line, or else the implementation's own if it exists yet."""
    path = named or implementation.baseline
    if path:
        INPUTS.add(path)
    if path is None and updating:
        raise UserError(
            f"{implementation.name} has no baseline to update; name one with --baseline"
        )
    if named and not named.exists() and not updating:
        raise UserError(f"{named}: there is no such baseline; --update-baseline would record it")
    return Guard(implementation, path, suite) if path and (updating or path.exists()) else None


def against_baselines(run: Run, guards: dict[str, Guard]) -> Run:
    results = [
        guards[result.implementation].place(result) if result.implementation in guards else result
        for result in run.results
    ]
    problems = [
        p for name in run.implementations if name in guards for p in guards[name].problems()
    ]
    return run.model_copy(update={"results": results, "problems": problems})


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
