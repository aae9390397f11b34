"""Wording for messages, and showing a user's text in them safely."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `--help` loads this file, and must not wait for id3ref
    from id3ref.question import Path, Question, Step

# Controls, line separators, direction overrides, lone surrogates and XML's two non-characters.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_NEEDS_QUOTES = re.compile(r'^$|^[\s"]|\s$|, |^null$')


def visible(text: str) -> str:
    """One line, with escapes for whatever could steer a terminal or break a document."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def visible_lines(text: str) -> str:
    return "\n".join(visible(line.expandtabs(4)) for line in re.split("\r?\n", text))


def shown(cell: str | None) -> str:
    """A cell as messages show it: bare where that is unambiguous, else quoted."""
    if cell is None:
        return "null"
    if _NEEDS_QUOTES.search(cell):
        cell = json.dumps(cell, ensure_ascii=False)
    return visible(cell)


def listed(cells: Iterable[str | None], most: int = 6) -> str:
    items = list(cells)
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(shown, items[:most])) + rest


def tally(counts: Mapping[str, int], most: int = 6) -> str:
    """The commonest classes with their counts, in sorted order: `no: 3, yes: 2`."""
    ranked = sorted(sorted(counts, key=lambda label: (-counts[label], label))[:most])
    rest = f", {len(counts) - most:,} more classes" if len(counts) > most else ""
    return ", ".join(f"{shown(label)}: {counts[label]:,}" for label in ranked) + rest


def branch_words(step: Step) -> str:
    """A branch as a tree shows it: `sun`, or `<= 2.5`."""
    return shown(step[1]) if len(step) == 2 else f"{step[1]} {step[2]:.15g}"


def question_words(question: Question) -> str:
    """`sky`, or `dose <= 2.5`."""
    if question.threshold is None:
        return shown(question.feature)
    return f"{shown(question.feature)} {branch_words(question.step(question.signs[0]))}"


def place(path: Path) -> str:
    """The way to a node, in words."""
    steps = [
        shown(step[0]) + ("=" if len(step) == 2 else " ") + branch_words(step) for step in path
    ]
    if len(steps) > 8:
        steps[3:-3] = [f"({len(steps) - 6} more)"]
    joint = ", " if any(len(step) == 3 for step in path) else " > "
    return joint.join(steps) or "the root"


def count(number: int, noun: str, plural: str = "") -> str:
    """`1 row`, or `2,000 rows`."""
    plural = plural or f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def clipped(text: str, most: int) -> str:
    """The place with which an error ends is kept, since it is what the reader needs most."""
    if len(text) <= most:
        return text
    place = re.search(r" \([^()]*, line \d+(, in [^()]*)?\)$", text[-most + 1 :])
    ending = f"…{place[0]}" if place else "…"
    return text[: most - len(ending)] + ending


def gist(message: str) -> str:
    """An error message without the values and numbers that vary from table to table."""
    first_line = message.strip().partition("\n")[0]
    without_values = re.sub(r"""(?<!\w)(["']).*\1|[\[(].*[\])]""", "…", first_line)
    return re.sub(r"(?:-?\d[\d.,]*|…)(?:\s*…)*", "…", without_values)
