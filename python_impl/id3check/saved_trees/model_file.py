"""The saved model. Its nodes are a flat list, so that no JSON reader minds a deep tree.

A model may have a million nodes, so they stay plain dictionaries, and are written as plain text.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, NotRequired, Self

from pydantic import (
    ConfigDict,
    Field,
    FiniteFloat,
    NonNegativeInt,
    PositiveInt,
    model_validator,
    with_config,
)
from typing_extensions import TypedDict

from id3check.plumbing import json_text
from id3check.plumbing.files import write_text
from id3check.plumbing.schema import Model
from id3check.spec.declaration import Declaration
from id3ref import Node, Question

# Format 1 has no thresholds, and only these settings. A model that fits it is saved in it.
FORMAT_1_SETTINGS = {
    *("split_tie", "zero_gain", "constant_features", "majority_tie", "branches", "empty_branch"),
    *("unseen", "criterion", "min_gain", "max_depth", "tolerance"),
}
FORMAT_2_TIES = ("last_in_node", "last_row")


@with_config(ConfigDict(extra="forbid"))
class SavedNode(TypedDict):
    parent: NotRequired[NonNegativeInt | None]
    """The position of an earlier node. Only the first node, the root, has none."""
    value: NotRequired[str | None]
    """Of the branch that leads here. Under a threshold it is a sign, such as `<=`."""
    feature: NotRequired[str | None]
    threshold: NotRequired[FiniteFloat]
    equal: NotRequired[Literal["below", "above"]]
    label: str | None
    counts: NotRequired[dict[str, PositiveInt]]
    gain: NotRequired[float | None]


class SavedModel(Model):
    format: Literal[1, 2]
    columns: list[str]
    """Of the training file, in order, dropped ones too."""
    features: list[str]
    target: str
    dialect: Declaration
    nodes: list[SavedNode] = Field(min_length=1)

    @cached_property
    def parents(self) -> list[int | None]:
        return [node.get("parent") for node in self.nodes]

    @cached_property
    def values(self) -> list[str | None]:
        return [node.get("value") for node in self.nodes]

    @cached_property
    def tested(self) -> list[str | None]:
        """Each node's feature."""
        return [node.get("feature") for node in self.nodes]

    @cached_property
    def thresholds(self) -> dict[int, Question]:
        """By the node's position."""
        return {
            position: Question(
                node.get("feature") or "", node["threshold"], node.get("equal", "below")
            )
            for position, node in enumerate(self.nodes)
            if "threshold" in node
        }

    @model_validator(mode="after")
    def _is_a_tree(self) -> Self:
        features, parents = set(self.features), set(self.parents)
        branches = set(zip(self.parents, self.values, strict=True))
        if len(branches) < len(self.nodes):
            raise ValueError("two nodes have the same parent and value")
        for position, (parent, value, feature) in enumerate(
            zip(self.parents, self.values, self.tested, strict=True)
        ):
            is_placed = parent is not None and parent < position and value is not None
            if not (is_placed if position else parent is None):
                raise ValueError(f"node {position} needs a value and an earlier node as its parent")
            if not (feature in features if position in parents else feature is None):
                raise ValueError(
                    f"node {position} must have both a known feature and children, or neither"
                )
        if self.thresholds:
            self._check_thresholds(branches)
        return self

    def _check_thresholds(self, branches: set[tuple[int | None, str | None]]) -> None:
        numeric = {question.feature for question in self.thresholds.values()}
        children = Counter(self.parents)
        for position, feature in enumerate(self.tested):
            if question := self.thresholds.get(position):
                below, above = question.signs
                if (
                    children[position] != 2
                    or not {(position, below), (position, above)} <= branches
                ):
                    raise ValueError(f"node {position} needs the two branches {below} and {above}")
            elif feature in numeric:
                raise ValueError(
                    f"node {position} tests a numeric feature, so it needs a threshold"
                )


def write_model(
    path: Path,
    tree: Node,
    columns: Sequence[str],
    features: Sequence[str],
    target: str,
    dialect: Declaration,
) -> None:
    settings = dialect.as_dict()
    nodes = ", ".join(_nodes_as_json(tree))
    fits_format_1 = (
        settings.keys() <= FORMAT_1_SETTINGS
        and dialect.majority_tie not in FORMAT_2_TIES
        and not _has_thresholds(tree)
    )
    head = {
        "format": 1 if fits_format_1 else 2,
        "columns": columns,
        "features": features,
        "target": target,
        "dialect": settings,
    }
    write_text(path, f'{json_text.dump(head).removesuffix("}")}, "nodes": [{nodes}]}}\n')


def _has_thresholds(tree: Node) -> bool:
    splits = [tree] if tree.question else []
    for split in splits:
        splits += [child for child in split.branches.values() if child.question]
    return any(split.question and split.question.threshold is not None for split in splits)


def _nodes_as_json(tree: Node) -> Iterator[str]:
    """In pre-order. Most nodes are small and alike, so their parts are encoded only once."""
    text = cache(json_text.dump)

    @cache
    def answer(label: str | None, *counts: tuple[str, int]) -> str:
        return f'"label": {text(label)}' + (
            f', "counts": {json_text.dump(dict(counts))}' if counts else ""
        )

    position, stack = 0, [("", tree)]
    while stack:
        place, node = stack.pop()
        own = answer(node.label, *node.counts.items())
        if node.question is None:
            yield f"{{{place}{own}}}"
        else:
            feature, threshold, equal = node.question
            cut = "" if threshold is None else f'"threshold": {threshold}, "equal": "{equal}", '
            yield f'{{{place}"feature": {text(feature)}, {cut}{own}, "gain": {node.gain}}}'
            for value, child in sorted(node.branches.items(), reverse=True):
                stack.append((f'"parent": {position}, "value": {text(value)}, ', child))
        position += 1


def read_model(path: Path) -> SavedModel:
    return SavedModel.check(
        json_text.read(path), lambda _: f"{path}: not a model saved by `tree -o`"
    )
