"""What makes two failures the same failure."""

from dataclasses import dataclass

from id3check.judge.verdict import judge
from id3check.plumbing.text import gist, visible
from id3check.spec.case import Case
from id3check.spec.declaration import Declaration
from id3check.spec.reply import Outcome


@dataclass(frozen=True)
class Symptom:
    code: str
    """A rule's code, `crash` or `timeout`."""
    detail: str = ""
    """The declared choice that was broken, or the gist of the error."""

    def __str__(self) -> str:
        return f"{self.code} ({self.detail})" if self.detail else self.code


def symptoms(case: Case, outcome: Outcome, declared: Declaration) -> dict[Symptom, str] | None:
    """Each failure, with its first message. None if the case could not be judged."""
    judgement = judge(case, outcome, declared)
    if judgement.verdict in ("unsupported", "skipped"):
        return None
    found = {}
    if judgement.verdict in ("crash", "timeout"):
        detail = visible(gist(judgement.message)) if judgement.verdict == "crash" else ""
        found[Symptom(judgement.verdict, detail)] = visible(judgement.message)
    for finding in judgement.findings:
        if finding.is_fault:
            found.setdefault(Symptom(finding.code, finding.choice or ""), finding.message)
    return found
