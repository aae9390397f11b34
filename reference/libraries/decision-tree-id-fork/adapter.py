"""Puts decision-tree-id-fork's Id3Estimator behind the protocol."""

import time
from typing import Any

import numpy as np
from id3 import Id3Estimator, export_text

from id3check.adapters.bridges.serve import Message, attempt, serve


def answer(request: Message) -> Message:
    features, numeric = request["features"], set(request.get("numeric", ()))
    # With check_input, it takes every column that looks like numbers for numeric, and without it
    # none. So beside a numeric column, a category gets a prefix that no number has.
    prefixes = ["_" if numeric and name not in numeric else "" for name in features]

    def array_of(rows: list[list[str]]) -> Any:
        return np.array([list(map(str.__add__, prefixes, row)) for row in rows], object)

    cells, labels = array_of(request["rows"]), np.array(request["labels"], object)
    began = time.perf_counter()
    model = Id3Estimator().fit(cells, labels, check_input=bool(numeric))
    seconds = time.perf_counter() - began

    def translate(node: Any) -> Message:
        if not node.is_feature:
            return {"label": model.y_encoder_.classes_[node.value]}
        feature = features[node.value]
        if feature in numeric:
            below, above = (translate(child) for child, _ in node.children)
            question = {"feature": feature, "threshold": node.details.pivot, "equal": "below"}
            return question | {"below": below, "above": above}
        prefix, encoder = prefixes[node.value], model.X_encoders_[node.value]
        values = [value.removeprefix(prefix) for value in encoder.classes_]
        branches = {values[edge.value_encoded]: translate(child) for child, edge in node.children}
        return {"feature": feature, "branches": branches}

    def classify(query: list[str]) -> object:
        return model.predict(array_of([query]))[0]

    native = attempt(lambda names: export_text(model.tree_, names), features)
    return {
        "tree": translate(model.tree_.root),
        "predictions": [attempt(classify, query) for query in request["queries"]],
        "native": native if isinstance(native, str) else None,
        "fit_seconds": seconds,  # for the benchmark
        "version": "0.0.15",
    }


serve(answer)
