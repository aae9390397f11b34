"""Puts scikit-learn's DecisionTreeClassifier behind the protocol. The argument is its criterion."""

import sys
import time
from functools import partial
from typing import Any

import sklearn
from sklearn.tree import DecisionTreeClassifier, export_text

from id3check.adapters.bridges.serve import Message, serve

NO_CHILD = -1


def numbers(rows: list[list[str]]) -> list[list[float]]:
    return [[float(cell) for cell in row] for row in rows]


def translate(model: Any, features: list[str]) -> Message:
    tree = model.tree_
    nodes: list[Message] = [{} for _ in range(tree.node_count)]
    for number, node in enumerate(nodes):
        if tree.children_left[number] == NO_CHILD:
            node["label"] = model.classes_[tree.value[number][0].argmax()]
        else:
            node["feature"] = features[tree.feature[number]]
            node["threshold"], node["equal"] = tree.threshold[number], "below"
            node["below"] = nodes[tree.children_left[number]]
            node["above"] = nodes[tree.children_right[number]]
    return nodes[0]


def answer(criterion: str, request: Message) -> Message:
    features, queries = request["features"], numbers(request["queries"])
    # The seed decides the order in which it tries the features, and so their ties.
    model = DecisionTreeClassifier(criterion=criterion, random_state=0)
    rows = numbers(request["rows"])
    began = time.perf_counter()
    model.fit(rows, request["labels"])
    seconds = time.perf_counter() - began
    return {
        "tree": translate(model, features),
        "predictions": model.predict(queries) if queries else [],
        "native": export_text(model, feature_names=features),
        "fit_seconds": seconds,  # for the benchmark
        "version": sklearn.__version__,
    }


if __name__ == "__main__":
    serve(partial(answer, sys.argv[1]))
