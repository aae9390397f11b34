"""Renames a table, so that each word in a program's output shows what it is.

Features become feat00, feat01, ..., the values of feat01 become val01x00, val01x01, ..., and
classes kind00, kind01, ... The numbers keep the sort order, by which some programs break ties.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import BlockedError
from ..serve import Message
from ..table import Table

FEATURE, VALUE, CLASS = "feature", "value", "class"


class Word(NamedTuple):
    kind: str
    text: str


def feature_of(value: str) -> str:
    return "feat" + value.removeprefix("val").partition("x")[0]


def code_of(word: str) -> int:
    """The number in a value's or a class's word: its place in sorted order."""
    return int(word.removeprefix("kind").rpartition("x")[2])


class Words:
    def __init__(self, table: Table, labels: Sequence[str] = ()) -> None:
        """`labels` are the classes that the program is limited to, if any."""
        columns = [sorted(set(column)) for column in zip(*table.rows)]
        classes = sorted(set(table.labels))
        self._digits = max(2, len(str(max(map(len, [table.features, classes, *columns])))))

        ranks = {name: rank for rank, name in enumerate(sorted(table.features))}
        features = [f"feat{self._padded(ranks[name])}" for name in table.features]
        values = [
            {text: self._value(feature, code) for code, text in enumerate(column)}
            for feature, column in zip(features, columns)
        ]
        spare = sorted(labels) or [self._class(code) for code in range(len(classes) + 1)]
        if len(classes) > len(spare):
            raise BlockedError(f"the table has more classes than {', '.join(labels)}")
        renamed = dict(zip(classes, classes if set(classes) <= set(labels) else spare))

        rows = [[column[text] for column, text in zip(values, row)] for row in table.rows]
        self.table = Table(features, CLASS, rows, [renamed[text] for text in table.labels], [])
        # Weka refuses a class that is declared with one value.
        self.declared_classes = spare[: max(2, len(labels), len(classes))]
        self._originals = dict(zip(features, table.features))
        for names in [*values, renamed]:
            self._originals.update({word: text for text, word in names.items()})

        number = rf"\d{{{self._digits}}}"
        any_label = "|".join(rf"(?<![\w.+-]){re.escape(text)}(?![\w+-]|\.\d)" for text in labels)
        self.pattern = re.compile(
            f"(?P<{FEATURE}>(?i:feat{number}))|(?P<{VALUE}>(?i:val{number}x{number}))"
            f"|(?P<{CLASS}>{any_label or f'(?i:kind{number})'})"
        )

    def found_in(self, text: str) -> list[Word]:
        return [self._word(match) for match in self.pattern.finditer(text)]

    def from_codes(self, output: str, first_code: int = 0) -> str:
        """Turns `feat01 = 2 : 0`, which a program prints that was given numbers, into words."""

        def in_words(match: re.Match[str]) -> str:
            feature, value, beside, below = match.groups()
            label = beside or below
            leaf = "" if label is None else " : " + self._class(int(label) - first_code)
            return f"{feature} = {self._value(feature, int(value) - first_code)}{leaf}"

        code = r"(\d{1,3})(?![\d.])"
        leaf_below = rf"[ :]*\n[^\w\n]*(?i:class|label|leaf|result)[ :=]+{code}"
        return re.sub(
            rf"(feat\d+)[ =]+{code}(?:[ \t]*(?::|-+>|=>)[ \t]*{code}|{leaf_below})?",
            in_words,
            output,
        )

    def restored(self, text: str) -> str:
        """Any text, with the table's own names in place of the words."""
        return self.pattern.sub(lambda m: self._originals.get(self._word(m).text, m[0]), text)

    def restored_tree(self, node: Message) -> Message:
        if "feature" not in node:
            return {"label": None if node["label"] is None else self._original(node["label"])}
        branches = {}
        for value, child in node["branches"].items():
            # A program that is given numbers may have a branch for one that no row has.
            is_spare = value not in self._originals and re.fullmatch(r"val\d+x\d+", value)
            text = f"<code {code_of(value)}>" if is_spare else self._original(value)
            branches[text] = self.restored_tree(child)
        if len(branches) < len(node["branches"]):
            raise BlockedError("a split has branches for the values of several features")
        return {"feature": self._original(node["feature"]), "branches": branches}

    def _original(self, word: str) -> str:
        if word not in self._originals:
            raise BlockedError(f"the tree has {word!r}, which is not in the table")
        return self._originals[word]

    def _word(self, match: re.Match[str]) -> Word:
        text = match[0] if match[0] in self._originals else match[0].lower()
        return Word(str(match.lastgroup), text)

    def _value(self, feature: str, code: int) -> str:
        return f"val{feature.removeprefix('feat')}x{self._padded(code)}"

    def _class(self, code: int) -> str:
        return f"kind{self._padded(code)}"

    def _padded(self, number: int) -> str:
        return str(number).zfill(self._digits)
