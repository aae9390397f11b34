"""Runs a program in R, through rpy2."""

from pathlib import Path

from ..r_matlab.choose import serve_program
from ..serve import Message
from .session import RProgram


def main(spec: Message) -> None:
    serve_program(RProgram(Path(spec["folder"], spec["file"])), spec)
