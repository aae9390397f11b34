"""What takes the place of the functions that Octave lacks, or that must not run."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from .source import code_of, is_set

FOLDER = Path(__file__).resolve().with_name("toolbox")
"""MATLAB's functions that Octave lacks. Each fails where it would not do what MATLAB does."""
NAMES = sorted(file.stem for file in FOLDER.glob("*.m"))

DISABLED = "id3check_disabled"
_DRAWING = "figure subplot plot treeplot line text title xlabel ylabel legend hold axis gca gcf"
_IDLE = f"{_DRAWING} drawnow waitbar clc pause dbstop"
_BODIES = {
    **dict.fromkeys(_IDLE.split(), "varargout(1:nargout) = {[]};"),
    "input": "error('id3check does not run input');",
    "keyboard": "error('id3check does not run keyboard');",
    "uigetfile": "error('id3check does not run uigetfile');",
    "exit": "error('it called exit');",
    "quit": "error('it called quit');",
}


def write_disabled() -> Path:
    """A folder that hides the functions that would draw, wait for a person, or end Octave."""
    folder = Path(tempfile.mkdtemp(prefix=DISABLED))
    for name, body in _BODIES.items():
        (folder / f"{name}.m").write_text(f"function varargout = {name}(varargin)\n{body}\n")
    return folder


def used_by(text: str, names: Iterable[str]) -> list[str]:
    code = code_of(text)
    called = set(re.findall(r"(?<![\w.])(\w+) *\(", code))
    return [name for name in names if name in called and not is_set(name, code)]
