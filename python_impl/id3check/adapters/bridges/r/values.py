"""R's values as plain data. Nothing here is recursive, so depth does no harm."""

from __future__ import annotations

from typing import Any

from ..r_matlab.program import OPAQUE, without_flag_words
from ..table import Table


def plain(flat: Any, table: Table | None = None) -> Any:
    """Puts together what `flatten` in flatten.R took apart."""
    values: list[Any] = []
    for parent, key, kind, text in zip(*flat):
        value = values[int(text) - 1] if kind == "seen" else _value(kind, text)
        if table is not None:
            value = without_flag_words(value, table)
        values.append(value)
        if parent == 0:
            continue
        container = values[parent - 1]
        if isinstance(container, list):
            container.append(value)
        else:
            # R lets a name repeat. Neither item may be lost, or a wrong tree would look right.
            container[(key, len(values)) if key in container else key] = value
    for value in values:
        if isinstance(value, dict) and table is not None:
            _gather_unnamed(value, table)
    return values[0]


def _gather_unnamed(record: dict[Any, Any], table: Table) -> None:
    """A node may be a list with named fields, to which its children were added without names."""
    unnamed = [key for key in record if key == "" or (isinstance(key, tuple) and key[0] == "")]
    named = [key for key in record if key not in unnamed]
    is_a_record = any(not isinstance(record[key], (dict, list)) for key in named)
    if unnamed and is_a_record and table.words.isdisjoint(named):
        record["unnamed"] = [record.pop(key) for key in unnamed]


def _value(kind: str, text: str) -> Any:
    if kind == "number":
        return float(text)
    return {"named": {}, "list": [], "text": text, "null": None, "opaque": OPAQUE}[kind]
