"""The functions of a .m file and of the files beside it, and how each is called."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from ..r_matlab.program import Function
from ..r_matlab.roles import learner_role
from .functions import function_of, functions_of_class
from .source import Piece, code_of, comments_of, functions_in, is_class, nested_in, pieces_of, read

_READS_A_FILE = re.compile(r"\b(load|fopen|importdata|read(table|cell|matrix)|\w+read)\b")


class Folder:
    def __init__(self, file: Path, name: str | None) -> None:
        """`name` is the function that the user asked for."""
        self.functions: dict[str, Function] = {}
        self.entries: list[str] = []
        self.scripts = [""]
        self.pieces: list[Piece] = []
        """Those of the file, unless Octave can use the file as it is."""
        for sibling in sorted(file.parent.glob("*.m")):
            if sibling.is_file() and sibling.stem.isidentifier():
                self._add_file(sibling, is_own=sibling == file)
        main = self.functions.get(file.stem)
        if is_class(file):
            self._add_class(file)
        elif main and name in (None, file.stem) and not (_only_drives(main) or _takes_a_file(main)):
            self.entries = [file.stem]
        else:
            self._add_pieces(file)
        self.scripts.append(comments_of(read(file)))  # its help may show a call

    def _add_file(self, file: Path, is_own: bool) -> None:
        pieces = functions_in(read(file)) if is_class(file) else pieces_of(file)
        if pieces and (header := pieces[0].header):
            self.functions[file.stem] = function_of(replace(header, name=file.stem), pieces)
        elif not is_own:
            self.scripts.append("\n".join(piece.body for piece in pieces))

    def _add_pieces(self, file: Path) -> None:
        self.pieces = pieces_of(file)
        for piece in self.pieces[:1]:
            self.pieces += nested_in(piece) if piece.header else []
        self.scripts[0] = "\n".join(piece.body for piece in self.pieces if not piece.header)
        for piece in self.pieces:
            if header := piece.header:
                self.functions[header.name] = function_of(header, [piece])
                self.entries.append(header.name)
        own = [self.functions[name] for name in self.entries]
        self.entries = [function.name for function in own if not _only_drives(function)]
        if not any(function.name in function.mentions for function in own):
            # It may only drive the program, with the learner in a file beside it.
            mentioned = set(re.findall(r"\w+", "\n".join(piece.code for piece in self.pieces)))
            beside = mentioned & set(self.functions) - {function.name for function in own}
            self.entries += sorted(beside)

    def _add_class(self, file: Path) -> None:
        self.functions.pop(file.stem, None)
        self.functions.update(functions_of_class(file))
        self.entries = [name for name in functions_of_class(file) if self.functions[name].forms]


def _only_drives(function: Function) -> bool:
    """It is given no table, and calls what it needs on one of its own."""
    reads_a_file = bool(_READS_A_FILE.search(code_of(function.code)))
    return not function.required and (reads_a_file or not function.reads)


def _takes_a_file(function: Function) -> bool:
    """Then a function below it may be the better one to call."""
    return "file" in map(learner_role, function.required)
