"""A program in any language that is given a file, once a case, and prints its tree."""

import sys

from ..serve import Message, serve
from .learn import learn
from .program import Program


def main(spec: Message) -> None:
    program = Program(sys.argv[2:], spec["folder"])
    serve(learn(program, spec).answer)
