"""Runs a call, which is a line of Python, on a table."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from types import CodeType
from typing import Any, NamedTuple

from ..calls import Fitted, runs_a_script
from ..clock import stop_if_too_late
from ..errors import BlockedError, CannotTellError, ProgramError, TooSlowError
from ..paths import is_container
from ..pinned_predict import pinned_ways
from ..serve import Message
from ..table import Table
from . import python_2
from .asking import Asker, Habits, attempt
from .call_text import compiled
from .copying import CopiedOutput
from .documented import blank_leaves_with_no_answer, numbers_in_leaves, to_reply
from .global_trees import GlobalTrees
from .logarithms import noting_logarithms
from .obstacles import obstacle, with_its_age
from .parts import Variables
from .plain import plain
from .predicts import PredictWays
from .printers import printing_calls
from .redirect import opening_by_name_only
from .rehearsal import Rehearsal
from .state import State
from .survey import Survey
from .unknown import UnknownUsed
from .watch import Stopped

# A probe may take so many seconds, and so many of the processor's. So many may overrun.
_PROBE_SECONDS = 5
_PROBE_BUSY_SECONDS = 1
_MOST_HANGS = 4
_FITTING, _PREDICTING = "calls", "ways to predict"
_A_NUMBER = "a leaf has a number in place of its class: check that it is no count or position"
_WANTS_CODES = (
    "a leaf's class is 0 or 1, so it may be meant for those classes; "
    "try: --cells 'codes from 0' --accepts classes=2"
)


class Reach(NamedTuple):
    lines: frozenset[tuple[CodeType, int]]
    """Those of the program's that ran."""
    error: str
    steps: int
    """Two calls that take as many steps, over the same lines, do the same."""
    calls: int
    failing: frozenset[tuple[CodeType, int, int]]
    """The lines through which an error passed, each with the place within it."""


