"""Links the nodes of a tree that is kept as a flat list, or as a dictionary by number."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

_LINKS = re.compile(r"child|branch|kids|edges|left|right", re.I)


def nested(data: Any) -> Any:
    """For plain data. Such a list, at the top or in a field, is left with its root alone."""
    if isinstance(data, dict):
        data.update({name: _linked(item) for name, item in data.items()})
    return _linked(data)


def _linked(data: Any) -> Any:
    nodes = dict(enumerate(data)) if isinstance(data, list) else data
    if not isinstance(nodes, dict) or not all(isinstance(it, dict) for it in nodes.values()):
        return data
    links = [link for node in nodes.values() if len(node) > 1 for link in _links(node)]
    children = [holder[key] for holder, key in links]
    roots = nodes.keys() - set(children)
    # Numbers are taken for links only if they name each node once, but for the root.
    if not links or len(roots) != 1 or len(children) != len(nodes) - 1:
        return data
    for holder, key in links:
        holder[key] = nodes[holder[key]]
    [root] = roots
    return [nodes[root]] if isinstance(data, list) else {root: nodes[root]}


def _links(node: dict[Any, Any]) -> Iterator[tuple[Any, Any]]:
    """Each list or dictionary that holds a child's number, with the place in it."""
    for name, item in node.items():
        if not _LINKS.search(str(name)):
            continue
        if isinstance(item, (dict, list)):
            holder, keys = item, list(item if isinstance(item, dict) else range(len(item)))
        else:
            holder, keys = node, [name]
        yield from ((holder, key) for key in keys if type(holder[key]) is int and holder[key] >= 0)
