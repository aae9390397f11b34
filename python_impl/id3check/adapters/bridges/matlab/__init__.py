"""Runs a MATLAB program on Octave, through oct2py."""

from pathlib import Path

from ..r_matlab.choose import serve_program
from ..serve import Message
from .session import MatlabProgram


def main(spec: Message) -> None:
    serve_program(MatlabProgram(Path(spec["folder"], spec["file"]), spec.get("name")), spec)
