"""Reads a tree that is printed as indented text or as rules, among other lines.

The probes show which lines are the tree's and which are gains, echoed rows or predictions. Lines
are told apart by their shape: the kinds of word on them, and the text around those words.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import NamedTuple

from ..errors import BlockedError
from ..serve import Message
from .graphviz import without_graphs
from .program import Printout
from .trees import NO_CLASS, answers, gaps, nested_tree, tree_of_rules, with_empty_leaves
from .words import CLASS, FEATURE, VALUE, Word, Words

INDENTED, RULES = "indented", "rules"

Shape = frozenset[str]

_NUMBER = re.compile(r"[-+]?\d[\d.]*(e[-+]?\d+)?|\b(nan|inf|infinity)\b", re.IGNORECASE)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
_ENDS_IN_NULL = re.compile(r"x\d+\W*\b(null|none|nil)\W*$", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d_]")
_ABRIDGED = re.compile(r"(\.\.\.|…)\W*$|truncated", re.IGNORECASE)
_IS_INDENTED, _IS_ABRIDGED = "<indented>", "<abridged>"
_MOST_SHAPES_IN_A_TREE = 8


class Line(NamedTuple):
    text: str
    words: list[Word]
    shape: Shape

    @property
    def has_cells(self) -> bool:
        return any(word.kind != FEATURE for word in self.words)


@dataclass(frozen=True)
class LineReading:
    form: str
    skips_brackets: bool = False
    """Are classes in brackets mere remarks, as in `outlook (mostly yes)`?"""
    tree_shapes: frozenset[Shape] = frozenset()
    other_shapes: frozenset[Shape] = frozenset()
    closing: Shape | None = None
    """The shape of the output's last line, if that comes after the tree."""
    ends_its_line: bool = False
    lacks_branches: bool = False
    """Did even the probes' small trees lack branches?"""

    def __str__(self) -> str:
        return self.form

    def read(self, run: Printout) -> Message:
        lines = self._lines(run)
        chosen = self._numbers_of_tree(lines)
        if chosen[-1:] == [len(lines) - 1] and self.ends_its_line and run.output[-1] != "\n":
            raise BlockedError("the output ends in the middle of a line")
        tree = self._tree([lines[number] for number in chosen], lines, run.words)
        if "feature" not in tree and not self._is_known_leaf(lines[chosen[0]]):
            raise BlockedError(f"`{lines[chosen[0]].text.strip()}` may be a leaf or a message")
        known_shapes = self.tree_shapes | self.other_shapes
        for line in lines[chosen[0] : chosen[-1] + 2]:
            if _IS_ABRIDGED in line.shape and line.shape not in known_shapes:
                raise BlockedError(f"`{line.text.strip()}` may stand for a part of the tree")
        if missing := gaps(tree, run.words.table):
            lacking = f"a split on {missing[0].node['feature']} lacks a branch"
            for number in sorted(set(range(chosen[0], chosen[-1])) - set(chosen)):
                if _LETTER.search(lines[number].text):
                    raise BlockedError(f"{lacking}, which `{lines[number].text.strip()}` may hold")
            is_at_the_end = self.form == RULES or all(place.is_last for place in missing)
            if is_at_the_end and not self.lacks_branches and lines[-1].shape != self.closing:
                raise BlockedError(f"{lacking}, but the output may have been cut short")
        return tree

    def passed_over(self, run: Printout) -> list[Line]:
        return [line for line in self._lines(run) if line.words and not self._is_of_tree(line)]

    def learned_from(self, runs: list[Printout]) -> LineReading:
        """Raises BlockedError if no choice of lines makes a tree."""
        tree_shapes: set[Shape] = set()
        all_shapes: set[Shape] = set()
        lacks_branches = False
        for run in runs:
            lines = self._lines(run)
            shapes, tree = self._best_choice(lines, run.words)
            tree_shapes |= shapes
            all_shapes |= {line.shape for line in lines}
            lacks_branches |= bool(gaps(tree, run.words.table))
        return replace(
            self,
            tree_shapes=frozenset(tree_shapes),
            other_shapes=frozenset(all_shapes - tree_shapes),
            closing=None if lines[-1].shape in tree_shapes else lines[-1].shape,
            ends_its_line=all(run.output.endswith("\n") for run in runs),
            lacks_branches=lacks_branches,
        )

    def with_leaf_of(self, run: Printout) -> LineReading:
        """Learns how a tree of one leaf is printed, from a table of one class."""
        lines = self._lines(run)
        chosen = [lines[number] for number in self._numbers_of_tree(lines)]
        if not _say_one_class(chosen):
            return self
        return replace(self, tree_shapes=self.tree_shapes | {chosen[0].shape})

    def _numbers_of_tree(self, lines: list[Line]) -> list[int]:
        numbers = [number for number, line in enumerate(lines) if self._is_of_tree(line)]
        # A program that prints its tree in two forms prints a single leaf twice.
        return numbers[:1] if _say_one_class([lines[number] for number in numbers]) else numbers

    def _is_of_tree(self, line: Line) -> bool:
        """A value or class on a line of a new shape is never passed over."""
        is_new = line.shape not in self.other_shapes
        return line.shape in self.tree_shapes or (is_new and line.has_cells)

    def _is_known_leaf(self, line: Line) -> bool:
        return bool({line.shape, line.shape | {_IS_INDENTED}} & self.tree_shapes)

    def _best_choice(self, lines: list[Line], words: Words) -> tuple[set[Shape], Message]:
        """The shapes whose lines make the fullest tree; of two trees, the one printed last."""
        trees = []
        for shapes in _choices(lines):
            numbers = [number for number, line in enumerate(lines) if line.shape in shapes]
            with suppress(BlockedError):
                tree = self._tree([lines[number] for number in numbers], lines, words)
                unanswered = answers(tree, words.table).count(None)
                if "feature" in tree:
                    trees.append(((-unanswered, numbers[-1], len(numbers)), shapes, tree))
        if not trees:
            raise BlockedError("it printed no tree")
        _, shapes, tree = max(trees, key=lambda found: found[0])
        return shapes, tree

    def _tree(self, chosen: list[Line], lines: list[Line], words: Words) -> Message:
        # Where a program prints names, they are part of its answer, and may be the wrong ones.
        needs_names = any(FEATURE in line.shape for line in lines)
        if self.form == RULES:
            tree = tree_of_rules(_rules(chosen), needs_names)
        else:
            tree = nested_tree((word for line in chosen for word in line.words), needs_names)
        return with_empty_leaves(tree, words.table)

    def _lines(self, run: Printout) -> list[Line]:
        def without_remark(match: re.Match[str]) -> str:
            kinds = {word.kind for word in run.words.found_in(match[0])}
            return match[0] if kinds - {CLASS} else ""

        texts = [text for text in without_graphs(run.output).splitlines() if text.strip()]
        if self.skips_brackets:
            texts = [_BRACKETS.sub(without_remark, text) for text in texts]
        return [_line(text, run.words) for text in texts]


