"""Reads the classes out of whatever a program's predict returned or printed."""

from __future__ import annotations

import ast
import re
from contextlib import suppress
from itertools import chain
from typing import Any

from ..errors import UnclearLeafError
from ..leaves import counted
from ..table import Table
from .plain import cell, is_cell, plain

_END_OF_A_HEADING = r"(?::|[-=]>|(?<![<>!])=) ?"


def printed_last(printed: str, table: Table) -> Any:
    """The class that it ends with, which may have line breaks in it; or else the last line."""
    said = "\n" + printed.removesuffix("\n")
    found = _class_after(f"\n|{_END_OF_A_HEADING}", said, table)
    return said.rpartition("\n")[2] if found in (None, "") else found


def without_its_heading(answer: Any, table: Table) -> Any:
    """The class in a text such as "Play = yes". Any other answer is left as it is."""
    if not isinstance(answer, str) or table.class_of(answer) is not None:
        return answer
    found = _class_after(_END_OF_A_HEADING, answer, table)
    return answer if found is None else found


def _class_after(mark: str, text: str, table: Table) -> Any:
    """The longest ending of the text that follows such a mark and is a class. None if none is."""
    endings = [text[found.end() :] for found in re.finditer(mark, text)]
    cells = chain(endings, map(_only_item, endings))
    return next((it for it in cells if table.class_of(it) is not None), None)


def _only_item(text: str) -> Any:
    """The cell in a printed list of one, such as ['yes']. None for any other text."""
    if text.startswith("[") and text.endswith("]"):
        with suppress(SyntaxError, ValueError, TypeError):
            [item] = ast.literal_eval(text)
            return item if is_cell(item) else None
    return None


def one_class(answer: Any) -> Any:
    """A cell, also from a list of one or from counts by class. Any other thing is no class."""
    answer = as_lists(answer[0] if begins_with_its_class(answer) else answer)
    while not (classes := _counted_words(answer)):
        if not (isinstance(answer, (list, tuple)) and len(answer) == 1):
            return answer if isinstance(answer, (str, int, float)) else _in_words(answer)
        answer = cell(answer[0])
    if len(classes) > 1:
        raise UnclearLeafError("its predict gives counts of several classes, and chooses none")
    return classes[0]


def _in_words(answer: Any) -> str | None:
    """So that the run can say what a predict gives, if that is a subtree, say."""
    is_nothing = answer is None or isinstance(answer, (list, tuple))
    return None if is_nothing else f"<{type(answer).__name__} object>"


def begins_with_its_class(answer: Any) -> bool:
    """As ("yes", 0.8) does, or a class with the way to its leaf."""
    if not isinstance(answer, tuple):
        return False
    return [isinstance(part, str) for part in answer] == [True, False]


def _counted_words(answer: Any) -> list[str]:
    """Codes are left alone, since {0: 1} may as well be the class of row 0."""
    classes = counted(plain(answer)) if isinstance(answer, (dict, list, tuple)) else None
    return classes if classes and all(isinstance(it, str) for it in classes) else []


def as_lists(answers: Any) -> Any:
    """For an array, a Series, a DataFrame, or a dictionary by the rows' numbers."""
    if isinstance(answers, dict) and list(answers) == list(range(len(answers))):
        return list(answers.values())
    if hasattr(answers, "to_numpy"):
        answers = answers.to_numpy()
    return answers.tolist() if hasattr(answers, "tolist") else cell(answers)
