"""The three ways in which a bridge can fail. Only the first is the program's fault."""

import re
from collections.abc import Iterable

RETURNED_NONE = "the function returned None rather than a tree"
# What comes of going on with the best feature although none was chosen.
NOTHING_CHOSEN = re.compile(
    r"KeyError: (None\b|'')|ValueError: (None|'') is not in list|indices must be .* not NoneType"
    r"|UnboundLocalError"
)


class ProgramError(Exception):
    """The program raised an error. The message is one line, and ends with where."""


class TooSlowError(ProgramError):
    """The call was stopped at its time limit."""


class BlockedError(Exception):
    """On this table, id3check could not call the program or read its tree."""


class UnreadableError(BlockedError):
    """The program returned something, but id3check cannot read its tree."""


class UnclearLeafError(UnreadableError):
    """Only the program's predict can say what one of its nodes stands for."""


class UnclearNodeError(UnclearLeafError):
    """A node may be a leaf or a split, or one of two splits."""


class UnevenAnswerError(UnclearLeafError):
    """A predict gives a class for some rows and a pair for others. That may be a bug."""


class CannotTellError(Exception):
    """The program cannot be judged at all.

    The message's first line is the reason, and can stand alone. The rest says what would settle it.
    """

    def __init__(self, message: str, merit: tuple[float, ...] = ()) -> None:
        super().__init__(message)
        self.merit = merit
        """How well the best call did on the probes. See `Trial.merit`."""


class OtherScopeError(CannotTellError):
    """The call is known, but the program is for other tables than `--accepts` says."""


def most_helpful(refusals: Iterable[CannotTellError]) -> CannotTellError:
    """Of the refusals of several functions, that of the one which came nearest to being judged."""
    return max(refusals, key=lambda refusal: (isinstance(refusal, OtherScopeError), refusal.merit))
