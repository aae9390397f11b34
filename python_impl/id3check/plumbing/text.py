"""Putting other people's text into ours."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence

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
    ranked = sorted(sorted(counts, key=lambda label: (-counts[label], label))[:most])
    rest = f", {len(counts) - most:,} more classes" if len(counts) > most else ""
    return ", ".join(f"{shown(label)}: {counts[label]:,}" for label in ranked) + rest


def place(path: Sequence[tuple[str, str]]) -> str:
    """The way to a node, in words."""
    steps = [f"{shown(feature)}={shown(value)}" for feature, value in path]
    if len(steps) > 8:
        steps[3:-3] = [f"({len(steps) - 6} more)"]
    return " > ".join(steps) or "the root"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def gist(message: str) -> str:
    """An error message without the values and numbers that vary from table to table."""
    first_line = message.strip().partition("\n")[0]
    without_values = re.sub(r"""(?<!\w)(["']).*\1|[\[(].*[\])]""", "…", first_line)
    return re.sub(r"(?:-?\d[\d.,]*|…)(?:\s*…)*", "…", without_values)
