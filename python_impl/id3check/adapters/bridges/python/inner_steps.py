"""Two functions may call each other for each level of the tree. Only one of them makes the root.

The other may fail at the root, where its author never calls it, so it must not be judged there.
"""

from __future__ import annotations

from .call_sites import call_sites
from .survey import Entry, Survey


def without_inner_steps(entries: list[Entry], survey: Survey) -> list[Entry]:
    def is_started(entry: Entry) -> bool:
        return bool(call_sites(entry.method or entry.name, entry, survey))

    def is_inner(entry: Entry) -> bool:
        partners = [it for it in entries if it is not entry and _take_turns(entry, it, survey)]
        return any(map(is_started, partners)) and not is_started(entry)

    return [entry for entry in entries if not is_inner(entry)]


def _take_turns(one: Entry, other: Entry, survey: Survey) -> bool:
    return survey.reaches(one, other) and survey.reaches(other, one)
