"""What the user may say about a table, where it does not speak for itself."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class TableOptions:
    target: str | None = None
    drop: tuple[str, ...] = ()
    header: bool | None = None
    delimiter: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    tell: Callable[[str], None] = lambda _: None
    """Hears what was read and what was assumed."""

    def as_words(self) -> tuple[str, ...]:
        """The same options, for a command line."""
        words = [f"--drop={column}" for column in self.drop]
        for name in ("target", "delimiter", "encoding", "sheet"):
            if (value := getattr(self, name)) is not None:
                words.append(f"--{name}={value}")
        if self.header is not None:
            words.append("--header" if self.header else "--no-header")
        return tuple(words)


AS_FOUND = TableOptions()
