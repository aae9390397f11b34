"""Columns that ID3 will take more literally than their owner may expect."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping

from id3check.plumbing.text import shown

MAX_CODED_VALUES = 10


def cautions(
    categories: Mapping[str, Collection[str]], target: str, classes: Collection[str], rows: int
) -> Iterator[str]:
    """`categories` has the distinct values of each feature that is not numeric."""
    for feature, values in categories.items():
        if caution := _too_many_values(values, rows):
            yield f"{shown(feature)} {caution}"
    for column, distinct in [*categories.items(), (target, classes)]:
        if pair := _lookalikes(distinct):
            both = " and ".join(map(ascii, pair))
            yield f"{shown(column)} has both {both}, which count as different values"
    if rows > 1 and len(classes) == 1:
        yield f"the target {shown(target)} has one class only (see --target)"
    if rows >= 10 and len(classes) > rows / 2:
        yield f"the target {shown(target)} has a class for nearly every row (see --target)"


def is_number(cell: str) -> bool:
    return cell.lstrip("+-").replace(",", ".").replace(".", "", 1).isdecimal()


def _too_many_values(values: Collection[str], rows: int) -> str | None:
    numbers = [value for value in values if is_number(value)]
    has_fractions = any(not value.lstrip("+-").isdecimal() for value in numbers)
    is_numeric = len(numbers) >= 0.9 * len(values)
    is_unique = rows >= 5 and len(values) >= 0.9 * rows
    effect = "ID3 will give each value a branch"
    if is_numeric and (has_fractions if is_unique else len(values) > MAX_CODED_VALUES):
        return f"looks continuous ({len(values):,} different numbers); {effect} (see --numeric)"
    if is_unique:
        return f"looks like an id ({len(values):,} values in {rows:,} rows); {effect} (see --drop)"
    return None


def _lookalikes(values: Collection[str]) -> tuple[str, str] | None:
    seen: dict[str, str] = {}
    for value in sorted(values):
        if (other := seen.setdefault(_plain(value).removesuffix(".0").rstrip("."), value)) != value:
            return other, value
    return None


def _plain(value: str) -> str:
    return unicodedata.normalize("NFKC", value).casefold()
