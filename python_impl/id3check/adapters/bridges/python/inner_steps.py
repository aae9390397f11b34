"""Two functions may call each other for each level of the tree. Only one of them makes the root.

The other may fail at the root, where its author never calls it, so it must not be judged there.
"""

from __future__ import annotations

from .call_sites import call_sites
from .survey import Entry, Survey


def without_inner_steps(entries: list[Entry], survey: Survey) -> list[Entry]:
    started = [it for it in entries if call_sites(it.method or it.name, it, survey)]
    return [
        entry
        for entry in entries
        if entry in started or not any(_take_turns(entry, it, survey) for it in started)
    ]


def _take_turns(one: Entry, other: Entry, survey: Survey) -> bool:
    return survey.reaches(one, other) and survey.reaches(other, one)
