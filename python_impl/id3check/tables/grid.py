"""Cells as a file holds them, before anything is known of header or class."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from sys import intern

from id3check.plumbing.errors import UserError
from id3check.tables.columns import Block

MAX_MEGABYTES = 200
MAX_COLUMNS = 20_000
MAX_CELLS = 50_000_000


@dataclass
class Grid:
    name: str
    rows: list[list[str]] = field(default_factory=list)
    """Trimmed of padding. Blank rows are left out."""
    lines: list[int] = field(default_factory=list)
    """Where each row begins in the file."""
    rest: Block | None = None
    """Of a large file, `rows` holds only the first rows, and this holds the others."""
    has_header: bool | None = None
    """None unless the format says."""
    missing_class: str = ""
    """How the format spells a class that is not known."""
    notes: list[str] = field(default_factory=list)
    _cells: int = 0

    def add(self, line: int, cells: Iterable[str]) -> None:
        if any(trimmed := list(map(str.strip, cells))):
            self.add_as_it_is(line, trimmed)
        else:
            self._count(line, len(trimmed))

    def add_as_it_is(self, line: int, cells: Sequence[str]) -> None:
        self._count(line, len(cells))
        self.rows.append(list(map(intern, cells)))  # equal cells then share their memory
        self.lines.append(line)

    def remove(self, part: slice) -> None:
        del self.rows[part], self.lines[part]

    def error(self, line: int, cause: str) -> UserError:
        return UserError(f"{self.name}:{line}: {cause}")

    def _count(self, line: int, cells: int) -> None:
        self._cells += cells
        if cells > MAX_COLUMNS:
            raise self.error(line, f"more than the limit of {MAX_COLUMNS:,} columns")
        if self._cells > MAX_CELLS:
            raise self.error(line, f"more than the limit of {MAX_CELLS:,} cells")
