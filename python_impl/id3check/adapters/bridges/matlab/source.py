"""Cuts a .m file into its functions and its top-level statements."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# Comments and strings. After a name or a closing bracket, a quote transposes.
_NOT_CODE = re.compile(
    r"""^[ \t]*[%#]\{[ \t]*$(?s:.*?)^[ \t]*[%#]\}[ \t]*$ | [%#].* | (?<=\.\.\.).*
    | (?<![\w)\]}.'])'(?:[^'\n]|'')*' | "(?:[^"\\\n]|\\.)*" """,
    re.MULTILINE | re.VERBOSE,
)
_TOKEN = re.compile(r"(?<![\w.])[A-Za-z_]\w*|[(\[{)\]}]")
_OPENS = {"if", "for", "parfor", "while", "switch", "try", "function", "do", "unwind_protect"}
# Anywhere else, these are ordinary names.
_OPENS_ALONE = re.compile(r"\s*(classdef\b.*|(arguments|properties|methods) *(\(.*\))?\s*)")
_CLOSES = re.compile(r"until|end(if|for|parfor|while|switch|function|_try_catch|_unwind_protect)?")
_HEADER = re.compile(
    r"\s*function\b(?:(?P<outputs>[^(=\n]*)=)?\s*(?P<name>[\w.]+) *(\((?P<inputs>[^)]*))?"
)


@dataclass(frozen=True)
class Header:
    name: str
    inputs: list[str]
    outputs: list[str]


@dataclass(frozen=True)
class Piece:
    """A function, or a statement outside any."""

    line: int
    text: str
    code: str
    """The text without comments and strings."""

    @property
    def header(self) -> Header | None:
        if not (header := _HEADER.match(self.code.replace("...\n", " "))):
            return None
        inputs = [part.partition("=")[0].strip() for part in (header["inputs"] or "").split(",")]
        outputs = re.findall(r"\w+", header["outputs"] or "")
        return Header(header["name"], list(filter(None, inputs)), outputs)

    @property
    def body(self) -> str:
        """The text without comments and headers, with continued lines joined."""
        text = _NOT_CODE.sub(lambda found: found[0] if found[0][:1] in "'\"" else "", self.text)
        lines = text.replace("...\n", " ").split("\n")
        return "\n".join(line for line in lines if not _HEADER.match(line))


def read(file: Path) -> str:
    return file.read_text("utf-8-sig", errors="replace")


def code_of(text: str) -> str:
    return _NOT_CODE.sub(lambda found: re.sub(r".+", " ", found[0]), text)


def comments_of(text: str) -> str:
    return "\n".join(re.findall(r"^\s*%+(.*)", text, re.MULTILINE))


def is_class(file: Path) -> bool:
    return code_of(read(file)).lstrip().startswith("classdef")


def is_open(code: str) -> bool:
    """Has a block begun in it that does not end in it?"""
    return [*_starts(code.split("\n"))][-1] < 0


def functions_in(text: str) -> list[Piece]:
    """Each header with the lines up to the next, even inside a class or another function."""
    lines, code = text.split("\n"), code_of(text).split("\n")
    headers = [number for number, line in enumerate(code) if re.match(r"\s*function\b", line)]
    return _cut(lines, code, headers)


def pieces_of(file: Path) -> list[Piece]:
    return [] if is_class(file) else _pieces_in(read(file))


def nested_in(function: Piece) -> list[Piece]:
    """The functions inside a function, if none shares a variable with it."""
    inside = "\n" * function.line + function.text.partition("\n")[2]
    pieces = _pieces_in(inside)
    outer = function.code.partition("\n")[0] + "\n"
    outer += "\n".join(piece.code for piece in pieces if not piece.header)
    for piece in pieces:
        if header := piece.header:
            names = set(_TOKEN.findall(piece.code)) - {*header.inputs, *header.outputs, "function"}
            if any(name.isidentifier() and is_variable(name, outer) for name in names):
                return []
    return [piece for piece in pieces if piece.header]


def _pieces_in(text: str) -> list[Piece]:
    lines, code = text.split("\n"), code_of(text).split("\n")
    starts = list(_starts(code))
    if starts.pop() != len(code):
        # Something is still open, so this is a file whose functions have no `end`.
        headers = [number for number, line in enumerate(code) if _HEADER.match(line)]
        starts = sorted({*starts, *headers})
    return _cut(lines, code, starts)


def _cut(lines: list[str], code: list[str], starts: list[int]) -> list[Piece]:
    pieces = [
        Piece(start + 1, "\n".join(lines[start:end]), "\n".join(code[start:end]))
        for start, end in zip(starts, [*starts[1:], len(lines)])
    ]
    return [piece for piece in pieces if piece.code.strip()]


def _starts(code: list[str]) -> Iterator[int]:
    """The lines before which nothing is open; then the number of lines, or -1 if something is."""
    blocks = brackets = 0
    is_continued = False
    for number, line in enumerate(code):
        if blocks <= 0 and brackets <= 0 and not is_continued:
            blocks = brackets = 0
            yield number
        if _OPENS_ALONE.fullmatch(line):
            blocks += 1
        for token in _TOKEN.findall(line):
            if token in "([{":
                brackets += 1
            elif token in ")]}":
                brackets -= 1
            elif brackets == 0 and token in _OPENS:
                blocks += 1
            elif brackets == 0 and _CLOSES.fullmatch(token):
                blocks -= 1
        is_continued = line.rstrip().endswith("...")
    yield len(code) if blocks <= 0 else -1


def is_set(name: str, code: str) -> bool:
    """Does the code assign to this variable, or to a part of it?"""
    word = rf"(?<![\w.]){re.escape(name)}\b"
    alone = rf"(^|[;,]|\bfor\b)\s*{word}\s*([({{.][^=\n;]*)?(?<![<>~!])=(?!=)"
    among_others = rf"\[[^\]\n]*{word}[^\]\n]*\]\s*=(?!=)"
    return bool(re.search(f"{alone}|{among_others}", code, re.MULTILINE))


def is_variable(name: str, code: str) -> bool:
    """Does the code set or declare this name?"""
    is_declared = rf"^\s*(function|global|persistent)\b.*(?<![\w.]){re.escape(name)}\b"
    return is_set(name, code) or bool(re.search(is_declared, code, re.MULTILINE))


def assigned_by(call: str) -> list[str]:
    """The variables that a line of statements assigns to."""
    sides = re.findall(r"(?:^|;)\s*(\w+|\[[\w,~ ]+\])\s*=(?!=)", code_of(call))
    return list(dict.fromkeys(re.findall(r"\w+", " ".join(sides))))
