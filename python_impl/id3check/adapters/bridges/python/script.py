"""The plausible ways to run a script that calls the learner. See rehearsal.py."""

from __future__ import annotations

import ast
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from .arguments import DATA, Option
from .call_sites import name_called
from .guesses import Guess
from .load import Program
from .long_shots import FILES
from .neighbours import files_importing, files_using
from .rehearsal import DEPTH, FILE, TARGET
from .source import does_something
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
# What shows, in the code that reads a file, how that file is written.
_SIGNS = {
    "tabs": r"'\\t'|read_table\(",
    "semicolons": r"';'",
    "spaces": r"split\((' ')?\)|delim_whitespace|(sep|delimiter)=' '",
    "no header": r"header=None(?!.*names=)",
    "arff": r"(?i)arff|@attribute",
    "quoted": r"""(?i)@attribute.*\\'|split\("'"\)""",
}
_MAY_READ_ARGV = (ast.Assign, ast.Expr, ast.Return, ast.withitem)
_COPY_OF_ARGV = re.compile(r"(?P<name>\w+) = (sys\.)?argv(?P<rest>\[1:\])?")
_ITEM = re.compile(
    r"((?P<name>\w+) = )?(?P<number>(int|float)\()?(sys\.)?\b(?P<list>\w+)\[(?P<place>\d)\]"
)
_NUMBER = "NUMBER"
_TRIED_FIRST = 4
_MOST_NEIGHBOURS = 2


class ScriptCall:
    """Its blanks are the script's arguments and the kind of file."""

    def __init__(self, script: str, entry: Entry, program: Program) -> None:
        self.names: list[str] = []
        path = (program.path.parent / script).resolve()
        parts = [*program.syntax, *_syntax_with_imports(path, program)]
        code = "\n".join(ast.unparse(it) for it in parts if isinstance(it, ast.Call))
        signs = {phrase for phrase, sign in _SIGNS.items() if re.search(sign, code)}
        self._files = sorted(FILES, key=lambda file: _unlikeness(file, signs))
        self._script = script
        self._arguments = [*_read_from_argv(path, program), *_ARGUMENTS]
        self._until = entry.path

    def likeliest(self) -> list[Guess]:
        arguments, [file, *_] = self.choices()
        return [self.filled((option, file), option.cost) for option in arguments[:_TRIED_FIRST]]

    def choices(self) -> list[list[Option]]:
        arguments = [Option(cost, text) for cost, text in enumerate(dict.fromkeys(self._arguments))]
        return [arguments, [Option(cost, text, DATA) for cost, text in enumerate(self._files)]]

    def filled(self, options: tuple[Option, ...], cost: float) -> Guess:
        arguments, file = options
        command = f"{shlex.quote(self._script)} {arguments.text}".strip()
        return Guess(cost, f"run_script({command!r}, {file.text}, until={self._until!r})", options)


def script_call(script: str, entry: Entry, program: Program) -> ScriptCall | None:
    """None if it tries one limit after another. Its first tree would pass for the only one."""
    statements = program.statements((program.path.parent / script).resolve())
    parts = (part for _, statement in statements for part in ast.walk(statement))
    if any(isinstance(part, ast.For) and _counts_for(part, entry) for part in parts):
        return None
    return ScriptCall(script, entry, program)


def _counts_for(loop: ast.For, entry: Entry) -> bool:
    """As `for depth in range(1, 7): id3(rows, depth)` does."""
    if not re.fullmatch(r"range\(.*\)|[\[(][\d., ]+[])]", ast.unparse(loop.iter)):
        return False
    return any(
        ast.unparse(argument) == ast.unparse(loop.target)
        for part in ast.walk(loop)
        if isinstance(part, ast.Call) and name_called(part) in (entry.name, entry.method)
        for argument in [*part.args, *(keyword.value for keyword in part.keywords)]
    )


def _syntax_with_imports(script: Path, program: Program) -> Iterator[ast.AST]:
    """The code that reads the file may be in one that only the script imports."""
    beside = (it for it in sorted(script.parent.glob("*.py")) if script in files_importing(it))
    for path in [script, *beside]:
        with suppress(OSError, SyntaxError, ValueError):
            yield from (part for _, it in program.statements(path) for part in ast.walk(it))


def likeliest_arguments(script: Path, program: Program) -> list[str]:
    lines = _read_from_argv(script, program)
    return lines[0].split() if lines else []


def _read_from_argv(script: Path, program: Program) -> list[str]:
    """The arguments that lines such as `depth = int(sys.argv[2])` ask for."""
    wanted: dict[int, str] = {}
    parts = (part for _, statement in program.statements(script) for part in ast.walk(statement))
    lines = [ast.unparse(part) for part in parts if isinstance(part, _MAY_READ_ARGV)]
    # By the names under which the script has its arguments, the place of the first of them.
    starts = {"argv": 0}
    for copied in filter(None, map(_COPY_OF_ARGV.fullmatch, lines)):
        starts[copied["name"]] = 1 if copied["rest"] else 0
    for match in (match for line in lines for match in _ITEM.finditer(line)):
        if match["list"] in starts and (place := starts[match["list"]] + int(match["place"])):
            wanted.setdefault(place, _argument_for(match))
    line = " ".join(wanted.get(place, FILE) for place in range(1, max(wanted, default=0) + 1))
    return [line.replace(_NUMBER, number) for number in ("0", "1000000", "1")] if line else []


def _argument_for(match: re.Match[str]) -> str:
    name = match["name"] or ""
    if match["number"]:
        if re.search("depth|level|height", name, re.I):
            return DEPTH
        return "1000000" if "max" in name.lower() else _NUMBER
    is_a_column = re.search("target|class|label", name, re.I) and "file" not in name.lower()
    return TARGET if is_a_column else FILE


def _unlikeness(file: str, signs: set[str]) -> int:
    return sum((phrase in file) != (phrase in signs) for phrase in _SIGNS)


def scripts_for(loaded: Program) -> Iterator[str]:
    """The file itself, if it does more than define things, and those beside it that import it."""
    program = loaded.path
    if any(does_something(statement) for _, statement in loaded.statements(program)):
        yield program.name
    others = [path for path in files_using(program) if _is_a_script(path, loaded)]
    others.sort(key=lambda path: not re.search("main|run|driver", path.stem, re.I))
    yield from (path.name for path in others[:_MOST_NEIGHBOURS])


def _is_a_script(path: Path, program: Program) -> bool:
    try:
        return any(does_something(it) for _, it in program.statements(path.resolve()))
    except (SyntaxError, ValueError):
        return False
