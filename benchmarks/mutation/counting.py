"""ID3 as one would write it in C: integer codes, flat count tables, a bit mask and no recursion."""

from math import log
from typing import Any

Rows = list[list[str]]


def n_log_n(n: int) -> float:
    return n * log(n) if n > 1 else 0.0


def cost(members: list[int], cells: list[int], values: int, y: list[int], classes: int) -> float:
    """The entropy that is left after a split, times the rows."""
    counts = [0] * (values * classes)
    for i in members:
        counts[cells[i] * classes + y[i]] += 1
    total = 0.0
    for value in range(values):
        line = counts[value * classes : (value + 1) * classes]
        total += n_log_n(sum(line)) - sum(map(n_log_n, line))
    return total


def commonest(votes: list[int]) -> int:
    top = 0
    for code in range(1, len(votes)):
        if votes[code] > votes[top]:
            top = code
    return top


def encode(cells: list[str]) -> tuple[list[str], list[int]]:
    words = sorted(set(cells))
    return words, [words.index(cell) for cell in cells]


def grow(rows: Rows, labels: list[str], features: list[str]) -> dict[str, Any]:
    classes, y = encode(labels)
    columns = [encode([row[j] for row in rows]) for j in range(len(features))]
    root: dict[str, Any] = {}
    pending = [(root, list(range(len(rows))), 0)]
    while len(pending) != 0:
        node, members, used = pending.pop()
        votes = [0] * len(classes)
        for i in members:
            votes[y[i]] += 1
        top = commonest(votes)
        best, lowest = -1, 0.0
        if votes[top] < len(members):
            for j, (words, cells) in enumerate(columns):
                if used & (1 << j) == 0:
                    left = cost(members, cells, len(words), y, len(classes))
                    if best < 0 or left < lowest - 1e-12:
                        best, lowest = j, left
        if best == -1:
            node["label"] = classes[top]
            continue
        node.update(feature=features[best], branches={})
        words, cells = columns[best]
        for code, word in enumerate(words):
            part = [i for i in members if cells[i] == code]
            if part:
                node["branches"][word] = {}
                pending.append((node["branches"][word], part, used | (1 << best)))
    return root


def fit(rows: Rows, labels: list[str], features: list[str], queries: Rows) -> dict[str, Any]:
    tree = grow(rows, labels, features)
    predictions = []
    for query in queries:
        node = tree
        try:
            while "feature" in node:
                node = node["branches"][query[features.index(node["feature"])]]
            predictions.append(node["label"])
        except KeyError:
            predictions.append(None)
    return {"tree": tree, "predictions": predictions}
