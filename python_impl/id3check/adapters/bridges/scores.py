"""Tells, from the words in its code, a function that asks for another score than ID3's."""

from __future__ import annotations

import re
from collections.abc import Iterable

_OTHER = re.compile(r"gini|misclass|gain.?ratio|majority.?err|variance|c4.?5", re.IGNORECASE)
_OWN = re.compile(r"entrop|gain(?!.?ratio)", re.IGNORECASE)
_GAIN_OR_ENTROPY = re.compile(r"entrop|gain", re.IGNORECASE)


def speaks_of_gain_or_entropy(name: str) -> bool:
    return bool(_GAIN_OR_ENTROPY.search(name))


def is_another_score(name: str) -> bool:
    """For one name or one value, which may be as short as GI."""
    if "id3" in name.lower():  # as in ID3orC45
        return False
    return bool(_OTHER.search(name)) or name.lower() in ("gi", "me", "gr", "cart")


def names_another_score(words: Iterable[str]) -> bool:
    """Then the function that it calls may be the ID3, and must not be taken for a part of it."""
    text = " ".join(words)
    return bool(_OTHER.search(text)) and not _OWN.search(text)
