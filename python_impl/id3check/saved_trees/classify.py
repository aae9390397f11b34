"""Classifying the rows of a table with a saved model, all of them at once."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from id3check.plumbing.errors import UserError
from id3check.plumbing.text import count, listed
from id3check.saved_trees.model_file import SavedModel
from id3check.tables.columns import Column
from id3check.tables.sheet import Sheet
from id3ref.fast.coding import Ints
from id3ref.fast.router import Router

# How Weka and R write a class that is not known.
UNKNOWN_CLASSES = ("?", "NA")


@dataclass(frozen=True)
class Classified:
    columns: dict[str, Column]
    """The table's, and then the predictions."""
    confusion: Counter[tuple[str, str | None]]
    """(true class, prediction) for the rows that have a class."""


def classify(model: SavedModel, sheet: Sheet) -> Classified:
    if not sheet.has_header:
        sheet = replace(sheet, names=_by_position(model, sheet))
    needed = [model.features[index] for index in _tested(model)]
    if missing := [name for name in needed if name not in sheet.names]:
        raise UserError(
            f"{sheet.file}: the model needs the columns {listed(missing)}; "
            f"it has {listed(sheet.names)}"
        )
    classes, answers = model.classes, _answers(model, sheet)

    columns = dict(zip(sheet.names, sheet.body.columns, strict=True))
    confusion: Counter[tuple[str, str | None]] = Counter()
    if truth := columns.get(model.target):
        unknown = {"", sheet.missing_class, *set(UNKNOWN_CLASSES).difference(classes)}
        pairs = truth.codes.astype(np.intp) * len(classes) + answers
        for pair, rows in zip(*np.unique(pairs, return_counts=True), strict=True):
            true, given = divmod(pair, len(classes))
            if truth.values[true] not in unknown:
                confusion[truth.values[true], classes[given]] = int(rows)
    name = "predicted"
    while name in columns:
        name += "_"
    predictions = Column.merging([label or "" for label in classes], answers).take(slice(None))
    return Classified(columns | {name: predictions}, confusion)


def _tested(model: SavedModel) -> list[int]:
    """The positions of the features that some node splits on."""
    features: list[int] = np.bincount(model.feature + 1)[1:].nonzero()[0].tolist()
    return features


def _answers(model: SavedModel, sheet: Sheet) -> Ints:
    """What `id3ref.predict` gives for each row, as a position in the model's classes."""
    parent, feature, labels = model.parent, model.feature, model.label
    is_split = feature >= 0
    is_empty = ~is_split & (labels == 0)  # class 0 is None
    rule = model.dialect.unseen

    otherwise = None
    if rule == "first_branch":
        answering = (~is_empty[1:]).nonzero()[0] + 1
        splits, firsts = np.unique(parent[answering], return_index=True)
        otherwise = np.full(len(parent), is_empty.argmax())  # for a split with only empty leaves
        otherwise[splits] = answering[firsts]
    ends = _ends(model, sheet, is_empty, otherwise)

    answers: Ints = labels.take(ends)
    is_unseen = is_split.take(ends)
    if rule == "error" and is_unseen.any():
        row = int(is_unseen.argmax())
        name = model.features[feature[ends[row]]]
        cell = sheet.body.columns[sheet.names.index(name)][row]
        raise sheet.error(row, f"no answer for {name} = {cell!r}, and the model has unseen=error")
    if rule in ("table_majority", "null"):
        answers[is_unseen] = labels[0] if rule == "table_majority" else 0
    return answers


def _ends(
    model: SavedModel,
    sheet: Sheet,
    is_empty: NDArray[np.bool_],
    otherwise: Ints | None,
) -> Ints:
    """Where each row ends. A leaf without a class counts as no branch at all."""
    parent, feature = model.parent, model.feature
    numeric = {question.feature for question in model.thresholds.values()}
    value, tested_above = np.full(len(parent), -1), feature[parent]
    tested_above[0] = -1
    widths = [0] * len(model.features)
    # For each tested feature: its column, and what each of the column's values is to the router.
    readings: dict[int, tuple[Column, NDArray[Any]]] = {}
    for index in _tested(model):
        children = (tested_above == index).nonzero()[0]
        own, place = model.branch.take(children), sheet.names.index(model.features[index])
        column = sheet.body.columns[place]
        if model.features[index] in numeric:
            value[children] = np.array([sign.startswith(">") for sign in own.values])[own.codes]
            widths[index], readings[index] = 2, (column, sheet.numbers(place))
        else:
            codes = {cell: code for code, cell in enumerate(own.values)}
            value[children], widths[index] = own.codes, len(codes)
            readings[index] = column, np.array([codes.get(c, len(codes)) for c in column.values])
    value[is_empty] = -1

    def cells(index: int, rows: slice) -> NDArray[Any]:
        column, meanings = readings[index]
        return np.asarray(meanings.take(column.codes[rows]))

    router = Router(parent, value, feature, widths, model.thresholds, otherwise)
    return router.ends(cells, len(sheet.body))


def _by_position(model: SavedModel, sheet: Sheet) -> list[str]:
    """With no names to go by, the layout must be the training file's, with or without the class."""
    for columns in (model.columns, [name for name in model.columns if name != model.target]):
        if len(columns) == len(sheet.names):
            return columns
    raise UserError(
        f"{sheet.file}: has no header and {count(len(sheet.names), 'column')}, so it "
        f"cannot be matched with the {len(model.columns)} of the training file; add a header"
    )
