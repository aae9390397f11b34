"""The bridge to a Python function or class, in a script, a module or a notebook."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from ..calls import Learned
from ..errors import CannotTellError
from ..serve import Message, serve
from ..silence import silence
from . import python_2
from .choose import Chooser
from .load import Program
from .runner import Runner
from .source import may_be_python_2
from .survey import Survey

_DEFAULT_SECONDS = 30


def main(spec: Message) -> None:
    with silence():
        program, learned = _load_and_learn(spec)

    def answer(request: Message) -> Message:
        with program.own.reporting_a_hang(spec.get("timeout", _DEFAULT_SECONDS)):
            return learned.answer(request)

    serve(answer)


def _load_and_learn(spec: Message, converter: str | None = None) -> tuple[Program, Learned]:
    """A program is taken for Python 2 only if it does not work as Python 3."""
    folder = Path(spec["folder"]).resolve()
    try:
        program = Program(folder, spec["file"], spec.get("startup", _DEFAULT_SECONDS), converter)
    except CannotTellError as error:
        if not converter and _is_python_2(spec, [str(error)]):
            return _load_and_learn(spec, spec["own_python"])
        raise

    survey = Survey(program)
    runner = Runner(survey)
    chooser = Chooser(survey, runner, spec)
    for find in (chooser.by_names, chooser.by_search):
        try:
            learned = find()
        except CannotTellError as error:
            raise _with_notes(error, program) from None
        if learned:
            runner.finish_learning()
            return program, replace(learned, notes=[*program.notes, *learned.notes])
        if not converter and _is_python_2(spec, program.passed_over + runner.errors):
            program.forget()
            return _load_and_learn(spec, spec["own_python"])
    raise _with_notes(chooser.refusal, program)


def _with_notes(refusal: CannotTellError, program: Program) -> CannotTellError:
    return CannotTellError("\n".join([str(refusal), *program.notes]))


def _is_python_2(spec: Message, errors: list[str]) -> bool:
    path = Path(spec["folder"], spec["file"])
    has_signs = path.is_file() and any(map(python_2.SIGNS.search, errors))
    return has_signs and may_be_python_2(path, spec["own_python"])
