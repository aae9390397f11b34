"""Reads what a function returns if it has the form that docs/r-and-matlab.md describes."""

from __future__ import annotations

import math
from typing import Any

from ..errors import BlockedError, ProgramError
from ..serve import Message
from ..table import Table

_REPLY_KEYS = {"tree", "predictions", "error", "unsupported"}
_TEXT_KEYS = ("error", "unsupported", "native", "version")
# Deeper than the protocol allows, so only a cycle gets there.
_ENDLESS = 10_000


def is_reply(data: Any) -> bool:
    """Rather than a bare node."""
    return isinstance(data, dict) and not _REPLY_KEYS.isdisjoint(data)


def reply_of(data: Any, table: Table) -> Message:
    """Raises BlockedError if the data has another form."""
    if data is None:
        return {"error": "the function returned NULL rather than a tree"}
    if not is_reply(data):
        data = {"tree": data}
    given = {key: value for key, value in data.items() if value is not None}
    reply = {key: given[key] for key in _TEXT_KEYS if isinstance(given.get(key), str)}
    if "tree" in given:
        reply["tree"] = _tree(given["tree"], table)
    if "predictions" in given:
        reply["predictions"] = [
            item if isinstance(item, dict) and "error" in item else _label(item, table)
            for item in as_list(given["predictions"])
        ]
    if isinstance(given.get("entropy"), (int, float)):
        reply["entropy"] = given["entropy"]
    if "gains" in given:
        reply["gains"] = _gains(given["gains"], table)
    if "root" in given:
        reply["root"] = _feature(given["root"], table)
    return reply


def as_list(value: Any) -> list[Any]:
    """Neither language tells a list of one from its element."""
    return value if isinstance(value, list) else [value]


def _gains(gains: Any, table: Table) -> Message:
    if isinstance(gains, dict):
        return gains
    if len(as_list(gains)) != len(table.features):
        raise BlockedError("`gains` needs a number for each feature")
    return dict(zip(table.features, as_list(gains)))


def _tree(root: Any, table: Table) -> Message:
    tree: Message = {}
    waiting = [(root, tree, 0)]
    while waiting:
        data, node, depth = waiting.pop()
        if depth > _ENDLESS:
            raise BlockedError("a node of the tree lies below itself")
        waiting += [(*pair, depth + 1) for pair in _fill(node, data, table)]
    return tree


def _fill(node: Message, data: Any, table: Table) -> list[tuple[Any, Message]]:
    """Fills in our node. Returns each of the program's children beside an empty node for it."""
    if not isinstance(data, dict):
        node["label"] = _label(data, table)
        return []
    if data.get("feature") in table.features or data.get("feature") not in (None, [], ""):
        feature = _feature(data["feature"], table)
        if all(data.get(key) not in (None, []) for key in ("threshold", "below", "above")):
            if data.get("equal") not in ("below", "above"):
                raise BlockedError("a split at a threshold needs `equal`: below or above")
            node.update(feature=feature, threshold=data["threshold"], equal=data["equal"])
            return [(data[side], node.setdefault(side, {})) for side in ("below", "above")]
        if (branches := _branches(data, feature, table)) is not None:
            node.update(feature=feature, branches={value: {} for value in branches})
            return list(zip(branches.values(), node["branches"].values()))
    if "label" not in data or any(map(_holds_a_node, data.values())):
        raise BlockedError("a node is neither a leaf nor a split, as the docs describe them")
    node["label"] = _label(data["label"], table)
    return []


def _holds_a_node(field: Any) -> bool:
    """Many authors keep a `label` in their splits too. Such a split must not pass for a leaf."""
    inner = list(field.values()) if isinstance(field, dict) else as_list(field)
    return any(isinstance(item, dict) and "label" in item for item in [field, *inner])


def _branches(data: Message, feature: str, table: Table) -> Message | None:
    """R names its branches by value. MATLAB has a list of values, and one of children."""
    if isinstance(data.get("branches"), dict) or data.get("branches") == []:
        branches = dict(data["branches"])
        # r/values.py makes a tuple of a name that repeats.
        cells = [key[0] if isinstance(key, tuple) else key for key in branches]
        children = list(branches.values())
    elif "values" in data and "children" in data:
        cells, children = as_list(data["values"]), as_list(data["children"])
        if isinstance(data["children"], dict) and len(cells) > 1:
            return None
    else:
        return None
    values = [_value(cell, feature, table) for cell in cells]
    if not len(set(values)) == len(values) == len(children):
        raise ProgramError(f"the split on {feature} needs one child for each distinct value")
    return dict(zip(values, children))


def _feature(reference: Any, table: Table) -> str:
    """A feature is given by its name, or by its column from 1."""
    if isinstance(reference, str):
        return reference
    if reference in range(1, len(table.features) + 1):
        return table.features[int(reference) - 1]
    return f"<unknown feature {reference}>"


def _value(cell: Any, feature: str, table: Table) -> str:
    is_known = feature in table.features
    value = table.value_of(table.features.index(feature), cell) if is_known else None
    return _unknown(cell, table) if value is None else value


def _label(cell: Any, table: Table) -> str | None:
    if cell in (None, []) or (isinstance(cell, float) and math.isnan(cell)):
        return None
    label = table.class_of(cell)
    return _unknown(cell, table) if label is None else label


def _unknown(cell: Any, table: Table) -> str:
    """What is not in the table still reaches the judge, if it is the kind of cell that was sent."""
    if table.first_code is None and isinstance(cell, str):
        return cell
    if table.first_code is not None and isinstance(cell, (int, float)):
        return f"<unknown code {cell:g}>"
    raise BlockedError("a class or a value is not given back as it was sent")
