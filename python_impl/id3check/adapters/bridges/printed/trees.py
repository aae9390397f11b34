"""Builds a tree from words in the order in which they were printed.

A value's word tells its feature, and so the split that it belongs to: indentation and punctuation
are not needed. Words that could make two trees, or none, raise BlockedError.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import BlockedError
from ..serve import Message
from ..table import Table
from .words import CLASS, FEATURE, VALUE, Word, feature_of

NO_CLASS = Word("no class", "null")
"""Follows a value whose line ends in `null` or the like."""


def nested_tree(words: Iterable[Word], needs_names: bool) -> Message:
    """Each branch is printed once, and what lies below it comes next."""
    root: Message = {}
    node = root
    open_splits: list[tuple[str, Message]] = []
    for name, word in _named(words):
        if word.kind != VALUE:
            _set_leaf(node, word)
            continue
        owner = feature_of(word.text)
        owners = [feature for feature, _ in open_splits]
        if owner in owners:
            del open_splits[owners.index(owner) + 1 :]
        else:
            _set_split(node, name, word, needs_names)
            open_splits.append((owner, node))
        split = open_splits[-1][1]
        if name not in ("", split["feature"]):
            raise BlockedError(f"{word.text} is under both {name} and {split['feature']}")
        if word.text in split["branches"]:
            raise BlockedError(
                f"{owner} = {word.text} comes twice: a feature is tested twice on one path, "
                "or a branch is printed twice"
            )
        node = split["branches"][word.text] = {}
    return root


def tree_of_rules(rules: Iterable[list[Word]], needs_names: bool) -> Message:
    """Each rule is a whole path from the root, in any order of rules."""
    root: Message = {}
    for rule in rules:
        values = {word.text for word in rule if word.kind == VALUE}
        if len(set(map(feature_of, values))) < len(values):
            raise BlockedError("a rule has two values of one feature, so it may join two branches")
        node = root
        for name, word in _named(sorted(rule, key=lambda word: word.kind == CLASS)):
            if word.kind != VALUE:
                _set_leaf(node, word)
                continue
            if node.get("feature") != (name or feature_of(word.text)):
                _set_split(node, name, word, needs_names)
            node = node["branches"].setdefault(word.text, {})
    return root


def _named(words: Iterable[Word]) -> Iterator[tuple[str, Word]]:
    """Each value or class, with the feature that was printed just before it, if any."""
    name = ""
    for word in words:
        if name and word.kind != VALUE:
            break
        if word.kind == FEATURE:
            name = word.text
        else:
            yield name, word
            name = ""
    if name:
        raise BlockedError(f"{name} is not followed by a value")


def _set_leaf(node: Message, word: Word) -> None:
    if _is_settled(node):
        raise BlockedError(f"the class {word.text} belongs to no branch")
    node["label"] = None if word == NO_CLASS else word.text


def _set_split(node: Message, name: str, value: Word, needs_names: bool) -> None:
    if _is_settled(node):
        raise BlockedError(f"the value {value.text} belongs to no split")
    if needs_names and not name:
        raise BlockedError(f"no feature is named for the value {value.text}")
    node.clear()
    node.update(feature=name or feature_of(value.text), branches={})


def _is_settled(node: Message) -> bool:
    return "feature" in node or node.get("label") is not None


class Place(NamedTuple):
    node: Message
    rows: list[int]
    path: list[str]
    is_last: bool
    """Was nothing printed after this node and what lies below it?"""


def places(tree: Message, table: Table) -> Iterator[Place]:
    """Every node, with the rows that reach it."""
    stack = [Place(tree, list(range(len(table.rows))), [], True)]
    while stack:
        node, rows, path, is_last = place = stack.pop()
        yield place
        branches = node.get("branches", {})
        for number, (value, child) in enumerate(branches.items(), 1):
            column = _column(node, table)
            part = [row for row in rows if table.rows[row][column] == value]
            steps = [*path, f"{node['feature']} = {value}"]
            stack.append(Place(child, part, steps, is_last and number == len(branches)))


def with_empty_leaves(tree: Message, table: Table) -> Message:
    """A branch that no row takes may have no class. Any other may just not have been read."""
    if not tree:
        raise BlockedError("it printed no tree")
    for node, rows, path, _ in places(tree, table):
        if not node:
            if rows:
                raise BlockedError(f"no class or split follows {', '.join(path)}")
            node["label"] = None
    return tree


def gaps(tree: Message, table: Table) -> list[Place]:
    """The splits that lack a branch for one of their rows."""
    found = []
    for place in places(tree, table):
        if "feature" in place.node:
            column = _column(place.node, table)
            if any(table.rows[row][column] not in place.node["branches"] for row in place.rows):
                found.append(place)
    return found


def answers(tree: Message, table: Table) -> list[str | None]:
    """The tree's class for each row."""
    said: list[str | None] = [None] * len(table.rows)
    for place in places(tree, table):
        for row in place.rows:
            said[row] = place.node.get("label")
    return said


def _column(split: Message, table: Table) -> int:
    if split["feature"] not in table.features:
        raise BlockedError(f"the tree has {split['feature']!r}, which is not in the table")
    return table.features.index(split["feature"])
