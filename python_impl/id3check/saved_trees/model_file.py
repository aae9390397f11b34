"""Reading a saved model. Its nodes are a flat list, so that no JSON reader minds a deep tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Any, Literal, NotRequired

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, ConfigDict, Field, FiniteFloat, PositiveInt, with_config
from typing_extensions import TypedDict

from id3check.plumbing import json_text
from id3check.plumbing.errors import UserError
from id3check.plumbing.schema import Model
from id3check.spec.declaration import Declaration
from id3check.tables.columns import Column
from id3ref import Dialect, Question
from id3ref.fast.coding import Ints


@with_config(ConfigDict(extra="forbid"))
class _NodeEntry(TypedDict):
    parent: NotRequired[Annotated[int, Field(ge=0, lt=2**62)] | None]
    """The position of an earlier node. Only the first node, the root, has none."""
    value: NotRequired[str | None]
    """Of the branch that leads here. Under a threshold it is a sign, such as `<=`."""
    feature: NotRequired[str | None]
    threshold: NotRequired[FiniteFloat]
    equal: NotRequired[Literal["below", "above"]]
    label: str | None
    counts: NotRequired[dict[str, PositiveInt]]
    gain: NotRequired[float | None]


def _essentials(node: _NodeEntry) -> tuple[Any, ...]:
    """All that classifying needs, in a fraction of the memory."""
    cut = (node["threshold"], node.get("equal", "below")) if "threshold" in node else None
    return node.get("parent"), node.get("value"), node.get("feature"), node["label"], cut


class _ModelFile(Model):
    format: Literal[1, 2]
    columns: list[str]
    features: list[str]
    target: str
    dialect: Declaration
    nodes: list[Annotated[_NodeEntry, AfterValidator(_essentials)]] = Field(min_length=1)


@dataclass(frozen=True)
class SavedModel:
    columns: list[str]
    """Of the training file, in order, dropped ones too."""
    features: list[str]
    target: str
    dialect: Dialect
    classes: list[str | None]
    """The first is None."""
    thresholds: dict[int, Question]
    """By node."""
    # One entry for each node. The root's parent is -1, and so is a leaf's feature.
    parent: Ints
    branch: Column
    feature: Ints
    label: Ints


def read_model(path: Path) -> SavedModel:
    refusal = f"{path}: not a model saved by `tree -o`"
    file = _ModelFile.check(json_text.read(path), lambda _: refusal)
    parents, values, tested, labels, cuts = (
        list(map(itemgetter(part), file.nodes)) for part in range(5)
    )
    classes = list(dict.fromkeys([None, *labels]))
    model = SavedModel(
        file.columns, file.features, file.target, file.dialect.to_dialect(), classes,
        thresholds={node: Question(tested[node], *cut) for node, cut in enumerate(cuts) if cut},
        parent=np.array([-1 if parent is None else parent for parent in parents]),
        branch=Column.of([value or "" for value in values]),
        feature=_positions(tested, [None, *file.features]) - 1,
        label=_positions(labels, classes),
    )  # fmt: skip
    for fault, is_faulty in _faults(model, has_value=np.array([v is not None for v in values])):
        if is_faulty.any():
            raise UserError(f"{refusal}: node {is_faulty.argmax()} {fault}")
    return model


def _positions(names: Sequence[str | None], known: Sequence[str | None]) -> Ints:
    """A name that is not known has the position -1."""
    positions = {name: position for position, name in enumerate(known)}
    return np.fromiter(map(positions.get, names, repeat(-1)), np.intp, len(names))


def _faults(
    model: SavedModel, has_value: NDArray[np.bool_]
) -> Iterator[tuple[str, NDArray[np.bool_]]]:
    """Each way in which the nodes can fail to be a tree, and the nodes that do."""
    parent, feature, nodes = model.parent, model.feature, np.arange(len(model.parent))
    is_misplaced = (parent >= nodes) | ((nodes > 0) & ((parent < 0) | ~has_value))
    yield "needs a value and an earlier node as its parent", is_misplaced

    branches = parent * len(model.branch.values) + model.branch.codes.astype(np.intp)
    is_repeat = np.ones(len(nodes), bool)
    is_repeat[np.unique(branches, return_index=True)[1]] = False
    yield "has the same parent and value as another", is_repeat

    children = np.bincount(parent[1:], minlength=len(nodes))
    is_amiss = np.where(children > 0, feature < 0, feature != -1)
    yield "must have both a known feature and children, or neither", is_amiss

    has_threshold = np.isin(nodes, list(model.thresholds))
    is_numeric = np.isin(feature, feature[has_threshold])
    yield "needs two branches for its threshold", has_threshold & (children != 2)
    yield "tests a numeric feature, so it needs a threshold", is_numeric & ~has_threshold

    is_misnamed = np.zeros(len(nodes), bool)
    for node in (has_threshold[parent[1:]].nonzero()[0] + 1).tolist():
        is_misnamed[node] = model.branch[node] not in model.thresholds[parent[node]].signs
    yield "needs a sign of its parent's threshold, such as <=, as its value", is_misnamed
