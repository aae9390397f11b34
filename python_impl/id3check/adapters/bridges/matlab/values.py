"""Octave's values as plain data, and the reply of an adapter in MATLAB. Nothing is recursive."""

from __future__ import annotations

from typing import Any

from ..errors import BlockedError, ProgramError
from ..r_matlab.program import OPAQUE, REPLY_KEYS, without_flag_words
from ..serve import Message
from ..table import Table


def plain(containers: list[Message], table: Table) -> Any:
    """Puts together what id3check_flatten.m took apart."""
    if not containers:
        raise BlockedError("what it returned has no end; do its nodes point back to their parents?")
    values: list[Any] = [{} if "keys" in container else [] for container in containers]

    def value_of(item: Any) -> Any:
        if isinstance(item, dict):
            return values[item["inner"] - 1] if item["inner"] else OPAQUE
        return without_flag_words(item, table)

    for value, container in zip(values, containers):
        items = map(value_of, container["items"])
        if "keys" in container:
            value.update(zip(container["keys"], items))
        else:
            value.extend(items)
    return values[0][0]


def as_list(value: Any) -> list[Any]:
    """Octave does not tell a list of one from its element."""
    return value if isinstance(value, list) else [value]


def reply_of(data: Any, table: Table) -> Message:
    if not (isinstance(data, dict) and REPLY_KEYS & set(data)):
        data = {"tree": data}
    reply = {
        key: data[key]
        for key in ("error", "unsupported", "native")
        if isinstance(data.get(key), str)
    }
    if "tree" in data:
        reply["tree"] = _tree(data["tree"], table)
    if "predictions" in data:
        reply["predictions"] = [
            item if isinstance(item, dict) else _label(item, table)
            for item in as_list(data["predictions"])
        ]
    if "entropy" in data:
        reply["entropy"] = float("nan") if data["entropy"] is None else data["entropy"]
    if "gains" in data:
        if len(as_list(data["gains"])) != len(table.features):
            raise BlockedError("gains needs a number for each feature")
        reply["gains"] = dict(zip(table.features, as_list(data["gains"])))
    if "root" in data:
        reply["root"] = _feature(data["root"], table)
    return reply


def _tree(root: Any, table: Table) -> Message:
    tree: Message = {}
    waiting = [(root, tree)]
    while waiting:
        data, node = waiting.pop()
        if not isinstance(data, dict):
            node["label"] = _label(data, table)
        elif data.get("feature", []) in ([], "") and data.get("feature") not in table.features:
            node["label"] = _label(data.get("label", OPAQUE), table)
        elif "values" in data and "children" in data:
            feature = _feature(data["feature"], table)
            values = [_value(cell, feature, table) for cell in as_list(data["values"])]
            children = as_list(data["children"])
            if not len(set(values)) == len(values) == len(children):
                raise _mismatch(feature, data)
            node.update(feature=feature, branches={value: {} for value in values})
            waiting += zip(children, node["branches"].values())
        else:
            raise BlockedError("a split has no values and children")
    return tree


def _mismatch(feature: str, data: Message) -> Exception:
    if isinstance(data["children"], dict):
        return BlockedError("a split's children are no list")
    return ProgramError(f"the split on {feature} needs one child for each distinct value")


def _feature(reference: Any, table: Table) -> str:
    """A feature given by its column number or by its name."""
    for number, name in enumerate(table.features, 1):
        if reference in (number, name):
            return name
    return f"<unknown feature {reference}>"


def _value(cell: Any, feature: str, table: Table) -> str:
    if feature in table.features:
        value = table.value_of(table.features.index(feature), cell)
        if value is not None:
            return value
    return _unknown(cell)


def _label(cell: Any, table: Table) -> str | None:
    if cell is None or cell == []:  # NaN or []
        return None
    label = table.class_of(cell)
    return _unknown(cell) if label is None else label


def _unknown(cell: Any) -> str:
    if not isinstance(cell, (int, float)):
        raise BlockedError("a class or a value is not given by its code")
    return f"<unknown code {cell:g}>"
