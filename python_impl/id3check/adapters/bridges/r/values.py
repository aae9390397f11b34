"""R's values as plain data, and the reply of an adapter in R. Nothing here is recursive."""

from __future__ import annotations

from typing import Any

from ..errors import BlockedError, ProgramError
from ..r_matlab.program import OPAQUE, REPLY_KEYS, without_flag_words
from ..serve import Message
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
    return values[0]


def _value(kind: str, text: str) -> Any:
    if kind == "number":
        return float(text)
    return {"named": {}, "list": [], "text": text, "null": None, "opaque": OPAQUE}[kind]


def reply_of(data: Any) -> Message:
    if not (isinstance(data, dict) and REPLY_KEYS & set(data)):
        data = {"tree": data} if data is not None else {"error": "the function returned NULL"}
    reply = {
        key: data[key]
        for key in ("error", "unsupported", "root", "native", "version")
        if isinstance(data.get(key), str)
    }
    if isinstance(data.get("entropy"), float):
        reply["entropy"] = data["entropy"]
    if isinstance(data.get("gains"), dict):
        reply["gains"] = data["gains"]
    if data.get("tree") is not None:
        reply["tree"] = _tree(data["tree"])
    if "predictions" in data:
        reply["predictions"] = _as_list(data["predictions"])
    return reply


def _as_list(items: Any) -> list[Any]:
    if isinstance(items, dict):
        return list(items.values())
    return items if isinstance(items, list) else [items]


def _tree(root: Any) -> Message:
    tree: Message = {}
    waiting = [(root, tree)]
    while waiting:
        data, node = waiting.pop()
        if not isinstance(data, dict):
            node["label"] = _label(data)
        elif isinstance(data.get("feature"), str) and data.get("branches") == []:
            node.update(feature=data["feature"], branches={})
        elif isinstance(data.get("feature"), str) and isinstance(data.get("branches"), dict):
            if not all(isinstance(value, str) for value in data["branches"]):
                raise ProgramError(f"a split on {data['feature']} has two branches for one value")
            node.update(feature=data["feature"], branches={value: {} for value in data["branches"]})
            waiting += zip(data["branches"].values(), node["branches"].values())
        else:
            node["label"] = _label(data.get("label", OPAQUE))
    return tree


def _label(cell: Any) -> Any:
    if cell == []:
        return None
    if cell is OPAQUE or isinstance(cell, (dict, list)):
        raise BlockedError("a node is not list(label = ...) or list(feature = ..., branches = ...)")
    return cell