class Runner:
    def __init__(self, survey: Survey, spec: Message) -> None:
        self._survey = survey
        self._predict_ways = PredictWays(survey, pinned_ways(spec))
        self._program = survey.program
        self._state = State(self._program.modules)
        self._global_trees = GlobalTrees(self._program.modules)
        self._filling_globals: set[str] = set()
        """The calls that have left their tree in a global variable."""
        self._hangs: dict[str, list[str]] = {_FITTING: [], _PREDICTING: []}
        self._predicting = partial(self._guard, _PREDICTING)
        self._habits = Habits()
        self._giving_results: set[str] = set()
        """The calls that have returned something. If one returns None, its object is no tree."""
        self._counting_in_leaves: set[str] = set()
        """The calls that have put other numbers than 0 and 1 in their leaves."""
        self._is_learning = True
        self._undoes_each_fit = True
        self._has_answered = False
        self._rehearsals: dict[object, Rehearsal] = {}
        self.first_error = ""
        self.python_2_errors: list[str] = []

    def start_afresh(self) -> None:
        """Before another function is looked at, and its global variables with it."""
        self._state.restore()
        self._hangs = {_FITTING: [], _PREDICTING: []}

    @property
    def has_left_something(self) -> bool:
        return self._state.has_grown

    def finish_learning(self) -> None:
        self._state.restore()
        self._is_learning = self._undoes_each_fit = False

    @contextmanager
    def keeping_leftovers(self) -> Iterator[None]:
        """Lets a probe find what the last fit left behind, as a case does."""
        self._undoes_each_fit = False
        try:
            yield
        finally:
            self._undoes_each_fit = True

    @contextmanager
    def answering(self, request: Message, timeout: float) -> Iterator[None]:
        cells = len(request["rows"] + request["queries"]) * (len(request["features"]) + 1)
        deepest_tree = len(request["rows" if request.get("numeric") else "features"])
        with self._program.own.answering(timeout, cells, deepest_tree):
            yield
        if not self._has_answered:  # the first request is no case, and must leave nothing behind
            self._has_answered = True
            self._state.restore()

    def fit(self, text: str, with_functions: bool, table: Table) -> Fitted:
        """`with_functions` lets the file's other functions predict, and not only the result."""
        with self._guard(), CopiedOutput() as output:
            variables = self._execute(text, table)
        model, result = variables.get("model"), variables["result"]
        data = self._data(text, variables, table)
        reply = None
        is_asked = "queries" in text or not with_functions
        # An object of its own that can be called may hold a tree, and does not only predict.
        is_a_model = with_functions and callable(result) and self._survey.is_own(type(result))
        if result is not None:
            self._giving_results.add(text)
        is_the_result = text in self._giving_results or (model is None and "root" not in variables)
        if table.is_in_words and not is_a_model and is_the_result:
            reply = self._documented_reply(result, table, is_asked)
            if with_functions and reply:
                blank_leaves_with_no_answer(reply, table)
                self._refuse_codes_in_leaves(text, numbers_in_leaves(reply, table))

        lacking = self._predict_ways.lacking_in_a_leaf(text, result)
        if self._is_learning and not is_container(data):
            return Fitted(data, lacking, reply, output.text)  # a bare class shows no way to predict

        # The learner fits several probes before it asks about the first.
        state = State(self._program.modules if self._is_learning else [])
        own = self._program.own
        asker = Asker(variables, table, self._predicting, own, self._is_learning, self._habits)

        @cache
        def predict(text: str) -> list[Any]:
            state.restore()
            return asker.classes(text)

        def lines_run(text: str) -> int:
            state.restore()
            with own.recording_lines(None) as recording, suppress(BlockedError):
                asker.first_answer(text)
            return len(recording.lines)

        ways = self._predict_ways.after(text, variables, with_functions)
        predicts = {way: partial(predict, way) for way in ways}
        return Fitted(data, {**predicts, **lacking}, reply, output.text, lines_run)

    def _refuse_codes_in_leaves(self, text: str, numbers: set[int]) -> None:
        """A program for the classes 0 and 1 may settle a tie by writing one of them."""
        if numbers - {0, 1}:
            self._counting_in_leaves.add(text)
        if numbers & {0, 1}:
            if self._is_learning or text in self._counting_in_leaves:  # the learner tries codes
                raise BlockedError(_A_NUMBER)
            raise BlockedError(_WANTS_CODES)

    def printing_calls(self, text: str, table: Table) -> list[str]:
        """The call, with each way in which the program might then print its tree."""
        try:
            with self._guard():
                variables = self._execute(text, table)
        except (ProgramError, BlockedError):
            return []
        return printing_calls(self._survey, variables, text)

    def reach(self, text: str, table: Table, within: set[CodeType] | None) -> Reach:
        """How far a call gets on a probe. With `within`, only in that code and what it calls."""
        error = ""
        with self._program.own.recording_lines(within) as recording:
            try:
                with self._guard():
                    self._execute(text, table)
            except (ProgramError, BlockedError) as failure:
                error = str(failure)
        lines, failing = frozenset(recording.lines), frozenset(recording.failing)
        return Reach(lines, error, recording.steps, recording.calls, failing)

    def logarithms(self, text: str, table: Table) -> list[float]:
        """The numbers whose logarithms a call takes on a probe, as far as it gets."""
        self._state.restore()  # a later restoring would put the real logarithms back
        with self.keeping_leftovers(), noting_logarithms(self._program.modules) as numbers:
            with suppress(ProgramError, BlockedError), self._guard():
                self._execute(text, table)
            return numbers

    def _execute(self, text: str, table: Table) -> Variables:
        variables = Variables(self._program.module, table)
        is_script = runs_a_script(text)
        if self._undoes_each_fit or is_script:
            self._state.restore()
        elif text in self._filling_globals:
            self._global_trees.empty()
        if is_script:
            key = (text, table.first_code, table.class_codes, table.code_type)
            rehearsal = self._rehearsals.setdefault(key, Rehearsal(self._program))
            variables["run_script"] = partial(rehearsal.run, variables)
        try:
            exec(compiled(text), variables)
        finally:
            for unknown in variables.unknowns:
                unknown.raise_if_used()  # the program may have caught it the first time
        variables.setdefault("result", None)
        return variables

    def _data(self, text: str, variables: Variables, table: Table) -> Any:
        """All that may hold the tree."""
        model, result = variables.get("root", variables.get("model")), variables["result"]
        if text in self._filling_globals and self._global_trees.holds(result):
            result = None  # some return that variable, though only for a leaf
        if model is None and result is None:
            if self._is_learning and text not in self._giving_results:
                self._filling_globals.add(text)
            trees = self._global_trees.held if text in self._filling_globals else None
            return {"program": plain(trees)} if trees else None
        if model is None or result is None or result is model:
            return plain(result if model is None else model)
        data, is_filled = plain(model), "root" in variables or "model." not in text
        if isinstance(result, str) and result in table.classes and is_filled:
            return result  # it fills a node with a split, but returns a leaf
        return {**data, "result": plain(result)} if isinstance(data, dict) else plain(result)

    def _documented_reply(self, result: Any, table: Table, is_asked: bool) -> Message | None:
        """Unless it `is_asked` about the queries, a list beside its tree is no predictions."""
        is_a_pair = isinstance(result, tuple) and len(result) == 2
        if is_a_pair and not is_asked and result[1] is not None and not callable(result[1]):
            return None
        reply = to_reply(result, table)
        if reply and callable(predict := reply.get("predictions")):
            reply["predictions"] = [
                attempt(partial(predict, query), self._predicting) for query in table.query_cells()
            ]
        return reply

    @contextmanager
    def _guard(self, job: str = _FITTING) -> Iterator[None]:
        """Turns whatever the program raises into a ProgramError or a BlockedError."""
        own = self._program.own
        if self._is_learning:
            stop_if_too_late()
        if self._is_learning and len(hangs := self._hangs[job]) >= _MOST_HANGS:
            raise ProgramError(f"it was not tried, since other {job} had to be stopped: {hangs[0]}")
        try:
            if self._is_learning:
                limit = own.limited(_PROBE_SECONDS, _PROBE_BUSY_SECONDS, is_probe=True)
                with limit, opening_by_name_only():
                    yield
            else:
                yield
        except (BlockedError, CannotTellError):
            raise
        except UnknownUsed as error:
            raise BlockedError(str(error)) from None
        except (Exception, SystemExit, Stopped) as error:
            described = own.take_endless_recursion() or own.describe(error)
            self.first_error = self.first_error or described
            if isinstance(error, Stopped):
                self._hangs[job].append(described)
                raise TooSlowError(described) from None
            if reason := obstacle(error, self._program):
                raise BlockedError(reason) from None
            if not self._is_learning:
                own.log(error)
            if python_2.CLEAR_SIGNS.search(described):
                self.python_2_errors.append(described)
            raise ProgramError(with_its_age(described, error)) from None
