"""The reference behind the protocol. Arguments such as `split_tie=last` give it another dialect."""

import json
import sys
from functools import partial
from typing import Any

from id3check.adapters.bridges.serve import Message, attempt, serve
from id3ref import Dialect, Table, entropy, fit, gains, predict
from id3ref.settings import SETTINGS


def answer(dialect: Dialect, request: Message) -> Message:
    features = tuple(request["features"])
    table = Table(features, tuple(map(tuple, request["rows"])), tuple(request["labels"]))
    tree = fit(table, dialect)

    def classify(query: list[str]) -> str | None:
        return predict(tree, dict(zip(features, query, strict=True)), dialect)

    return {
        "tree": tree.to_json(),
        "predictions": [attempt(classify, query) for query in request["queries"]],
        "entropy": entropy(table.counts.values()),
        "gains": gains(table),
        "version": f"Python {sys.version_info.major}.{sys.version_info.minor}",
    }


if __name__ == "__main__":
    options: dict[str, Any] = {
        key: value if SETTINGS[key].values else json.loads(value)
        for key, value in (word.split("=") for word in sys.argv[1:])
    }
    serve(partial(answer, Dialect(**options)))
