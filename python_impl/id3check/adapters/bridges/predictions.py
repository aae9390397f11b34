"""Turns what a program predicts into the protocol's answers."""

from __future__ import annotations

import sys
from collections.abc import Callable, Container, Sequence
from typing import Any

from .errors import BlockedError, ProgramError
from .leaves import truth
from .table import Table

Predict = Callable[[], Sequence[Any]]
"""The program's answer for each query: a cell, None or {"error": text}."""


def predictions_of(predict: Predict, table: Table, meant: Container[object] = ()) -> list[Any]:
    """As the protocol has them. What is no class is the program's way of giving no answer, unless
    it is one of `meant`, such as the labels of its tree."""
    try:
        cells = predict()
    except ProgramError as error:
        return [{"error": str(error)} for _ in table.queries]
    if len(cells) != len(table.queries):
        raise BlockedError(f"{len(cells)} predictions came for {len(table.queries)} rows")
    answers = [answer_for(cell, table, meant) for cell in cells]
    for cell, answer in zip(cells, answers):
        if cell is not None and answer is None and not isinstance(cell, dict):
            print(f"It predicted {cell!r}, which is no class and counts as null.", file=sys.stderr)
            break
    return answers


def answer_for(cell: Any, table: Table, meant: Container[object] = ()) -> Any:
    if isinstance(cell, dict) and "error" in cell:
        return cell
    if (label := table.class_of(cell)) is not None:
        return label
    if not (isinstance(cell, str) and cell and table.is_in_words):
        return None
    if cell in meant:
        return cell
    # Its code may say "Yes" for the class yes, as the leaves that are read by <truth> do.
    alike = [it for it in table.classes if it.lower() == cell.lower() and truth(it) is not None]
    if len(alike) == 1:
        return alike[0]
    # An array of text cuts yes to ye. That is no way of giving no answer.
    return cell if any(it.startswith(cell) for it in table.classes) else None
