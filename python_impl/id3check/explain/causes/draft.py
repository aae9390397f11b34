"""A cause while it is being worked out."""

from dataclasses import dataclass, field
from typing import Literal

from id3check.explain.lab import Observation
from id3check.explain.samples import Fault
from id3check.plumbing.text import clipped, visible

NO_KNOWN_CAUSE = "No known cause fits."


@dataclass
class Draft:
    name: str
    summary: str
    symptoms: dict[Observation, str]
    """The replies that it accounts for, and what is wrong with each."""
    kind: Literal["bug", "limit", "convention"] = "bug"
    declare: dict[str, object] = field(default_factory=dict)
    example: Observation | None = None
    """By default, the smallest plain one."""
    after: list[str] = field(default_factory=list)
    is_occasional: bool = False
    """It leaves most tables alone, so the conventions that those show can be trusted."""
    is_slight: bool = False
    """So few tables show its mechanism that one more might refute it."""
    suspect: str = ""
    """For a crash, the name of a bug that would lead to it, and that the trees may confirm."""


def sentence(does: str, repair: str) -> str:
    return f"It {does}. The usual repair: {repair}." if repair else f"It {does}."


def symptom_of(seen: Observation) -> str:
    if seen.judgement.message:
        return clipped(visible(seen.judgement.message.strip()), 300)
    return str(Fault(seen, seen.judgement.findings[0]))


def symptom_like(symptom: str, twin: Observation, seen: Observation) -> str:
    """What breaks the same rule in `seen` as the symptom does in its twin. It may break others."""
    codes = [it.code for it in twin.faults if str(Fault(twin, it)) == symptom]
    alike = [Fault(seen, it) for it in seen.faults if it.code in codes]
    return str(alike[0]) if alike else symptom_of(seen)


def symptoms_of(replies: list[Observation]) -> dict[Observation, str]:
    return {seen: symptom_of(seen) for seen in replies}
