"""The fields that only the program's reader of files sets, and that describe the table's columns.

A call that gives the table directly has to set them itself.
"""

from __future__ import annotations

import re

from .survey import Entry, Survey, methods_of

_PARTS = {
    "values": re.compile(r"_*(feat|attr)[a-z]*_?val(ue)?s", re.I),
    "[*features]": re.compile(r"_*((feat|attr)[a-z]*_?names|features|attributes)", re.I),
    "target": re.compile(r"_*(target|class|label)_?name", re.I),
}


def readers_fields(entry: Entry, survey: Survey) -> dict[str, str]:
    """Those that the method reads, each with its part of the table."""
    others = [Entry(entry.name, entry.callee, method) for method in methods_of(entry.callee)]
    readers = [it for it in others if "open" in it.words or "read_csv" in it.words]
    stored = {
        field
        for reader in readers
        if not survey.reaches(reader, entry)
        for field in survey.fields_set(reader)
    }
    needed = (stored - survey.fields_set(entry)) & survey.names_used(entry)
    return {
        field: part
        for field in sorted(needed)
        for part, name in _PARTS.items()
        if name.fullmatch(field) and not hasattr(entry.callee, field)
    }


def setting(fields: dict[str, str]) -> str:
    """The statements that come before the method's call."""
    return "".join(f"model.{field} = {part}; " for field, part in fields.items())
