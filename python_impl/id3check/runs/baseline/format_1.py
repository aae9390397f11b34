"""Reading a format 1 baseline, which had an entry for each case that differed."""

from collections import Counter
from pathlib import Path
from typing import Literal

from pydantic import Field

from id3check.judge.verdict import Verdict
from id3check.plumbing.schema import Model
from id3check.plumbing.yaml_text import Document
from id3check.runs.baseline.digests import DIGEST_LENGTH
from id3check.runs.baseline.section import Section, causes_of
from id3check.runs.baseline.snapshot import NO_MODEL, UNRECORDED, Snapshot
from id3check.spec.declaration import UNDECLARED, Declaration

HEADING = (
    "# Known differences from the reference. `id3check run --update-baseline` rewrites this file\n"
    "# and keeps each `reason`, which is yours to fill in.\n"
)


class _Entry(Model):
    verdict: Verdict
    reason: str = ""
    findings: list[tuple[str, list[tuple[str, str]]]] = Field(default_factory=list)
    tree: str | None = None
    predictions: str | None = None
    by_chance: bool = False
    file: str | None = None


class _Implementation(Model):
    dialect: Declaration = UNDECLARED
    cases: dict[str, _Entry] = Field(default_factory=dict)


class _File(Model):
    format: Literal["1"]
    implementations: dict[str, _Implementation]


def read_sections(document: Document) -> dict[str, Section]:
    stored = _File.check(document.data, document.where).implementations
    return {name: _section(implementation) for name, implementation in stored.items()}


def _section(stored: _Implementation) -> Section:
    _, *lines = Path(__file__).with_name("format_1_cases.txt").read_text("utf-8").splitlines()
    met = [case_id for line in lines for case_id in line.split()]
    section = Section(stored.dialect, dict.fromkeys(met, Snapshot(UNRECORDED)))
    section.snapshots |= {case_id: _snapshot(entry) for case_id, entry in stored.cases.items()}
    section.files = {case_id: entry.file for case_id, entry in stored.cases.items() if entry.file}

    # A cause takes the commonest reason of the cases that it alone touches. The rest become notes.
    written = {case_id: entry.reason for case_id, entry in stored.cases.items() if entry.reason}
    votes = Counter(
        (causes[0], reason)
        for case_id, reason in written.items()
        if len(causes := causes_of(section.snapshots[case_id])) == 1
    )
    for (cause, reason), _ in votes.most_common():
        section.reasons.setdefault(cause, reason)
    for case_id, reason in written.items():
        if sorted(section.reason_for(case_id).split("; ")) != sorted(reason.split("; ")):
            section.notes[case_id] = reason
    return section


def _snapshot(entry: _Entry) -> Snapshot:
    codes = {code for code, _ in entry.findings} | {entry.verdict}.intersection(NO_MODEL)
    if entry.by_chance and not codes:
        codes = {"rounding"}
    tree, predictions = (
        (digest or "").removeprefix("sha256:")[:DIGEST_LENGTH]
        for digest in (entry.tree, entry.predictions)
    )
    return Snapshot(UNRECORDED, frozenset(codes), tree, predictions, entry.by_chance)
