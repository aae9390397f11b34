"""Writes options that a user can paste into a shell."""

import re
import shlex


def quoted(word: str) -> str:
    """A call often has single quotes in it, and is easier to read in double ones."""
    is_safe = "'" in word and not re.search(r'["$`\\!]', word)
    return f'"{word}"' if is_safe else shlex.quote(word)
