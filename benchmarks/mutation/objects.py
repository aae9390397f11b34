"""ID3 as a class: node objects, sets of row numbers, and flags for the features in use."""

from collections import Counter
from math import log2
from typing import Any

Rows = list[list[str]]


class Node:
    def __init__(self, label: str) -> None:
        self.label = label
        self.is_leaf = True
        self.column = -1
        self.children: dict[str, Node] = {}

    def predict(self, query: list[str]) -> str:
        node = self
        while not node.is_leaf:
            child = node.children.get(query[node.column])
            if child is None:
                break
            node = child
        return node.label

    def export(self, names: list[str]) -> dict[str, Any]:
        if self.is_leaf:
            return {"label": self.label}
        branches = {value: child.export(names) for value, child in self.children.items()}
        return {"feature": names[self.column], "branches": branches}


class Learner:
    def __init__(self, rows: Rows, labels: list[str]) -> None:
        self.labels = labels
        self.is_used = [False] * len(rows[0])
        self.rows_with: list[dict[str, set[int]]] = [{} for _ in rows[0]]
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                self.rows_with[column].setdefault(value, set()).add(number)

    def tally(self, members: set[int]) -> Counter[str]:
        return Counter(self.labels[number] for number in members)

    def entropy(self, members: set[int]) -> float:
        size = len(members)
        return sum(n / size * log2(size / n) for n in self.tally(members).values())

    def partition(self, members: set[int], column: int) -> dict[str, set[int]]:
        parts = {}
        for value, having in self.rows_with[column].items():
            part = members & having
            if len(part) > 0:
                parts[value] = part
        return parts

    def majority(self, members: set[int]) -> str:
        winner, most = "", 0
        for label, count in self.tally(members).items():
            if count > most or (count == most and label < winner):
                winner, most = label, count
        return winner

    def grow(self, members: set[int]) -> Node:
        node = Node(self.majority(members))
        if len(self.tally(members)) < 2:
            return node
        gains = {}
        for column, is_used in enumerate(self.is_used):
            if is_used:
                continue
            parts = self.partition(members, column).values()
            if len(parts) >= 2:
                remainder = sum(len(part) * self.entropy(part) for part in parts) / len(members)
                gains[column] = self.entropy(members) - remainder
        if not gains:
            return node
        node.is_leaf = False
        node.column = max(gains, key=gains.__getitem__)
        self.is_used[node.column] = True
        for value, part in self.partition(members, node.column).items():
            node.children[value] = self.grow(part)
        self.is_used[node.column] = False
        return node


def fit(rows: Rows, labels: list[str], features: list[str], queries: Rows) -> dict[str, Any]:
    root = Learner(rows, labels).grow(set(range(len(rows))))
    return {"tree": root.export(features), "predictions": [root.predict(row) for row in queries]}
