"""The three ways in which a bridge can fail. Only the first is the program's fault."""


class ProgramError(Exception):
    """The program raised an error. The message is one line, and ends with where."""


class BlockedError(Exception):
    """On this table, id3check could not call the program or read its tree."""


class CannotTellError(Exception):
    """The program cannot be judged at all. The message says what would settle it."""

    promise: tuple[float, ...] = ()
    """How near the best call came, for choosing which of several refusals to show."""
