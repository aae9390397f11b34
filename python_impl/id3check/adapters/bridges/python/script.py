"""The plausible ways to run a script that calls the learner. See rehearsal.py."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator

from .arguments import DATA, Option
from .guesses import Guess
from .load import Program
from .long_shots import FILES
from .source import does_something, files_importing
from .survey import Entry

# A number may be a limit, and this one limits nothing.
_ARGUMENTS = [
    "",
    "FILE",
    "FILE FILE",
    "FILE FILE FILE",
    "FILE FILE FILE FILE",
    "FILE 1000000",
    "FILE FILE 1000000",
    "FILE FILE 0",
    "FILE FILE 1000000 FILE FILE FILE",
]
_TRIED_FIRST = 4
_MOST_NEIGHBOURS = 2


class ScriptCall:
    """Its blanks are the script's arguments and the kind of file."""

    def __init__(self, script: str, entry: Entry) -> None:
        self._script = script
        self._until = f"{entry.name}.{entry.method}" if entry.method else entry.name

    def likeliest(self) -> list[Guess]:
        arguments, [file, *_] = self.choices()
        return [self.filled((option, file), option.cost) for option in arguments[:_TRIED_FIRST]]

    def choices(self) -> list[list[Option]]:
        arguments = [Option(cost, text) for cost, text in enumerate(_ARGUMENTS)]
        return [arguments, [Option(cost, text, DATA) for cost, text in enumerate(FILES)]]

    def filled(self, options: tuple[Option, ...], cost: float) -> Guess:
        arguments, file = options
        command = f"{shlex.quote(self._script)} {arguments.text}".strip()
        return Guess(cost, f"run_script({command!r}, {file.text}, until={self._until!r})", options)


def scripts_for(loaded: Program) -> Iterator[str]:
    """The file itself, if it does more than define things, and those beside it that import it."""
    program = loaded.path
    if any(does_something(statement) for _, statement in loaded.statements(program)):
        yield program.name
    others = files_importing(program)
    others.sort(key=lambda path: not re.search("main|run|driver", path.stem, re.I))
    yield from (path.name for path in others[:_MOST_NEIGHBOURS])
