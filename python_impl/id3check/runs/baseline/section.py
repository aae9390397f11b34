"""One implementation's part of a baseline."""

from dataclasses import dataclass, field

from id3check.runs.baseline.snapshot import UNRECORDED, Snapshot
from id3check.spec.declaration import UNDECLARED, Declaration


@dataclass
class Section:
    dialect: Declaration = UNDECLARED
    snapshots: dict[str, Snapshot] = field(default_factory=dict)
    """For each case that the baseline has met."""
    reasons: dict[str, str] = field(default_factory=dict)
    """What a person wrote about a cause."""
    notes: dict[str, str] = field(default_factory=dict)
    """What a person wrote about a case."""
    files: dict[str, str] = field(default_factory=dict)
    """The file of each case that is not shipped, seen from the baseline's folder."""

    def reason_for(self, case_id: str) -> str:
        """The case's note; else the reason for its gravest failure, or for its conventions."""
        snapshot = self.snapshots[case_id]
        causes = causes_of(snapshot)
        if snapshot.failures:
            causes = causes[:1]
        reasons = [self.reasons.get(cause) for cause in causes]
        return self.notes.get(case_id) or "; ".join(dict.fromkeys(filter(None, reasons)))

    def remember(self, case_id: str, snapshot: Snapshot) -> None:
        was = self.snapshots.get(case_id)
        self.snapshots[case_id] = snapshot
        # Format 1 had one cause for all crashes. Its reason goes on to each kind of them.
        is_old_crash = was and causes_of(was)[:1] == ["crash"] and "crash" in self.reasons
        if is_old_crash and snapshot.verdict == "crash":
            self.reasons.setdefault(causes_of(snapshot)[0], self.reasons["crash"])

    def drop_spare_reasons(self) -> None:
        """Drop a reason that has no case left, but only if another cause has the same words."""
        causes = {cause for snapshot in self.snapshots.values() for cause in causes_of(snapshot)}
        in_use = {self.reasons.get(cause) for cause in causes}
        for cause in self.reasons.keys() - causes:
            if self.reasons[cause] in in_use:
                del self.reasons[cause]


def causes_of(snapshot: Snapshot) -> list[str]:
    """The headings under which its case is listed, the gravest first."""
    codes = sorted(
        snapshot.codes,
        key=lambda code: (code != snapshot.verdict, code not in snapshot.failures, code),
    )
    if snapshot.verdict == "crash" and snapshot.gave != UNRECORDED:
        codes[0] = f"crash ({snapshot.gave})"
    return codes
