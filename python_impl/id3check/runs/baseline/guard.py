"""Holding results against a baseline, and bringing it up to date."""

import fcntl
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from id3check.adapters.implementation import Implementation
from id3check.judge.verdict import PASSING
from id3check.plumbing.errors import UserError
from id3check.plumbing.files import INPUTS, relative
from id3check.runs.baseline.digests import format_1_snapshot_of, snapshot_of
from id3check.runs.baseline.file import read_baseline, write_baseline
from id3check.runs.baseline.section import Section
from id3check.runs.baseline.snapshot import UNRECORDED, Snapshot, change_between, direction_of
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
        self._section = self._read().get(implementation.name)

    def covers(self, case_id: str) -> bool:
        return self._suite[case_id].is_shipped or not self._is_shipped

    def records_failure(self, case_id: str) -> bool:
        was = self._section and self._section.snapshots.get(case_id)
        return bool(was and was.failures)

    def place(self, result: Result) -> Result:
        """The result, with how it stands against the baseline."""
        standing = self._standing(result) if self.covers(result.case) else None
        return result.model_copy(update={"baseline": standing})

    def problems(self) -> list[Problem]:
        section = self._section
        if section is None or not any(map(self.covers, self._suite)):
            return []
        messages = [
            f"unmatched baseline entry: the case {case_id!r} no longer exists"
            for case_id, snapshot in section.snapshots.items()
            if snapshot.codes and self._is_gone(case_id, section)
        ]
        was, now = section.dialect, self._implementation.declared
        if was != now:
            messages.append(f"the declared dialect is [{now}], but the baseline's is [{was}]")
        if section.snapshots and all(snapshot.failures for snapshot in section.snapshots.values()):
            messages.append("the baseline records nothing but failures, so it guards nothing")
        return [Problem(implementation=self._implementation.name, message=m) for m in messages]

    def check_recordable(self, results: Sequence[Result]) -> None:
        if not all(self.covers(result.case) for result in results):
            raise UserError(
                "the shipped baseline is for shipped cases only; name yours with --baseline"
            )
        if not any(result.verdict in PASSING for result in results):
            first = results[0]
            raise UserError(
                f"nothing was recorded, since {first.implementation} conforms on no case of this "
                "run. Mend it first, or select a case that it passes as well. "
                f"On {first.case}: {first.verdict}. {first.message}".strip()
            )

    def update(self, results: Sequence[Result]) -> None:
        """Remember these results, and forget the cases that are gone."""
        with _locked(self.path.parent):  # shards may finish at the same moment
            sections = self._read()
            section = self._section = sections.setdefault(self._implementation.name, Section())
            section.dialect = self._implementation.declared
            for case_id in [known for known in section.snapshots if self._is_gone(known, section)]:
                del section.snapshots[case_id]
                section.files.pop(case_id, None)
            for result in results:
                section.files.pop(result.case, None)
                if result.verdict == "skipped":
                    section.snapshots.pop(result.case, None)
                    continue
                section.remember(result.case, self._snapshot(result))
                if file := self._file_of(self._suite[result.case]):
                    section.files[result.case] = file
            section.drop_spare_reasons()
            write_baseline(self.path, sections)

    def _standing(self, result: Result) -> Standing | None:
        section = self._section or Section()
        was = section.snapshots.get(result.case)
        if result.verdict == "skipped":
            # This is a change, since otherwise a narrower scope would hide cases unnoticed.
            note = f"was {was}, is now skipped"
            return Standing(state="changed", note=note, direction="other") if was else None
        if was is None:
            return Standing(state="unmet", note="the case is new to the baseline")
        now = format_1_snapshot_of(result) if was.gave == UNRECORDED else self._snapshot(result)
        change = change_between(was, now)
        if not change:
            return (
                Standing(state="known", note=section.reason_for(result.case)) if was.codes else None
            )
        direction = direction_of(was, now)
        if now.codes and not was.codes:
            return Standing(state="new", note=change, direction=direction)
        if was.codes and not now.codes:
            return Standing(state="vanished", note=change, direction=direction)
        return Standing(state="changed", note=change, direction=direction)

    def _snapshot(self, result: Result) -> Snapshot:
        return snapshot_of(self._suite[result.case], result, self._implementation.declared)

    def _read(self) -> dict[str, Section]:
        return read_baseline(self.path) if self.path.exists() else {}

    def _file_of(self, case: Case) -> str | None:
        return None if case.is_shipped else relative(case.path or Path(), self.path.parent)

    def _is_gone(self, case_id: str, section: Section) -> bool:
        if case_id in self._suite:
            return False
        if (file := section.files.get(case_id)) is None:
            return case_id not in shipped_files()
        holds_another_id = any(self._file_of(case) == file for case in self._suite.values())
        return holds_another_id or not (self.path.parent / file).exists()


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
