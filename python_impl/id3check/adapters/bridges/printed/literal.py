"""Reads a tree that is printed as JSON or as a Python literal, whatever its fields are called."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any

from ..errors import BlockedError
from ..find_layout import find_layouts
from ..layout import Layout
from ..serve import Message
from ..table import Table
from .program import Printout
from .words import CLASS, VALUE

LITERAL = "literal"

# numpy prints its text as np.str_('a').
_NUMPY_CELL = re.compile(r"np\.\w+\(([^()]*)\)")
_LAST_FEW = 3


@dataclass(frozen=True)
class LiteralReading:
    layout: Layout
    is_alone: bool
    """Was it the only literal with a class in it? Only then can a leaf be told from the others."""

    def __str__(self) -> str:
        return f"{LITERAL} {self.layout}"

    def read(self, run: Printout) -> Message:
        literals = _literals(run)
        trees = []
        for data in literals:
            with suppress(BlockedError):
                tree = self.layout.read(data, run.words.table)
                is_leaf = self.is_alone and not _has(VALUE, repr(data), run)
                if ("feature" in tree or is_leaf) and tree not in trees:
                    trees.append(tree)
        if len(trees) != 1:
            raise BlockedError(f"it printed {len(trees)} whole trees")
        return trees[0]


def literal_readings(runs: list[Printout]) -> list[LiteralReading]:
    found = [_literals(run) for run in runs]
    is_alone = all(len(literals) == 1 for literals in found)
    tables = [_asking_its_rows(run.words.table) for run in runs]
    # A tree names many values, and is longer than a row or a prediction.
    likeliest = [
        sorted(literals, key=lambda data: len(repr(data)))[-_LAST_FEW:] for literals in found
    ]
    for literals in product(*likeliest):
        if layouts := find_layouts(list(zip(tables, literals)), []):
            return [LiteralReading(layout, is_alone) for layout in layouts]
    return []


def _asking_its_rows(table: Table) -> Table:
    return Table(table.features, table.target, table.rows, table.labels, table.rows)


def _has(kind: str, text: str, run: Printout) -> bool:
    return any(word.kind == kind for word in run.words.found_in(text))


def _literals(run: Printout) -> list[Any]:
    found = []
    for text in _bracketed(_NUMPY_CELL.sub(r"\1", run.output)):
        if not _has(CLASS, text, run):
            continue
        with suppress(ValueError, SyntaxError, TypeError, MemoryError):
            data = _parsed(text)
            # Of two equal keys, parsing keeps one.
            if len(run.words.found_in(repr(data))) == len(run.words.found_in(text)):
                found.append(data)
    return found


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return json.loads(json.dumps(ast.literal_eval(text)))  # tuples become lists


def _bracketed(output: str) -> Iterator[str]:
    """Each outermost pair of brackets, with what it holds."""
    depth = start = 0
    for mark in re.finditer(r"[(\[{}\])]", output):
        if mark[0] in "([{":
            if depth == 0:
                start = mark.start()
            depth += 1
        elif depth > 0:
            depth -= 1
            if depth == 0:
                yield output[start : mark.end()]
