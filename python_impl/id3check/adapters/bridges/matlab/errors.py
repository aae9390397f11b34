"""Words an error: whose it is, and where in the user's code it was raised."""

from __future__ import annotations

import re
import sys
from itertools import takewhile
from pathlib import Path

from ..errors import BlockedError, ProgramError
from ..r_matlab.documented import as_list
from ..r_matlab.program import LackingError
from ..serve import Message
from .source import code_of, functions_in, is_variable, read
from .stand_ins import DISABLED, FOLDER

_UNDEFINED = re.compile(r"(?:feval: function )?'(\w+)' (undefined|not found)")
_NOT_IN_OCTAVE = re.compile(
    r"^parse error|not yet implemented|not (implemented|supported)$"
    # It has no arrays of objects.
    r"|'object'|class object|object cannot be indexed|invalid use of a N_-D array|^class not found"
)
# MATLAB's functions that need no argument, so that a call looks like a variable.
_WITHOUT_ARGUMENTS = {"categorical", "datetime", "dictionary", "digraph", "graph"}
# Lines that MATLAB runs, and on which Octave fails with an ordinary error.
_MATLAB_ONLY = {
    r"""(==|~=|\+)\s*"|"\s*(==|~=|\+)""": 'it reads "text" as characters, not as one string',
    r""",\s*['"](all|omitnan)['"]\s*[,)]""": "it may lack the options 'all' and 'omitnan'",
}


def exception_of(failure: Message, file: Path, copies: Path, imitated: list[str]) -> Exception:
    """`copies` is the folder to which the functions of `file` were copied. `imitated` has the
    types that the call used and that id3check only imitates."""
    frames = [frame for frame in as_list(failure["stack"]) if _is_own(frame)]
    message = one_line(failure["message"]).replace(f"{copies}/", "")
    if not frames and message.startswith("parse error") and " of file " in message:
        return LackingError(f"Octave cannot run it: {message}")
    if not frames:
        return BlockedError(f"Octave cannot make the call: {message}")
    places = [_place(frame, file, copies) for frame in frames]
    print(message, *dict.fromkeys(places), sep="\n  at ", file=sys.stderr)
    located = f"{message} ({places[0]})"

    text = read(Path(frames[0]["file"]))
    undefined = _UNDEFINED.match(message)
    if undefined and _may_be_a_function(undefined[1], text, frames[0]["line"]):
        return LackingError(
            f"Octave has no function {undefined[1]}, which may be no fault of the program. "
            f"To supply it, put {undefined[1]}.m beside {file.name}. ({places[0]})"
        )
    if _NOT_IN_OCTAVE.search(message):
        return LackingError(f"Octave cannot run it: {located}")
    if "out of bound" in message and as_list(failure["stack"])[0]["isOctaves"]:
        # Such as Octave 7's mode of no rows, which is NaN in MATLAB.
        return BlockedError(f"one of Octave's own functions failed: {located}")
    if message.startswith("id3check does not run"):
        return BlockedError(located)
    stack = takewhile(lambda frame: not _is_own(frame), as_list(failure["stack"]))
    if stand_ins := imitated or [Path(frame["file"]).stem for frame in stack if _is_ours(frame)]:
        return BlockedError(f"the fault may lie in id3check's own {stand_ins[-1]}: {located}")
    line = "".join(text.split("\n")[frames[0]["line"] - 1 :][:1])
    for pattern, difference in _MATLAB_ONLY.items():
        if re.search(pattern, line):
            return LackingError(f"Octave is not MATLAB, and {difference}: {located}")
    return ProgramError(located)


def _may_be_a_function(name: str, text: str, line: int) -> bool:
    """Rather than a variable that the function at this line forgot to set."""
    around = [piece.code for piece in functions_in(text) if piece.line <= line][-1:]
    code = "".join(around) or code_of(text)
    if is_variable(name, code):
        return False
    is_called = re.search(rf"\b{name}\s*[(.]|@{name}\b|= *{name} *(;|$)", code, re.MULTILINE)
    return bool(is_called) or name in _WITHOUT_ARGUMENTS


def one_line(message: str) -> str:
    """Without Octave's advice after a name that it does not know."""
    return " ".join(re.sub(r"(?s)(' undefined)\b.*", r"\1", message).split())


def _is_own(frame: Message) -> bool:
    file = Path(frame["file"] or "")
    is_foreign = file.parent.name.startswith(DISABLED) or _is_ours(frame) or frame["isOctaves"]
    return file.suffix == ".m" and frame["line"] > 0 and not is_foreign


def _is_ours(frame: Message) -> bool:
    return Path(frame["file"] or "").parent == FOLDER


def _place(frame: Message, file: Path, copies: Path) -> str:
    source = Path(frame["file"])
    name = file.name if source.parent == copies else source.name
    return f"{name}, line {frame['line']}, in {frame['name'].rpartition('>')[2]}"
