"""Words an error: whose it is, and where in the user's code it was raised."""

from __future__ import annotations

import re
import sys
from pathlib import Path

from ..errors import BlockedError, ProgramError
from ..r_matlab.documented import as_list
from ..r_matlab.program import LackingError
from ..serve import Message
from .source import code_of, is_variable, read

_UNDEFINED = re.compile(r"(?:feval: function )?'(\w+)' (undefined|not found)")
_NOT_IN_OCTAVE = re.compile(r"^parse error|not yet implemented|not (implemented|supported)$")
# Lines that MATLAB runs, and on which Octave fails with an ordinary error.
_MATLAB_ONLY = {
    r"""(==|~=|\+)\s*"|"\s*(==|~=|\+)""": 'it reads "text" as characters, not as one string',
    r""",\s*['"](all|omitnan)['"]\s*[,)]""": "it may lack the options 'all' and 'omitnan'",
}


def exception_of(failure: Message, file: Path, copies: Path) -> Exception:
    """`copies` is the folder to which the functions of `file` were copied."""
    frames = [frame for frame in as_list(failure["stack"]) if _is_own(frame)]
    message = one_line(failure["message"]).replace(f"{copies}/", "")
    if not frames:
        return BlockedError(f"Octave cannot make the call: {message}")
    places = [_place(frame, file, copies) for frame in frames]
    print(message, *dict.fromkeys(places), sep="\n  at ", file=sys.stderr)
    located = f"{message} ({places[0]})"

    text = read(Path(frames[0]["file"]))
    undefined = _UNDEFINED.match(message)
    if undefined and not is_variable(undefined[1], code_of(text)):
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
    line = "".join(text.split("\n")[frames[0]["line"] - 1 :][:1])
    for pattern, difference in _MATLAB_ONLY.items():
        if re.search(pattern, line):
            return LackingError(f"Octave is not MATLAB, and {difference}: {located}")
    return ProgramError(located)


def one_line(message: str) -> str:
    """Without Octave's advice after a name that it does not know."""
    return " ".join(re.sub(r"(?s)(' undefined)\b.*", r"\1", message).split())


def _is_own(frame: Message) -> bool:
    file = Path(frame["file"] or "")
    is_stand_in = file.parent.name.startswith("id3check_stand_ins")
    return file.suffix == ".m" and frame["line"] > 0 and not (is_stand_in or frame["isOctaves"])


def _place(frame: Message, file: Path, copies: Path) -> str:
    source = Path(frame["file"])
    name = file.name if source.parent == copies else source.name
    return f"{name}, line {frame['line']}, in {frame['name'].rpartition('>')[2]}"
