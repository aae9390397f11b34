"""A simple, correct ID3. mutants.py makes faulty ones by changing a line or two of this text."""

from collections import Counter
from math import log2

memory = {}


def entropy(labels):
    shares = [count / len(labels) for count in Counter(labels).values()]
    return -sum(share * log2(share) for share in shares)


def groups_of(rows, column):
    groups = {}
    for row in rows:
        groups.setdefault(row[column], []).append(row)
    return groups


def gain(rows, column):
    parts = [[row[-1] for row in part] for part in groups_of(rows, column).values()]
    remainder = sum(len(part) / len(rows) * entropy(part) for part in parts)
    return entropy([row[-1] for row in rows]) - remainder


def majority(labels):
    return Counter(labels).most_common(1)[0][0]


def grow(rows, columns, names, table, depth=0):
    labels = [row[-1] for row in rows]
    if len(set(labels)) == 1 or not columns:
        return {"label": majority(labels)}
    gains = {column: gain(rows, column) for column in columns}
    best = max(columns, key=gains.get)
    remaining = [column for column in columns if column != best]
    branches = {}
    for value, part in groups_of(rows, best).items():
        branches[value] = grow(part, remaining, names, table, depth + 1)
    return {"feature": names[best], "branches": branches, "default": majority(labels)}


def classify(node, query, names):
    while "feature" in node:
        cell = query[names.index(node["feature"])]
        if cell not in node["branches"]:
            return node["default"]
        node = node["branches"][cell]
    return node["label"]


def fit(rows, labels, features, queries, target):
    names = [*features, target]
    table = [[*row, label] for row, label in zip(rows, labels, strict=True)]
    tree = grow(table, list(range(len(features))), names, table)
    predictions = [classify(tree, query, names) for query in queries]
    return {"tree": tree, "predictions": predictions, "entropy": entropy(labels)}
