"""A request's table, and its cells as a program gets them: as text, or as numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

from .errors import BlockedError
from .serve import Message


@dataclass(frozen=True)
class Table:
    features: list[str]
    target: str
    rows: list[list[str]]
    labels: list[str]
    queries: list[list[str]]
    first_code: int | None = None
    """None gives the program text. 0 or 1 numbers each column's values in sorted order."""
    numeric: Sequence[str] = ()
    """The features whose cells the program gets as floats, whatever `first_code` is."""
    class_codes: Sequence[int] = ()
    """The cells for the classes, in sorted order, where they are not coded as the values are."""
    code_type: type = int
    """With `str`, the codes are "0", "1" and so on. With `bool`, the first two are truths."""

    @classmethod
    def of(cls, request: Message) -> Table:
        parts = {key: request[key] for key in ("features", "target", "rows", "labels", "queries")}
        return cls(**parts, numeric=request.get("numeric", ()))

    @cached_property
    def values(self) -> list[dict[str, Any]]:
        """For each column, its texts and their cells. Those that only a query has come last."""
        columns = []
        for column, feature in enumerate(self.features):
            seen = {row[column] for row in self.rows}
            unseen = {query[column] for query in self.queries} - seen
            if feature in self.numeric:
                columns.append({text: float(text) for text in sorted(seen | unseen, key=float)})
            else:
                columns.append(self._cells(sorted(seen) + sorted(unseen)))
        return columns

    @cached_property
    def classes(self) -> dict[str, Any]:
        texts = sorted(set(self.labels))
        if not self.class_codes:
            return self._cells(texts)
        if len(texts) > len(self.class_codes):
            raise BlockedError("it takes two classes; to say so, add: --accepts classes=2")
        return dict(zip(texts, self.class_codes))

    @property
    def is_in_words(self) -> bool:
        """Then a word in a result shows what its place is for. A number could be anything."""
        return self.first_code is None and not self.class_codes

    @property
    def has_conflicting_rows(self) -> bool:
        rows = list(map(tuple, self.rows))
        return len(set(zip(rows, self.labels))) > len(set(rows))

    @property
    def has_an_unseen_value(self) -> bool:
        """In a query. Any number counts as seen in a numeric column."""
        columns = (c for c, feature in enumerate(self.features) if feature not in self.numeric)
        return any(len(self.values[c]) > len(self.seen_in(c, ())) for c in columns)

    @property
    def is_small(self) -> bool:
        """Then a few more fits will not make a slow program run out of time."""
        return len(self.rows) <= 300

    def without_conflicts(self) -> Table:
        """Rows that are alike all get the class of the first."""
        first: dict[tuple[str, ...], str] = {}
        labels = [first.setdefault(tuple(row), label) for row, label in zip(self.rows, self.labels)]
        return replace(self, labels=labels)

    def with_conflicts_only(self) -> Table:
        """The rows that are alike but differ in class."""
        records = list(zip(self.rows, self.labels))
        kept = [
            it for it in records if any(row == it[0] and label != it[1] for row, label in records)
        ]
        return replace(self, rows=[row for row, _ in kept], labels=[label for _, label in kept])

    @property
    def deep_enough(self) -> int:
        """A limit on the depth that no right tree reaches, even if its levels are counted twice.

        A far larger one would turn a program that relies on its limit into one that never ends.
        """
        return 3 * (len(self.features) + 1 + (len(self.rows) if self.numeric else 0))

    @cached_property
    def words(self) -> set[str]:
        values = (text for texts in self.values for text in texts)
        return {*self.features, self.target, *self.classes, *values}

    @cached_property
    def words_in_rows(self) -> set[str]:
        """The features' names, and their values."""
        return {*self.features, *chain.from_iterable(self.rows)}

    def seen_in(self, column: int, way: tuple[tuple[int, str | None], ...]) -> dict[str, None]:
        """A column's values as they first appear among the rows that take this way."""
        if (column, way) not in self._seen:
            rows = (row for row in self.rows if all(value in (None, row[c]) for c, value in way))
            self._seen[column, way] = dict.fromkeys(row[column] for row in rows)
        return self._seen[column, way]

    @cached_property
    def _seen(self) -> dict[object, dict[str, None]]:
        return {}

    def with_name(self, old: str, new: str) -> Table:
        """For one of its features."""
        features, numeric = (
            [new if name == old else name for name in names]
            for names in (self.features, self.numeric)
        )
        return replace(self, features=features, numeric=numeric)

    def row_cells(self) -> list[list[Any]]:
        """New lists each time, as with the next two, since programs change what they are given."""
        return [self.coded(row) for row in self.rows]

    def label_cells(self) -> list[Any]:
        return [self.classes[label] for label in self.labels]

    def query_cells(self) -> list[list[Any]]:
        return [self.coded(query) for query in self.queries]

    def coded(self, row: list[str]) -> list[Any]:
        return [self.values[column][text] for column, text in enumerate(row)]

    def value_of(self, column: int, cell: object) -> str | None:
        """The text for which a cell stands, or None if it is no value of that column."""
        if self.features[column] in self.numeric:
            return None
        return self._text(cell, self.values[column])

    def class_of(self, cell: object) -> str | None:
        if not self.class_codes:
            return self._text(cell, self.classes)
        number = whole_number(cell)
        codes = self.classes.items()
        return next((text for text, code in codes if code == number or str(code) == cell), None)

    def descend(self, tree: Message, row: list[str]) -> Iterator[Message]:
        """The nodes of a protocol tree that a row meets. An empty one ends a way with no leaf."""
        node = tree
        while "feature" in node:
            yield node
            cell = row[self.features.index(node["feature"])]
            if "threshold" not in node:
                node = node["branches"].get(cell, {})
            elif float(cell) == node["threshold"]:
                node = node[node["equal"]]
            else:
                node = node["below" if float(cell) < node["threshold"] else "above"]
        yield node

    def is_on_a_cut(self, tree: Message, row: list[str]) -> bool:
        """Does the row meet a threshold that equals its own number?"""
        cells = dict(zip(self.features, row))
        cuts = (node for node in self.descend(tree, row) if "threshold" in node)
        return any(float(cells[node["feature"]]) == node["threshold"] for node in cuts)

    def _cells(self, texts: list[str]) -> dict[str, Any]:
        if self.first_code is None:
            return {text: text for text in texts}
        codes = enumerate(texts, self.first_code)
        return {text: self._typed(code) for code, text in codes}

    def _typed(self, code: int) -> Any:
        return code if self.code_type is bool and code > 1 else self.code_type(code)

    def _text(self, cell: object, known: dict[str, Any]) -> str | None:
        if self.first_code is None and isinstance(cell, str):
            return cell if cell in known else None
        number = whole_number(cell)
        if number is None:
            return None
        if self.first_code is None:
            return str(number) if str(number) in known else None
        place = number - self.first_code
        return list(known)[place] if 0 <= place < len(known) else None


def whole_number(cell: object) -> int | None:
    """2, 2.0 and "2" are all 2: keys and names turn numbers into text."""
    if not isinstance(cell, (int, float, str)):
        return None
    try:
        number = float(cell)
    except (ValueError, OverflowError):
        return None
    return int(number) if number.is_integer() else None
