"""Calls a Python function. Usage: python.py '["FOLDER", "MODULE:FUNCTION"]'."""

import importlib
import inspect
import json
import sys
from collections.abc import Callable, Mapping
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from id3check.adapters.bridges.serve import Message, attempt, serve

_PARTS = ("rows", "labels", "features", "queries", "target")
_REPLY_KEYS = {"tree", "predictions", "error", "unsupported"}


def load(folder: str, target: str) -> Callable[..., Any]:
    module, _, function = target.rpartition(":")
    if module.endswith(".py"):
        path = Path(folder, module).resolve()
        root = path.parent
        while (root / "__init__.py").exists():
            root = root.parent
        folder, module = str(root), ".".join(path.relative_to(root).with_suffix("").parts)
    sys.path.insert(0, folder)
    sys.argv[1:] = []
    loaded: Callable[..., Any] = attrgetter(function)(importlib.import_module(module))
    return loaded


def arguments_for(function: Callable[..., Any]) -> Callable[[Message], list[Any]]:
    """Which parts of a request the function takes, going by its required parameters."""
    names = [
        parameter.name
        for parameter in inspect.signature(function).parameters.values()
        if parameter.default is parameter.empty
        and parameter.kind <= parameter.POSITIONAL_OR_KEYWORD
    ]
    if {"rows", "labels", "features"} <= set(names) <= set(_PARTS):
        return lambda request: [request[name] for name in names]
    if len(names) in (3, 4):
        return lambda request: [request[name] for name in _PARTS[: len(names)]]
    if len(names) == 2 and names[1] != "y":  # the textbooks' createTree(dataSet, featureNames)
        return lambda request: [
            [[*row, label] for row, label in zip(request["rows"], request["labels"], strict=True)],
            request["features"],
        ]
    raise SystemExit(
        f"The function takes ({', '.join(names)}). It should take (rows, labels, features), or, "
        "as in the textbooks, (rows with the class last, features)."
    )


def to_node(tree: object) -> Message:
    """A protocol node from one, from {feature: {value: subtree}} or from a bare label."""
    root: Message = {}
    stack = [(tree, root)]
    while stack:
        item, node = stack.pop()
        if not isinstance(item, Mapping):
            node["label"] = item
            continue
        if len(item) == 1 and isinstance(next(iter(item.values())), Mapping):
            [(feature, branches)] = item.items()
        elif "feature" in item and isinstance(item.get("branches"), Mapping):
            feature, branches = item["feature"], item["branches"]
        else:
            node.update(item)
            continue
        node.update(feature=feature, branches={value: {} for value in branches})
        stack.extend(zip(branches.values(), node["branches"].values(), strict=True))
    return root


def to_reply(result: object, features: list[str], queries: list[list[str]]) -> Message:
    if result is None:
        raise TypeError("the function returned None rather than a tree")
    reply: Message
    if isinstance(result, tuple) and len(result) == 2:
        reply = {"tree": result[0], "predictions": result[1]}
    elif callable(result) or isinstance(result, list):
        reply = {"predictions": result}
    elif isinstance(result, dict) and _is_reply(result, features):
        reply = dict(result)
    else:
        reply = {"tree": result}
    if reply.get("tree") is not None:
        reply["tree"] = to_node(reply["tree"])
    if callable(predict := reply.get("predictions")):
        reply["predictions"] = [attempt(predict, query) for query in queries]
    return reply


def _is_reply(result: Message, features: list[str]) -> bool:
    """{"tree": {...}} is a textbook tree instead if the table has a feature called "tree"."""
    if len(result) == 1 and (key := next(iter(result))) in features:
        value = result[key]
        if isinstance(value, Mapping) and not (key == "tree" and _is_protocol_node(value)):
            return False
    return not _REPLY_KEYS.isdisjoint(result)


def _is_protocol_node(value: Mapping[str, object]) -> bool:
    return value.keys() == {"label"} or value.keys() == {"feature", "branches"}


def answer(
    function: Callable[..., Any], take: Callable[[Message], list[Any]], request: Message
) -> Message:
    # Textbook code deletes from its list of names as it goes.
    features, queries = list(request["features"]), [list(row) for row in request["queries"]]
    return to_reply(function(*take(request)), features, queries)


if __name__ == "__main__":
    under_test = load(*json.loads(sys.argv[1]))
    serve(partial(answer, under_test, arguments_for(under_test)))
