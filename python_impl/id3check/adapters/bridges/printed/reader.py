"""Learns in which form a program prints its tree, and reads it in that form."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Union

from ..errors import BlockedError, CannotTellError
from ..serve import Message
from .graphviz import GRAPHVIZ, GraphReading
from .lines import INDENTED, RULES, LineReading
from .literal import LITERAL, LiteralReading, literal_readings
from .program import Printout
from .trees import answers, gaps

FORMS = (INDENTED, RULES, LITERAL, GRAPHVIZ)

Reading = Union[LineReading, LiteralReading, GraphReading]


@dataclass(frozen=True)
class Reader:
    readings: list[Reading]
    """All that fit the probes equally well, as when a tree is printed in two ways."""

    def __str__(self) -> str:
        return str(self.readings[0])

    def read(self, run: Printout) -> Message:
        """The tree, in words. Raises BlockedError unless there is exactly one."""
        trees, problems = [], []
        for reading in self.readings:
            try:
                trees.append(reading.read(run))
            except BlockedError as error:
                problems.append(str(error))
            except RecursionError:
                problems.append("the tree is too deep")
        if not trees:
            raise BlockedError(problems[0])
        if any(tree != trees[0] for tree in trees):
            raise BlockedError("it can be read as two different trees; pin a form with --tree")
        return trees[0]

    def with_leaf_of(self, run: Printout) -> Reader:
        return Reader(
            [
                reading.with_leaf_of(run) if isinstance(reading, LineReading) else reading
                for reading in self.readings
            ]
        )

    def as_printed(self) -> Reader:
        """A reader that takes a missing branch for missing, though the output may be cut short."""
        return Reader(
            [
                replace(reading, lacks_branches=True)
                if isinstance(reading, LineReading)
                else reading
                for reading in self.readings
            ]
        )

    def notes(self, run: Printout) -> list[str]:
        reading = self.readings[0]
        if isinstance(reading, LineReading) and (lines := reading.passed_over(run)):
            return [f"Lines such as `{lines[0].text.strip()[:60]}` are not part of the tree."]
        return []


def find_reader(runs: list[Printout], pinned: str | None) -> Reader:
    """Raises BlockedError if no form makes a tree of every run."""
    if pinned is not None:
        pinned = pinned.partition(" ")[0]
        if pinned not in FORMS:
            raise CannotTellError(f"For a printed tree, --tree is one of: {', '.join(FORMS)}.")
    candidates: list[Reading] = [GraphReading(), *literal_readings(runs)]
    for form, skips_brackets in product((INDENTED, RULES), (False, True)):
        with suppress(BlockedError):
            candidates.append(LineReading(form, skips_brackets).learned_from(runs))

    unanswered: list[tuple[int, Reading]] = []
    for reading in candidates:
        if pinned in (None, str(reading).partition(" ")[0]):
            with suppress(BlockedError):
                unanswered.append((_unanswered(reading, runs, pinned is not None), reading))
    if not unanswered:
        raise BlockedError("no whole tree with both classes can be read in its output")
    least = min(count for count, _ in unanswered)
    best: dict[str, Reading] = {}
    for count, reading in unanswered:
        if count == least:
            best.setdefault(str(reading), reading)  # brackets are skipped only if they must be
    return Reader(list(best.values()))


def _unanswered(reading: Reading, runs: list[Printout], is_pinned: bool) -> int:
    """For how many rows the trees have no class. Raises BlockedError if they may be misread."""
    said = []
    for run in runs:
        tree = reading.read(run)
        said += answers(tree, run.words.table)
        others = reading.passed_over(run) if isinstance(reading, LineReading) else []
        if gaps(tree, run.words.table) and any(line.has_cells for line in others) and not is_pinned:
            raise BlockedError("the missing branches may be on the other lines")
    # Some programs print only the rules of one class.
    if len(set(said) - {None}) < 2 and not is_pinned:
        raise BlockedError("every leaf has the same class")
    return said.count(None)
