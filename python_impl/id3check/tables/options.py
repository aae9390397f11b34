"""What the user may say about a table, where it does not speak for itself."""

from collections.abc import Callable
from dataclasses import dataclass

from id3check.plumbing.errors import UserError


@dataclass(frozen=True)
class TableOptions:
    target: str | None = None
    drop: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    """The features to split at a threshold, or `all`."""
    header: bool | None = None
    delimiter: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    tell: Callable[[str], None] = lambda _: None
    """Called with each line that says what was read and what was assumed."""

    def as_words(self) -> tuple[str, ...]:
        """The same options, for a command line."""
        words = [f"--drop={column}" for column in self.drop]
        words += [f"--numeric={column}" for column in self.numeric]
        for name in ("target", "delimiter", "encoding", "sheet"):
            if (value := getattr(self, name)) is not None:
                words.append(f"--{name}={value}")
        if self.header is not None:
            words.append("--header" if self.header else "--no-header")
        return tuple(words)

    def refuse_for_cases(self) -> None:
        """A case says all this of itself, so an option given with cases alone would do nothing."""
        if words := self.as_words():
            raise UserError(f"{words[0]} is for a table, such as a CSV file, and not for a case")


AS_FOUND = TableOptions()