def _line(text: str, words: Words) -> Line:
    found = words.found_in(text)
    kinds = {word.kind for word in found}
    around = _NUMBER.sub("", words.pattern.sub(" ", re.sub(r"^[\W_]+", "", text)))
    # Single letters may count rows or classes, as in a confusion matrix.
    plain_words = [f"'{word}'" for word in re.findall(r"[^\W_]{3,}", around)]
    shape = kinds.union(plain_words or re.findall(r"[^\w\s.]", around))
    if kinds == {CLASS} and not text[0].isalnum():
        shape.add(_IS_INDENTED)  # a leaf, where the same at the margin may be a prediction
    if _ABRIDGED.search(text):
        shape.add(_IS_ABRIDGED)
    if found and found[-1].kind == VALUE and _ENDS_IN_NULL.search(text):
        found.append(NO_CLASS)
    return Line(text, found, frozenset(shape))


def _say_one_class(lines: list[Line]) -> bool:
    words = {word for line in lines for word in line.words}
    return [word.kind for word in words] == [CLASS]


def _choices(lines: list[Line]) -> Iterator[set[Shape]]:
    """Sets of shapes that may be the tree's: some in a row, and up to two that name a feature."""
    of_cells = list(dict.fromkeys(line.shape for line in lines if line.has_cells))
    of_names = dict.fromkeys(line.shape for line in lines if line.words and not line.has_cells)
    names = [some for count in range(3) for some in combinations(of_names, count)]
    for start, some in product(range(len(of_cells)), names):
        for end in range(start, min(start + _MOST_SHAPES_IN_A_TREE, len(of_cells))):
            yield {*of_cells[start : end + 1], *some}


def _rules(lines: list[Line]) -> list[list[Word]]:
    rules: list[list[Word]] = []
    for line in lines:
        if rules and [word.kind for word in line.words] == [CLASS]:
            rules[-1] = rules[-1] + line.words  # its `then` is on a line of its own
        else:
            rules.append(line.words)
    return rules
