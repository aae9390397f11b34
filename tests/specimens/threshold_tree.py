"""A correct threshold tree, written the way most people would. It shares nothing with id3ref."""

from collections import Counter
from math import log2


def entropy(labels):
    shares = [count / len(labels) for count in Counter(labels).values()]
    return -sum(share * log2(share) for share in shares)


def majority(labels):
    return Counter(labels).most_common(1)[0][0]


def candidates(X, y, column):
    values = sorted({row[column] for row in X})
    return [(values[i] + values[i + 1]) / 2 for i in range(len(values) - 1)]


def gain(X, y, column, threshold):
    left = [y[i] for i in range(len(y)) if X[i][column] <= threshold]
    right = [y[i] for i in range(len(y)) if X[i][column] > threshold]
    if not left or not right:
        return -1
    remainder = (len(left) * entropy(left) + len(right) * entropy(right)) / len(y)
    return entropy(y) - remainder


def best_split(X, y, columns):
    best_gain, best_column, best_threshold = -1, None, None
    for column in columns:
        for threshold in candidates(X, y, column):
            score = gain(X, y, column, threshold)
            if score > best_gain:
                best_gain, best_column, best_threshold = score, column, threshold
    return best_column, best_threshold


def grow(X, y, columns, depth=0):
    if len(set(y)) == 1:
        return {"label": y[0]}
    column, threshold = best_split(X, y, columns)
    if column is None:
        return {"label": majority(y)}
    low = [i for i, row in enumerate(X) if row[column] <= threshold]
    high = [i for i, row in enumerate(X) if row[column] > threshold]
    if not low or not high:
        return {"label": majority(y)}
    left = grow([X[i] for i in low], [y[i] for i in low], columns, depth + 1)
    right = grow([X[i] for i in high], [y[i] for i in high], columns, depth + 1)
    return {"column": column, "threshold": threshold, "left": left, "right": right}


def predict(node, query):
    while "label" not in node:
        node = node["left"] if query[node["column"]] <= node["threshold"] else node["right"]
    return node["label"]


def export(node, names):
    if "label" in node:
        return node
    return {
        "feature": names[node["column"]],
        "threshold": node["threshold"],
        "equal": "below",
        "below": export(node["left"], names),
        "above": export(node["right"], names),
    }


def answer(request):
    X = [[float(cell) for cell in row] for row in request["rows"]]
    queries = [[float(cell) for cell in query] for query in request["queries"]]
    tree = grow(X, request["labels"], list(range(len(request["features"]))))
    return {
        "tree": export(tree, request["features"]),
        "predictions": [predict(tree, query) for query in queries],
    }
