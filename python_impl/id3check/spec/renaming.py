"""The same case in other words. Words keep their sorted order, so ties fall as before."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from string import ascii_lowercase
from typing import Self

from id3check.spec.case import Case
from id3check.spec.reply import Reply
from id3ref import Node, Table
from id3ref.table import Row

Words = Mapping[str, str]
"""New words by old. One that is left out stays as it is."""


@dataclass(frozen=True)
class Renaming:
    names: Words = field(default_factory=dict)
    values: Mapping[str, Words] = field(default_factory=dict)
    """By the feature's old name."""
    classes: Words = field(default_factory=dict)

    @classmethod
    def to_plain(cls, case: Case, initials: Sequence[str] = "fvk") -> Self:
        """Every word becomes a few letters, and none is part of another.

        The `initials` begin the names, the values and the classes.
        """
        table = case.table
        names = lettered(initials[0], [*table.features, table.target])
        values = {
            feature: lettered(initials[1] + names[feature][1:], values_of(case, feature))
            for feature in table.features
            if feature not in table.numeric
        }
        return cls(names, values, lettered(initials[2], table.counts))

    def of_case(self, case: Case) -> Case:
        table = case.table
        columns = [self.values.get(feature, {}) for feature in table.features]

        def row(cells: Row) -> Row:
            return tuple(words.get(cell, cell) for words, cell in zip(columns, cells, strict=True))

        renamed = Table(
            tuple(self.names.get(name, name) for name in table.features),
            tuple(map(row, table.rows)),
            tuple(self.classes.get(label, label) for label in table.labels),
            self.names.get(table.target, table.target),
            frozenset(self.names.get(name, name) for name in table.numeric),
        )
        queries = tuple(map(row, case.queries))
        return replace(case, table=renamed, given_queries=queries, after=(), spelling=())

    def undo(self, reply: Reply) -> Reply:
        """A reply to the renamed case, in the words of the original."""
        name, label = _OldWords(self.names), _OldWords(self.classes)
        values = {feature: _OldWords(words) for feature, words in self.values.items()}
        tree = Node() if reply.tree else None
        stack = [(reply.tree, tree)] if reply.tree and tree else []
        while stack:
            node, copy = stack.pop()
            copy.label = node.label if node.label is None else label(node.label)
            if node.question:
                copy.question = node.question._replace(feature=name(node.question.feature))
                value = values.get(copy.question.feature, _OldWords({}))
                for branch, child in node.branches.items():
                    copy.branches[value(branch)] = Node()
                    stack.append((child, copy.branches[value(branch)]))
        answers = reply.predictions
        return reply.model_copy(
            update={
                "tree": tree,
                "predictions": answers and [label(a) if isinstance(a, str) else a for a in answers],
                "gains": reply.gains and {name(key): gain for key, gain in reply.gains.items()},
                "root": reply.root and name(reply.root),
            }
        )


class _OldWords:
    """Turns a new word back into the old one."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._old = {new: old for old, new in words.items()}

    def __call__(self, word: str) -> str:
        if word in self._old:
            return self._old[word]
        # A word that it was never sent must not pass for the original that it happens to equal.
        return f"{word} (never sent)" if word in self._words else word


def values_of(case: Case, feature: str) -> set[str]:
    """In the rows and in the queries."""
    column = case.table.features.index(feature)
    return {*case.table.values[feature], *(query[column] for query in case.queries)}


def lettered(initial: str, words: Collection[str]) -> dict[str, str]:
    # No ending has a letter that is used as an initial, so no word can occur inside another.
    letters = [letter for letter in ascii_lowercase if letter not in "fgjkvw"]
    width = 1
    while len(letters) ** width < len(words):
        width += 1
    endings = map("".join, product(letters, repeat=width))
    return {word: initial + ending for word, ending in zip(sorted(words), endings, strict=False)}
