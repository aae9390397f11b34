"""The embedded R, with the user's file loaded. The R side is in the .R files of this folder."""

from __future__ import annotations

import json
import math
import os
import re
import resource
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import BlockedError, CannotTellError, ProgramError, TooSlowError
from ..r_matlab.cells import WithFactors
from ..r_matlab.files import write_files
from ..r_matlab.functions import code_from
from ..r_matlab.program import ARGUMENTS, Function, LackingError, Program, Result
from ..r_matlab.roles import learner_role
from ..serve import Message
from ..table import Table
from .arguments import arguments_for
from .functions import function_of, methods_of, with_their_globals
from .neighbours import Neighbour, drivers, files_beside, helpers
from .values import plain

_USUAL_STACK_BYTES = 8 * 2**20

_TO_TEXT = re.compile(r"stringsAsFactors = F|as\.matrix\(|, as\.character\)")

_FAILURES = {
    "error": ProgramError,
    "slow": TooSlowError,
    "blocked": BlockedError,
    "lacking": LackingError,
}

_WRAPPER = """\
fit <- function(data) {  # a data frame of text, with the class last
  tree <- your_id3(data)
  # Return list(label = class), or list(feature = name, branches = list(value = node, ...)).
}"""


class RProgram(Program):
    cells = ("text", "factors", "codes-from-0", "codes-from-1")
    writer = f"writeLines(unlist({ARGUMENTS}))"
    nothing = "NULL"
    wrapper = _WRAPPER

    def __init__(self, file: Path, time_limit: float) -> None:
        super().__init__(time_limit)
        self._r = _start_r()
        self._glue = self._r.baseenv["new.env"](parent=self._r.baseenv)
        for source in sorted(Path(__file__).parent.glob("*.R")):
            self._r.baseenv["sys.source"](str(source), self._glue, **{"keep.source": False})

        loaded = self._plain(self._glue["load_program"](str(file), time_limit))
        if "error" in loaded:
            raise CannotTellError(f"R cannot read it: {loaded['error']}")
        self.version = loaded["version"]
        self.passed_over = loaded["passed_over"]
        described = [
            self._plain(self._glue["describe_file"](str(one))) for one in files_beside(file)
        ]
        neighbours = [Neighbour.of(one) for one in described if one]
        self.scripts = [loaded["script"], *(neighbour.script for neighbour in neighbours)]
        self.functions = {one["name"]: function_of(one) for one in loaded["functions"]}
        for described_class in loaded["classes"]:
            self.functions.update(methods_of(described_class))
        self.entries = [name for name, function in self.functions.items() if function.forms]
        self._borrowed: dict[str, str] = {}
        self._borrow(neighbours)
        self.functions = with_their_globals(self.functions, self.scripts)

    def _borrow(self, neighbours: list[Neighbour]) -> None:
        """Loads what the program needs of the files beside it, as its author did by hand."""
        for neighbour in drivers(neighbours, self.functions):
            self._glue["load_packages_of"](neighbour.file)

        def exists(name: str) -> bool:
            return bool(self._glue["is_defined"](name)[0])

        for function, neighbour in helpers(neighbours, self.functions, exists):
            self._glue["borrow"](neighbour.file, function.name)
            self.functions[function.name] = function
            self._borrowed[function.name] = Path(neighbour.file).name

    def arguments(self, code: str) -> Mapping[str, Sequence[str]]:
        has_tibbles = bool(self._glue["is_installed"]("tibble")[0])
        return arguments_for(code, self.scripts[0], has_tibbles)

    def likely_cells(self, code: str) -> Sequence[str]:
        """Other cells might get round a bug that the author's factors meet: a count of 0, say."""
        whole = "\n".join([self.scripts[0], *(it.code for it in self.functions.values())])
        has_factors = "stringsAsFactors = T" in whole and not _TO_TEXT.search(whole)
        return ["factors"] if has_factors else self.cells

    def with_globals(self, call: str, values: Mapping[str, str], results: Sequence[str]) -> str:
        steps = [f".GlobalEnv${name} <- {value}" for name, value in values.items()]
        if not steps:
            return call
        steps.append(call.strip("{}"))
        if len(results) == 1:
            steps.append(f".GlobalEnv${results[0]}")
        elif results:
            steps.append(f"mget(c({', '.join(map(json.dumps, results))}), .GlobalEnv)")
        return f"{{{'; '.join(steps)}}}"

    def notes(self, calls: str) -> list[str]:
        used = set(re.findall(r"[\w.]+", f"{calls}\n{code_from(calls, self)}"))
        by_file: dict[str, list[str]] = {}
        for name, file in self._borrowed.items():
            if name in used:
                by_file.setdefault(file, []).append(name)
        return [f"Taken from {file}: {', '.join(names)}." for file, names in by_file.items()]

    def seed(self, number: int) -> None:
        self._r.baseenv["set.seed"](number)

    def fit(self, call: str, table: Table) -> Result:
        if self.starts_afresh():
            self._glue["restore_globals"]()
        rows = [[*row, label] for row, label in zip(table.row_cells(), table.label_cells())]
        files = write_files(call, table)
        outcome = self._glue["fit"](
            call,
            self._frame(rows, [*table.features, table.target], table),
            self._frame(table.query_cells(), table.features, table),
            table.deep_enough,
            isinstance(table, WithFactors),
            self._r.StrSexpVector(list(files)),
            self._r.StrSexpVector(list(files.values())),
            self.time_limit or math.inf,
        )
        if failure := self._plain(outcome[0]):
            raise _exception(failure)
        return Result(self._plain(outcome[1], table), outcome, outcome[4][0])

    def predict(self, call: str, result: Result, table: Table) -> list[Any]:
        code = str(call)  # rpy2 takes no subclass of str
        outcomes = self._glue["predict_each"](code, result.handle, self.time_limit or math.inf)
        predictions = []
        for outcome in self._plain(outcomes, table):
            if "failure" not in outcome:
                predictions.append(outcome["value"])
            elif outcome["failure"]["kind"] == "error":
                predictions.append({"error": outcome["failure"]["text"]})
            else:
                raise _exception(outcome["failure"])
        return predictions

    def documented_call(self, function: Function) -> str | None:
        parameters = [*function.required, *function.optional]
        if function.forms[0].startswith("{") or not parameters or len(function.required) > 2:
            return None
        if len(function.required) < 2 and parameters[1:2] != ["queries"]:
            return f"{function.name}(data)"
        roles = [learner_role(name) for name in parameters[:2]]
        if roles[0] in ("node", "formula") or roles[1] in ("target", "y", "names"):
            return None
        return f"{function.name}(data, queries)"

    def _frame(self, rows: list[list[Any]], names: list[str], table: Table) -> Any:
        usual = self._r.StrSexpVector if table.first_code is None else self._r.IntSexpVector
        columns = []
        for column, name in enumerate(names):
            vector = self._r.FloatSexpVector if name in table.numeric else usual
            columns.append(vector([row[column] for row in rows]))
        return self._glue["frame_of"](
            self._r.ListSexpVector(columns), self._r.StrSexpVector(names), len(rows)
        )

    def _plain(self, value: Any, table: Table | None = None) -> Any:
        return plain(self._glue["flatten"](value), table)


def _exception(failure: Message) -> Exception:
    return _FAILURES[failure["kind"]](failure["text"])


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
        from rpy2.rinterface_lib import callbacks

        # By default, each piece of a warning gets a line and a heading of its own.
        callbacks.consolewrite_warnerror = sys.stderr.write
        rinterface.initr(interactive=False, _c_stack_limit=int(stack * 0.95))
    except Exception as error:
        raise CannotTellError(
            f"rpy2 cannot start R: {error}\nIt may be made for another version of R. In "
            "id3check's checkout: pip install --force-reinstall --no-cache-dir '.[r]'"
        ) from None
    rinterface.baseenv["Sys.setlocale"]("LC_COLLATE", "C")
    return rinterface
