"""A MATLAB program, loaded into Octave."""

from __future__ import annotations

import re
import sys
import tempfile
from itertools import count
from pathlib import Path
from typing import Any

from ..errors import BlockedError, CannotTellError, ProgramError
from ..r_matlab.program import Function, Program, Result, has_nul
from ..serve import Message
from ..table import Table
from .octave import Octave
from .source import Piece, code_of, is_variable, pieces_of, read
from .values import as_list, plain, reply_of

_LEARNING_SECONDS = 5
# A script may do these things, but not while it is judged.
_REFUSED = ["input", "keyboard", "exit", "quit", "uigetfile"]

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
    "queries": ["queries"],
    "majority": ["mode(y)"],
    "zero": ["0"],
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
    nothing = "[]"
    wrapper = _WRAPPER

    def __init__(self, file: Path, name: str | None) -> None:
        super().__init__()
        if not file.is_file():
            raise CannotTellError(f"There is no file {file}.")
        self._probes = count()
        self._file = file.resolve()
        self._copies = Path(tempfile.mkdtemp()).resolve()
        for refused in _REFUSED:
            (self._copies / f"{refused}.m").write_text(
                f"function varargout = {refused}(varargin)\n"
                f"error('id3check does not run {refused}');\n"
            )
        (self._copies / "pause.m").write_text("function pause(varargin)\n")
        statements = self._find_functions(name)
        self._octave = Octave()
        self.version = f"Octave {self._octave.version}"
        self._run(statements)

    def _find_functions(self, name: str | None) -> list[Piece]:
        """Makes the functions callable, and returns the statements outside them."""
        for sibling in sorted(self._file.parent.glob("*.m")):
            pieces = pieces_of(sibling) if sibling.is_file() else []
            if pieces and (function := pieces[0].function) and pieces[0].returns:
                mentions = frozenset().union(*(p.function.mentions for p in pieces if p.function))
                if function.name not in (
                    piece.function.name for piece in pieces[1:] if piece.function
                ):
                    self.functions[sibling.stem] = Function(
                        sibling.stem, function.required, [], mentions
                    )
        pieces = pieces_of(self._file)
        stem = self._file.stem
        if stem in self.functions and self.functions[stem].required and name in (None, stem):
            self.entries = [stem]
            return []

        # Octave calls only the first function of a file, so each gets a file of its own.
        for piece in pieces:
            if function := piece.function:
                text = "\n" * (piece.line - 1) + self._at_home(piece.text) + "\n"
                (self._copies / f"{function.name}.m").write_text(text, "utf-8")
                if piece.returns:
                    self.functions[function.name] = function
                    self.entries.append(function.name)
        mentioned = set(re.findall(r"\w+", "\n".join(piece.code for piece in pieces)))
        self.entries = self.entries or sorted(mentioned & set(self.functions))
        return [piece for piece in pieces if not piece.function]

    def _at_home(self, text: str) -> str:
        """Code that runs elsewhere must still find the files beside its own."""
        path = str(self._file.with_suffix("")).replace("'", "''")
        return re.sub(r"""mfilename\s*\(['"]fullpath['"]\)""", lambda _: f"'{path}'", text)

    def _run(self, statements: list[Piece]) -> None:
        answer = self._octave.ask(
            {
                "action": "prepare",
                "folders": [str(self._file.parent), str(self._copies)],
                "statements": [self._at_home(piece.text) for piece in statements],
            }
        )
        for piece, message in zip(statements, answer["messages"]):
            if message:
                where = f"{self._file.name}, line {piece.line}"
                self.passed_over.append(f"{_one_line(message)} ({where})")

    def fit(self, call: str, table: Table, cells: str) -> Result:
        handle = f"probe_{next(self._probes)}" if self.is_learning else "latest_tree"
        answer = self._ask(
            {
                "action": "learn",
                "handle": handle,
                "call": call,
                "columns": [*table.features, table.target],
                "cells": [cell for row in table.row_cells() + table.query_cells() for cell in row],
                "labels": table.label_cells(),
                "queryCount": len(table.queries),
            }
        )
        if "failure" in answer:
            raise ProgramError(self._error(answer["failure"]))
        return Result(plain(answer["containers"], table), handle)

    def predict(self, call: str, result: Result, table: Table) -> list[Any]:
        answer = self._ask({"action": "ask", "call": call, "handle": result.handle})
        predictions = []
        for outcome in plain(answer["containers"], table):
            if "failure" in outcome:
                predictions.append({"error": self._error(outcome["failure"])})
            else:
                cells = as_list(outcome["value"])
                predictions.append(cells[0] if len(cells) == 1 else None)
        return predictions

    def documented_call(self, function: Function) -> str | None:
        inputs = ["X", "y", "names", "queries"]
        if "varargin" not in function.required:
            if not 0 < len(function.required) <= len(inputs):
                return None
            inputs = inputs[: len(function.required)]
        return f"{function.name}({', '.join(inputs)})"

    def documented_reply(self, data: Any, table: Table) -> Message:
        return reply_of(data, table)

    def cannot_hold(self, table: Table, cells: str) -> str:
        texts = [table.labels, *table.rows, *table.queries] if cells == "text" else []
        if has_nul(table.features, *texts):
            return "text with a NUL character cannot be sent to Octave"
        return ""

    def _ask(self, request: Message) -> Message:
        return self._octave.ask(request, _LEARNING_SECONDS if self.is_learning else None)

    def _error(self, failure: Message) -> str:
        """The program's error, with its place. Raises BlockedError if it is Octave's shortcoming."""
        frames = [frame for frame in as_list(failure["stack"]) if self._is_own(frame)]
        places = [self._place(frame) for frame in frames]
        message = _one_line(failure["message"])
        print(message, *dict.fromkeys(places), sep="\n  at ", file=sys.stderr)
        where = f" ({places[0]})" if places else ""

        undefined = re.match(r"(?:feval: function )?'(\w+)' (undefined|not found)", message)
        code = code_of(read(Path(frames[0]["file"]))) if frames else ""
        if undefined and frames and not is_variable(undefined[1], code):
            lack = (
                f"Octave has no function {undefined[1]}{where}. That may be no fault of the "
                f"program. To supply it, put a file {undefined[1]}.m beside {self._file.name}."
            )
        elif re.search(r"^parse error|not (yet )?(implemented|supported)$", message):
            lack = f"Octave cannot run it: {message.replace(str(self._copies) + '/', '')}{where}"
        else:
            return message + where
        self.lacking = self.lacking or lack
        raise BlockedError(lack)

    def _is_own(self, frame: Message) -> bool:
        file = Path(frame["file"] or "")
        return file.suffix == ".m" and not frame["isOctaves"] and file.stem not in _REFUSED

    def _place(self, frame: Message) -> str:
        file = Path(frame["file"])
        name = self._file.name if file.parent == self._copies else file.name
        return f"{name}, line {frame['line']}, in {frame['name'].rpartition('>')[2]}"


def _one_line(message: str) -> str:
    """Without Octave's advice after a name that it does not know."""
    message = re.sub(r"(?s)(' undefined)\b.*", r"\1", message)
    return " ".join(message.split())
