"""Finds a program's own error, and its place, in what the program printed."""

from __future__ import annotations

import re
import signal
from pathlib import PurePath

from .program import Printout

_ERROR = re.compile(
    r"^(?:Exception in thread \S+ |.*UNHANDLED EXCEPTION: )?([\w.$]*(?:Error|Exception)\b.*)"
    r"|panicked at .*\n(.*)"  # Rust
    r"|^ *what\(\): +(.*)",  # C++
    re.MULTILINE,
)
_PYTHON_FRAME = re.compile(r'File "(?P<file>.+)", line (?P<line>\d+)(?:, in (?P<function>\S+))?')
# As in `at Id3.grow(Id3.java:12)`, `at grow (/home/id3.js:12:5)` and `id3.cpp:12`.
_FRAME = re.compile(
    r"(?:at (?P<function>[\w.$/<>]+) ?\()?"
    r"(?P<file>(?<![\w./:-])[\w./:-]+\.[A-Za-z]+)(?::| line )(?P<line>\d+)"
)
_LIBRARY = re.compile(r"site-packages|/lib/python|<frozen|node_modules|/rustc/|at (java|jdk|sun)\.")
_LONGEST = 300


def error_line(run: Printout) -> str:
    """One line, which ends with the place in the user's code if the output gives one."""
    text = run.errors.strip()
    if not text and _ERROR.search(run.output):
        text = run.output
    text = "\n".join(line[: 3 * _LONGEST] for line in text.splitlines())
    is_python = "Traceback (most recent call last)" in text
    found = [match[match.lastindex or 0] for match in _ERROR.finditer(text)]
    if found:
        message = found[-1 if is_python else 0]
    else:
        last_lines = (text or run.output).strip().splitlines()[-1:]
        message = ": ".join([_ending(run.status), *last_lines])
    return " ".join(message[:_LONGEST].split()) + _place(text, is_python)


def _ending(status: int) -> str:
    if status < 0:
        return f"it was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"it exited with status {status}"


def _place(text: str, is_python: bool) -> str:
    lines = [line for line in text.splitlines() if not _LIBRARY.search(line)]
    # Python prints the innermost call last, and other languages first.
    found = map(_PYTHON_FRAME.search, reversed(lines)) if is_python else map(_FRAME.search, lines)
    frames = [frame for frame in found if frame]
    if not frames:
        return ""
    frame = next((frame for frame in frames if frame["function"]), frames[0])
    function = f", in {frame['function'].rpartition('.')[2]}" if frame["function"] else ""
    return f" ({PurePath(frame['file']).name}, line {frame['line']}{function})"
