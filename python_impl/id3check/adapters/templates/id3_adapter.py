"""An id3check adapter: one JSON request a line in, one JSON reply a line out."""

import json
import sys
from collections import Counter
from math import log2
from typing import Any


def answer(request: dict[str, Any]) -> dict[str, Any]:
    # YOUR CODE HERE: call your ID3 in place of example_id3. Every cell is text.
    # A node is {"label": class} or {"feature": name, "branches": {value: node}}.
    # To have predictions judged too, add "predictions": one for each row of request["queries"].
    rows = [dict(zip(request["features"], row, strict=True)) for row in request["rows"]]
    return {"tree": example_id3(rows, request["labels"], request["features"])}


def example_id3(rows: list[dict[str, str]], labels: list[str], features: list[str]) -> Any:
    def disorder(feature: str) -> float:
        sizes = Counter(row[feature] for row in rows)
        cells = Counter((row[feature], label) for row, label in zip(rows, labels, strict=True))
        return sum(count * log2(sizes[value] / count) for (value, _), count in cells.items())

    if len(set(labels)) == 1 or not features:
        return {"label": Counter(labels).most_common(1)[0][0]}
    best = min(features, key=disorder)
    rest = [feature for feature in features if feature != best]
    branches = {}
    for value in sorted({row[best] for row in rows}):
        part = [i for i, row in enumerate(rows) if row[best] == value]
        branches[value] = example_id3([rows[i] for i in part], [labels[i] for i in part], rest)
    return {"feature": best, "branches": branches}


for line in sys.stdin:
    request = json.loads(line)
    try:
        reply = answer(request)
    except Exception as error:
        reply = {"error": f"{type(error).__name__}: {error}"}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
