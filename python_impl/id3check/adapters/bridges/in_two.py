"""Recognises a tree that asks `feature == value` and has two sides, as CART's do."""

from __future__ import annotations

import re
from typing import Any

from .layout import feature_places
from .paths import TESTS, cell_at, follow, paths_in, steps_from
from .table import Table

_SIDE = re.compile(r"left|right|true|false|yes|no$|no_", re.IGNORECASE)
_BETWEEN_CODES = re.compile(r"[<>]=? *[01]\.5\b")


def splits_in_two(result: Any, table: Table) -> bool:
    """For a probe in words: does a node hold a feature and a value, and a side do so too?"""
    for _, node in paths_in(result, 2):
        if _has_a_key_and_its_opposite(node):
            return True
        sides = [follow(node, step) for step in steps_from(node) if _SIDE.search(step)]
        if len(sides) == 2 and any(_tests(node, table) & _tests(side, table) for side in sides):
            return True
        if any(_sides_of_a_question(side, table) for side in _sides_of_a_question(node, table)):
            return True
    return False


def cuts_between_codes(result: Any) -> bool:
    """For a probe in codes: does a node hold a text such as ">= 0.5"?"""
    cells = (cell for _, cell in paths_in(result, 4))
    return any(isinstance(cell, str) and _BETWEEN_CODES.search(cell) for cell in cells)


def _has_a_key_and_its_opposite(node: Any) -> bool:
    """As "weak" and "not weak" are, or ("wind", "weak", True) and ("wind", "weak", False)."""
    if not (isinstance(node, dict) and len(node) == 2):
        return False
    one, other = sorted(node, key=lambda key: len(str(key)))
    if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == 3:
        return one[:2] == other[:2] and (str(one[-1]), str(other[-1])) == ("True", "False")
    return other in [f"{negation}{one}" for negation in ("not ", "not_", "!", "!=", "!= ")]


def _sides_of_a_question(node: Any, table: Table) -> list[Any]:
    """For a node such as {"wind = weak": [if_so, if_not]}."""
    tests = follow(node, TESTS)
    if not (isinstance(tests, list) and len(tests) == 1):
        return []
    [(feature, _, sides)] = tests
    return sides if feature in table.features and isinstance(sides, list) and sides[1:] else []


def _tests(node: Any, table: Table) -> set[tuple[str, str]]:
    """The places of a feature and of a value, leaving out what lies on the node's sides."""
    values = {text for texts in table.values for text in texts}
    return {
        (feature, value)
        for feature, _ in feature_places(node, table)
        for value, _ in paths_in(node, 2)
        if isinstance(cell := cell_at(node, value), str) and cell in values
        if not _SIDE.search(feature) and not _SIDE.search(value)
    }
