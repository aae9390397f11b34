"""Chooses the function, the call and the cells."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from ..calls import AS_DOCUMENTED, Call, Learned
from ..errors import BlockedError, CannotTellError, ProgramError, most_helpful
from ..learner import learn
from ..probes import easy_probes, is_well_formed
from ..serve import Message
from ..trial import Trial, try_call
from .arguments import Guess, learner_calls
from .caller import Caller
from .documented import is_reply
from .functions import possible_learners, reached_from
from .program import Function, LackingError, Program


class Chooser:
    def __init__(self, program: Program, caller: Caller, spec: Message) -> None:
        if "cells" in spec and spec["cells"] not in program.cells:
            raise CannotTellError(f"--cells is one of {', '.join(program.cells)}.")
        self._program = program
        self._caller = caller
        self._spec = spec
        self._accepts: Message = spec.get("accepts", {})
        self._cells = [spec["cells"]] if "cells" in spec else list(program.cells)

    def choose(self) -> Learned:
        if text := self._spec.get("call"):
            return self._documented_or_own(text, self._own_calls(text))
        if "name" not in self._spec:
            return self._the_one_learner()
        if self._spec["name"] not in self._program.functions:
            raise CannotTellError(f"It has no function {self._spec['name']}. {self._listed()}")
        return self._learn(self._program.functions[self._spec["name"]])

    def _listed(self) -> str:
        if not self._program.entries:
            return "It has no function outside a class that returns something."
        return f"Its functions that return something: {', '.join(self._program.entries)}."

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
            raise most_helpful(failed.values())
        raise CannotTellError(
            f"id3check finds no function in it that returns a tree. {self._listed()}\n"
            f"If one does, name it: {file}:NAME\n"
            "If the program reads a file and prints its tree, use: --command 'COMMAND {csv}'"
        )

    def _learn(self, function: Function) -> Learned:
        text = self._program.documented_call(function)
        is_for_us = "queries" in [*function.required, *function.optional]
        learned = self._documented_or_own(text, self._guessed_calls(function), is_for_us)
        for guess in learner_calls(function, self._program):
            if guess.text == learned.call.text and learned.layouts is not None:
                self._refuse_if_unconfirmed(function, guess, learned.call.cells)
        return learned

    def _documented_or_own(
        self, text: str | None, own_calls: Iterator[Call], is_for_us: bool = False
    ) -> Learned:
        """A function that takes and returns what the docs describe is judged whatever it does.

        `is_for_us` means that its parameters show it to be written for id3check.
        """
        pinned_tree = self._spec.get("tree")
        if text is None or pinned_tree not in (None, AS_DOCUMENTED):
            return self._learn_from(own_calls)
        call = self._caller.documented(text, self._cells[0])
        form = _form_of_result(call, self._accepts)
        if form == "reply" or pinned_tree or (is_for_us and form != "other"):
            return Learned(call)
        if form != "node":
            return self._learn_from(own_calls)

        # The fields have the documented names, but their author may never have read our docs.
        trial = try_call(call, self._accepts)
        if _is_right(trial):
            return trial.learned
        if trial.learned.layouts is not None:
            return self._learn_from(own_calls)
        with suppress(CannotTellError):
            learned = self._learn_from(own_calls)
            if _is_right(try_call(learned.call, self._accepts)):
                return learned
        return trial.learned

    def _learn_from(self, calls: Iterator[Call]) -> Learned:
        return learn(calls, self._spec, self._program.wrapper)

    def _guessed_calls(self, function: Function) -> Iterator[Call]:
        guesses = learner_calls(function, self._program)
        if not guesses:
            raise CannotTellError(
                f"id3check cannot tell how to give a table to "
                f"{function.name}({', '.join(function.required)}).\n"
                f"Write the call with --call, or add a wrapper like this and name it:\n"
                f"{self._program.wrapper}"
            )
        for guess in guesses:
            for call in self._own_calls(guess.text):
                yield replace(call, trust="likely") if guess.is_likely else call

    def _own_calls(self, text: str) -> Iterator[Call]:
        calls = [self._caller.own(text, cells) for cells in self._cells]
        if self._accepts.get("values") == 2:
            # Code for 0 and 1 often runs on 1 and 2 as well, with all its gains wrong.
            calls.sort(key=lambda call: call.cells == "codes-from-1")
        yield from calls
        self._refuse_if_lacking(calls)

    def _refuse_if_lacking(self, calls: list[Call]) -> None:
        """If only something not installed keeps these from working, other calls would mislead."""
        lacks = []
        for call, probe in product(calls, easy_probes(self._accepts)[:2]):
            try:
                call.run(call.coded(probe))
                return
            except LackingError as error:
                lacks.append(str(error))
            except (ProgramError, BlockedError):
                pass
        if lacks:
            raise CannotTellError(lacks[0])

    def _refuse_if_unconfirmed(self, function: Function, guess: Guess, cells: str) -> None:
        """An argument that the probes do not need is a blind guess, which other tables may need."""
        [nothing] = self._program.arguments["nothing"]
        for place in guess.unexplained:
            without = self._caller.own(guess.text_with(place, nothing), cells)
            if try_call(without, self._accepts, self._spec.get("tree")).easy == 1:
                raise CannotTellError(
                    f"id3check cannot tell what {function.name}'s parameter "
                    f"{function.required[place]} is for. Give it a value: "
                    f"--call '{guess.text_with(place, 'VALUE')}'"
                )


def _is_right(trial: Trial) -> bool:
    return trial.easy == 1 and trial.roots == 1


def _form_of_result(call: Call, accepts: Message) -> str:
    """`reply` or `node`, as documented; `faulty` if it is nearly so, or only fails; or `other`."""
    for table in map(call.coded, easy_probes(accepts)):
        try:
            fitted = call.run(table)
        except (ProgramError, BlockedError):
            continue
        if not fitted.reply:
            return "other"
        if not isinstance(fitted.data, dict):
            return "faulty"
        if "tree" in fitted.reply:
            if not is_well_formed(fitted.reply["tree"], table):
                return "faulty"
            return "reply" if is_reply(fitted.data) else "node"
        # A node of the author's own may have a field called `predictions`.
        has_answers = len(fitted.reply.get("predictions", ())) == len(table.queries)
        return "reply" if has_answers or {"error", "unsupported"} & set(fitted.reply) else "other"
    return "faulty"
