"""ID3 as textbooks write it: lists that lose a column at each split, and nested dictionaries."""

from math import log
from typing import Any

Rows = list[list[str]]


def count_classes(data: Rows) -> dict[str, int]:
    counts = {}
    for row in data:
        if row[-1] not in counts:
            counts[row[-1]] = 0
        counts[row[-1]] += 1
    return counts


def entropy(data: Rows) -> float:
    bits = 0.0
    for count in count_classes(data).values():
        share = count / len(data)
        bits -= share * log(share, 2)
    return bits


def subset(data: Rows, column: int, value: str) -> Rows:
    kept = []
    for row in data:
        if row[column] == value:
            kept.append(row[:column] + row[column + 1 :])
    return kept


def best_column(data: Rows) -> int:
    before = entropy(data)
    best, best_gain = 0, 0.0
    for column in range(len(data[0]) - 1):
        after = 0.0
        for value in sorted({row[column] for row in data}):
            part = subset(data, column, value)
            after += len(part) / len(data) * entropy(part)
        if before - after > best_gain:
            best, best_gain = column, before - after
    return best


def majority(data: Rows) -> str:
    ranking = sorted(count_classes(data).items(), key=lambda item: item[1], reverse=True)
    return ranking[0][0]


def build(data: Rows, names: list[str]) -> dict[str, Any]:
    labels = [row[-1] for row in data]
    if labels.count(labels[0]) == len(labels):
        return {"label": labels[0]}
    if len(data[0]) == 1:
        return {"label": majority(data)}
    column = best_column(data)
    rest = names[:column] + names[column + 1 :]
    branches = {}
    for value in sorted({row[column] for row in data}):
        branches[value] = build(subset(data, column, value), rest)
    return {"feature": names[column], "branches": branches}


def classify(tree: dict[str, Any], names: list[str], query: list[str]) -> Any:
    if "label" in tree:
        return tree["label"]
    for value, child in tree["branches"].items():
        if query[names.index(tree["feature"])] == value:
            return classify(child, names, query)
    return None


def fit(rows: Rows, labels: list[str], features: list[str], queries: Rows) -> dict[str, Any]:
    data = [[*rows[i], labels[i]] for i in range(len(rows))]
    tree = build(data, features)
    return {"tree": tree, "predictions": [classify(tree, features, query) for query in queries]}
