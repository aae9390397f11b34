"""Runs a MATLAB program on Octave, through oct2py."""

from functools import partial

from ..r_matlab.run import serve_program
from ..serve import Message
from .session import MatlabProgram


def main(spec: Message) -> None:
    serve_program(partial(MatlabProgram, name=spec.get("name")), spec)
