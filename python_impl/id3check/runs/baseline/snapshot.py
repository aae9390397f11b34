"""What a baseline remembers of one result, and how two such snapshots differ."""

from dataclasses import dataclass, field
from typing import Literal

from id3check.spec.finding import RULES

UNRECORDED = "unrecorded"
"""The kind of reply of a case from a format 1 baseline, which did not note it."""

NO_MODEL = ("crash", "timeout", "unsupported")

Direction = Literal["worse", "other", "better"]


@dataclass(frozen=True)
class Snapshot:
    gave: str
    """The kind of reply, as `Reply.kind` words it."""
    codes: frozenset[str] = field(default_factory=frozenset)
    """Of its findings; or `crash`, `timeout` or `unsupported`."""
    tree: str = ""
    """A digest, or empty if the tree is absent or is the reference's. So too `predictions`."""
    predictions: str = ""
    is_loose: bool = False
    """Chance had a say, and there is no telling where. Only the faults are then compared."""

    @property
    def failures(self) -> frozenset[str]:
        return frozenset(code for code in self.codes if code in RULES or code in NO_MODEL)

    @property
    def verdict(self) -> str:
        for verdict in NO_MODEL:
            if verdict in self.codes:
                return verdict
        if self.failures:
            return "wrong"
        return "permitted" if self.codes else "same"

    def __str__(self) -> str:
        details = sorted(self.codes.difference(NO_MODEL))
        if self.verdict == "crash" and self.gave != UNRECORDED:
            details.insert(0, self.gave)
        return f"{self.verdict} ({', '.join(details)})" if details else self.verdict


def change_between(was: Snapshot, now: Snapshot) -> str:
    """The change in words, or nothing if there is none."""
    is_loose = was.is_loose or now.is_loose
    if was.failures != now.failures or (was.codes != now.codes and not is_loose):
        return f"was {was}, is now {now}"
    if was.gave not in (now.gave, UNRECORDED):
        return f"it gave {was.gave}, and now gives {now.gave}"
    if was.tree != now.tree and not is_loose:
        return "the tree changed"
    if was.predictions != now.predictions and not is_loose:
        return "the predictions changed"
    return ""


def direction_of(was: Snapshot, now: Snapshot) -> Direction:
    if was.failures and not now.failures:
        return "better"
    if now.failures - was.failures or _parts(was) - _parts(now):
        return "worse"
    if was.failures - now.failures or now.codes < was.codes:
        return "better"
    if was.gave != UNRECORDED and _parts(now) - _parts(was):
        return "better"
    return "other"


def _parts(snapshot: Snapshot) -> set[str]:
    return {"tree", "predictions"} & set(snapshot.gave.split(" and "))
