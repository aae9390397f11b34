"""The functions of a .m file and of the files beside it, and how each is called."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..r_matlab.program import ARGUMENTS, FOR_CONSTRUCTOR, Function
from ..r_matlab.roles import OF_THE_TABLE, learner_role
from .source import Header, Piece, code_of, functions_in, is_class, is_open, is_set, pieces_of, read

_READS_A_FILE = re.compile(r"\b(load|fopen|importdata|read(table|cell|matrix)|\w+read)\b")
_OF_A_FILE = re.compile(r"file|path", re.IGNORECASE)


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
        elif main and name in (None, file.stem) and not _only_drives(main):
            self.entries = [file.stem]
        else:
            self._add_pieces(file)

    def _add_file(self, file: Path, is_own: bool) -> None:
        pieces = functions_in(read(file)) if is_class(file) else pieces_of(file)
        if pieces and (header := pieces[0].header):
            self.functions[file.stem] = _function(replace(header, name=file.stem), pieces)
        elif not is_own:
            self.scripts.append("\n".join(piece.body for piece in pieces))

    def _add_pieces(self, file: Path) -> None:
        self.pieces = pieces_of(file)
        self.scripts[0] = "\n".join(piece.body for piece in self.pieces if not piece.header)
        for piece in self.pieces:
            if header := piece.header:
                self.functions[header.name] = _function(header, [piece])
                self.entries.append(header.name)
        own = [self.functions[name] for name in self.entries]
        self.entries = [function.name for function in own if not _only_drives(function)]
        if not any(function.name in function.mentions for function in own):
            # It may only drive the program, with the learner in a file beside it.
            mentioned = set(re.findall(r"\w+", "\n".join(piece.code for piece in self.pieces)))
            beside = mentioned & set(self.functions) - {function.name for function in own}
            self.entries += sorted(beside)

    def _add_class(self, file: Path) -> None:
        text, name = read(file), file.stem
        code = code_of(text)
        pieces = {piece.header.name: piece for piece in functions_in(text) if piece.header}
        made = pieces[name].header if name in pieces else None
        constructor = made.inputs if made else []
        if made and "nargin" in pieces[name].code:  # it has defaults
            constructor = [one for one in constructor[:2] if learner_role(one) in OF_THE_TABLE]
        self.functions.pop(name, None)
        for piece in pieces.values():
            header = piece.header
            assert header is not None
            function = _function(header, [piece])
            # A method is mentioned after a dot.
            function = replace(
                function, mentions=frozenset(re.findall(r"\w+", piece.body)) - {name}
            )
            block = _block_around(piece, code)
            if header.name == name:
                function = replace(function, forms=[f"model = {name}({ARGUMENTS});"])
            elif block is None or "private" in block or "." in header.name:
                self.functions[header.name] = replace(function, forms=[])
                continue
            elif "static" in block:
                function = replace(
                    function,
                    forms=_forms(replace(header, name=f"{name}.{header.name}"), piece.code),
                )
            else:
                function = replace(
                    function,
                    required=header.inputs[1:],
                    forms=[_method_form(name, header)],
                    constructor=constructor,
                )
            self.functions[header.name] = function
            self.entries.append(header.name)


def _function(header: Header, pieces: Sequence[Piece]) -> Function:
    """The first piece is the function, and the others are local to its file."""
    body = "\n".join(piece.body for piece in pieces)
    code = code_of(body)
    mentions = frozenset(re.findall(r"(?<![\w.])[A-Za-z_]\w*", code))
    declared = set(" ".join(re.findall(r"^\s*global\b([\w ]*)", code, re.MULTILINE)).split())
    return Function(
        header.name,
        header.inputs,
        [],
        mentions,
        body,
        _forms(header, pieces[0].code),
        reads=frozenset(declared),
        writes=frozenset(name for name in declared if is_set(name, code)),
    )


def _forms(header: Header, code: str) -> list[str]:
    call = f"{header.name}({ARGUMENTS})"
    body = code.partition("\n")[2]
    # An editor's template leaves an output that is never set.
    if not any(
        re.search(rf"\b{output}\b", body) or output in header.inputs for output in header.outputs
    ):
        return [f"{call};"]
    if len(header.outputs) == 1:
        return [call]
    return [call, f"[{', '.join(header.outputs)}] = {call};"]


def _method_form(name: str, method: Header) -> str:
    call = f"model.{method.name}({ARGUMENTS});"
    if method.outputs[:1] == method.inputs[:1]:
        call = f"model = {call}"
    elif method.outputs:
        call = f"tree = {call}"
    return f"model = {name}({FOR_CONSTRUCTOR}); {call}"


def _block_around(method: Piece, code: str) -> str | None:
    """The attributes of the `methods` block that holds it; None after the class's end."""
    above = "\n".join(code.split("\n")[: method.line - 1])
    blocks = re.findall(r"^\s*methods\b(.*)", above, re.MULTILINE)
    return blocks[-1].lower() if blocks and is_open(above) else None


def _only_drives(function: Function) -> bool:
    """It is given no table, but a file's name or nothing."""
    if not function.required:
        return not function.reads or bool(_READS_A_FILE.search(code_of(function.code)))
    return bool(_OF_A_FILE.search(function.required[0]))
