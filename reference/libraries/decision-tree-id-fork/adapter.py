"""Puts decision-tree-id-fork's Id3Estimator, with its defaults, behind the protocol."""

import time
from typing import Any

import numpy as np
from id3 import Id3Estimator, export_text

from id3check.adapters.bridges.serve import Message, attempt, serve


def answer(request: Message) -> Message:
    features, rows = request["features"], request["rows"]
    cells, labels = np.array(rows, object), np.array(request["labels"], object)
    began = time.perf_counter()
    model = Id3Estimator().fit(cells, labels)
    seconds = time.perf_counter() - began

    def translate(node: Any, reaching: list[list[str]]) -> Message:
        if not node.is_feature:
            return {"label": model.y_encoder_.classes_[node.value]}
        column = node.value
        if model.is_numerical_[column]:
            # The protocol has no thresholds, so each value gets the subtree of its side.
            (below, _), (above, _) = node.children
            children = {
                row[column]: below if np.float32(row[column]) <= node.details.pivot else above
                for row in reaching
            }
        else:
            values = model.X_encoders_[column].classes_
            children = {values[edge.value_encoded]: child for child, edge in node.children}
        branches = {
            value: translate(child, [row for row in reaching if row[column] == value])
            for value, child in children.items()
        }
        return {"feature": features[column], "branches": branches}

    def classify(query: list[str]) -> object:
        return model.predict(np.array([query], object))[0]

    native = attempt(lambda names: export_text(model.tree_, names), features)
    return {
        "tree": translate(model.tree_.root, rows),
        "predictions": [attempt(classify, query) for query in request["queries"]],
        "native": native if isinstance(native, str) else None,
        "fit_seconds": seconds,  # for the benchmark
        "version": "0.0.15",
    }


serve(answer)
