"""A decision tree, and its form in JSON. Nothing here recurses."""

from collections.abc import Iterator, Mapping
from typing import Any

Path = tuple[tuple[str, str], ...]
"""The (feature, value) pairs that lead from the root to a node."""


class Node:
    """A leaf if `feature` is None, else a split.

    In a grown tree every node has its class `counts` and their majority as `label`, and a split
    has its `gain` in bits.
    """

    __slots__ = ("branches", "counts", "feature", "gain", "label")

    def __init__(
        self,
        label: str | None = None,
        feature: str | None = None,
        counts: Mapping[str, int] | None = None,
        gain: float | None = None,
    ) -> None:
        self.label = label
        self.feature = feature
        self.counts = counts or {}
        self.gain = gain
        self.branches: dict[str, Node] = {}

    def __repr__(self) -> str:
        if self.feature is None:
            return f"<leaf {self.label!r}>"
        return f"<split on {self.feature!r}, {len(self.branches)} branches>"

    def __eq__(self, other: object) -> bool:
        """The same splits and leaves, whatever the order of the branches."""
        return isinstance(other, Node) and self.outline() == other.outline()

    def walk(self) -> Iterator[tuple[int, str | None, "Node"]]:
        """(depth, value of the branch that leads to it, node) in pre-order, branches sorted."""
        stack: list[tuple[int, str | None, Node]] = [(0, None, self)]
        while stack:
            depth, _, node = visit = stack.pop()
            yield visit
            for value in sorted(node.branches, reverse=True):
                stack.append((depth + 1, value, node.branches[value]))

    def descend(self, row: Mapping[str, str]) -> tuple[Path, "Node"]:
        """The way that a row takes, and where it ends: a leaf, or a split with no branch for it."""
        node, path = self, []
        while node.feature is not None and (value := row.get(node.feature)) in node.branches:
            assert value is not None
            path.append((node.feature, value))
            node = node.branches[value]
        return tuple(path), node

    def outline(self) -> list[tuple[int, str | None, str | None, str | None]]:
        """A flat form that two trees share exactly when they are equal."""
        return [
            (depth, value, node.feature, node.label if node.feature is None else None)
            for depth, value, node in self.walk()
        ]

    @property
    def depth(self) -> int:
        return max(depth for depth, _, _ in self.walk())

    def to_json(self) -> dict[str, Any]:
        """The tree as a node of the adapter protocol."""
        root: dict[str, Any] = {}
        stack = [(self, root)]
        while stack:
            node, data = stack.pop()
            if node.feature is None:
                data["label"] = node.label
            else:
                data.update(feature=node.feature, branches={value: {} for value in node.branches})
                stack.extend(zip(node.branches.values(), data["branches"].values(), strict=True))
        return root

    @classmethod
    def from_json(cls, data: object) -> "Node":
        """Read a node of the adapter protocol. A ValueError says what is amiss."""
        root = cls()
        stack = [(root, data)]
        while stack:
            node, item = stack.pop()
            if not isinstance(item, dict) or ("label" in item) == ("feature" in item):
                raise ValueError(
                    'a node must be either {"label": ...} or {"feature": ..., "branches": {...}}'
                )
            if "label" in item:
                if item.get("branches") not in (None, {}):
                    raise ValueError('a node with "branches" needs a "feature" and no "label"')
                node.label = None if item["label"] is None else _text(item["label"], "a label")
                continue
            node.feature = _text(item["feature"], "a feature")
            if not isinstance(item.get("branches"), dict):
                raise ValueError('"branches" must be an object that maps each value to a node')
            for value, child in item["branches"].items():
                node.branches[_text(value, "a branch's value")] = cls()
                stack.append((node.branches[value], child))
        return root


def _text(value: object, what: str) -> str:
    if isinstance(value, str):
        return value
    kind = "a number" if type(value) in (int, float) else f"a {type(value).__name__}"
    raise ValueError(f"{what} is {kind}, but must be text, exactly as the request spelled it")
