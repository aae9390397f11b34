"""The forms of function and of result that docs/python.md describes."""

from __future__ import annotations

from collections.abc import Mapping
from inspect import Parameter
from typing import Any

from ..errors import RETURNED_NONE
from ..layout import NO_ANSWER, nodes_of
from ..serve import Message
from ..table import Table
from .plain import cell, is_cell
from .unknown import Unknown

_PARTS = ("rows", "labels", "features", "queries", "target", "numeric")
_REPLY_KEYS = {"tree", "predictions", "error", "unsupported"}
_THRESHOLD_KEYS = {"feature", "threshold", "equal", "below", "above"}
# Deeper than the protocol allows, so only a cycle gets there.
_ENDLESS = 10_000


def is_named_as_documented(parameters: list[Parameter]) -> bool:
    names = {one.name for one in parameters if one.default is one.empty}
    return set(_PARTS[:3]) <= names <= set(_PARTS)


def documented_arguments(parameters: list[Parameter]) -> list[str]:
    """Empty if the function has none of the documented forms."""
    names = [one.name for one in parameters if one.default is one.empty]
    if is_named_as_documented(parameters):
        arguments = names
    elif len(names) in (3, 4):
        arguments = list(_PARTS[: len(names)])
    elif len(names) == 2:
        return ["table", "features"]
    else:
        return []
    optional = [one.name for one in parameters if one.default is not one.empty]
    return arguments + [f"{name}={name}" for name in ("queries", "numeric") if name in optional]


def to_reply(result: Any, table: Table) -> Message | None:
    """None if the result has no documented form. The predictions may still be a function."""
    reply: Message
    if result is None:
        return {"error": RETURNED_NONE}
    if any(isinstance(it, Unknown) for it in (result if type(result) is tuple else [result])):
        return None
    if isinstance(result, tuple) and len(result) == 2:
        reply = {"tree": result[0], "predictions": result[1]}
    elif callable(result) or _is_list(result):
        reply = {"predictions": result}
    elif isinstance(result, dict) and _is_reply(result, table.features):
        reply = dict(result)
    else:
        reply = {"tree": result}

    predictions = reply.get("predictions")
    if _is_list(predictions):
        reply["predictions"] = list(map(cell, predictions))  # type: ignore[arg-type]
    elif predictions is not None and not callable(predictions):
        return None
    if reply.get("tree") is not None:
        reply["tree"] = _to_node(reply["tree"], table)
        if reply["tree"] is None:
            return None
    return reply


def blank_leaves_with_no_answer(reply: Message, table: Table) -> None:
    """Such as "?" or "Failure". They are read in the same way where a tree has a layout."""
    for node in nodes_of(reply.get("tree") or {}):
        label = node.get("label")
        if isinstance(label, str) and label not in table.classes and NO_ANSWER.match(label):
            node["label"] = None


def numbers_in_leaves(reply: Message, table: Table) -> set[int]:
    """Those that stand where a class should."""
    nodes = [reply.get("tree") or {}]
    for node in nodes:
        # Under another key, such as `depth`, a number is no leaf.
        nodes += [it for key, it in node.get("branches", {}).items() if key in table.words]
    labels = [node.get("label") for node in nodes]
    return {it for it in labels if isinstance(it, int) and not table.class_of(it)}


def _is_list(thing: object) -> bool:
    return isinstance(thing, (list, tuple)) or getattr(thing, "ndim", None) == 1


def _to_node(tree: Any, table: Table) -> Message | None:
    """A protocol node from one, from {feature: {value: subtree}} or from a bare label."""
    root: Message = {}
    stack = [(tree, root, 0)]
    while stack:
        item, node, depth = stack.pop()
        if not isinstance(item, Mapping):
            item = {"label": item}
        elif len(item) == 1 and isinstance(next(iter(item.values())), Mapping):
            [(feature, branches)] = item.items()
            is_a_leaf = not branches and feature in table.classes and feature not in table.features
            item = {"label": feature} if is_a_leaf else {"feature": feature, "branches": branches}

        if "feature" in item and isinstance(item.get("branches"), Mapping) and depth < _ENDLESS:
            node.update(feature=cell(item["feature"]), branches={})
            for value, child in item["branches"].items():
                if not is_cell(value):
                    return None
                stack.append((child, node["branches"].setdefault(cell(value), {}), depth + 1))
        elif item.keys() == _THRESHOLD_KEYS and depth < _ENDLESS:
            node.update({key: cell(item[key]) for key in _THRESHOLD_KEYS}, below={}, above={})
            stack += [(item[side], node[side], depth + 1) for side in ("below", "above")]
        elif "label" in item and is_cell(item["label"]) and item.get("feature") is None:
            node["label"] = cell(item["label"])
        else:
            return None
    return root


def _is_reply(result: Message, features: list[str]) -> bool:
    """{"tree": {...}} is a textbook tree instead if the table has a feature called "tree"."""
    if len(result) == 1 and (key := next(iter(result))) in features:
        value = result[key]
        if isinstance(value, Mapping) and not (key == "tree" and _is_protocol_node(value)):
            return False
    return not _REPLY_KEYS.isdisjoint(result)


def _is_protocol_node(value: Mapping[str, object]) -> bool:
    return value.keys() in ({"label"}, {"feature", "branches"}, _THRESHOLD_KEYS)
