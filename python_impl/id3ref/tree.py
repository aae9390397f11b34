"""A decision tree, and its form in JSON. Nothing here recurses."""

from collections.abc import Iterator, Mapping
from typing import Any

from id3ref.question import Path, Question, Step, number_in


class Node:
    """A leaf if `question` is None, else a split.

    In a grown tree every node has its class `counts` and their majority as `label`, and a split
    has its `gain` in bits.
    """

    __slots__ = ("branches", "counts", "gain", "label", "question")

    def __init__(
        self,
        label: str | None = None,
        question: Question | None = None,
        counts: Mapping[str, int] | None = None,
        gain: float | None = None,
    ) -> None:
        self.label = label
        self.question = question
        self.counts = counts or {}
        self.gain = gain
        self.branches: dict[str, Node] = {}
        """By value; or, for a threshold, by its two `Question.signs`."""

    def __repr__(self) -> str:
        if self.feature is None:
            return f"<leaf {self.label!r}>"
        return f"<split on {self.feature!r}, {len(self.branches)} branches>"

    def __eq__(self, other: object) -> bool:
        """The same splits and leaves, whatever the order of the branches."""
        return isinstance(other, Node) and self.outline() == other.outline()

    def __reduce__(self) -> tuple[Any, ...]:
        """As a list, since pickle would recurse once for each level."""
        nodes = [self]
        for node in nodes:
            nodes += node.branches.values()
        return _relinked, ([(n.label, n.question, n.counts, n.gain, [*n.branches]) for n in nodes],)

    @property
    def feature(self) -> str | None:
        return self.question.feature if self.question else None

    @property
    def depth(self) -> int:
        return max(depth for depth, _, _ in self.walk())

    def steps(self) -> list[tuple[Step, "Node"]]:
        """The branches in sorted order, each as a step of a path."""
        if self.question is None:
            return []
        return [(self.question.step(key), self.branches[key]) for key in sorted(self.branches)]

    def walk(self) -> Iterator[tuple[int, Step | None, "Node"]]:
        """(depth, the step that leads to it, node) in pre-order, branches sorted."""
        stack: list[tuple[int, Step | None, Node]] = [(0, None, self)]
        while stack:
            depth, _, node = visit = stack.pop()
            yield visit
            stack += [(depth + 1, step, child) for step, child in reversed(node.steps())]

    def descend(self, row: Mapping[str, str]) -> tuple[Path, "Node"]:
        """The way that a row takes, and where it ends: a leaf, or a split with no branch for it."""
        node, path = self, []
        while node.question and node.question.feature in row:
            branch = node.question.branch_for(row[node.question.feature])
            if branch not in node.branches:
                break
            path.append(node.question.step(branch))
            node = node.branches[branch]
        return tuple(path), node

    def at(self, path: Path) -> "Node":
        node = self
        for step in path:
            node = node.branches[step[1]]
        return node

    def outline(self) -> list[tuple[object, ...]]:
        """A flat form that two trees share exactly when they are equal."""
        return [
            (depth, step[1] if step else None, *node.summary()) for depth, step, node in self.walk()
        ]

    def summary(self) -> tuple[object, ...]:
        """This node alone, for comparing it with another.

        A threshold is rounded, since its last digits depend on how two values were averaged.
        """
        if self.question is None:
            return None, self.label
        if self.question.threshold is None:
            return self.feature, None
        return self.feature, float(f"{self.question.threshold:.15g}")

    def to_json(self) -> dict[str, Any]:
        """The tree as a node of the adapter protocol."""
        root: dict[str, Any] = {}
        stack = [(self, root)]
        while stack:
            node, data = stack.pop()
            question = node.question
            if question is None:
                data["label"] = node.label
            elif question.threshold is None:
                data.update(feature=node.feature, branches={value: {} for value in node.branches})
                stack.extend(zip(node.branches.values(), data["branches"].values(), strict=True))
            else:
                data.update(question._asdict(), below={}, above={})
                for sign, side in zip(question.signs, ("below", "above"), strict=True):
                    stack.append((node.branches[sign], data[side]))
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
            node.question, children = _split_in(item)
            for branch, child in children.items():
                node.branches[_text(branch, "a branch's value")] = cls()
                stack.append((node.branches[branch], child))
        return root


def _relinked(entries: list[tuple[Any, ...]]) -> Node:
    nodes = [Node(*entry[:-1]) for entry in entries]
    children = iter(nodes[1:])
    for node, entry in zip(nodes, entries, strict=True):
        node.branches = {branch: next(children) for branch in entry[-1]}
    return nodes[0]


def _split_in(item: dict[str, Any]) -> tuple[Question, dict[str, object]]:
    feature = _text(item["feature"], "a feature")
    if isinstance(item.get("branches"), dict):
        return Question(feature), item["branches"]
    if "threshold" not in item:
        raise ValueError('"branches" must be an object that maps each value to a node')
    if item.get("equal") not in ("below", "above") or not {"below", "above"} <= item.keys():
        raise ValueError(
            'a "threshold" needs the nodes "below" and "above", and "equal": "below" for x <= t '
            'or "above" for x < t'
        )
    question = Question(feature, _finite(item["threshold"]), item["equal"])
    return question, dict(zip(question.signs, (item["below"], item["above"]), strict=True))


def _finite(threshold: object) -> float:
    """A case file gives it as text, as it does every scalar."""
    number = number_in(str(threshold))
    if number is None:
        raise ValueError("a threshold must be a finite number")
    return number


def _text(value: object, what: str) -> str:
    if isinstance(value, str):
        return value
    kind = "a number" if type(value) in (int, float) else f"a {type(value).__name__}"
    raise ValueError(f"{what} is {kind}, but must be text, exactly as the request spelled it")
