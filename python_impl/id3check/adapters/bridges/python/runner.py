"""Runs a call, which is a line of Python, on a table."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache, partial
from io import StringIO
from types import CodeType
from typing import Any

from ..calls import Fitted
from ..errors import BlockedError, CannotTellError, ProgramError
from ..paths import is_container
from ..serve import Message
from ..table import Table
from .documented import to_reply
from .load import OTHER_PYTHON
from .parts import ONE_QUERY, Variables
from .plain import cell, plain
from .predicts import predict_texts
from .state import State
from .survey import Survey
from .watch import CALL_FILE, Stopped, summary

# A probe may take so many seconds, and so many of the processor's. So many may overrun.
_PROBE_SECONDS = 5
_PROBE_BUSY_SECONDS = 1
_MOST_HANGS = 4


class Runner:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._program = survey.program
        self._state = State(self._program.modules)
        self._predict_texts: dict[tuple[type, type, bool], list[str]] = {}
        self._hangs: list[str] = []
        self._is_learning = True
        self.last_error = ""

    def finish_learning(self) -> None:
        self._state.restore()
        self._is_learning = False

    def fit(self, text: str, with_functions: bool, table: Table) -> Fitted:
        """`with_functions` lets the file's other functions predict, and not only the result."""
        if self._is_learning:
            self._state.restore()
        variables = Variables(self._program.module, table)
        with self._guard():
            exec(_compiled(text), variables)
        model, result = variables.get("model"), variables.setdefault("result", None)

        data = plain(result if model is None else model)
        if isinstance(result, str) and result in table.classes and "model." not in text:
            data = result  # it fills `model` with a split, but returns a leaf
        elif model is not None and result is not None and result is not model:
            data = {**data, "result": plain(result)} if isinstance(data, dict) else plain(result)
        reply = None
        if table.is_in_words and (model is None or result is not None):
            reply = self._documented_reply(result, table)

        if self._is_learning and not is_container(data):
            return Fitted(data, reply=reply)  # a bare class shows nothing about how to predict

        kinds = (type(model), type(result), with_functions)
        if kinds not in self._predict_texts:
            self._predict_texts[kinds] = predict_texts(self._survey, model, result, with_functions)
        # The learner fits several probes before it asks about the first.
        state = State(self._program.modules if self._is_learning else [])

        def predict(text: str) -> list[Any]:
            state.restore()
            return self._predict(text, variables, table)

        return Fitted(data, {it: partial(predict, it) for it in self._predict_texts[kinds]}, reply)

    def _documented_reply(self, result: Any, table: Table) -> Message | None:
        reply = to_reply(result, table.features)
        if reply and callable(predict := reply.get("predictions")):
            reply["predictions"] = [
                self._attempt(partial(predict, query)) for query in table.query_cells()
            ]
        return reply

    def _predict(self, text: str, fitted: Variables, table: Table) -> list[Any]:
        def ask(asked: slice) -> Any:
            variables = Variables(self._program.module, table, asked)
            variables.update({name: fitted.get(name) for name in ("model", "result", "target")})
            with redirect_stdout(StringIO()) as printed:
                exec(_compiled(text), variables)
            print(printed.getvalue(), end="")
            if variables["result"] is None and printed.getvalue():  # some print the class instead
                return _printed_last(printed.getvalue(), table)
            return variables["result"]

        def ask_one(number: int) -> Any:
            return _one_class(ask(slice(number, number + 1)))

        if not table.queries:
            return []
        if self._is_learning:
            with self._guard():  # most ways are wrong, and the first query shows it
                ask_one(0)
        one_by_one = (self._attempt(partial(ask_one, n)) for n in range(len(table.queries)))
        if ONE_QUERY.keys() & set(_compiled(text).co_names):
            return list(one_by_one)
        try:
            with self._guard():
                answers = ask(slice(None))
        except ProgramError:
            # One query that fails must not be held against the others.
            answers = list(one_by_one)
            if any(isinstance(answer, dict) for answer in answers):
                return answers
            raise
        answers = _as_lists(answers)
        if not isinstance(answers, list):
            raise BlockedError(f"{text} returned no list of classes")
        return list(map(_one_class, answers))

    def _attempt(self, predict: Callable[[], Any]) -> Any:
        try:
            with self._guard():
                return cell(predict())
        except ProgramError as error:
            return {"error": str(error)}

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Turns whatever the program raises into a ProgramError or a BlockedError."""
        own = self._program.own
        if self._is_learning and len(self._hangs) >= _MOST_HANGS:
            raise ProgramError(self._hangs[0])
        try:
            if self._is_learning:
                with own.limited(_PROBE_SECONDS, _PROBE_BUSY_SECONDS, is_probe=True):
                    yield
            else:
                yield
        except (BlockedError, CannotTellError):
            raise
        except (Exception, SystemExit, Stopped) as error:
            self.last_error = own.describe(error)
            if isinstance(error, Stopped):
                self._hangs.append(self.last_error)
            if obstacle := self._obstacle(error):
                if "ModuleNotFoundError" in obstacle:
                    obstacle += f". {OTHER_PYTHON}"
                raise BlockedError(obstacle) from None
            if not self._is_learning:
                own.log(error)
            raise ProgramError(self.last_error) from None

    def _obstacle(self, error: BaseException) -> str:
        """Why the error is due to how id3check ran the program; empty if it is the author's."""
        program = self._program
        if not program.own.places(error):
            return f"the call fails: {summary(error)}"
        if isinstance(error, (ModuleNotFoundError, FileNotFoundError, EOFError)):
            return f"it needs a module, a file or input: {program.own.describe(error)}"
        missing = re.search(r"(?:^name|^module '.*' has no attribute) '(\w+)'", str(error))
        if missing and (why := program.unset.get(missing[1], program.unset.get("*"))):
            return f"it uses {missing[1]}, which {why}"
        return ""


@cache
def _compiled(text: str) -> CodeType:
    """The value of the last expression becomes `result`."""
    try:
        code = ast.parse(text.strip())
    except (SyntaxError, ValueError) as error:
        raise CannotTellError(f"The call `{text}` is not Python: {summary(error)}") from None
    if code.body and isinstance(last := code.body[-1], ast.Expr):
        code.body[-1] = ast.Assign([ast.Name("result", ast.Store())], last.value, lineno=1)
    return compile(ast.fix_missing_locations(code), CALL_FILE, "exec")


def _printed_last(printed: str, table: Table) -> str:
    """The last line, or the last few if they are one class with line breaks in it."""
    said = "\n" + printed.removesuffix("\n")
    classes = [label for label in table.classes if said.endswith(f"\n{label}")]
    return max(classes, key=len, default=said.rpartition("\n")[2])


def _one_class(answer: Any) -> Any:
    """A cell, also from a list of one; None for anything else."""
    answer = _as_lists(answer)
    while isinstance(answer, (list, tuple)) and len(answer) == 1:
        answer = cell(answer[0])
    return answer if isinstance(answer, (str, int, float)) else None


def _as_lists(answers: Any) -> Any:
    """For an array, a Series or a DataFrame."""
    if hasattr(answers, "to_numpy"):
        answers = answers.to_numpy()
    return answers.tolist() if hasattr(answers, "tolist") else cell(answers)
