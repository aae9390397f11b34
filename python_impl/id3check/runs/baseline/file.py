"""The baseline file. It is arranged by cause, so that each reason stands once."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from id3check.plumbing import yaml_text
from id3check.plumbing.files import rewrite_text
from id3check.plumbing.schema import Model
from id3check.plumbing.yaml_comments import with_comments_of
from id3check.plumbing.yaml_text import Document, Inline
from id3check.runs.baseline import format_1
from id3check.runs.baseline.section import Section, causes_of
from id3check.runs.baseline.snapshot import UNRECORDED, Snapshot
from id3check.spec.declaration import UNDECLARED, Declaration

_HEADING = (
    "# What each case gave, and the known differences from the reference. Each `reason` is\n"
    "# yours to fill in. `id3check run --update-baseline` keeps reasons, notes and comments.\n"
)
_LINE_WIDTH = 80

# `t` and a digest of the tree, `p` and one of the predictions, `loose`: any of these, or `-`.
_Digests = Annotated[str, Field(pattern=r"^(-|(t[0-9a-f]+/?)?(p[0-9a-f]+/?)?(loose)?)$")]


class _Difference(Model):
    reason: str = ""
    cases: dict[str, _Digests] = Field(default_factory=dict)


class _Implementation(Model):
    dialect: Declaration = UNDECLARED
    differences: dict[str, _Difference] = Field(default_factory=dict)
    notes: dict[str, str] = Field(default_factory=dict)
    met: dict[str, list[str]] = Field(default_factory=dict)
    files: dict[str, str] = Field(default_factory=dict)


class _File(Model):
    format: Literal["2"]
    implementations: dict[str, _Implementation]


def read_baseline(path: Path) -> dict[str, Section]:
    """Each implementation's section, by its name."""
    document = Document(path)
    if isinstance(document.data, dict) and document.data.get("format") == "1":
        return format_1.read_sections(document)
    stored = _File.check(document.data, document.where).implementations
    return {name: _section(entry) for name, entry in stored.items()}


def write_baseline(path: Path, sections: dict[str, Section]) -> None:
    data = {"format": 2, "implementations": {n: _data(sections[n]) for n in sorted(sections)}}
    text = yaml_text.dump(data, _LINE_WIDTH)
    if path.exists():
        text = with_comments_of(path.read_bytes(), text, leave_out=_HEADING + format_1.HEADING)
    rewrite_text(path, _HEADING + text)


def _section(stored: _Implementation) -> Section:
    gave = {case_id: kind for kind, ids in stored.met.items() for case_id in ids}
    codes: dict[str, set[str]] = {case_id: set() for case_id in gave}
    digests: dict[str, str] = {}
    for cause, difference in stored.differences.items():
        digests |= difference.cases
        for case_id in difference.cases:
            codes.setdefault(case_id, set()).add(cause.split()[0])
    snapshots = {}
    for case_id, found in codes.items():
        parts = dict(re.findall(r"\b([tp])([0-9a-f]+)", digests.get(case_id, "")))
        snapshots[case_id] = Snapshot(
            gave.get(case_id, UNRECORDED),
            frozenset(found),
            tree=parts.get("t", ""),
            predictions=parts.get("p", ""),
            is_loose=digests.get(case_id, "").endswith("loose"),
        )
    reasons = {cause: entry.reason for cause, entry in stored.differences.items() if entry.reason}
    return Section(stored.dialect, snapshots, reasons, dict(stored.notes), dict(stored.files))


def _data(section: Section) -> dict[str, object]:
    met: dict[str, list[str]] = {}
    cases: dict[str, Inline] = {cause: Inline() for cause in section.reasons}
    for case_id, snapshot in sorted(section.snapshots.items()):
        met.setdefault(snapshot.gave, []).append(case_id)
        for cause in causes_of(snapshot):
            cases.setdefault(cause, Inline())[case_id] = _digests(snapshot)
    data = {
        "dialect": Inline(section.dialect.as_dict()),
        "differences": {
            cause: {"reason": section.reasons.get(cause, ""), "cases": cases[cause]}
            for cause in sorted(cases)
        },
        "notes": dict(sorted(section.notes.items())),
        "met": {kind: tuple(met[kind]) for kind in sorted(met)},
        "files": dict(sorted(section.files.items())),
    }
    return {key: value for key, value in data.items() if value}


def _digests(snapshot: Snapshot) -> str:
    parts = []
    if snapshot.tree:
        parts.append(f"t{snapshot.tree}")
    if snapshot.predictions:
        parts.append(f"p{snapshot.predictions}")
    if snapshot.is_loose:
        parts.append("loose")
    return "/".join(parts) or "-"
