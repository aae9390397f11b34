"""The kinds of cell in which a program may get its table."""

from __future__ import annotations

import string
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from ..calls import Call
from ..errors import BlockedError
from ..table import Table


class WithFactors(Table):
    """R's side turns the text into factors."""


class InStrings(Table):
    """Octave's side turns the text into string arrays."""


class InATable(Table):
    """Octave's side puts the columns into a MATLAB table."""


class _InLetters(Table):
    """For code that compares texts with ==, which in MATLAB goes letter by letter."""

    def _cells(self, texts: list[str]) -> dict[str, Any]:
        letters = sorted(set(string.ascii_letters) - {*self.features, self.target})
        if len(texts) > len(letters):
            raise BlockedError("a column has more values than there are letters")
        return dict(zip(texts, letters))

    def _text(self, cell: object, known: dict[str, Any]) -> str | None:
        return next((text for text, letter in known.items() if letter == cell), None)


@dataclass(frozen=True)
class Kind:
    first_code: int | None = None
    class_codes: Sequence[int] = ()
    table: type[Table] = Table


KINDS = {
    "text": Kind(),
    "factors": Kind(table=WithFactors),
    "codes-from-0": Kind(0),
    "codes-from-1": Kind(1),
    "classes-from-0": Kind(1, range(1000)),
    "signed-classes": Kind(1, (-1, 1)),
    "letters": Kind(1, table=_InLetters),  # like codes, they are the same in every column
    "strings": Kind(table=InStrings),
    "table": Kind(table=InATable),
    "table-of-codes": Kind(0, table=InATable),
}


@dataclass(frozen=True)
class CallWithCells(Call):
    def coded(self, table: Table) -> Table:
        table = super().coded(table)
        parts = {field.name: getattr(table, field.name) for field in fields(table)}
        return KINDS[self.cells].table(**parts)
