"""Columns that ID3 will take more literally than their owner may expect."""

import unicodedata
from collections.abc import Collection, Iterator

from id3check.plumbing.text import shown
from id3check.tables.layout import is_number
from id3ref import Table

MAX_CODED_VALUES = 10


def cautions(table: Table) -> Iterator[str]:
    size = len(table)
    for feature, values in table.values.items():
        if feature not in table.numeric and (kind := _too_many_values(values, size)):
            yield f"{shown(feature)} {kind}; ID3 will give each value a branch (see --drop)"
    for column, distinct in [*table.values.items(), (table.target, table.counts.keys())]:
        if pair := _lookalikes(distinct):
            both = " and ".join(map(ascii, pair))
            yield f"{shown(column)} has both {both}, which count as different values"
    if size > 1 and len(table.counts) == 1:
        yield f"the target {shown(table.target)} has one class only (see --target)"
    if size >= 10 and len(table.counts) > size / 2:
        yield f"the target {shown(table.target)} has a class for nearly every row (see --target)"


def _too_many_values(values: Collection[str], rows: int) -> str:
    numbers = [value for value in values if is_number(value)]
    has_fractions = any(not value.lstrip("+-").isdecimal() for value in numbers)
    is_numeric = len(numbers) >= 0.9 * len(values)
    is_unique = rows >= 5 and len(values) >= 0.9 * rows
    if is_numeric and (has_fractions if is_unique else len(values) > MAX_CODED_VALUES):
        return f"looks continuous ({len(values):,} different numbers)"
    return f"looks like an id ({len(values):,} values in {rows:,} rows)" * is_unique


def _lookalikes(values: Collection[str]) -> tuple[str, str] | None:
    seen: dict[str, str] = {}
    for value in sorted(values):
        if (other := seen.setdefault(_plain(value).removesuffix(".0").rstrip("."), value)) != value:
            return other, value
    return None


def _plain(value: str) -> str:
    return unicodedata.normalize("NFKC", value).casefold()
