"""Asks a fitted program for the class of each query, in one of the ways of predicts.py."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..errors import BlockedError, ProgramError, TooSlowError, UnevenAnswerError
from ..pinned_predict import Pinned
from ..table import Table
from .answers import as_lists, begins_with_its_class, one_class, printed_last, without_its_heading
from .call_text import compiled, names_in
from .copying import CopiedOutput
from .parts import ONE_QUERY, PARTS, Variables
from .plain import cell, is_frame
from .watch import OwnCode

Guard = Callable[[], AbstractContextManager[None]]
"""Turns whatever the program raises into a ProgramError or a BlockedError."""

_PREPARING = re.compile(r"(model|result)\.\w+\(\); ")
_KEPT = ("model", "root", "result", "target")
# A way down a tree looks at each branch once at most, in a few lines.
_SPARE_LINES, _LINES_A_BRANCH = 500, 20
# Such a row is in no danger unless the tree is broken, so it has the benefit of any doubt.
_TIMES_FOR_A_KNOWN_ROW = 200


@dataclass(frozen=True)
class Habits:
    """What the ways to predict have shown of themselves so far."""

    returning: set[str] = field(default_factory=set)
    """Those that have returned something. What they print is no answer."""
    bare: set[str] = field(default_factory=set)
    """Those that have given a bare class. Their callers may not expect a class in a pair."""
    endless: set[str] = field(default_factory=set)
    """Those that had to be stopped on a row that the table lacks. Their steps are counted."""


@dataclass(frozen=True)
class Asker:
    fitted: Variables
    """Those that the call has left."""
    table: Table
    guard: Guard
    own: OwnCode
    is_learning: bool
    habits: Habits
    _shared: dict[str, Any] = field(default_factory=dict)
    """The training rows, if a predict takes them. To make them for each query would take long."""

    def classes(self, text: str) -> list[Any]:
        """For each query: a cell, None or {"error": text}."""
        text = self._once_prepared(text)
        try:
            answers = self._answers(text)
        except TooSlowError:
            if text in self.habits.endless or not self.table.has_an_unseen_value:
                raise
            self.habits.endless.add(text)
            answers = self._answers(text)
        # An empty row may trip up a program whose author leaves the class in the rows.
        is_tripped = _has_an_error(answers) or all(answer is None for answer in answers)
        if not self.table.features and is_tripped and not isinstance(text, Pinned):
            with suppress(ProgramError, BlockedError):
                if not _has_an_error(others := self._answers(_with_the_class_in(text))):
                    return others
        return answers

    def first_answer(self, text: str) -> Any:
        return attempt(partial(self._ask_one, text, 0), self.guard)

    def _once_prepared(self, text: str) -> str:
        """Runs an opening such as `model.train();`, and returns the rest.

        To train for each query would take long. But a pinned line for one query runs whole.
        """
        opening = _PREPARING.match(text)
        if not opening or (isinstance(text, Pinned) and _is_for_one_query(text)):
            return text
        with self.guard():
            self._ask(opening[0], [])
        return type(text)(text.removeprefix(opening[0]))

    def _answers(self, text: str) -> list[Any]:
        count = len(self.table.queries)
        if not count:
            return []
        if text in self.habits.endless and self.table.features:
            return [self._answer_if_it_ends(text, number) for number in range(count)]
        if self.is_learning:
            try:
                with self.guard():  # most ways are wrong, and the first query shows it
                    self._ask_one(text, 0)
            except TooSlowError:
                raise
            except ProgramError as error:
                return [{"error": str(error)}] * count
        one_by_one = (attempt(partial(self._ask_one, text, n), self.guard) for n in range(count))
        if _is_for_one_query(text):
            return list(one_by_one)
        try:
            with self.guard():
                answers = self._ask(text, list(range(count)))
        except ProgramError:
            # One query that fails must not be held against the others.
            if _has_an_error(answers := list(one_by_one)):
                return answers
            raise
        answers = as_lists(answers)
        if not isinstance(answers, list):
            raise BlockedError(f"{text} returned no list of classes")
        # Only by asking about each row can we tell which of them it has left out.
        if len(answers) < count and not self.is_learning and None in (each := list(one_by_one)):
            return each
        return [self._class_in(text, answer) for answer in answers]

    def _answer_if_it_ends(self, text: str, number: int) -> Any:
        table, ask = self.table, partial(self._ask_one, text, number)
        lines = _SPARE_LINES + _LINES_A_BRANCH * sum(map(len, table.values))
        if table.queries[number] in table.rows:
            lines *= _TIMES_FOR_A_KNOWN_ROW
        try:
            with self.guard(), self.own.counted(lines):
                return cell(ask())
        except ProgramError as error:
            return {"error": str(error), "endless": isinstance(error, TooSlowError)}

    def _ask_one(self, text: str, number: int) -> Any:
        if _is_for_one_query(text):
            return self._class_in(text, self._ask(text, [number]))
        # It is asked twice, since a predict for many rows may take a single one for something else.
        answers = as_lists(self._ask(text, [number, number]))
        return self._class_in(text, answers[0] if answers and type(answers) is list else answers)

    def _class_in(self, text: str, answer: Any) -> Any:
        if self.is_learning and self.table.class_of(cell(answer)) is not None:
            self.habits.bare.add(text)
        elif text in self.habits.bare and begins_with_its_class(answer):
            what = f"its predict gives {answer!r}, and a bare class for other rows"
            raise UnevenAnswerError(what)
        return without_its_heading(one_class(answer), self.table)

    def _ask(self, text: str, asked: list[int]) -> Any:
        variables = Variables(self.fitted["program"], self.table, asked)
        variables.update(self._shared)
        # What the call made stays as it left it. Other parts of the table are made afresh.
        variables.update(it for it in self.fitted.items() if it[0] in _KEPT or it[0] not in PARTS)
        with CopiedOutput() as output, _undone_if_it_fails(variables.get("model")):
            exec(compiled(text), variables)
        if not self.is_learning:
            self._shared.update(it for it in variables.items() if _is_of_the_rows(it[0]))
        if _has_added_the_classes(variables):
            return variables["result"][variables["target"]]
        if variables["result"] is not None:
            self.habits.returning.add(text)
        elif output.text and text not in self.habits.returning:
            return printed_last(output.text, self.table)
        return variables["result"]


@contextmanager
def _undone_if_it_fails(model: object) -> Iterator[None]:
    """A predict may keep its place in the tree in a field. An error would end its author's script,
    so what it leaves there must not spoil the next query."""
    fields = getattr(model, "__dict__", {})
    before = dict(fields)
    try:
        yield
    except Exception:
        fields.update(before)
        raise


def attempt(predict: Callable[[], Any], guard: Guard) -> Any:
    try:
        with guard():
            return cell(predict())
    except ProgramError as error:
        return {"error": str(error)}


def _has_added_the_classes(variables: Variables) -> bool:
    """To a frame that had none. Those of `tests` are id3check's, and no predictions."""
    result, had_classes = variables["result"], any(it.startswith("tests") for it in variables)
    is_a_frame = is_frame(result) and hasattr(result, "iloc")
    return is_a_frame and not had_classes and variables["target"] in result.columns


def _is_of_the_rows(name: str) -> bool:
    return name in PARTS and name.startswith(("table", "rows", "labels"))


def _has_an_error(answers: list[Any]) -> bool:
    return any(isinstance(answer, dict) for answer in answers)


def _is_for_one_query(text: str) -> bool:
    takes_a_first = "[0]" in text.replace("result[0]", "")
    return takes_a_first or not ONE_QUERY.keys().isdisjoint(names_in(text))


def _with_the_class_in(text: str) -> str:
    """The same way to predict, from rows that end in some class."""
    return re.sub(r"\bqueries(?=\b|_)", "tests", re.sub(r"\bquery(?=\b|_dict\b)", "test", text))
