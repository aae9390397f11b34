"""Reads a tree that is printed in Graphviz's DOT language."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from ..errors import BlockedError
from ..serve import Message
from .program import Printout
from .trees import nested_tree, with_empty_leaves
from .words import CLASS, FEATURE, VALUE, Word, Words

GRAPHVIZ = "graphviz"

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_NAME = rf"(?:{_QUOTED}|[\w.]+)"
_START = re.compile(rf"\b(?:di)?graph\s*{_NAME}?\s*\{{")
_ARROW = r"\s*-[->]\s*"
_STATEMENT = re.compile(rf'({_NAME}(?:{_ARROW}{_NAME})*)\s*(?:\[((?:{_QUOTED}|[^\]"])*)\])?')
_LABEL = re.compile(rf"\b(?:x|head|tail)?label\s*=\s*({_NAME}|<.*>)")


class GraphReading:
    def __str__(self) -> str:
        return GRAPHVIZ

    def read(self, run: Printout) -> Message:
        graphs = [run.output[start:end] for start, end in _spans(run.output)]
        if len(graphs) != 1:
            raise BlockedError(f"it printed {len(graphs)} whole graphs")
        words = list(_Graph(graphs[0], run.words).words_from_root())
        needs_names = any(word.kind == FEATURE for word in words)
        return with_empty_leaves(nested_tree(words, needs_names), run.words.table)


def without_graphs(output: str) -> str:
    for start, end in reversed(list(_spans(output))):
        output = output[:start] + output[end:]
    return output


def _spans(output: str) -> Iterator[tuple[int, int]]:
    """Where the body of each graph lies. One that is never closed does not count."""
    for start in _START.finditer(output):
        depth = 1
        for mark in re.compile(rf"{_QUOTED}|[{{}}]").finditer(output, start.end()):
            depth += {"{": 1, "}": -1}.get(mark[0], 0)
            if depth == 0:
                yield start.end(), mark.start()
                break


class _Graph:
    def __init__(self, body: str, words: Words) -> None:
        self._labels: dict[str, list[Word]] = {}
        self._edges: dict[str, list[tuple[list[Word], str]]] = defaultdict(list)
        for chain, attributes in _STATEMENT.findall(re.sub(r"(?m)^\s*(//|#).*", "", body)):
            names = [name.strip('"') for name in re.findall(_NAME, chain)]
            texts = _LABEL.findall(attributes)
            label = words.found_in(" ".join(texts).replace("\\n", " "))
            for name in names:
                self._labels.setdefault(name, words.found_in(name))
            if len(names) == 1 and texts:
                self._labels[names[0]] = label
            for parent, child in zip(names, names[1:]):
                if (label, child) not in self._edges[parent]:
                    self._edges[parent].append((label, child))

    def words_from_root(self) -> Iterator[Word]:
        """The words in the order in which indented text would have them."""
        parents = Counter(child for edges in self._edges.values() for _, child in edges)
        if any(parents[name] > 1 for name in self._edges):
            raise BlockedError("two branches lead to one split: give each node a name of its own")
        roots = [
            name
            for name, label in self._labels.items()
            if not parents[name] and (label or name in self._edges)
        ]
        if len(roots) != 1:
            raise BlockedError(f"the graph has {len(roots)} roots")
        return self._words_below(roots[0], [])

    def _words_below(self, name: str, edge: list[Word]) -> Iterator[Word]:
        label = self._labels[name]
        edges = self._edges.get(name, [])
        # A class on a split is its majority, and a node may repeat the value that leads to it.
        own = [word for word in label if word.kind == (FEATURE if edges else CLASS)]
        if not edges and not own and any(word.kind == FEATURE for word in label):
            raise BlockedError(f"the node {name} names a feature, but has no branches")
        values = [word for word in dict.fromkeys(edge + label) if word.kind == VALUE]
        if len(values) > 1:
            raise BlockedError(f"several values lead to the node {name}")
        yield from values + own
        for below, child in edges:
            yield from self._words_below(child, below)
