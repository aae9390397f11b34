"""Watches the author's script run on its own data, to see what it gives the learner."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from ..probes import easy_probes
from .load import Program
from .parts import Variables
from .redirect import copy_of, on_its_own_files
from .rehearsal import DEPTH, FILE, EndOfScript, as_a_script, steps_of
from .script import likeliest_arguments, scripts_for
from .survey import Entry
from .watch import Stopped

_SECONDS, _BUSY_SECONDS = 4, 2
_DATA_FILES = (".csv", ".txt", ".data", ".dat", ".tsv", ".arff")
_REMOVES = re.compile(r"\.(remove|drop|pop)\(|\bdel ")

Arguments = dict[str, Any]
"""By their parameters' names."""


@dataclass
class Sighting:
    """The moment at which the script first calls the learner."""

    arguments: Arguments = field(default_factory=dict)
    variables: dict[str, Any] = field(default_factory=dict)
    """The program's global variables. Empty until the learner is called."""
    may_have_kept_a_column: bool = False
    """A step such as `names.remove("play")` fails where a probe stands in for the author's file."""
    _made: dict[int, tuple[Any, Arguments]] = field(default_factory=dict)

    def record(self, thing: Any, arguments: Arguments) -> None:
        # The first is the class's own constructor, and any later one its parent's.
        self._made.setdefault(id(thing), (thing, arguments))

    def made_from(self, thing: Any) -> Arguments | None:
        """What the constructor was given, for an object of the program's own."""
        if isinstance(thing, tuple) and hasattr(thing, "_asdict"):
            return dict(thing._asdict())
        return self._made[id(thing)][1] if id(thing) in self._made else None


def sighting_of(entry: Entry, program: Program) -> Sighting | None:
    """None if no script gets as far as the learner. It may change the global variables."""
    own_modules = {module.__name__ for module in program.modules}
    probe = easy_probes({})[0]
    for script in scripts_for(program):
        path = (program.path.parent / script).resolve()
        data = _data_file(path.parent) or Variables(program.module, probe)["table_csv"]
        meanings = {FILE: data, DEPTH: str(probe.deep_enough)}
        words = [meanings.get(word, word) for word in likeliest_arguments(path, program)]
        sighting = Sighting()
        files = on_its_own_files(program.own, [script, *words], data, path.parent)
        with files, as_a_script(program, path) as names, suppress(Stopped, EndOfScript):
            limit = program.own.limited(_SECONDS, _BUSY_SECONDS, is_probe=False)
            with limit, _watching(entry.code, program, own_modules, sighting):
                _run(program, path, names, sighting)
        if sighting.variables:
            return sighting
    return None


def _run(program: Program, path: Path, names: dict[str, Any], sighting: Sighting) -> None:
    for file, statement in steps_of(program, path):
        if sighting.variables:  # the script has caught what was to end it
            return
        try:
            program.execute(statement, file, names)
        except (Exception, SystemExit):
            sighting.may_have_kept_a_column |= bool(_REMOVES.search(ast.unparse(statement)))


@contextmanager
def _watching(
    learner: CodeType | None, program: Program, own_modules: set[str], sighting: Sighting
) -> Iterator[None]:
    def on_event(frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if event != "call" or not (code is learner or code.co_name == "__init__"):
            return
        arguments = _arguments(code, frame)
        if code is learner:
            sighting.arguments, sighting.variables = arguments, dict(vars(program.module))
            raise EndOfScript
        thing = arguments.pop(next(iter(arguments), ""), None)
        if type(thing).__module__ in own_modules:
            sighting.record(thing, arguments)

    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(None)


def _arguments(code: CodeType, frame: FrameType) -> Arguments:
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return {name: frame.f_locals.get(name) for name in names}


def _data_file(folder: Path) -> str:
    """For a script that is told which file to read: the smallest that may be its training data."""
    files = [it for it in [*folder.glob("*"), *folder.glob("*/*")] if it.suffix in _DATA_FILES]
    tables = [it for it in files if it.is_file() and _has_even_lines(it)]
    tables.sort(key=lambda it: ("train" not in it.name.lower(), it.stat().st_size, it))
    return copy_of(tables[0]) if tables else ""


def _has_even_lines(path: Path) -> bool:
    """As a table has, unlike a README or a list of packages."""
    if path.suffix != ".txt":
        return True
    with path.open("rb") as file:
        lines = [line for line in file.readlines(5000) if line.strip()][1:]
    widths = {len(line.replace(b",", b" ").split()) for line in lines}
    return len(widths) == 1 and widths != {1}
