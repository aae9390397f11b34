"""One root cause of the ways in which a program departs from the reference."""

from typing import Any, Literal

from pydantic import Field

from id3check.plumbing.schema import Model


class Cause(Model):
    implementation: str
    kind: Literal["bug", "limit", "convention"]
    """A limit is an undeclared setting that clears these cases and breaks no other."""
    summary: str
    """Where it happens, what the program does there, and the usual repair."""
    example: str
    """The id of the smallest plain case that shows it."""
    cases: list[str]
    declare: dict[str, Any] = Field(default_factory=dict)
    """For a limit, what to add to the declaration."""
    name: str = ""
    """Of the mechanism, or the setting. Empty for failures that no known cause fits."""
    symptom: str = ""
    """What is seen on the example."""
    after: list[str] = Field(default_factory=list)
    """The cases that must be fitted first for the example to fail, besides its own `after`."""
