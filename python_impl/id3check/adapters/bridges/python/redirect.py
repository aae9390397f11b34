"""Gives a script the table, whatever file it asks for, and keeps it from writing the user's."""

from __future__ import annotations

import builtins
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from .parts import scratch_file
from .watch import OwnCode

# The libraries that open a file for the script, and their functions that look for it first.
_OPENERS = ("argparse", "arff", "codecs", "fileinput", "numpy", "pandas", "pathlib", "scipy.io")
_READERS = {"numpy": ["loadtxt", "genfromtxt"], "pandas": ["read_csv", "read_table"]}
_MOST_ANSWERS = 5


@contextmanager
def redirected(own: OwnCode, arguments: list[str], table: str) -> Iterator[None]:
    """`table` is a file's path. It is also the answer to any question that the script asks."""
    opener = _opener(own, table)
    stand_ins: list[tuple[Any, str, Any]] = [
        (sys, "argv", arguments),
        (builtins, "input", _answering(table)),
        (builtins, "open", opener),
        (io, "open", opener),
    ]
    for library, names in _READERS.items():
        if module := sys.modules.get(library):
            stand_ins += [(module, name, _reading(table, getattr(module, name))) for name in names]
    if pandas := sys.modules.get("pandas"):
        stand_ins.append((pandas, "read_excel", lambda *_, **__: pandas.read_csv(table)))
    with ExitStack() as stack:
        for holder, name, stand_in in stand_ins:
            stack.enter_context(patch.object(holder, name, stand_in))
        yield


def _opener(own: OwnCode, table: str) -> Callable[..., Any]:
    real_open = builtins.open
    written: dict[str, str] = {}

    def open_instead(file: Any, mode: str = "r", *rest: Any, **keywords: Any) -> Any:
        caller = sys._getframe(1)
        is_for_the_script = caller.f_globals.get("__name__", "").startswith(_OPENERS)
        if (is_for_the_script or own.has(caller.f_code.co_filename)) and not isinstance(file, int):
            if set(mode) & set("wax"):
                file = written.setdefault(str(file), scratch_file(f"output-{len(written)}"))
            elif Path(str(file)).suffix not in (".py", ".ipynb") and str(file) != table:
                file = written.get(str(file), table)
        return real_open(file, mode, *rest, **keywords)

    return open_instead


def _answering(text: str) -> Callable[..., str]:
    answers = [text] * _MOST_ANSWERS

    def answer(prompt: object = "") -> str:
        if not answers:
            raise EOFError("it keeps asking for input")
        return answers.pop()

    return answer


def _reading(table: str, read: Callable[..., Any]) -> Callable[..., Any]:
    def read_instead(_: object = None, *rest: Any, **keywords: Any) -> Any:
        # These describe the author's table. With `names`, the table's own header serves instead.
        has_names = isinstance(keywords.get("names"), (list, tuple))
        if has_names and read.__module__.startswith("pandas"):
            del keywords["names"]
            keywords |= {"header": 0, "skiprows": None}
        for name in ("filepath_or_buffer", "fname", "index_col", "usecols", "nrows"):
            keywords.pop(name, None)
        return read(table, *rest, **keywords)

    return read_instead
