"""The baseline file: each known difference, as it is."""

import hashlib
import json
from pathlib import Path
from typing import Literal, Self

from pydantic import Field

from id3check.judge.verdict import PASSING, Verdict
from id3check.plumbing import yaml_text
from id3check.plumbing.files import rewrite_text
from id3check.plumbing.schema import Model
from id3check.plumbing.yaml_text import Document
from id3check.runs.result import Result
from id3check.spec.declaration import UNDECLARED, Declaration
from id3check.spec.finding import RULES
from id3check.spec.reply import Refusal
from id3ref.tree import Path as TreePath

_HEADING = (
    "# Known differences from the reference. `id3check run --update-baseline` rewrites this file\n"
    "# and keeps each `reason`, which is yours to fill in.\n"
)


class Entry(Model):
    verdict: Verdict
    reason: str = ""
    findings: list[tuple[str, TreePath]] = Field(default_factory=list)
    tree: str | None = None
    """A digest, as is `predictions`."""
    predictions: str | None = None
    by_chance: bool = False
    file: str | None = None
    """The case's file, seen from the baseline's folder. Shipped cases have none."""

    @classmethod
    def of(cls, result: Result) -> Self:
        findings = sorted({(finding.code, finding.path) for finding in result.findings})
        if result.by_chance:
            faults = sorted({(code, ()) for code, _ in findings if code in RULES})
            verdict = "permitted" if result.verdict in PASSING else result.verdict
            return cls(verdict=verdict, findings=list(faults), by_chance=True)
        answers = [False if isinstance(p, Refusal) else p for p in result.predictions or ()]
        return cls(
            verdict=result.verdict,
            findings=findings,
            tree=_digest(result.tree.outline()) if result.tree else None,
            predictions=_digest(answers) if answers else None,
        )

    def change_to(self, now: "Entry") -> str:
        """How the outcome differs from this record, in words; empty if it does not."""
        if self.by_chance or now.by_chance:
            if self.verdict in PASSING and now.verdict in PASSING:
                return ""
            is_alike = self.verdict == now.verdict and self._rules == now._rules
            return "" if is_alike else f"was {self._summary}, is now {now._summary}"
        if self._summary != now._summary:
            return f"was {self._summary}, is now {now._summary}"
        if self.verdict == "same":
            return ""
        if self.tree != now.tree:
            return "the tree changed"
        if self.predictions != now.predictions:
            return "the predictions changed"
        return "" if self.findings == now.findings else "the findings moved"

    @property
    def _rules(self) -> set[str]:
        return {code for code, _ in self.findings if code in RULES}

    @property
    def _summary(self) -> str:
        codes = sorted({code for code, _ in self.findings})
        return self.verdict + (f" ({', '.join(codes)})" if codes else "")


SAME = Entry(verdict="same")


class Section(Model):
    dialect: Declaration = UNDECLARED
    cases: dict[str, Entry] = Field(default_factory=dict)


class Baseline(Model):
    format: Literal[1, "1"]
    implementations: dict[str, Section]


def read_baseline(path: Path) -> Baseline:
    document = Document(path)
    return Baseline.check(document.data, document.where)


def write_baseline(path: Path, baseline: Baseline) -> None:
    sections = {
        name: {
            "dialect": section.dialect.as_dict(),
            "cases": {
                case_id: {"verdict": entry.verdict, "reason": entry.reason}
                | entry.model_dump(exclude_defaults=True)
                for case_id, entry in sorted(section.cases.items())
            },
        }
        for name, section in sorted(baseline.implementations.items())
    }
    rewrite_text(path, _HEADING + yaml_text.dump({"format": 1, "implementations": sections}))


def _digest(data: object) -> str:
    return "sha256:" + hashlib.sha256(json.dumps(data).encode()).hexdigest()[:12]
