"""The bridge to a Python function or class, in a script, a module or a notebook."""

from __future__ import annotations

import random
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from .. import chance
from ..calls import Learned
from ..errors import CannotTellError
from ..failed_predict import why_no_prediction
from ..find_predict import with_settled_predict
from ..own_names import with_own_names
from ..probes import easy_probes
from ..refusal import NoFitError
from ..runs import run_probes
from ..serve import Message, serve
from ..shell import quoted
from ..silence import silence
from ..table import Table
from . import python_2
from .choose import Chooser
from .codes_for_a_predict import with_codes_for_its_predict
from .left_over import unless_left_over
from .load import OTHER_PYTHON, Program
from .neighbours import syntax_errors_beside
from .old_pandas import changed_meanings
from .runner import Runner
from .source import may_be_python_2
from .survey import Survey
from .usage import may_be_numeric

_DEFAULT_SECONDS = 30
_UNTRIED_THRESHOLDS = (
    "If it also splits numbers at thresholds, these cases do not judge that. To try it, add: "
    "--accepts features=both"
)


class _NoCallError(CannotTellError):
    def __init__(self, message: str, reasons: list[str]) -> None:
        super().__init__(message)
        self.reasons = reasons


def main(spec: Message) -> None:
    with silence():
        runner, learned = _load_and_learn(spec)

    def answer(request: Message) -> Message:
        _seed(chance.seed_for(request))
        with runner.answering(request, spec.get("timeout", _DEFAULT_SECONDS)):
            reply = learned.answer(request)
            if "blocked" in reply and Table.of(request).is_small:
                return unless_left_over(reply, partial(learned.answer, request), runner)
            return reply

    serve(answer)


def _seed(number: int) -> None:
    random.seed(number)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(number)


def _load_and_learn(spec: Message) -> tuple[Runner, Learned]:
    """A program is taken for Python 2 only if it does not work as Python 3."""
    try:
        program = _load(spec, converter=None)
    except CannotTellError as error:
        if not _is_python_2(spec, [str(error)]):
            raise
        return _learn(_load(spec, spec["own_python"]), spec)
    as_python_3: _NoCallError | None = None
    learns_as_python_3 = False
    errors = list(filter(python_2.OLD_MODULE.search, program.passed_over))
    if "pandas" not in program.libraries:  # a DataFrame's keys() can be indexed
        errors += python_2.unported_errors(program.syntax)
    if not _is_python_2(spec, errors):
        beside = list(filter(python_2.OLD_PRINT.search, syntax_errors_beside(program.path)))
        try:
            may_search = not _is_python_2(spec, [*program.passed_over, *beside])
            found = _learn(program, spec, may_search)
            # These say why its predict fails on every row, if it does.
            reasons = filter(python_2.CLEAR_SIGNS.search, found[1].notes[len(program.notes) :])
            errors = [*reasons, *_errors_of_a_pinned_call(*found, spec)]
            if not _is_python_2(spec, errors):
                return found
            learns_as_python_3 = found[1].is_right_on_easy_probes
        except _NoCallError as refusal:
            errors = [*program.passed_over, *refusal.reasons, *beside]
            if not _is_python_2(spec, errors):
                raise
            if not any(map(python_2.is_beyond_doubt, errors)):
                as_python_3 = refusal
    program.forget()
    converted = _load(spec, spec["own_python"])
    if learns_as_python_3:
        return _learn_converted_unless_spoilt(converted, spec, errors)
    try:
        return _learn_converted(converted, spec, errors)
    except _NoCallError as refusal:
        raise as_python_3 or refusal from None


def _learn_converted(program: Program, spec: Message, errors: list[str]) -> tuple[Runner, Learned]:
    """`errors` are those that it gave as Python 3."""
    runner, learned = _learn(program, spec)
    return runner, replace(learned, notes=[*learned.notes, *python_2.doubts(errors)])


def _learn_converted_unless_spoilt(
    program: Program, spec: Message, errors: list[str]
) -> tuple[Runner, Learned]:
    """Only its predict is old. Its learner may have been ported, and need the new division."""
    with suppress(_NoCallError):
        runner, learned = _learn_converted(program, spec, errors)
        if learned.is_right_on_easy_probes:
            return runner, learned
    program.forget()
    return _learn(_load(spec, converter=None), spec)


