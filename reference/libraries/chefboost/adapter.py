"""Puts chefboost's ID3 behind the protocol. Its model is Python source that it writes to disk."""

import ast
import gc
import importlib
import sys
import time
from pathlib import Path

import pandas as pd
from chefboost import Chefboost

from id3check.adapters.bridges.serve import Message, attempt, serve

RULES = Path("outputs/rules/rules.py")


def translate(statement: ast.stmt, features: list[str]) -> Message:
    """`if obj[0] == 'x': ... elif ...` is a split. Its `else` shows only in the predictions."""
    if isinstance(statement, ast.Return) and statement.value:
        return {"label": ast.literal_eval(statement.value)}
    branches = {}
    while isinstance(statement, ast.If):
        match statement.test:
            case ast.Compare(ast.Subscript(slice=ast.Constant(int(column))), _, [value]):
                branches[ast.literal_eval(value)] = translate(statement.body[0], features)
        statement = statement.orelse[0]
    return {"feature": features[column], "branches": branches}


def answer(request: Message) -> Message:
    features = request["features"]
    frame = pd.DataFrame(request["rows"], columns=features, dtype=object)
    frame[request["target"]] = pd.Series(request["labels"], dtype=object)
    importlib.invalidate_caches()
    config = {"algorithm": "ID3", "enableParallelism": False}
    began = time.perf_counter()
    model = Chefboost.fit(frame, config, target_label=request["target"], silent=True)
    seconds = time.perf_counter() - began
    source = RULES.read_text("utf-8")
    function = ast.parse(source).body[0]
    assert isinstance(function, ast.FunctionDef)
    return {
        "tree": translate(function.body[0], features),
        "predictions": [
            attempt(lambda row: Chefboost.predict(model, row), query)
            for query in request["queries"]
        ],
        "native": source,
        "fit_seconds": seconds,  # for the benchmark
        "version": "0.0.19",
    }


sys.path.insert(0, str(Path.cwd()))  # chefboost imports its rules from the working folder
gc.freeze()  # it collects garbage after every branch; this keeps that quick
serve(answer)
