"""Calls a MATLAB function through oct2py. Usage: octave.py '["FILE", "FUNCTION"]'.

oct2py cuts non-ASCII text, so values travel as codes (1, 2, ... in sorted order) and the
features' names as bytes.
"""

import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from id3check.adapters.bridges.serve import Message, serve


class Codes:
    """A column's values. Those that only queries have come after those of the table."""

    def __init__(self, values: Iterable[str], others: Iterable[str] = ()) -> None:
        self._values = list(dict.fromkeys([*sorted(values), *sorted(others)]))
        self.of = {value: code for code, value in enumerate(self._values, 1)}

    def text(self, code: object) -> str | None:
        if code is None or code == []:  # NaN or []
            return None
        if not isinstance(code, int | float):
            raise TypeError(f"expected the number that codes a value, but got {code!r}")
        is_known = code == int(code) and 1 <= code <= len(self._values)
        return self._values[int(code) - 1] if is_known else f"<unknown code {code}>"


class Coding:
    """Translates one request into numbers, and its answer back."""

    def __init__(self, request: Message) -> None:
        self._request = request
        self._features: list[str] = request["features"]
        self._classes = Codes(request["labels"])
        self._columns = [
            Codes({row[i] for row in request["rows"]}, {row[i] for row in request["queries"]})
            for i in range(len(self._features))
        ]

    def numbers(self) -> list[int]:
        """Everything in one vector, since oct2py changes the shape of small matrices."""
        rows, queries = self._request["rows"], self._request["queries"]
        numbers = [len(rows), len(queries), len(self._features)]
        for row in (*rows, *queries):
            numbers += [codes.of[cell] for codes, cell in zip(self._columns, row, strict=True)]
        numbers += [self._classes.of[label] for label in self._request["labels"]]
        for name in map(str.encode, self._features):
            numbers += [len(name), *name]
        return numbers

    def reply(self, result: Message) -> Message:
        if "tree" in result:
            result["tree"] = self._node(result["tree"])
        if "predictions" in result:
            result["predictions"] = [
                item if isinstance(item, dict) else self._classes.text(item)
                for item in _as_list(result["predictions"])
            ]
        if result.get("entropy", 0) is None:
            result["entropy"] = float("nan")
        if "gains" in result:
            result["gains"] = dict(zip(self._features, _as_list(result["gains"]), strict=True))
        if "root" in result:
            result["root"] = self._feature(result["root"])[0]
        return result

    def _feature(self, reference: Any) -> tuple[str, Codes]:
        """A feature given by its column number or by its name."""
        for number, name in enumerate(self._features, 1):
            if reference in (number, name):
                return name, self._columns[number - 1]
        return f"<unknown feature {reference}>", Codes([])

    def _node(self, node: Any) -> Message:
        if not isinstance(node, dict):
            return {"label": self._classes.text(node)}
        if node.get("feature", []) == []:
            return {"label": self._classes.text(node["label"])}
        feature, codes = self._feature(node["feature"])
        values, children = _as_list(node["values"]), _as_list(node["children"])
        if len(set(values)) != len(children):
            raise ValueError(f"the split on {feature} needs one child for each distinct value")
        pairs = zip(map(codes.text, values), map(self._node, children), strict=True)
        return {"feature": feature, "branches": dict(pairs)}


def _as_list(value: Any) -> list[Any]:
    """Octave does not tell a list of one from its element."""
    return value if isinstance(value, list) else [value]


def main(file: str, function: str) -> None:
    if not Path(file).is_file():
        raise SystemExit(f"There is no file {file}.")
    # oct2py's default, /dev/shm, would keep the files of a killed worker.
    os.environ.update(OCT2PY_TEMP_DIR=os.environ.get("TMPDIR", "."), OCT2PY_BACKEND="disable")
    from oct2py import octave  # the import starts this session

    octave.feval("crash_dumps_octave_core", False, nout=0)
    octave.feval("addpath", str(Path(__file__).parent), nout=0)
    octave.feval("id3check_load", _vector(os.fsencode(Path(file).resolve())), function, nout=0)

    def answer(request: Message) -> Message:
        coding = Coding(request)
        encoded = octave.feval("id3check_call", function, _vector(coding.numbers()))
        text = np.asarray(encoded, np.uint8).tobytes().decode(errors="replace")
        return coding.reply(json.loads(text))

    serve(answer)


def _vector(numbers: Iterable[int]) -> Any:
    return np.fromiter(numbers, float)


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
