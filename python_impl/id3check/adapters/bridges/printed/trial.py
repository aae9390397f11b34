"""Tries one form of file on the probes; and answers requests with the one that works."""

from __future__ import annotations

import sys
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ..errors import BlockedError
from ..serve import Message
from ..table import Table
from .crash import error_line
from .files import FileForm
from .probes import BEST, every_row_probe, nested_probes, one_class_probe
from .program import Program, Run
from .reader import Reader, find_reader
from .trees import answers, gaps
from .words import Words

_PROBE_SECONDS = 10
_KEPT_CHARACTERS = 8000


@dataclass(frozen=True)
class Trial:
    program: Program
    form: FileForm
    accepts: Message
    runs: list[Run] = field(default_factory=list)
    reader: Reader | None = None
    problem: str = ""
    """Why it cannot be judged with this form of file; empty if it can."""
    fits: bool = False
    """Do the probes' trees give every row its class?"""
    is_right: bool = False
    """Do they have the best feature at the root as well?"""

    def tried(self, spec: Message) -> Trial:
        runs: list[Run] = []
        reader = None
        try:
            for table in nested_probes(self.accepts.get("values")):
                runs.append(self._probe(table, spec))
                if runs[-1].status != 0:
                    raise BlockedError(error_line(runs[-1]))
                reader = find_reader(runs, spec.get("tree"))
            assert reader
            trees = [(reader.read(run), run.words) for run in runs]
            roots = [words.restored_tree(tree).get("feature") for tree, words in trees]
        except BlockedError as error:
            if reader is None or runs[-1].status == 0:
                return replace(self, runs=runs, problem=str(error))
            # It printed one tree, then crashed: by a bug, or on a table that it is not meant for.
            problem = "" if "cells" in spec else str(error)
            return replace(self, runs=runs, reader=reader, problem=problem)
        fits = all(answers(tree, words.table) == words.table.labels for tree, words in trees)
        problem = ""
        # Words prove a reading even of a wrong tree. Numbers can be read in many ways.
        if not fits and self.form.has_codes and "cells" not in spec:
            problem = "it got rows of an easy table wrong, which may be a bug or the wrong file"
        elif fits and "cells" not in spec and self._leaves_out_rows(reader, spec):
            problem = "its tree lacks some rows' values: does it keep rows back for testing?"
        is_right = fits and not problem and set(roots) == {BEST}
        return replace(
            self, runs=runs, reader=reader, problem=problem, fits=fits, is_right=is_right
        )

    def with_single_leaves(self, spec: Message) -> Trial:
        assert self.reader
        with suppress(BlockedError):
            run = self._probe(one_class_probe(), spec)
            if run.status == 0:
                return replace(self, reader=self.reader.with_leaf_of(run))
        return self

    def answer(self, request: Message) -> Message:
        """The function to hand to `serve`."""
        assert self.reader
        how = {"call": str(self.program), "cells": str(self.form), "tree": str(self.reader)}
        reply: Message = {"how": {**how, "notes": self.reader.notes(self.runs[0])}}
        try:
            run = self.program.run(self._words(Table.of(request)), self.form)
            sys.stderr.write(run.words.restored(run.errors[-_KEPT_CHARACTERS:]))
            sys.stderr.flush()
            reply["native"] = run.words.restored(run.output[:_KEPT_CHARACTERS])
            if run.status != 0:
                return {**reply, "error": _one_line(run.words.restored(error_line(run)))}
            return {**reply, "tree": self._tree(self.reader, run)}
        except BlockedError as error:
            return {**reply, "blocked": str(error), "unsupported": str(error)}

    def _tree(self, reader: Reader, run: Run) -> Message:
        try:
            return run.words.restored_tree(reader.read(run))
        except (BlockedError, RecursionError) as error:
            message = f"id3check cannot read the tree: {str(error)[:400]}"
            if run.errors.strip():
                message += f"; it also said: {error_line(run)}"
            raise BlockedError(_one_line(run.words.restored(message))) from None

    def _leaves_out_rows(self, reader: Reader, spec: Message) -> bool:
        if "values" in self.accepts or self.form.has_codes:
            return False
        with suppress(BlockedError):
            run = self._probe(every_row_probe(), spec)
            return bool(gaps(reader.as_printed().read(run), run.words.table))
        return False

    def _probe(self, table: Table, spec: Message) -> Run:
        seconds = min(spec.get("timeout", _PROBE_SECONDS), _PROBE_SECONDS)
        return self.program.run(self._words(table), self.form, seconds)

    def _words(self, table: Table) -> Words:
        return Words(table, () if self.form.has_codes else self.accepts.get("labels", ()))


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())
