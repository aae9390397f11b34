"""The plausible ways to ask the program for predictions, each as Python, likeliest first."""

from __future__ import annotations

import re
from functools import partial
from typing import Any, NoReturn

from ..errors import ProgramError
from ..hunches import Hunch
from ..predictions import Predict
from .call_sites import is_called_after_a_check
from .plain import cell, is_cell
from .predict_calls import predict_calls
from .predict_functions import descends, is_a_predict, may_predict
from .survey import Survey

_WITH_A_CLASS = {"test": "[*query, label]", "test_dict": "{**query_dict, target: label}"}
_OF_THE_RESULT = re.compile(r"result\.(\w+)\(")


class PredictWays:
    """Finds them once for each call and each type of result."""

    def __init__(self, survey: Survey, pinned: list[str] | None) -> None:
        self._survey = survey
        self._pinned = pinned
        self._found: dict[tuple[str, type, type], list[str]] = {}

    def after(self, call: str, variables: dict[str, Any], with_functions: bool) -> list[str]:
        """The methods of the model and of the result, and perhaps the file's functions.

        `variables` are those that the call has left.
        """
        if self._pinned is not None:
            return self._pinned
        kinds = (call, type(variables.get("model")), type(variables["result"]))
        if kinds not in self._found:
            texts = partial(predict_calls, self._survey, variables, call, with_functions)
            # A helper that works must not stand in for a predict that does not.
            named = texts(partial(is_a_predict, self._survey))
            by_code = partial(descends, self._survey)
            hunches = [] if named else [*texts(may_predict), *texts(by_code)]
            hunches += filter(None, map(_with_each_class, named or hunches.copy()))
            self._found[kinds] = [*named, *map(Hunch, hunches)]
        return self._found[kinds]

    def lacking_in_a_leaf(self, call: str, result: Any) -> dict[str, Predict]:
        """The methods of its other trees, if this one is a bare class and nothing allows for it."""
        if result is None or not is_cell(result):
            return {}
        texts = (text for kinds, found in self._found.items() if kinds[0] == call for text in found)
        return {
            text: partial(_no_such_method, method[1], result)
            for text in texts
            if (method := _OF_THE_RESULT.match(text)) and not isinstance(text, Hunch)
            if method[1] not in vars(self._survey.program.module)
            if not is_called_after_a_check(method[1], self._survey)
        }


def _with_each_class(text: str) -> str:
    """For a function that only says whether a row's class is the tree's. Empty if `text` gives it
    no such row."""
    *opening, call = text.split("; ")
    for name, row in _WITH_A_CLASS.items():
        if (changed := re.sub(rf"(?<![\w.]){name}(?=[,)])", row, call)) != call:
            return "; ".join([*opening, f"[label for label in classes if {changed}]"])
    return ""


def _no_such_method(method: str, result: Any) -> NoReturn:
    raise ProgramError(f"its tree is just the class {cell(result)!r}, which has no method {method}")
