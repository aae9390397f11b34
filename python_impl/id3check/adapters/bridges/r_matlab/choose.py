"""Chooses the function, the call and the cells, then answers requests."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..calls import Call, Fitted, Learned
from ..errors import BlockedError, CannotTellError, ProgramError
from ..learner import learn
from ..probes import easy_probes, is_well_formed
from ..serve import Message, serve
from ..table import Table
from ..trial import try_call
from .arguments import Guess, learner_calls, predictor_calls
from .functions import possible_learners, possible_predictors, reached_from
from .program import REPLY_KEYS, Function, Program

_SHOWN = 3


def serve_program(program: Program, spec: Message) -> None:
    notes = [f"Passed over: {error}" for error in program.passed_over[:_SHOWN]]
    if len(program.passed_over) > _SHOWN:
        notes.append(f"Passed over: {len(program.passed_over) - _SHOWN} more statements that fail.")
    try:
        with _silence():
            learned = _Chooser(program, spec).choose()
    except CannotTellError as error:
        raise CannotTellError("\n".join([program.lacking or str(error), *notes])) from None
    learned = replace(learned, notes=[*learned.notes, *notes])
    program.is_learning = False

    def answer(request: Message) -> Message:
        if reason := program.cannot_hold(Table.of(request), learned.call.cells):
            return {"unsupported": reason, "how": learned.how}
        return {"version": program.version, **learned.answer(request)}

    serve(answer)


@contextmanager
def _silence() -> Iterator[None]:
    """What wrong calls print would bury the message about what was tried."""
    log = os.dup(2)
    with Path(os.devnull).open("w") as nowhere:
        try:
            _send_output_to(nowhere.fileno())
            yield
        finally:
            _send_output_to(log)


def _send_output_to(descriptor: int) -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.flush()
        os.dup2(descriptor, stream.fileno())


class _Chooser:
    def __init__(self, program: Program, spec: Message) -> None:
        if "cells" in spec and spec["cells"] not in program.cells:
            raise CannotTellError(f"--cells is one of {', '.join(program.cells)}.")
        self._program = program
        self._spec = spec
        self._accepts: Message = spec.get("accepts", {})
        self._cells = [spec["cells"]] if "cells" in spec else list(program.cells)

    def choose(self) -> Learned:
        if "call" in self._spec:
            calls = [self._call(self._spec["call"], cells) for cells in self._cells]
            return learn(calls, self._spec, self._program.wrapper)
        if "name" not in self._spec:
            return self._the_one_learner()
        if self._spec["name"] not in self._program.functions:
            raise CannotTellError(f"It has no function {self._spec['name']}. {self._listed()}")
        return self._learn(self._program.functions[self._spec["name"]])

    def _listed(self) -> str:
        return f"Its functions: {', '.join(self._program.entries) or 'none'}."

    def _the_one_learner(self) -> Learned:
        found: dict[str, Learned] = {}
        failed: dict[str, CannotTellError] = {}
        for function in possible_learners(self._program):
            if not any(function.name in reached_from(name, self._program) for name in found):
                try:
                    found[function.name] = self._learn(function)
                except CannotTellError as error:
                    failed[function.name] = error
        file = self._spec["file"]
        if len(found) > 1:
            names = " or ".join(f"{file}:{name}" for name in found)
            raise CannotTellError(f"Several of its functions learn a tree. Name one: {names}")
        if found:
            [learned] = found.values()
            others = [name for name in failed if not learned.predict.startswith(f"{name}(")]
            notes = [f"Passed over: {name}, which gave no tree." for name in others]
            return replace(learned, notes=[*learned.notes, *notes])
        if failed:
            raise max(failed.values(), key=lambda error: error.promise)
        raise CannotTellError(
            f"id3check finds no function in it that learns a tree. {self._listed()}\n"
            f"If one does, name it: {file}:NAME"
        )

    def _learn(self, function: Function) -> Learned:
        if adapter := self._as_adapter(function):
            return adapter
        guesses = {guess.text: guess for guess in learner_calls(function, self._program)}
        if not guesses:
            raise CannotTellError(
                f"id3check cannot tell how to give a table to "
                f"{function.name}({', '.join(function.required)}).\n"
                f"Write the call with --call, or add a wrapper like this and name it:\n"
                f"{self._program.wrapper}"
            )
        learned = learn(self._calls(list(guesses.values())), self._spec, self._program.wrapper)
        self._refuse_if_unconfirmed(function, guesses[learned.call.text], learned.call.cells)
        return learned

    def _calls(self, guesses: list[Guess]) -> Iterator[Call]:
        for guess in guesses:
            if self._program.lacking and not guess.is_likeliest:
                return
            for cells in self._cells:
                call = self._call(guess.text, cells)
                is_likely = guess.is_likeliest and not guess.unexplained
                yield replace(call, trust="likely") if is_likely else call

    def _refuse_if_unconfirmed(self, function: Function, guess: Guess, cells: str) -> None:
        """An argument that the probes do not need is a blind guess, which other tables may need."""
        for place in guess.unexplained:
            arguments = [*guess.arguments]
            arguments[place] = self._program.nothing
            call = self._call(replace(guess, arguments=arguments).text, cells)
            if try_call(call, self._accepts, self._spec.get("tree")).easy == 1:
                arguments[place] = "VALUE"
                raise CannotTellError(
                    f"id3check cannot tell what {function.name}'s parameter "
                    f"{function.required[place]} is for. Give it a value: "
                    f"--call '{replace(guess, arguments=arguments).text}'"
                )

    def _as_adapter(self, function: Function) -> Learned | None:
        """A function that takes and returns what the docs describe is judged whatever it does."""
        text = self._program.documented_call(function)
        if text is None or "tree" in self._spec:
            return None
        call = replace(self._call(text, self._cells[0], is_adapter=True), trust="certain")
        for table in map(call.coded, easy_probes(self._accepts)):
            with suppress(ProgramError, BlockedError):
                fitted = call.run(table)
                if _is_whole_reply(fitted, table):
                    return Learned(call)
                if fitted.reply and "feature" in fitted.reply.get("tree", {}):
                    return self._unless_misread(call)
                break
        return Learned(call) if "queries" in [*function.required, *function.optional] else None

    def _unless_misread(self, call: Call) -> Learned:
        """Its nodes have the documented fields, but their author may mean other things by them."""
        best = try_call(call, self._accepts)
        if best.easy < 1 or best.roots < 1:
            for cells in self._cells:
                trial = try_call(self._call(call.text, cells), self._accepts)
                if trial.easy == 1 and trial.roots == 1:
                    return trial.learned
        return best.learned if best.learned.layouts is None else Learned(call)

    def _call(self, text: str, cells: str, is_adapter: bool = False) -> Call:
        program = self._program
        predictors = [
            predictor
            for function in possible_predictors(text.partition("(")[0], program)
            for predictor in predictor_calls(function, program)
        ]

        def run(table: Table) -> Fitted:
            result = program.fit_once(text, table, cells)
            predicts = {p: partial(program.predict, p, result, table) for p in predictors}
            reply = None
            if is_adapter:
                with suppress(BlockedError):
                    reply = program.documented_reply(result.data, table)
            return Fitted(result.data, predicts, reply)

        return Call(text, run, cells=cells, first_code=program.cells[cells])


def _is_whole_reply(fitted: Fitted, table: Table) -> bool:
    if not (fitted.reply and isinstance(fitted.data, dict) and REPLY_KEYS & set(fitted.data)):
        return False
    return "tree" not in fitted.reply or is_well_formed(fitted.reply["tree"], table)
