"""The calls that the names of a function's parameters suggest, likeliest first."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from ..calls import Call, Trust
from ..probes import kind_of_features
from ..serve import Message
from .arguments import UNNAMED
from .cells import CODES, TEXT, has_numbers_for_classes, likely_cells, own_target
from .documented import documented_arguments
from .guesses import DirectCall, Guess, first_of
from .parts import reference
from .runner import Runner
from .survey import Entry, Survey, parameters_of
from .way import Way, call_of, missing_column, text_call

# Calls that return take far longer to try than those that fail.
_MOST_NAMED, _MOST_RETURNING = 24, 8
# So many of the likeliest calls are tried with numbers too.
_TRIED_WITH_CODES = 3


class NamedCalls:
    def __init__(self, survey: Survey, runner: Runner, accepts: Message) -> None:
        self._survey = survey
        self._runner = runner
        self._accepts = accepts

    def calls(self, entry: Entry) -> Iterator[Call]:
        """Which call comes next depends on how the last one fared, so they are made one by one."""
        # A call with an argument that its name does not ask for is left to the search, which
        # looks further before it settles.
        blanks = DirectCall(entry, self._survey)
        likeliest = blanks.likeliest()
        named = [it for it in likeliest if all(option.cost < UNNAMED for option in it.options)]
        guesses = {guess.text: guess for guess in first_of(named, _MOST_NAMED)}
        parameters = parameters_of(entry.callee)
        if not isinstance(entry.callee, type) and (arguments := documented_arguments(parameters)):
            text = f"{reference(entry.name)}({', '.join(arguments)})"
            documented = guesses.pop(text, Guess(0, text, ()))._replace(is_likely=True)
            if entry.is_a_wrapper:  # it returns all that it wants judged
                yield Call(text, partial(self._runner.fit, text, False), "certain")
            elif blanks.needs_a_variable or blanks.is_given_a_header:
                guesses[text] = documented
            else:
                guesses = {text: documented, **guesses}

        is_numeric = kind_of_features(self._accepts) == "numeric"
        other_cells = likely_cells(entry, self._survey)[1:-1]
        usual_name = own_target(entry, self._survey)
        returned = 0
        for guess in guesses.values():
            if returned == _MOST_RETURNING:
                break
            trust: Trust = "likely" if guess.is_likely else "guess"
            for cells in self._first_cells(is_numeric):
                for way in self._with_class_named(Way(guess, cells), usual_name):
                    call = self.with_near_calls(way, trust, blanks)
                    yield call if is_numeric else self._with_other_cells(call, other_cells)
            returned += not self._runner.first_error
        coded = [] if is_numeric else dict.fromkeys([other_cells[0], CODES])
        for guess, cells in product(first_of(guesses.values(), _TRIED_WITH_CODES), coded):
            for way in self._with_class_named(Way(guess, cells)):
                yield self.with_near_calls(way, "guess", blanks)

    def _first_cells(self, is_numeric: bool) -> list[str]:
        """With numeric features only the classes are coded, and most such programs want that."""
        if not is_numeric:
            return [TEXT]
        return [CODES, TEXT] if has_numbers_for_classes(self._survey) else [TEXT, CODES]

    def with_near_calls(self, way: Way, trust: Trust, blanks: DirectCall) -> Call:
        def near() -> Iterator[Call]:
            for guess in blanks.near(way.guess):
                as_sure: Trust = trust if guess.is_likely else "guess"
                yield call_of(way._replace(guess=guess), as_sure, self._runner)

        return replace(call_of(way, trust, self._runner), near=near)

    def _with_class_named(self, way: Way, usual_name: str = "") -> Iterator[Way]:
        """The way, and then, if it missed a column, the way with the class under that name."""
        self._runner.first_error = ""
        yield way
        if name := missing_column(self._runner.first_error, usual_name):
            self._runner.first_error = ""
            yield way._replace(target=name)

    def _with_other_cells(self, call: Call, kinds: list[str]) -> Call:
        if not kinds:
            return call
        other = text_call(call.text, "guess", kinds[0], self._runner)
        other = replace(other, is_long_shot=call.is_long_shot, may_be_binary=call.may_be_binary)
        return replace(call, with_codes=self._with_other_cells(other, kinds[1:]))
