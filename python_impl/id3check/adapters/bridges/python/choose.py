"""Chooses the function or class to judge, and learns its call."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..calls import Call, Learned, Trust
from ..clock import is_late
from ..errors import CannotTellError, OtherScopeError, most_helpful
from ..learner import learn
from ..probes import easy_probes, hard_probes, kind_of_features
from ..serve import Message
from ..table import Table
from ..trial import fits_probe
from .arguments import UNNAMED
from .cells import CELLS, CODES, TEXT, likely_cells, own_classes
from .climb import Climb, Way
from .documented import documented_arguments
from .guesses import Blanks, DirectCall, Guess
from .parts import THROUGH_A_FILE, reference, with_row_numbers
from .runner import Reach, Runner
from .script import ScriptCall, scripts_for
from .survey import Entry, Survey, parameters_of

# Calls that return take far longer to try than those that fail.
_MOST_NAMED, _MOST_RETURNING = 24, 8
# So many of the likeliest calls are tried with numbers too.
_TRIED_WITH_CODES = 3
_SEARCHED_ENTRIES = 3
_WRAPPER = """\
def fit(rows, labels, features):  # lists of text
    tree = ...  # call your code here; it must not name or count its own table's columns
    return tree  # such as {feature: {value: subtree or class}}"""


class Chooser:
    def __init__(self, survey: Survey, runner: Runner, spec: Message) -> None:
        if spec.get("cells", TEXT) not in CELLS:
            raise CannotTellError(f"--cells is one of: {', '.join(CELLS)}.")
        self._survey = survey
        self._runner = runner
        self._spec = spec
        self._accepts: Message = spec.get("accepts", {})
        self._refusals: list[CannotTellError] = []

    def by_names(self) -> Learned | None:
        """The pinned call, or one that the parameters' names suggest. None if none works."""
        if text := self._spec.get("call"):
            calls = [self._call(text, "certain", cells) for cells in CELLS]
            return learn(calls, self._spec, _WRAPPER)
        return self._the_one_learner(self._entries(), self._named_calls)

    def by_search(self) -> Learned | None:
        """Tries other arguments, and then lets the author's own script make the call."""
        entries = self._entries()
        entries = entries[:1] + [entry for entry in entries[1:] if entry.is_named_for_learning]
        del entries[_SEARCHED_ENTRIES:]
        by_names, self._refusals = self._refusals, []
        if learned := self._search(entries, partial(DirectCall, survey=self._survey)):
            return learned
        self._refusals += by_names  # of equally good ones, the first is shown
        if self._spec["file"].endswith((".py", ".ipynb")):
            for script in scripts_for(self._survey.program.path):
                if learned := self._search(entries, partial(ScriptCall, script)):
                    return learned
        return None

    @property
    def reasons(self) -> list[str]:
        """What stopped the best call of each kind."""
        return [str(refusal).partition("\n")[0] for refusal in self._refusals]

    @property
    def refusal(self) -> CannotTellError:
        """Why nothing was found."""
        if self._refusals:
            return most_helpful(self._refusals)
        return CannotTellError(
            f"id3check finds no function or class in {Path(self._spec['file']).name} that learns "
            f"a tree.\nIf there is one, name it: {self._spec['file']}:NAME"
        )

    def _search(self, entries: list[Entry], blanks_of: Callable[[Entry], Blanks]) -> Learned | None:
        if is_late(self._spec):
            return None
        return self._the_one_learner(entries, partial(self._searched_calls, blanks_of))

    def _entries(self) -> list[Entry]:
        return self._survey.entries(self._spec.get("name"))

    def _the_one_learner(
        self, entries: list[Entry], calls_of: Callable[[Entry], Iterator[Call]]
    ) -> Learned | None:
        survey, file = self._survey, self._spec["file"]
        found: dict[str, Learned] = {}
        understood: list[Entry] = []  # what these call is part of them, and no learner of its own
        for entry in entries:
            if entry.name in found or any(survey.calls(outer, entry) for outer in understood):
                continue
            if self._refusals and is_late(self._spec):
                break
            self._runner.forgive_hangs()
            try:
                classes = own_classes(entry, survey)
                found[entry.name] = learn(calls_of(entry), self._spec, _WRAPPER, classes)
                understood.append(entry)
            except CannotTellError as refusal:
                self._refusals.append(refusal)
                if isinstance(refusal, OtherScopeError):
                    understood.append(entry)
        if len(found) > 1:
            names = " or ".join(f"{file}:{name}" for name in found)
            several = f"{Path(file).name} has several ways to learn a tree"
            raise CannotTellError(f"{several}. Name one: {names}")
        if understood and not found:
            raise most_helpful(self._refusals)
        return next(iter(found.values()), None)

    def _named_calls(self, entry: Entry) -> Iterator[Call]:
        """Which call comes next depends on how the last one fared, so they are made one by one."""
        # A call with an argument that its name does not ask for is left to the search, which
        # looks further before it settles.
        likeliest = DirectCall(entry, self._survey).likeliest()
        named = [it for it in likeliest if all(option.cost < UNNAMED for option in it.options)]
        guesses = {guess.text: guess for guess in named[:_MOST_NAMED]}
        parameters = parameters_of(entry.callee)
        if not isinstance(entry.callee, type) and (arguments := documented_arguments(parameters)):
            text = f"{reference(entry.name)}({', '.join(arguments)})"
            documented = guesses.pop(text, Guess(0, text, ()))._replace(is_likely=True)
            if entry.is_a_wrapper:  # it returns all that it wants judged
                yield Call(text, partial(self._runner.fit, text, False), "certain")
            else:
                guesses = {text: documented, **guesses}

        is_numeric = kind_of_features(self._accepts) == "numeric"
        other_cells = likely_cells(entry, self._survey)[1:-1]
        returned = 0
        for guess in guesses.values():
            if returned == _MOST_RETURNING:
                break
            trust: Trust = "likely" if guess.is_likely else "guess"
            for call in self._with_class_named(Way(guess, TEXT), trust):
                yield call if is_numeric else self._with_other_cells(call, other_cells)
            if is_numeric:  # only the classes are coded, and most such programs want that
                yield from self._with_class_named(Way(guess, CODES), trust)
            returned += not self._runner.first_error
        for guess in [] if is_numeric else list(guesses.values())[:_TRIED_WITH_CODES]:
            yield from self._with_class_named(Way(guess, CODES), "guess")

    def _searched_calls(self, blanks_of: Callable[[Entry], Blanks], entry: Entry) -> Iterator[Call]:
        blanks = blanks_of(entry)
        # The code that makes an argument is not counted, or any such code would be progress.
        counted = entry.starts if isinstance(blanks, DirectCall) else None
        # On tables of two values and of its own classes, a program with limits gets far as well.
        narrow: Message = {"values": 2}
        for words in own_classes(entry, self._survey)[:1]:
            narrow["labels"] = words.split(",")
        wide, binary, turned, *numeric = easy_probes(narrow | self._accepts)
        easy = [binary, wide, turned, *numeric]

        def call_of(way: Way) -> Call:
            return self._call_of(way, "guess")

        def reach(way: Way) -> Reach:
            return self._runner.reach(way.text, call_of(way).coded(binary), counted)

        def fits(probe: Table, way: Way) -> bool:
            return fits_probe(call_of(way), probe, self._spec.get("tree"), probe in easy)

        tests = [partial(fits, probe) for probe in easy + hard_probes(narrow | self._accepts)]
        cells = (
            [self._spec["cells"]] if "cells" in self._spec else likely_cells(entry, self._survey)
        )
        climb = Climb(blanks, cells, reach, tests, len(easy), partial(is_late, self._spec))
        for way in climb.best_ways():
            yield replace(call_of(way), is_long_shot=True)

    def _with_class_named(self, way: Way, trust: Trust) -> Iterator[Call]:
        """The call, and then, if it missed a column, the call with the class under that name."""
        self._runner.first_error = ""
        yield self._call_of(way, trust)
        if named := way.after(self._runner.first_error):
            yield self._call_of(named, trust)

    def _with_other_cells(self, call: Call, kinds: list[str]) -> Call:
        if not kinds:
            return call
        other = self._with_other_cells(self._call(call.text, "guess", kinds[0]), kinds[1:])
        return replace(call, with_codes=other)

    def _call_of(self, way: Way, trust: Trust) -> Call:
        call = self._call(way.text, trust, way.cells)
        with_id = self._call(with_row_numbers(way.text), "guess", way.cells)
        is_other = with_id.text != call.text
        return replace(
            call, is_by_names=way.guess.is_by_names, with_id=with_id if is_other else None
        )

    def _call(self, text: str, trust: Trust, cells: str) -> Call:
        run = partial(self._runner.fit, text, True)
        reads_a_file = bool(THROUGH_A_FILE.search(text))
        return Call(text, run, trust, cells, reads_a_file=reads_a_file, **CELLS[cells])
