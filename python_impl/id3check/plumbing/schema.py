"""Checking data against a pydantic model, with errors in plain words."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from id3check.plumbing.errors import UserError

Location = tuple[int | str, ...]


class Model(BaseModel):
    """A frozen record that refuses keys it does not know."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, use_attribute_docstrings=True
    )

    @classmethod
    def check(cls, data: object, where: Callable[[Location], str]) -> Self:
        """Validate data. `where` turns the location of a fault into `file:line` or the like."""
        try:
            return cls.model_validate(data)
        except ValidationError as failure:
            # A newer format explains every other fault, and a misspelt key explains a missing one.
            error = min(
                failure.errors(include_input=False),
                key=lambda e: (e["loc"] != ("format",), e["type"] != "extra_forbidden"),
            )
            raise UserError(f"{where(error['loc'])}: {cls._describe(error)}") from None

    @classmethod
    def _describe(cls, error: ErrorDetails) -> str:
        location = error["loc"]
        if location == ("format",) and error["type"] == "literal_error":
            return "this release does not know that format; a later id3check may have written it"
        if error["type"] == "extra_forbidden":
            known = cls.model_fields if len(location) == 1 else ()
            return f"unknown key {location[-1]!r}{suggestion(str(location[-1]), list(known))}"
        if error["type"] == "missing":
            return f"the key {location[-1]!r} is missing"
        cause = _PLAIN.get(error["type"], error["msg"])
        cause = cause.removeprefix("Value error, ").replace("Input should", "must")
        names = [f"item {part + 1}" if isinstance(part, int) else part for part in location]
        return ": ".join([*names, cause])


_PLAIN = {
    "dict_type": "must be a mapping of keys to values",
    "model_type": "must be a mapping of keys to values",
    "list_type": "must be a list, such as [a, b]",
    "tuple_type": "must be a list, such as [a, b]",
    "string_type": "must be text",
    "string_too_short": "must not be empty",
}


def suggestion(word: str, known: list[str]) -> str:
    close = get_close_matches(word, known, n=1)
    return f" (did you mean {close[0]!r}?)" if close else ""


def read_assignments(words: Iterable[str], option: str, example: str) -> dict[str, str]:
    """The KEY=VALUE words that follow an option on the command line."""
    values = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not equals:
            raise UserError(f"{option} {word}: write KEY=VALUE, such as {example}")
        values[key.strip()] = value.strip()
    return values
