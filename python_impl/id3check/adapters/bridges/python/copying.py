"""Keeps a copy of what the program prints, which may be its tree or its prediction."""

from __future__ import annotations

import sys
from typing import Any

from ..printed.program import MAX_OUTPUT_MB


class CopiedOutput:
    """Stands in for sys.stdout within a `with` block."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._size = 0
        self._stream = sys.stdout

    def __enter__(self) -> CopiedOutput:
        sys.stdout = self
        return self

    def __exit__(self, *_: object) -> None:
        sys.stdout = self._stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._size += len(text)
        if self._size <= MAX_OUTPUT_MB * 2**20:
            self._parts.append(text)
        return self._stream.write(text)

    @property
    def text(self) -> str:
        """Empty if it is too long, since a part of a tree may pass for a whole one."""
        return "".join(self._parts) if self._size <= MAX_OUTPUT_MB * 2**20 else ""
