"""A MATLAB program, loaded into Octave."""

from __future__ import annotations

import re
import tempfile
from itertools import count
from pathlib import Path
from typing import Any

from ..errors import BlockedError, ProgramError
from ..r_matlab.documented import as_list
from ..r_matlab.program import Function, LackingError, Program, Result, TooSlowError
from ..serve import Message
from ..table import Table
from .errors import exception_of, one_line
from .octave import Octave
from .source import Piece, main_function, pieces_of
from .values import plain

# What stands in for the functions that would wait for a person, or end Octave.
_STAND_INS = {
    "input": "error('id3check does not run input');",
    "keyboard": "error('id3check does not run keyboard');",
    "uigetfile": "error('id3check does not run uigetfile');",
    "exit": "error('it called exit');",
    "quit": "error('it called quit');",
    "pause": "",
    "fields": "varargout = {fieldnames(varargin{:})};",  # MATLAB's old name, which Octave lacks
}
# Endless recursion should fail soon on a probe. On a case, MATLAB's limit holds, not Octave's 256.
_DEPTH_FOR_PROBES = 60
_DEPTH = 500

_CELLS = {"codes-from-1": 1, "codes-from-0": 0, "text": None}
_ARGUMENTS = {
    "data": ["data", "[y, X]"],
    "data again": ["data"],
    "X": ["X", "X'"],
    "y": ["y", "y'"],
    "names": ["names", "[names, {target}]"],
    "target": ["target"],
    "columns": ["1:numel(names)"],
    "class column": ["numel(names) + 1"],
    "all ones": ["ones(size(names))"],
    "row numbers": ["1:numel(y)"],
    "all rows": ["true(size(y))"],
    "queries": ["queries"],
    "majority": ["mode(y)"],
    "zero": ["0"],
    "one": ["1"],
    "no limit": ["Inf"],
    "nothing": ["[]"],
    "tree": ["tree"],
    "query": ["query"],
}
_WRAPPER = """\
function tree = fit(X, y, names)  % X and y hold codes 1, 2, ...
tree = your_id3([X, y], names);
% Return struct('label', code), or
% struct('feature', column, 'values', [code, ...], 'children', {{node, ...}})."""


class MatlabProgram(Program):
    cells = _CELLS
    arguments = _ARGUMENTS
    wrapper = _WRAPPER

    def __init__(self, file: Path, time_limit: float, name: str | None) -> None:
        super().__init__(time_limit)
        self._probes = count()
        self._file = file.resolve()
        self._copies = Path(tempfile.mkdtemp()).resolve()
        stand_ins = Path(tempfile.mkdtemp(prefix="id3check_stand_ins"))
        for function, body in _STAND_INS.items():
            text = f"function varargout = {function}(varargin)\n{body}\n"
            (stand_ins / f"{function}.m").write_text(text)
        statements = self._find_functions(name)
        self._octave = Octave()
        self.version = f"Octave {self._octave.version}"
        folders = [stand_ins, self._file.parent, self._copies]
        # Octave looks in its working folder first, where a script would hide its own function.
        is_hidden = (self._copies / file.name).exists() or Path(file.name).is_symlink()
        working = str(self._copies if is_hidden else Path.cwd())
        self._ask({"action": "prepare", "folders": list(map(str, folders)), "working": working})
        if statements:
            self._run(statements)

    def _find_functions(self, name: str | None) -> list[Piece]:
        """Makes the functions callable, and returns the statements outside them."""
        for sibling in sorted(self._file.parent.glob("*.m")):
            if function := main_function(sibling):
                self.functions[function.name] = function
        stem = self._file.stem
        if stem in self.functions and self.functions[stem].required and name in (None, stem):
            self.entries = [stem]
            return []

        # Octave calls only the first function of a file, so each gets a file of its own.
        pieces = pieces_of(self._file)
        for piece in pieces:
            if function := piece.function:
                text = "\n" * (piece.line - 1) + self._at_home(piece.text) + "\n"
                (self._copies / f"{function.name}.m").write_text(text, "utf-8")
                if piece.returns:
                    self.functions[function.name] = function
                    self.entries.append(function.name)
        if not (
            self.entries or any(piece.function and piece.function.required for piece in pieces)
        ):
            # It only drives the program, so the learner is in a file beside it.
            mentioned = set(re.findall(r"\w+", "\n".join(piece.code for piece in pieces)))
            self.entries = sorted(mentioned & set(self.functions))
        return [piece for piece in pieces if not piece.function]

    def _at_home(self, text: str) -> str:
        """Code that runs elsewhere must still find the files beside its own."""
        path = str(self._file.with_suffix("")).replace("'", "''")
        return re.sub(r"""mfilename\s*\(['"]fullpath['"]\)""", lambda _: f"'{path}'", text)

    def _run(self, statements: list[Piece]) -> None:
        texts = [self._at_home(piece.text) for piece in statements]
        try:
            messages = self._ask({"action": "runScript", "statements": texts})["messages"]
        except TooSlowError as error:
            self.passed_over.append(f"the rest of {self._file.name}, as {error}")
            return
        for piece, message in zip(statements, messages):
            if message:
                where = f"{self._file.name}, line {piece.line}"
                self.passed_over.append(f"{one_line(message)} ({where})")

    def fit(self, call: str, table: Table, cells: str) -> Result:
        handle = f"probe_{next(self._probes)}" if self.time_limit else "latest"
        is_coded = table.first_code is not None
        rows = table.row_cells() + table.query_cells()
        request = {
            "action": "learn",
            "handle": handle,
            "call": call,
            "isAfresh": self.starts_afresh(),
            "columns": [*table.features, table.target],
            "isNumber": [*(is_coded or name in table.numeric for name in table.features), is_coded],
            # As text, since jsondecode may get the last digit of a number wrong.
            "cells": [str(cell) for row in rows for cell in row],
            "labels": list(map(str, table.label_cells())),
            "queryCount": len(table.queries),
        }
        return Result(self._value(self._ask(request), table), handle)

    def predict(self, call: str, result: Result, table: Table) -> list[Any]:
        answer = self._ask({"action": "ask", "call": call, "handle": result.handle})
        predictions = []
        for outcome in answer["outcomes"]:
            try:
                cells = as_list(self._value(outcome, table))
                predictions.append(cells[0] if len(cells) == 1 else None)
            except ProgramError as error:
                predictions.append({"error": str(error)})
        return predictions

    def documented_call(self, function: Function) -> str | None:
        inputs = ["X", "y", "names", "queries"]
        if "varargin" not in function.required:
            if not 0 < len(function.required) <= len(inputs):
                return None
            inputs = inputs[: len(function.required)]
        return f"{function.name}({', '.join(inputs)})"

    def _ask(self, request: Message) -> Message:
        depth = _DEPTH_FOR_PROBES if self.time_limit else _DEPTH
        return self._octave.ask({**request, "depth": depth}, self.time_limit)

    def _value(self, outcome: Message, table: Table) -> Any:
        if "not yet implemented" in outcome["warning"]:
            raise LackingError(f"Octave cannot run it: {one_line(outcome['warning'])}")
        if "failure" in outcome:
            raise exception_of(outcome["failure"], self._file, self._copies)
        if "unreadable" in outcome:
            raise BlockedError(f"id3check cannot read what it returned: {outcome['unreadable']}")
        return plain(outcome["containers"], table)
