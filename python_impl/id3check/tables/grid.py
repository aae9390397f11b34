"""Cells as a file holds them, before anything is known of header or class."""

from dataclasses import dataclass, field

from id3check.plumbing.errors import UserError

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
    has_header: bool | None = None
    """None unless the format says."""
    notes: list[str] = field(default_factory=list)
    _cells: int = 0

    def add(self, line: int, cells: list[str]) -> None:
        self._cells += len(cells)
        if len(cells) > MAX_COLUMNS:
            raise self.error(line, f"more than the limit of {MAX_COLUMNS:,} columns")
        if self._cells > MAX_CELLS:
            raise self.error(line, f"more than the limit of {MAX_CELLS:,} cells")
        if any(trimmed := list(map(str.strip, cells))):
            self.rows.append(trimmed)
            self.lines.append(line)

    def remove(self, part: slice) -> None:
        del self.rows[part], self.lines[part]

    def error(self, line: int, cause: str) -> UserError:
        return UserError(f"{self.name}:{line}: {cause}")
