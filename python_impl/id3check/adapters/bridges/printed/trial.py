"""Tries one form of file on the probes; and answers requests with the one that works."""

from __future__ import annotations

import math
import sys
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Protocol

from ..errors import BlockedError
from ..serve import Message
from ..table import Table
from .crash import error_line
from .files import FileForm
from .probes import BEST, every_row_probe, nested_probes, one_class_probe
from .program import Printout
from .reader import Reader, find_reader
from .trees import answers
from .words import Words

KEPT_CHARACTERS = 8000


class Printer(Protocol):
    """A command, or a function that prints."""

    def run(self, words: Words, form: FileForm, seconds: float = math.inf) -> Printout: ...


@dataclass(frozen=True)
class Setup:
    """One way to run the program."""

    program: Printer
    form: FileForm
    accepts: Message
    tree: str | None
    """The form of tree that the user pinned, if any."""
    is_pinned: bool
    """Has the user spelt out the whole form of file? Then any fault is the program's."""
    probe_seconds: float

    def words(self, table: Table) -> Words:
        return Words(table, () if self.form.has_codes else self.accepts.get("labels", ()))

    def probe(self, table: Table) -> Printout:
        return self.program.run(self.words(table), self.form, self.probe_seconds)


@dataclass(frozen=True)
class Trial:
    """What the probes showed of one setup."""

    setup: Setup
    runs: list[Printout] = field(default_factory=list)
    reader: Reader | None = None
    problem: str = ""
    """Why it cannot be judged with this setup; empty if it can."""
    fits: bool = False
    """Do the probes' trees give every row its class?"""
    is_right: bool = False
    """Do they have the best feature at the root as well?"""

    @property
    def has_crashed(self) -> bool:
        return any(run.status != 0 for run in self.runs)

    def with_single_leaves(self) -> Trial:
        assert self.reader
        with suppress(BlockedError):
            run = self.setup.probe(one_class_probe())
            if run.status == 0:
                return replace(self, reader=self.reader.with_leaf_of(run))
        return self

    def answer(self, request: Message) -> Message:
        """The function to hand to `serve`."""
        assert self.reader
        program, form = self.setup.program, self.setup.form
        how = {"call": str(program), "cells": str(form), "tree": str(self.reader)}
        reply: Message = {"how": {**how, "notes": self.reader.notes(self.runs[0])}}
        try:
            run = program.run(self.setup.words(Table.of(request)), form)
            sys.stderr.write(run.words.restored(run.errors[-KEPT_CHARACTERS:]))
            sys.stderr.flush()
            reply["native"] = run.words.restored(run.output[:KEPT_CHARACTERS])
            if run.status != 0:
                return {**reply, "error": _one_line(run.words.restored(error_line(run)))}
            return {**reply, "tree": self.tree_in(run)}
        except BlockedError as error:
            return {**reply, "blocked": str(error), "unsupported": str(error)}

    def tree_in(self, run: Printout) -> Message:
        """In the table's own words."""
        assert self.reader
        try:
            return run.words.restored_tree(self.reader.read(run))
        except (BlockedError, RecursionError) as error:
            message = f"id3check cannot read the tree: {str(error)[:400]}"
            if run.errors.strip():
                message += f"; it also said: {error_line(run)}"
            raise BlockedError(_one_line(run.words.restored(message))) from None


def tried(setup: Setup) -> Trial:
    runs: list[Printout] = []
    try:
        for table in nested_probes(setup.accepts.get("values")):
            runs.append(setup.probe(table))
            if runs[-1].status != 0:
                return _after_crash(setup, runs)
            reader = find_reader(runs, setup.tree)
        trees = [reader.read(run) for run in runs]
        roots = {run.words.restored_tree(tree).get("feature") for run, tree in zip(runs, trees)}
    except BlockedError as error:
        return Trial(setup, runs, problem=str(error))
    said = [label for run, tree in zip(runs, trees) for label in answers(tree, run.words.table)]
    fits = said == [label for run in runs for label in run.words.table.labels]
    problem = "" if setup.is_pinned else _doubt(setup, reader, fits, None in said)
    return Trial(setup, runs, reader, problem, fits, fits and not problem and roots == {BEST})


def _after_crash(setup: Setup, runs: list[Printout]) -> Trial:
    """After one good tree, a crash may be a bug, or mean that it is not meant for such a table."""
    problem = error_line(runs[-1])
    with suppress(BlockedError):
        reader = find_reader(runs[:1], setup.tree)
        return Trial(setup, runs, reader, "" if setup.is_pinned else problem)
    return Trial(setup, runs, problem=problem)


def _doubt(setup: Setup, reader: Reader, fits: bool, has_gaps: bool) -> str:
    """Why a faulty tree might not be the program's fault; empty if it would be."""
    if has_gaps and not setup.tree:
        return "its tree gives some rows no class: does it print every branch?"
    # Words prove a reading even of a wrong tree. Numbers can be read in many ways.
    if not fits and setup.form.has_codes:
        return "it got rows of an easy table wrong, which may be a bug or the wrong file"
    if fits and _leaves_out_rows(setup, reader):
        return "its tree ignores some rows: does it keep rows back for testing?"
    return ""


def _leaves_out_rows(setup: Setup, reader: Reader) -> bool:
    if "values" in setup.accepts or setup.form.has_codes:
        return False
    with suppress(BlockedError):
        run = setup.probe(every_row_probe())
        tree, table = reader.as_printed().read(run), run.words.table
        return "feature" in tree and answers(tree, table) != table.labels
    return False


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())
