"""The bridge to a Python function or class, in a script, a module or a notebook."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from ..errors import CannotTellError
from ..serve import Message, serve
from ..silence import silence
from .choose import choose
from .load import Program
from .runner import Runner
from .survey import Survey

_DEFAULT_SECONDS = 30


def main(spec: Message) -> None:
    with silence():
        folder = Path(spec["folder"]).resolve()
        program = Program(folder, spec["file"], spec.get("startup", _DEFAULT_SECONDS))
        survey = Survey(program)
        runner = Runner(survey)
        try:
            learned = choose(survey, runner, spec)
        except CannotTellError as error:
            raise CannotTellError("\n".join([str(error), *program.notes])) from None
        runner.finish_learning()
    learned = replace(learned, notes=[*program.notes, *learned.notes])

    def answer(request: Message) -> Message:
        with program.own.reporting_a_hang(spec.get("timeout", _DEFAULT_SECONDS)):
            return learned.answer(request)

    serve(answer)
