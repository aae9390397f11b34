"""Chooses the function, the call and the cells."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from ..calls import AS_DOCUMENTED, Call, Learned
from ..errors import BlockedError, CannotTellError, ProgramError, most_helpful
from ..learner import learn
from ..probes import easy_probes, is_well_formed
from ..serve import Message
from ..trial import Trial, try_call
from .arguments import Guess, learner_calls, printer_calls
from .caller import Caller
from .documented import is_reply
from .functions import (
    code_from,
    possible_learners,
    possible_printers,
    reached_from,
    takes_logarithms,
    word_pairs,
)
from .program import Function, LackingError, Program
from .refusals import with_telling_error
from .roles import by_name


class Chooser:
    def __init__(self, program: Program, caller: Caller, spec: Message) -> None:
        if "cells" in spec and spec["cells"] not in program.cells:
            raise CannotTellError(f"--cells is one of {', '.join(program.cells)}.")
        self._program = program
        self._caller = caller
        self._spec = spec
        self._accepts: Message = spec.get("accepts", {})

    def choose(self) -> Learned:
        learned = self._choose()
        notes = self._program.notes(f"{learned.call.text}\n{self._code_of(learned)}")
        return replace(learned, notes=[*learned.notes, *notes])

    def _code_of(self, learned: Learned) -> str:
        return code_from(f"{learned.call.text} {learned.predict}", self._program)

    def _choose(self) -> Learned:
        if text := self._spec.get("call"):
            return self._documented_or_own(text, self._own_calls(text), text)
        if "name" not in self._spec:
            return self._the_one_learner()
        if self._spec["name"] not in self._program.functions:
            raise CannotTellError(f"It has no function {self._spec['name']}. {self._listed()}")
        return self._learn(self._program.functions[self._spec["name"]])

    def _listed(self) -> str:
        if not self._program.entries:
            return "It has no function."
        return f"Its functions: {', '.join(self._program.entries)}."

    def _the_one_learner(self) -> Learned:
        found: dict[str, Learned] = {}
        failed: dict[str, CannotTellError] = {}
        possible = possible_learners(self._program)
        scoring = [one for one in possible if takes_logarithms(one.name, self._program)]
        for function in [*scoring, *(one for one in possible if one not in scoring)]:
            if any(function.name in reached_from(name, self._program.functions) for name in found):
                continue
            # Beside one that has an entropy, the others draw or measure its tree.
            if (
                scoring
                and function not in scoring
                and (found or _is_recursive(failed, self._program))
            ):
                break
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
            others = [name for name in failed if f"{name}(" not in learned.predict]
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
        guesses = learner_calls(function, self._program)
        calls = self._guessed_calls(function, guesses)
        learned = self._documented_or_own(text, calls, function.name, is_for_us)
        for guess in guesses if learned.layouts is not None else ():
            if learned.call.text in self._texts(guess):
                self._refuse_if_unconfirmed(guess, learned.call)
                break
        return learned

    def _documented_or_own(
        self, text: str | None, own_calls: Iterator[Call], name: str, is_for_us: bool = False
    ) -> Learned:
        """A function that takes and returns what the docs describe is judged whatever it does.

        `is_for_us` means that its parameters show it to be written for id3check.
        """
        pinned_tree = self._spec.get("tree")
        if text is None or pinned_tree not in (None, AS_DOCUMENTED):
            return self._learn_from(own_calls, name)
        call = self._caller.documented(text, self._spec.get("cells", self._program.cells[0]))
        form = _form_of_result(call, self._accepts)
        if form == "reply" or pinned_tree or (is_for_us and form != "other"):
            return Learned(call)
        if form != "node":
            return self._learn_from(own_calls, name)

        # The fields have the documented names, but their author may never have read our docs.
        trial = try_call(call, self._accepts)
        if _is_right(trial):
            return trial.learned
        if trial.learned.layouts is not None:
            return self._learn_from(own_calls, name)
        with suppress(CannotTellError):
            learned = self._learn_from(own_calls, name)
            if _is_right(try_call(learned.call, self._accepts)):
                return learned
        return trial.learned

    def _learn_from(self, calls: Iterator[Call], name: str) -> Learned:
        classes = word_pairs(name, self._program)
        try:
            return learn(calls, self._spec, self._program.wrapper, classes)
        except CannotTellError as refusal:
            raise with_telling_error(refusal, self._caller.failures) from None

    def _guessed_calls(self, function: Function, guesses: list[Guess]) -> Iterator[Call]:
        if not guesses:
            raise CannotTellError(
                f"id3check cannot tell how to give a table to "
                f"{function.name}({', '.join(function.required)}).\n"
                f"Write the call with --call, or add a wrapper like this and name it:\n"
                f"{self._program.wrapper}"
            )
        for guess in guesses:
            first, *others = self._texts(guess)
            calls = []
            for call in self._own_calls(first):
                calls.append(replace(call, trust="likely") if guess.is_likely else call)
                yield calls[-1]
            # The other forms run the same code, so they fail wherever the first does.
            for call, text in product(filter(self._returns, calls), others):
                yield self._caller.own(text, call.cells)

    def _texts(self, guess: Guess) -> list[str]:
        texts = guess.texts(self._program)
        is_one_expression = ";" not in texts[0] and not texts[0].startswith("model")
        for printer in possible_printers(texts[0], self._program) if is_one_expression else ():
            texts += printer_calls(printer, texts[0], self._program)
        return texts

    def _own_calls(self, text: str) -> Iterator[Call]:
        kinds = self._program.likely_cells(f"{text}\n{code_from(text, self._program)}")
        if "cells" in self._spec:
            kinds = [self._spec["cells"]]
        calls = [self._caller.own(text, cells) for cells in kinds]
        if self._accepts.get("values") == 2:
            # Code for 0 and 1 often runs on 1 and 2 as well, with all its gains wrong.
            calls.sort(key=lambda call: call.first_code == 1)
        yield from calls
        self._refuse_if_lacking(calls)

    def _errors(self, call: Call) -> list[Exception]:
        """On the first probes; none if it returns on either."""
        errors: list[Exception] = []
        for probe in easy_probes(self._accepts)[:2]:
            try:
                call.run(call.coded(probe))
                return []
            except (ProgramError, BlockedError) as error:
                errors.append(error)
        return errors

    def _returns(self, call: Call) -> bool:
        return not self._errors(call)

    def _refuse_if_lacking(self, calls: list[Call]) -> None:
        """If only something not installed keeps these from working, other calls would mislead."""
        if not any(map(self._returns, calls)):
            for error in (error for call in calls for error in self._errors(call)):
                if isinstance(error, LackingError):
                    raise CannotTellError(str(error))

    def _refuse_if_unconfirmed(self, guess: Guess, call: Call) -> None:
        """An argument that the probes do not need is a blind guess, which other tables may need."""
        form = self._texts(guess).index(call.text)
        for place, (slot, role) in enumerate(zip(guess.slots, guess.roles)):
            if role == "class column" and role not in by_name(slot.name):
                other = f"{guess.arguments[place]} + 1"  # any large number might do
            elif not slot.roles:
                other = self._program.nothing
            else:
                continue
            text = self._texts(guess.with_argument(place, other))[form]
            without = self._caller.own(text, call.cells)
            if try_call(without, self._accepts, self._spec.get("tree")).easy == 1:
                unfinished = self._texts(guess.with_argument(place, "VALUE"))[form]
                raise CannotTellError(
                    f"id3check cannot tell what {guess.function.name}'s parameter "
                    f"{slot.name} is for. Give it a value: --call {shlex.quote(unfinished)}"
                )


def _is_recursive(names: Iterable[str], program: Program) -> bool:
    return any(name in reached_from(name, program.functions) for name in names)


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
