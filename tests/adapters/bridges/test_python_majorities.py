"""A class whose every node keeps its majority, which makes a split look like a leaf."""

import pytest

CLASS = """
from collections import Counter
from math import log2

class Node:
    def __init__(self, label):
        self.label, self.attribute, self.children = label, None, {}

class Learner:
    def fit(self, rows, labels, features):
        self.names = list(features)
        self.root = self.grow([dict(zip(features, row)) for row in rows], labels, self.names)

    def grow(self, rows, labels, left):
        node = Node(Counter(labels).most_common(1)[0][0])
        if len(set(labels)) == 1 or not left:
            return node
        def disorder(name):
            sizes = Counter(row[name] for row in rows)
            pairs = Counter(zip((row[name] for row in rows), labels))
            return sum(n * log2(sizes[value] / n) for (value, _), n in pairs.items())
        node.attribute = best = min(left, key=disorder)
        for value in dict.fromkeys(row[best] for row in rows):
            part = [pair for pair in zip(rows, labels) if pair[0][best] == value]
            node.children[value] = self.grow(*zip(*part), [name for name in left if name != best])
        return node

    def predict(self, row):
        cells, node = dict(zip(self.names, row)), self.root
        while cells.get(node.attribute) in node.children:
            node = node.children[cells[node.attribute]]
        return node.label
"""


@pytest.mark.parametrize("seed", "03")
def test_its_whole_tree_is_read(here, monkeypatch, seed):
    monkeypatch.setenv("PYTHONHASHSEED", seed)
    here.write("mine.py", CLASS)
    here.cli("run mine.py --case golf --json r.json")
    assert here.json("r.json")["results"][0]["same_tree"]


def test_a_bug_is_not_hidden_by_giving_it_the_class_as_a_feature(here):
    here.write("mine.py", CLASS.replace("min(left,", "min(left[:-1] or left,"))
    assert here.verdicts("run mine.py --case best-is-last", status=1) == {"best-is-last": "wrong"}


def test_a_predict_that_always_raises_is_no_pass(here):
    here.write("mine.py", CLASS.replace("cells.get(node.attribute)", "cells.get(node.atribute)"))
    text = here.cli("run mine.py --case golf --junit r.xml --csv r.csv", status=2).text
    assert "but its predict could not be judged" in text
    assert "no attribute 'atribute'" in text
    assert "Incomplete: 1 result; the predict of mine.py could not be judged." in text
    assert 'errors="1"' in (here.path / "r.xml").read_text()
    assert "mine.py,not judged" in (here.path / "r.csv").read_text()
    here.cli("run mine.py --case golf --predict none")
    here.cli("run mine.py --case golf --predict 'model.predict(query)'", status=1)
