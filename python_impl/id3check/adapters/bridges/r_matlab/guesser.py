"""Hands the learner the calls of a function: each guess, with each kind of cell, in each form."""

from __future__ import annotations

import math
import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse

from ..calls import Call, Fitted
from ..errors import BlockedError, CannotTellError, ProgramError
from ..paths import is_container
from ..printed.of_a_call import with_printed_tree
from ..probes import easy_probes
from ..serve import Message
from ..trial import fits, fits_probe, try_call
from .arguments import Guess, learner_calls, printer_calls
from .caller import Caller
from .documented import as_list
from .functions import code_from, possible_printers
from .program import ARGUMENTS, Function, LackingError, Program
from .repeats import Repeats
from .roles import by_name

# To look for a tree in more results than this would use up the time for starting.
_MOST_RESULTS = 12


class Guesser:
    def __init__(self, program: Program, caller: Caller, spec: Message) -> None:
        self._program = program
        self._caller = caller
        self._spec = spec
        self._accepts: Message = spec.get("accepts", {})
        self._made_from: dict[str, Guess] = {}
        self._has_returned = False

    def calls(self, function: Function) -> Iterator[Call]:
        self._has_returned = False
        guesses = learner_calls(function, self._program)
        if not guesses:
            raise CannotTellError(
                f"id3check cannot tell how to give a table to "
                f"{function.name}({', '.join(function.required)}).\n"
                f"Write the call with --call, or add a wrapper like this and name it:\n"
                f"{self._program.wrapper}"
            )
        repeats = Repeats(self._caller, self._accepts)
        for guess in guesses:
            calls = []
            for call in filterfalse(repeats.is_needless, self._calls_of(guess)):
                calls.append(call)
                yield call
            if repeats.result_count >= _MOST_RESULTS:
                return
            # Then the arguments are right, and more guesses would only take time.
            if any(self._prints_its_tree(one) or self._needs_two_values(one) for one in calls):
                return

    def _calls_of(self, guess: Guess) -> Iterator[Call]:
        first, *others = self._texts(guess)
        self._made_from.update(dict.fromkeys([first, *others], guess))
        for call in self.with_each_cells(first):
            yield replace(call, trust="likely", is_by_names=True) if guess.is_likely else call
            # The other forms run the same code, so they fail wherever the first does.
            if isinstance(outcome := self._first_outcome(call), Fitted):
                is_text = all(isinstance(item, str) for item in as_list(outcome.data))
                texts = [text for text in others if is_text or text != self._written(first)]
                forms = [self._caller.own(text, call.cells) for text in texts]
                yield from forms
                if call.is_in_words and self._only_prints_its_tree([call, *forms]):
                    return  # other cells would add nothing

    def _only_prints_its_tree(self, forms: list[Call]) -> bool:
        results = [it.data for it in map(self._first_outcome, forms) if isinstance(it, Fitted)]
        if any(isinstance(it, dict) or any(map(is_container, as_list(it))) for it in results):
            return False
        return any(map(self._prints_its_tree, forms))

    def _prints_its_tree(self, call: Call) -> bool:
        outcome = self._first_outcome(call)
        if not (isinstance(outcome, Fitted) and outcome.printed.strip()):
            return False
        return bool(with_printed_tree(call, self._accepts, self._spec.get("tree"), True))

    def _needs_two_values(self, call: Call) -> bool:
        if call.cells != "codes-from-0" or "values" in self._accepts:
            return False
        if not isinstance(self._first_outcome(call), Fitted):
            return False
        pinned = self._spec.get("tree")
        if fits_probe(call, easy_probes(self._accepts)[0], pinned):
            return False
        return fits(call, {**self._accepts, "values": 2}, pinned)

    def with_each_cells(self, text: str) -> Iterator[Call]:
        code = code_from(text, self._program)
        kinds = self._program.likely_cells(f"{text}\n{code}")
        if "cells" in self._spec:
            kinds = [self._spec["cells"]]
        calls = [self._caller.own(text, cells) for cells in kinds]
        if self._accepts.get("values") == 2:
            calls = self._for_two_values(calls, code)
        yield from calls
        # If only something not installed keeps it from working, other calls would mislead.
        outcomes = list(map(self._first_outcome, calls))
        self._has_returned |= any(isinstance(outcome, Fitted) for outcome in outcomes)
        for outcome in () if self._has_returned else outcomes:
            if isinstance(outcome, LackingError):
                raise CannotTellError(str(outcome), merit=(math.inf,))

    def _for_two_values(self, calls: list[Call], code: str) -> list[Call]:
        """Code for 0 and 1 often runs on 1 and 2 as well, with all its gains wrong."""
        looks_for_a_two = re.search(r"== *2\b|\b1 *: *2\b", code)
        from_zero = [call for call in calls if call.cells == "codes-from-0"]
        if (
            from_zero
            and not looks_for_a_two
            and isinstance(self._first_outcome(from_zero[0]), Fitted)
        ):
            return [call for call in calls if call.cells not in ("codes-from-1", "classes-from-0")]
        return sorted(calls, key=lambda call: call.first_code == 1)

    def refuse_if_unconfirmed(self, call: Call) -> None:
        """An argument that the probes do not need is a blind guess, which other tables may need."""
        if (guess := self._made_from.get(call.text)) is None:
            return
        form = self._texts(guess).index(call.text)
        for place, (slot, role) in enumerate(zip(guess.slots, guess.roles)):
            if role == "class column" and role not in by_name(slot.name):
                other = f"{guess.arguments[place]} + 1"  # any large number might do
            elif role not in slot.roles:
                other = self._program.nothing
            else:
                continue
            text = self._texts(guess.with_argument(place, other))[form]
            if self._does_as_well(self._caller.own(text, call.cells), call):
                unfinished = self._texts(guess.with_argument(place, "VALUE"))[form]
                raise CannotTellError(
                    f"id3check cannot tell what {guess.function.name}'s parameter "
                    f"{slot.name} is for. Give it a value: --call {shlex.quote(unfinished)}"
                )

    def _does_as_well(self, other: Call, chosen: Call) -> bool:
        if chosen.printed_form:
            return isinstance(self._first_outcome(other), Fitted)
        return try_call(other, self._accepts, self._spec.get("tree")).easy == 1

    def _texts(self, guess: Guess) -> list[str]:
        """Its forms; then the first of them, with its result printed."""
        first, *others = guess.texts(self._program)
        if ";" in first:  # only an expression can be an argument
            return [first, *others]
        for printer in possible_printers(first, self._program):
            others += printer_calls(printer, first, self._program)
        return [first, *others, self._written(first)]

    def _written(self, call: str) -> str:
        return self._program.writer.replace(ARGUMENTS, call)

    def _first_outcome(self, call: Call) -> Fitted | Exception:
        """What it returns on one of the first probes; or else its error, a lack above all."""
        errors: list[Exception] = []
        for probe in easy_probes(self._accepts)[:2]:
            try:
                return call.run(call.coded(probe))
            except (ProgramError, BlockedError) as error:
                errors.append(error)
        return max(errors, key=lambda error: isinstance(error, LackingError))
