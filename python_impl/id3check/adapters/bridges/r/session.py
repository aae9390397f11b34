"""The embedded R, with the user's file loaded. The R side is in the .R files of this folder."""

from __future__ import annotations

import os
import resource
from pathlib import Path
from typing import Any

from ..errors import BlockedError, CannotTellError, ProgramError
from ..r_matlab.arguments import learner_role
from ..r_matlab.program import Function, Program, Result, has_nul
from ..serve import Message
from ..table import Table
from .values import plain, reply_of

_LEARNING_SECONDS = 3.0
_USUAL_STACK_BYTES = 8 * 2**20

_CELLS = {"text": None, "factors": None, "codes-from-0": 0, "codes-from-1": 1}
_ARGUMENTS = {
    "data": ["data", "data[c(target, names)]"],
    "data again": ["data"],
    "X": ["X"],
    "y": ["y"],
    "names": ["names"],
    "target": ["target"],
    "columns": ["seq_along(names)"],
    "class column": ["ncol(data)"],
    "all ones": ["rep(TRUE, ncol(X))"],
    "formula": ["formula"],
    "node": ["node"],
    "queries": ["queries"],
    "majority": ["names(which.max(table(y)))"],
    "zero": ["0"],
    "no limit": ["Inf"],
    "nothing": ["NULL"],
    "tree": ["tree"],
    # A vector first: indexed by a frame's cell, as in children[[query[name]]], a list fails.
    "query": ["unlist(query)", "query"],
}
_WRAPPER = """\
fit <- function(data) {  # a data frame of text, with the class last
  tree <- your_id3(data)
  # Return list(label = class), or list(feature = name, branches = list(value = node, ...)).
}"""


class RProgram(Program):
    cells = _CELLS
    arguments = _ARGUMENTS
    nothing = "NULL"
    wrapper = _WRAPPER

    def __init__(self, file: Path) -> None:
        super().__init__()
        if not file.is_file():
            raise CannotTellError(f"There is no file {file}.")
        self._r = _start_r()
        self._glue = self._r.baseenv["new.env"](parent=self._r.baseenv)
        for source in sorted(Path(__file__).parent.glob("*.R")):
            self._r.baseenv["sys.source"](str(source), self._glue, **{"keep.source": False})

        loaded = plain(self._glue["flatten"](self._glue["load_program"](str(file))))
        if "error" in loaded:
            raise CannotTellError(f"R cannot read it: {loaded['error']}")
        self.version = loaded["version"]
        self.passed_over = loaded["passed_over"]
        for name, required, optional, mentions in loaded["functions"]:
            self.functions[name] = Function(name, required, optional, frozenset(mentions))
        self.entries = list(self.functions)

    def fit(self, call: str, table: Table, cells: str) -> Result:
        vector = self._r.StrSexpVector if table.first_code is None else self._r.IntSexpVector
        rows = zip(table.row_cells(), table.label_cells())
        outcome = self._glue["fit"](
            call,
            self._r.StrSexpVector([*table.features, table.target]),
            vector([cell for row, label in rows for cell in (*row, label)]),
            vector([cell for query in table.query_cells() for cell in query]),
            len(table.queries),
            cells == "factors",
            self._seconds,
        )
        if failure := plain(self._glue["flatten"](outcome[0])):
            self._raise_if_blocked(failure)
            raise ProgramError(failure["error"])
        return Result(plain(self._glue["flatten"](outcome[1]), table), outcome)

    def predict(self, call: str, result: Result, table: Table) -> list[Any]:
        answers = self._glue["predict_each"](call, result.handle, self._seconds)
        found = plain(self._glue["flatten"](answers), table)
        for answer in found:
            self._raise_if_blocked(answer)
        return list(found)

    def documented_call(self, function: Function) -> str | None:
        parameters = [*function.required, *function.optional]
        if not parameters or len(function.required) > 2:
            return None
        if len(function.required) < 2 and parameters[1:2] != ["queries"]:
            return f"{function.name}(data)"
        roles = [learner_role(name) for name in parameters[:2]]
        if roles[0] in ("node", "formula") or roles[1] in ("target", "y", "names"):
            return None
        return f"{function.name}(data, queries)"

    def documented_reply(self, data: Any, table: Table) -> Message:
        return reply_of(data)

    def cannot_hold(self, table: Table, cells: str) -> str:
        if has_nul(table.features, [table.target], table.labels, *table.rows, *table.queries):
            return "R's strings cannot hold a NUL character"
        return ""

    @property
    def _seconds(self) -> float:
        return _LEARNING_SECONDS if self.is_learning else float("inf")

    def _raise_if_blocked(self, outcome: object) -> None:
        if isinstance(outcome, dict) and "blocked" in outcome:
            if "lacking" in outcome:
                self.lacking = self.lacking or outcome["blocked"]
            raise BlockedError(outcome["blocked"])


def _start_r() -> Any:
    # How R sorts decides its ties, so the collation must not depend on the user's locale.
    os.environ.pop("LC_ALL", None)
    os.environ.update(LANG="C.UTF-8", LC_CTYPE="C.UTF-8", LC_COLLATE="C", LANGUAGE="en")
    home = os.environ.get("R_HOME")
    if home and not Path(home, "library", "base").is_dir():
        raise CannotTellError(f"R_HOME is {home}, where there is no R. Unset it.")
    # rpy2 turns off R's check of the stack, and endless recursion would then kill the process.
    stack = resource.getrlimit(resource.RLIMIT_STACK)[0]
    if stack == resource.RLIM_INFINITY:
        stack = _USUAL_STACK_BYTES
    try:
        from rpy2 import rinterface

        rinterface.initr(interactive=False, _c_stack_limit=int(stack * 0.95))
    except Exception as error:
        raise CannotTellError(
            f"rpy2 cannot start R: {error}\nIt may be made for another version of R. In "
            "id3check's checkout: pip install --force-reinstall --no-cache-dir '.[r]'"
        ) from None
    rinterface.baseenv["Sys.setlocale"]("LC_COLLATE", "C")
    return rinterface
