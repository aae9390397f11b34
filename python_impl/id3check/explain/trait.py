"""What probes show of one choice or limit."""

from dataclasses import dataclass, field

from id3check.explain.lab import Observation

UNDETERMINED = "undetermined"
OTHER = "other"


@dataclass(frozen=True)
class Trait:
    value: str | float | None
    """A value of the setting; None for no limit; `undetermined`; or `other`."""
    note: str = ""
    witnesses: list[Observation] = field(default_factory=list)
    interval: tuple[float, float] | None = None
    """For min_gain: it stopped at the first score and split at the second."""

    @property
    def is_known(self) -> bool:
        return self.value not in (UNDETERMINED, OTHER)