def _errors_of_a_pinned_call(runner: Runner, learned: Learned, spec: Message) -> list[str]:
    """Such a call is kept although it fails on every probe, which may be for want of Python 2."""
    if spec.keys().isdisjoint(["call", "predict"]) or not runner.python_2_errors:
        return []
    runs, _ = run_probes(learned.call, easy_probes(spec.get("accepts", {})), patience=1)
    if not runs:
        return runner.python_2_errors
    of_the_predict = why_no_prediction(*runs[0]) if "predict" in spec else []
    return list(filter(python_2.CLEAR_SIGNS.search, of_the_predict))


def _load(spec: Message, converter: str | None) -> Program:
    folder = Path(spec["folder"]).resolve()
    return Program(folder, spec["file"], spec.get("startup", _DEFAULT_SECONDS), converter)


def _learn(program: Program, spec: Message, may_search: bool = True) -> tuple[Runner, Learned]:
    _seed(chance.FOR_LEARNING)
    survey = Survey(program)
    runner = Runner(survey, spec)
    chooser = Chooser(survey, runner, spec)
    try:
        learned = chooser.by_names()
        signs = [] if program.is_python_2 else runner.python_2_errors
        if not learned and may_search and not _is_python_2(spec, signs):
            learned = chooser.by_search()
    except CannotTellError as error:
        message = "\n".join([str(error), *program.notes])
        if isinstance(error, NoFitError):  # of a pinned call
            raise _NoCallError(message, []) from None
        raise CannotTellError(message) from None
    if not learned:
        reasons = [*chooser.refusals.reasons, *runner.python_2_errors]
        lines = [chooser.refusals.message, *program.notes]
        if survey.lacks_a_module(spec.get("name")) and OTHER_PYTHON not in "".join(lines):
            lines.append(OTHER_PYTHON)
        raise _NoCallError("\n".join([*lines, *_on_standard_input(program, spec)]), reasons)
    if learned.layouts == [] and "predict" in spec and "call" not in spec:
        runner.start_afresh()
        if pins := _pins_for_a_tree(survey, spec):
            return _learn(program, {**spec, **pins})
    learned = with_settled_predict(with_codes_for_its_predict(learned, spec), spec)
    learned = with_own_names(learned, spec.get("accepts", {}))
    runner.finish_learning()
    notes = [*program.notes, *learned.notes, *changed_meanings(program)]
    if may_be_numeric(survey, spec.get("accepts", {})) and learned.call.trust != "certain":
        notes.append(_UNTRIED_THRESHOLDS)
    return runner, replace(learned, notes=notes, may_want_numbers="cells" not in spec)


def _on_standard_input(program: Program, spec: Message) -> list[str]:
    if "stdin" not in program.names:
        return []
    is_arff = any(text.lower().startswith(("@data", "@attribute")) for text in program.texts)
    script = f"python {quoted(spec['file'])} < {'{arff}' if is_arff else '{csv}'}"
    command = quoted(f"sh -c {quoted(script)}")
    return [f"If it reads its table from stdin and prints its tree, use: --command {command}"]


def _pins_for_a_tree(survey: Survey, spec: Message) -> Message:
    """With a pinned predict, the search may stop at a call that loses the tree, and its bugs."""
    spec = {**spec, "predict": "none"}
    runner = Runner(survey, spec)
    chooser = Chooser(survey, runner, spec)
    learned = None
    with suppress(CannotTellError):
        learned = chooser.by_names() or chooser.by_search()
    runner.start_afresh()
    if not (learned and learned.layouts):
        return {}
    return {key: learned.how[key] for key in ("call", "cells", "tree")}


def _is_python_2(spec: Message, errors: list[str]) -> bool:
    path = Path(spec["folder"], spec["file"])
    has_signs = path.is_file() and any(map(python_2.SIGNS.search, errors))
    return has_signs and may_be_python_2(path, spec["own_python"])
