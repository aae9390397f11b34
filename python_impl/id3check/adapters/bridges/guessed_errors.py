"""Errors that may be due to how id3check guessed the call. Each function says why, or is empty."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from .errors import BlockedError, ProgramError
from .probes import WORDS
from .silence import silence
from .table import Table

_MISSED = re.compile(r"KeyError: '(\w+)'|ValueError: '(\w+)' is not in list")
_NUMBER = r"'(int|float|numpy\.\w+)'"
_ON_TEXT = re.compile(
    r"Cannot cast array data|could not convert string to float|for /: 'str' and 'int'"
    rf"|not supported between instances of ('str' and {_NUMBER}|{_NUMBER} and 'str')"
)


def missed_word_of_a_probe(error: ProgramError, table: Table) -> str:
    """The call, or a global variable, may have kept one."""
    missed = _MISSED.match(str(error))
    word = missed[1] or missed[2] if missed else ""
    if word not in WORDS - table.words:
        return ""
    return f"as it is called, it looks for {word!r}, which only id3check's probes have"


def want_of_numbers(error: ProgramError, table: Table, run: Callable[[Table], object]) -> str:
    """A rare line may compute with the cells, although text did on every probe."""
    if table.first_code is not None or not _ON_TEXT.search(str(error)):
        return ""
    try:
        with silence():
            run(replace(table, first_code=0))
    except (ProgramError, BlockedError) as other:
        if _place_of(other) == _place_of(error):
            return ""
    return (
        f"it fails on text, and not so on numbers: {error}. If it is meant for any text, that is "
        "a bug, so add: --cells text; if it splits numbers at thresholds, --accepts "
        "features=numeric; if it takes categories as codes, --cells 'codes from 0'"
    )


def _place_of(error: Exception) -> str:
    return str(error).rpartition("(")[2]
