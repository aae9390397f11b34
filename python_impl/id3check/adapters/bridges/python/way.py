"""A guessed call, with all else that it needs: the kind of cell, and the name of the class."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..calls import Call, Trust
from ..probes import USUAL_CLASSES, WORDS
from ..table import Table
from .cells import CELLS
from .guesses import Guess
from .parts import THROUGH_A_FILE, with_row_numbers
from .runner import Runner

# A wrong call may also look up a probe's word, a letter of one, a class, or a Series' method.
_NO_COLUMNS = {*WORDS, *"".join(WORDS), *",".join(USUAL_CLASSES).split(","), "unique"} - {"y", "Y"}
# With the wrong one of these, every gain may be zero and the tree still fit every row.
_MAY_SPOIL_GAINS = re.compile(r"\b(values|classes)\b(?!=)|\bprogram\.\w+ = ")
_MISSING_COLUMN = re.compile(
    r"KeyError: .*?'(.+?)'|ValueError: '(.+?)' is not in list|no field of name (\w+)"
    r"|(?:DataFrame|SimpleNamespace)' .*? attribute '(\w+)'"
)


class Way(NamedTuple):
    guess: Guess
    cells: str
    target: str = ""
    """The program's own name for the column of classes, if it has one."""

    @property
    def text(self) -> str:
        return f"target = {self.target!r}; {self.guess.text}" if self.target else self.guess.text


def call_of(way: Way, trust: Trust, runner: Runner) -> Call:
    call = replace(
        text_call(way.text, trust, way.cells, runner),
        is_by_names=way.guess.is_by_names,
        is_long_shot=bool(_MAY_SPOIL_GAINS.search(way.text)),
        may_be_binary=any(it.text == "majority" and it.is_guess for it in way.guess.options),
    )
    if (numbered := with_row_numbers(way.text)) == way.text:
        return call
    return replace(call, with_id=text_call(numbered, "guess", way.cells, runner))


def text_call(text: str, trust: Trust, cells: str, runner: Runner) -> Call:
    run, reads_a_file = partial(runner.fit, text, True), bool(THROUGH_A_FILE.search(text))

    def then_printing(table: Table) -> list[Call]:
        texts = runner.printing_calls(text, table)
        return [text_call(longer, "guess", cells, runner) for longer in texts]

    return Call(
        text,
        run,
        trust,
        cells,
        then_printing=then_printing,
        logarithms=partial(runner.logarithms, text),
        reads_a_file=reads_a_file,
        **CELLS[cells],
    )


def with_cells(call: Call, cells: str) -> Call:
    in_words = {"first_code": None, "class_codes": (), "code_type": int}
    return replace(call, cells=cells, **{**in_words, **CELLS[cells]})


def missing_column(error: str, usual_name: str = "") -> str:
    """The column that a call looked for in vain, which may be the classes'. Empty if none.

    `usual_name` is for the errors that do not say what was looked for.
    """
    if re.search(r"NoneType|x not in list", error):
        return usual_name
    missing = _MISSING_COLUMN.search(error)
    name = missing[missing.lastindex or 0] if missing else ""
    return "" if name in _NO_COLUMNS else name
