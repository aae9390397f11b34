"""Places inside plain data: dictionaries, lists, text, numbers and None, perhaps with cycles.

A path is written as its steps with dots between them, such as `children.0.value`; `.` alone is the
thing itself. A step is a key, a position from 0, or one of those named below.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from .flat import linked

HERE = "."
KEY = "<key>"  # the only key of a dictionary
ITEM = "<item>"  # what that key holds
SPLIT_KEY = "<split-key>"  # wind, in {"wind": {...}, "gain": 0.3}: the others are remarks
SPLIT_ITEM = "<split-item>"  # what that key holds
REST = "<rest>"  # a list without its first item
ALL = "<all>"  # the cell that every item of a list is
NAME = "<name>"  # dose, in the text "dose <= 2.5" or in the keys of {"dose<=2.5": _, "dose>2.5": _}
NUMBER = "<number>"  # 2.5, in the same
LESS = "<less>"  # what the first of those two keys holds
MORE = "<more>"  # what the second holds
FIRST = "<first>"  # the first item of a dictionary or a list
LAST = "<last>"  # its last item
DIGITS = "<digits>"  # 2, in a name such as "feature_2" or "x[2]"
LINKED = "<linked>"  # the root of a flat list of nodes, with its children in it
TESTS = "<tests>"  # a list of [feature, value, item] for keys such as "wind = weak"
WORD = "<word"  # <word2> is weak, in the text "wind = weak"
LAST_WORD = "<word-last>"  # wind, in "sunny -> wind" and in "wind" alone
MERGED = "<merged>"  # one dictionary for a list such as [{"rain": _}, {"sun": _}]
BOTH = "+"  # leaves+subtrees is one dictionary with the items of those two fields
EITHER = "|"  # left|left_class is the first of those two fields, unless that is empty
NUMBERED = "#"  # kid# is the list of what the fields kid1, kid2 and so on hold

MISSING: Any = object()

# A longer list holds data or branches. It is no record with a meaning for each position.
LONGEST_RECORD = 5
_MOST_WORDS = 4
_FALLBACK = re.compile(r"_*(default|majority|fallback)\w*", re.IGNORECASE)
_NUMBERED_NAME = re.compile(r"[^\W\d]+[ #\[-]{0,2}(\d+)\]?")
_COMPARISON = re.compile(r"(.*?) ?([<>≤≥])=? ?(-?\d+(?:\.\d*)?(?:e[-+]?\d+)?)?\??", re.DOTALL)


def follow(data: Any, path: str) -> Any:
    """What is at the end of a path, or MISSING."""
    for step in _steps(path):
        # The search for a layout comes here millions of times, and mostly for a plain field.
        is_a_field = type(data) is dict and step in data and step.isidentifier()
        data = data[step] if is_a_field else _step(data, step)
    return data


@cache
def _steps(path: str) -> list[str]:
    return [step for step in path.split(".") if step]


def cell_at(data: Any, path: str) -> Any:
    """As `follow`, but a list of one cell counts as that cell, as it does in R and MATLAB."""
    found = follow(data, path)
    if isinstance(found, list) and len(found) == 1 and not is_container(found[0]):
        return found[0]
    return found


def is_container(data: object) -> bool:
    return isinstance(data, (dict, list))


def paths_in(data: Any, longest: int) -> Iterator[tuple[str, Any]]:
    """Every path of up to so many steps with what is there, shortest first. A last step into a
    text is not counted."""
    level = [(HERE, data)]
    for remaining in range(longest, -1, -1):
        yield from level
        for path, inner in level:
            for number, word in enumerate(_words(inner), 1):
                yield joined(path, f"{WORD}{number}>"), word
        level = [
            (joined(path, step), _step(inner, step))
            for path, inner in level
            if remaining
            for step in steps_from(inner)
        ]


def joined(path: str, more: str) -> str:
    return ".".join(part for part in (path, more) if part != HERE) or HERE


def length(path: str) -> int:
    return 0 if path == HERE else path.count(".") + 1


def _step(data: Any, step: str) -> Any:
    if step in (NAME, NUMBER, LESS, MORE):
        return _comparison(data).get(step, MISSING)
    if step == DIGITS:
        match = _NUMBERED_NAME.fullmatch(data) if isinstance(data, str) else None
        return int(match[1]) if match else MISSING
    if step == LAST_WORD:
        return (_words(data) or [data])[-1]
    if step.startswith(WORD):
        words = enumerate(_words(data), 1)
        return next((word for number, word in words if step == f"{WORD}{number}>"), MISSING)
    if step == LINKED:
        return linked(data) or linked([data]) or MISSING  # MATLAB has no list of one struct
    if step in (FIRST, LAST) and is_container(data):
        items = data.values() if isinstance(data, dict) else data
        return next(iter(items) if step == FIRST else reversed(items), MISSING)
    if isinstance(data, dict):
        if step == TESTS:
            return _tests(data) or MISSING
        if step.endswith(NUMBERED):
            return _numbered(data).get(step, MISSING)
        if BOTH in step and step not in data:
            one, other = (data.get(field) for field in step.split(BOTH, 1))
            return one | other if isinstance(one, dict) and isinstance(other, dict) else MISSING
        if EITHER in step and step not in data:
            one, other = (data.get(field, MISSING) for field in step.split(EITHER, 1))
            return one if is_container(one) and one else other
        if step in (KEY, ITEM) and len(data) == 1:
            [(key, item)] = data.items()
            return key if step == KEY else item
        if step in (SPLIT_KEY, SPLIT_ITEM):
            key = _key_beside_remarks(data)
            return key if step == SPLIT_KEY or key is MISSING else data[key]
        if len(data) == 2:  # two sides may be under 0 and 1, or under False and True
            data = {str(key): item for key, item in data.items()}
        return data.get(step, MISSING)
    if isinstance(data, list):
        if step == MERGED and all(isinstance(it, dict) and len(it) == 1 for it in data):
            merged = {key: item for one in data for key, item in one.items()}
            return merged if len(merged) == len(data) else MISSING
        if step == REST:
            return data[1:]
        if step == ALL and data and not is_container(data[0]) and data.count(data[0]) == len(data):
            return data[0]
        if step.isdecimal() and int(step) < len(data):
            return data[int(step)]
    return MISSING


def _key_beside_remarks(data: dict[Any, Any]) -> Any:
    keys = [key for key, item in data.items() if not _is_a_remark(key, item)]
    return keys[0] if len(keys) == 1 and isinstance(data[keys[0]], dict) else MISSING


def _is_a_remark(key: object, item: object) -> bool:
    """As a gain is, or the class for a value that no branch fits."""
    is_a_fallback = isinstance(item, str) and _FALLBACK.fullmatch(str(key))
    return isinstance(item, (int, float)) or bool(is_a_fallback)


def _words(data: object) -> list[str]:
    """Those of a short text that is more than one bare word."""
    if not isinstance(data, str) or _COMPARISON.fullmatch(data):
        return []
    words = re.findall(r"\w+", data)
    return words if words != [data] and len(words) <= _MOST_WORDS else []


def _tests(data: dict[Any, Any]) -> list[list[Any]]:
    pairs = [list(key) if isinstance(key, tuple) else _words(key) for key in data]
    if any(len(pair) != 2 for pair in pairs):
        return []
    return [[*pair, item] for pair, item in zip(pairs, data.values())]


def _numbered(data: dict[Any, Any]) -> dict[str, list[Any]]:
    """By their step, the fields that differ only in a number at their end."""
    groups: dict[str, list[Any]] = {}
    for step, field in _numbered_fields(tuple(data)):
        groups.setdefault(step, []).append(data[field])
    for items in groups.values():
        while items and items[-1] in (None, []):  # there are fields for the widest split
            items.pop()
    return groups


@lru_cache
def _numbered_fields(keys: tuple[Any, ...]) -> list[tuple[str, str]]:
    """Each with its step, in the order of their numbers."""
    matches = (re.fullmatch(r"([^\W\d]+)(\d+)", key) for key in keys if isinstance(key, str))
    in_order = sorted(filter(None, matches), key=lambda match: int(match[2]))
    return [(match[1] + NUMBERED, match[0]) for match in in_order]


def _comparison(data: object) -> dict[str, Any]:
    """The parts of a comparison that is written as text, by their steps. Empty if it is none."""
    texts = list(data) if isinstance(data, dict) and len(data) == 2 else [data]
    parts: dict[str, Any] = {}
    for text in texts:
        if not (isinstance(text, str) and (match := _COMPARISON.fullmatch(text))):
            return {}
        name, sign, number = match.groups()
        parts.update({NAME: name, NUMBER: float(number) if number else None})
        if isinstance(data, dict):
            parts[LESS if sign in "<≤" else MORE] = data[text]
    return parts


def steps_from(data: Any) -> list[str]:
    if parts := _comparison(data):
        return list(parts)
    if is_container(data) and len(data) > 1 and linked(data):
        # Two children that know their depths look just like a flat list of two nodes.
        return [LINKED, "0", "1"] if isinstance(data, list) and len(data) == 2 else [LINKED]
    if isinstance(data, dict):
        names = [key for key in data if isinstance(key, str) and key.isidentifier()]
        # No part of a node lies in its parent, and the ways there and back are very many.
        names = [it for it in names if not (isinstance(data[it], dict) and _is_upwards(it))]
        names += [step for step, items in _numbered(data).items() if items]
        if _tests(data):
            names.append(TESTS)
        if len(data) > 1 and isinstance(_key_beside_remarks(data), str):
            names += [SPLIT_KEY, SPLIT_ITEM]
        return [*names, KEY, ITEM] if len(data) == 1 else names
    if isinstance(data, list) and len(data) <= LONGEST_RECORD:
        positions = [str(position) for position in range(len(data))]
        is_headed = any(map(is_container, data[1:])) and not is_container(data[0])
        return [*positions, REST] if is_headed else positions
    return []


@cache
def _is_upwards(field: str) -> bool:
    return bool(re.search(r"(parent|father)_?(node)?$", field, re.IGNORECASE))
