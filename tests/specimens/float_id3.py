"""A correct ID3 of any dialect, in floating point, with several ways of rounding."""

from collections import Counter
from math import log, log2


def entropy(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())


def entropy_by_counts(labels):
    return (
        log(len(labels)) - sum(n * log(n) for n in Counter(labels).values()) / len(labels)
    ) / log(2)


def gini(labels):
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())


class FloatId3:
    def __init__(self, dialect, rng):
        self.dialect, self.rng = dialect, rng
        self.entropy = rng.choice([entropy, entropy_by_counts])
        self.subtracts_in_turn = rng.random() < 0.5
        self.quinlan = rng.choice([None, "average of all", "average of varying"])

    def decrease(self, rows, column, impurity):
        parts = {}
        for row in rows:
            parts.setdefault(row[column], []).append(row[-1])
        total = impurity([row[-1] for row in rows])
        terms = [len(part) / len(rows) * impurity(part) for part in parts.values()]
        if not self.subtracts_in_turn:
            return total - sum(terms)
        for term in terms:
            total -= term
        return total

    def scores(self, rows, columns, varying):
        impurity = gini if self.dialect.criterion == "gini" else self.entropy
        gains = {column: self.decrease(rows, column, impurity) for column in columns}
        if self.dialect.criterion != "gain_ratio":
            return gains
        if self.quinlan:
            counted = columns if self.quinlan == "average of all" else varying or columns
            average = sum(gains[column] for column in counted) / len(counted)
            gains = {c: g for c, g in gains.items() if g >= min(average, max(gains.values()))}
        return {
            c: g / self.entropy([r[c] for r in rows]) if c in varying else 0
            for c, g in gains.items()
        }

    def majority(self, rows):
        counts = Counter(row[-1] for row in rows)
        tied = [label for label in counts if counts[label] == max(counts.values())]
        return {
            "sorted_first": min(tied),
            "sorted_last": max(tied),
            "first_in_node": tied[0],
            "first_in_table": next(row[-1] for row in self.table if row[-1] in tied),
            "random": self.rng.choice(tied),
        }[self.dialect.majority_tie]

    def choose(self, rows, columns):
        dialect = self.dialect
        varying = [column for column in columns if len({row[column] for row in rows}) > 1]
        candidates = varying if dialect.constant_features == "skip" else columns
        if not candidates:
            return None
        scores = self.scores(rows, columns, varying)
        scores = {column: scores[column] for column in candidates if column in scores}
        if not scores:  # rounding left only constant columns above an average of zero
            scores = dict.fromkeys(candidates, 0)
        top = max(scores.values())
        if dialect.zero_gain == "stop" and top <= 0:
            return None
        if dialect.min_gain is not None and top < dialect.min_gain:
            return None
        tied = [column for column in scores if scores[column] == top]
        return {
            "first": tied[0],
            "last": tied[-1],
            "name": min(tied, key=self.names.__getitem__),
            "random": self.rng.choice(tied),
        }[dialect.split_tie]

    def grow(self, rows, columns, depth):
        label = self.majority(rows)
        is_done = len({row[-1] for row in rows}) == 1 or depth == self.dialect.max_depth
        if is_done or (best := self.choose(rows, columns)) is None:
            return {"label": label}
        empty = {"majority": label, "table_majority": self.majority(self.table), "null": None}
        branches = {}
        for value in dict.fromkeys(
            row[best] for row in (self.table if self.dialect.branches == "table" else rows)
        ):
            part = [row for row in rows if row[best] == value]
            rest = [column for column in columns if column != best]
            branches[value] = (
                self.grow(part, rest, depth + 1)
                if part
                else {"label": empty[self.dialect.empty_branch]}
            )
        return {"feature": self.names[best], "branches": branches, "default": label}

    def classify(self, node, query):
        while "feature" in node:
            child = node["branches"].get(query[self.names.index(node["feature"])])
            if child in (None, {"label": None}):
                if self.dialect.unseen != "first_branch":
                    return {
                        "majority": node["default"],
                        "table_majority": self.majority(self.table),
                        "null": None,
                        "error": {"error": "KeyError"},
                    }[self.dialect.unseen]
                child = next(iter(node["branches"].values()))
            node = child
        return node["label"]

    def fit(self, rows, labels, features, queries, target):
        self.names = features
        self.table = [[*row, label] for row, label in zip(rows, labels, strict=True)]
        tree = self.grow(self.table, list(range(len(features))), 0)
        return {"tree": tree, "predictions": [self.classify(tree, query) for query in queries]}
