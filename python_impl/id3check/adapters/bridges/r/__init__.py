"""Runs a program in R, through rpy2."""

from ..r_matlab.run import serve_program
from ..serve import Message
from .session import RProgram


def main(spec: Message) -> None:
    serve_program(RProgram, spec)
