"""The kinds of cell in which a program may get its table."""

from __future__ import annotations

import string
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from ..calls import Call
from ..errors import BlockedError
from ..table import Table, whole_number


class WithFactors(Table):
    """R's side turns the text into factors."""


class InStrings(Table):
    """Octave's side turns the text into string arrays."""


class InATable(Table):
    """Octave's side puts the columns into a MATLAB table."""


class _OwnClassCodes(Table):
    """The classes are numbered otherwise than the values."""

    first_class: int
    step: int

    @cached_property
    def classes(self) -> dict[str, Any]:
        labels = sorted(set(self.labels))
        return {label: self.first_class + place * self.step for place, label in enumerate(labels)}

    def class_of(self, cell: object) -> str | None:
        number = whole_number(cell)
        return next((label for label, code in self.classes.items() if code == number), None)


class _ClassesFromZero(_OwnClassCodes):
    first_class, step = 0, 1


class _SignedClasses(_OwnClassCodes):
    first_class, step = -1, 2


class _InLetters(Table):
    """For code that compares texts with ==, which in MATLAB goes letter by letter."""

    def _cells(self, texts: list[str]) -> dict[str, Any]:
        letters = sorted(set(string.ascii_letters) - {*self.features, self.target})
        if len(texts) > len(letters):
            raise BlockedError("a column has more values than there are letters")
        return dict(zip(texts, letters))

    def _text(self, cell: object, known: dict[str, Any]) -> str | None:
        return next((text for text, letter in known.items() if letter == cell), None)


KINDS: dict[str, tuple[int | None, type[Table]]] = {
    "text": (None, Table),
    "factors": (None, WithFactors),
    "codes-from-0": (0, Table),
    "codes-from-1": (1, Table),
    "classes-from-0": (1, _ClassesFromZero),
    "signed-classes": (1, _SignedClasses),
    "letters": (1, _InLetters),
    "strings": (None, InStrings),
    "table": (None, InATable),
    "table-of-codes": (0, InATable),
}
"""Each kind's first code, and its type of table. Letters are codes too: all columns share them."""


@dataclass(frozen=True)
class CallWithCells(Call):
    def coded(self, table: Table) -> Table:
        table = super().coded(table)
        _, kind = KINDS[self.cells]
        return kind(**{field.name: getattr(table, field.name) for field in fields(table)})
