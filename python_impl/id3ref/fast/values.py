"""The one rule for when two values are the same category, whatever held them.

They are the same if they are equal as plain Python values. Two things are added to that, since
numpy and pandas change a value's type unasked: every kind of missing value is None, and a time is
the moment or the span that it names, in any unit.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

import numpy as np

_ALREADY_PLAIN = (str, int, bool)


@dataclass(frozen=True)
class _Nanoseconds:
    """A time that is finer than Python's own types can hold."""

    to_the_microsecond: Hashable
    more: int

    def __str__(self) -> str:
        return f"{self.to_the_microsecond} and {self.more} ns"


def plain(value: Any) -> Hashable:
    if type(value) in _ALREADY_PLAIN:
        return value  # type: ignore[no-any-return]
    if is_missing(value):
        return None
    if isinstance(value, np.datetime64 | np.timedelta64):
        coarse = value.astype(f"{value.dtype.kind}8[us]")
        return _with_nanoseconds(coarse.item(), int((value - coarse) / np.timedelta64(1, "ns")))
    # pandas' Timestamp and Timedelta extend Python's types with nanoseconds.
    if isinstance(value, datetime):
        moment = value.astimezone(UTC) if value.tzinfo else value
        coarse = datetime.combine(moment.date(), moment.timetz())
        return _with_nanoseconds(coarse, getattr(value, "nanosecond", 0))
    if isinstance(value, timedelta):
        coarse = timedelta(value.days, value.seconds, value.microseconds)
        return _with_nanoseconds(coarse, getattr(value, "nanoseconds", 0))
    if isinstance(value, date):
        return datetime(value.year, value.month, value.day)
    return value.item() if isinstance(value, np.generic) else value  # type: ignore[no-any-return]


def is_missing(value: object) -> bool:
    """None, pandas' NA, and whatever does not equal itself, as NaN and NaT do not."""
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def _with_nanoseconds(coarse: Hashable, more: int) -> Hashable:
    return _Nanoseconds(coarse, more) if more else coarse
