"""Saying how a program is being called, in the verbs whose reports do not."""

from id3check.adapters.implementation import Implementation
from id3check.adapters.subject import Subject
from id3check.cli.options import tell
from id3check.reports.summary import how_lines
from id3check.runs.runner import describe


def announce(implementation: Implementation, subject: Subject) -> None:
    for line in how_lines(describe(implementation, subject)):
        tell(f"{subject.name}: {line}")
