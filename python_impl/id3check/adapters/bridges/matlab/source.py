"""Cuts a .m file into its functions and its top-level statements."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..r_matlab.program import Function

# Comments and strings. After a name or a closing bracket, a quote transposes.
_NOT_CODE = re.compile(
    r"""^[ \t]*[%#]\{[ \t]*$(?s:.*?)^[ \t]*[%#]\}[ \t]*$ | [%#].* | (?<=\.\.\.).*
    | (?<![\w)\]}.'])'(?:[^'\n]|'')*' | "(?:[^"\\\n]|\\.)*" """,
    re.MULTILINE | re.VERBOSE,
)
_TOKEN = re.compile(r"(?<![\w.])[A-Za-z_]\w*|[(\[{)\]}]")
_OPENS = {"if", "for", "parfor", "while", "switch", "try", "function", "do", "unwind_protect"}
_CLOSES = re.compile(r"until|end(if|for|parfor|while|switch|function|_try_catch|_unwind_protect)?")
_HEADER = re.compile(
    r"\s*function\b(?:(?P<outputs>[^(=\n]*)=)?\s*(?P<name>\w+) *(\((?P<inputs>[^)]*))?"
)


@dataclass(frozen=True)
class Piece:
    """A function, or a statement outside any."""

    line: int
    text: str
    code: str
    """The text without comments and strings."""

    @property
    def function(self) -> Function | None:
        code = self.code.replace("...\n", " ")
        if not (header := _HEADER.match(code)):
            return None
        inputs = [part.partition("=")[0].strip() for part in (header["inputs"] or "").split(",")]
        mentions = frozenset(_TOKEN.findall(code[header.end() :]))
        return Function(header["name"], list(filter(None, inputs)), [], mentions)

    @property
    def returns(self) -> bool:
        header = _HEADER.match(self.code.replace("...\n", " "))
        return bool(header and (header["outputs"] or "").strip(" []"))


def read(file: Path) -> str:
    return file.read_text("utf-8-sig", errors="replace")


def code_of(text: str) -> str:
    return _NOT_CODE.sub(lambda found: re.sub(r".+", " ", found[0]), text)


def main_function(file: Path) -> Function | None:
    """The function that is called by the file's name, if there is one and it returns something."""
    pieces = pieces_of(file) if file.is_file() and file.stem.isidentifier() else []
    if not (pieces and pieces[0].function and pieces[0].returns):
        return None
    mentions = frozenset().union(*(piece.function.mentions for piece in pieces if piece.function))
    return Function(file.stem, pieces[0].function.required, [], mentions)


def pieces_of(file: Path) -> list[Piece]:
    text = read(file)
    lines, code = text.split("\n"), code_of(text).split("\n")
    if "".join(code).lstrip().startswith("classdef"):
        return []
    starts = list(_starts(code))
    if starts.pop() != len(code):
        # Something is still open, so this is a file whose functions have no `end`.
        headers = [number for number, line in enumerate(code) if _HEADER.match(line)]
        starts = sorted({*starts, *headers})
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
        if line.strip() == "arguments":  # anywhere else, it is an ordinary name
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


def is_variable(name: str, code: str) -> bool:
    """Does the code set this name, or use it otherwise than as a function?"""
    word = rf"(?<![\w.]){re.escape(name)}\b"
    is_set = (
        rf"{word}\s*([({{][^=\n]*[)}}])?\s*(?<![<>~!])=(?!=)|\[[^\]\n]*{word}[^\]\n]*\]\s*=(?!=)"
    )
    is_declared = rf"^\s*(function|global|persistent)\b.*{word}"
    if re.search(f"{is_set}|{is_declared}", code, re.MULTILINE):
        return True
    return not re.search(rf"{word}\s*[(.]|@{word}", code)
