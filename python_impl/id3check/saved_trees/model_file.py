"""The saved model. Its nodes are a flat list, so that no JSON reader minds a deep tree."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field, FiniteFloat, NonNegativeInt, PositiveInt, model_validator

from id3check.plumbing import json_text
from id3check.plumbing.files import write_text
from id3check.plumbing.schema import Model
from id3check.spec.declaration import Declaration
from id3ref import Node, Question


class SavedNode(Model):
    parent: NonNegativeInt | None = None
    """The position of an earlier node. Only the first node, the root, has none."""
    value: str | None = None
    """Of the branch that leads here."""
    feature: str | None = None
    threshold: FiniteFloat | None = None
    equal: Literal["below", "above"] = "below"
    label: str | None
    counts: dict[str, PositiveInt] = Field(default_factory=dict)
    gain: float | None = None

    def node(self) -> Node:
        if self.feature is None:
            return Node(self.label, counts=self.counts)
        question = Question(self.feature, self.threshold, self.equal)
        return Node(self.label, question, self.counts, self.gain)


class SavedModel(Model):
    format: Literal[1]
    columns: list[str]
    """Of the training file, in order, dropped ones too."""
    features: list[str]
    target: str
    dialect: Declaration
    nodes: list[SavedNode] = Field(min_length=1)

    @model_validator(mode="after")
    def _is_a_tree(self) -> Self:
        features = set(self.features)
        branches = {(node.parent, node.value) for node in self.nodes}
        parents = {parent for parent, _ in branches}
        if len(branches) < len(self.nodes):
            raise ValueError("two nodes have the same parent and value")
        for position, node in enumerate(self.nodes):
            is_placed = (
                node.parent is not None and node.parent < position and node.value is not None
            )
            if not (is_placed if position else node.parent is None):
                raise ValueError(f"node {position} needs a value and an earlier node as its parent")
            if not (node.feature in features if position in parents else node.feature is None):
                raise ValueError(
                    f"node {position} must have both a known feature and children, or neither"
                )
        return self

    def tree(self) -> Node:
        nodes = [saved.node() for saved in self.nodes]
        for saved, node in zip(self.nodes, nodes, strict=True):
            if saved.parent is not None and saved.value is not None:
                nodes[saved.parent].branches[saved.value] = node
        return nodes[0]


def saved_nodes(tree: Node) -> list[SavedNode]:
    nodes: list[SavedNode] = []
    ancestors: list[int] = []
    for depth, step, node in tree.walk():
        parent = ancestors[depth - 1] if depth else None
        ancestors[depth:] = [len(nodes)]
        nodes.append(
            SavedNode(
                parent=parent,
                value=step and step[1],
                **(node.question._asdict() if node.question else {}),
                label=node.label,
                counts=dict(node.counts),
                gain=node.gain,
            )
        )
    return nodes


def write_model(path: Path, model: SavedModel) -> None:
    write_text(path, json_text.dump(model.model_dump(exclude_defaults=True)) + "\n")


def read_model(path: Path) -> SavedModel:
    return SavedModel.check(
        json_text.read(path), lambda _: f"{path}: not a model saved by `tree -o`"
    )
