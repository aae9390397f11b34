"""What the author's own code gives to a function or to a global variable. It is read, not run."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

# After a name or a closing bracket, MATLAB's quote transposes.
TEXT = r""""(?:[^"\\\n]|\\.)*"|(?<![\w)\]}.'])'(?:[^'\n]|'')*'"""
_TOKEN = re.compile(rf"{TEXT}|.", re.DOTALL)
_NAMED = re.compile(r"([\w.]+) = (.*)", re.DOTALL)


def arguments_given(
    name: str, parameters: Sequence[str], callers: Sequence[str]
) -> dict[str, list[str]]:
    """Each parameter's argument and, for a variable, its value, in the call that shows most."""
    calls = []
    for code in callers:
        for call in re.finditer(rf"(?<!\w){re.escape(name)} *\(", code):
            arguments = list(_parts(code[call.end() :], ","))
            if len(arguments) > len(parameters):
                continue
            matches = [_NAMED.fullmatch(argument) for argument in arguments]
            given = {match[1]: match[2] for match in matches if match}
            unnamed = (argument for argument, match in zip(arguments, matches) if not match)
            given.update(zip([one for one in parameters if one not in given], unnamed))
            calls.append({one: [text, *_only_value(text, code)] for one, text in given.items()})
    return max(calls, key=_how_much_it_shows, default={})


def _how_much_it_shows(call: dict[str, list[str]]) -> int:
    return sum(not examples[-1].isidentifier() for examples in call.values())


def first_value(variable: str, callers: Sequence[str]) -> str | None:
    values = (value for code in callers for value in _values(variable, code))
    return next(filter(None, values), None)


def is_constant(value: str) -> bool:
    """Does it use no variable, and read no file?"""
    without_names = re.sub(rf"{TEXT}|[\w.]+ = ", "", value)
    makers = r"c|list|data\.frame|character|numeric|integer|vector|new\.env|struct|cell|zeros"
    words = rf"\b({makers}|containers\.Map|NULL|NA|TRUE|FALSE|true|false|\d+L)\b"
    return not re.search("[A-Za-z]", re.sub(words, "", without_names))


def _only_value(variable: str, code: str) -> list[str]:
    """A variable that is set again, or filled in, has another value by the time of the call."""
    values = list(_values(variable, code)) if re.fullmatch(r"[\w.]+", variable) else []
    return values if len(values) == 1 and values[0] else []


def _values(variable: str, code: str) -> Iterator[str]:
    """The right side of each assignment. It is empty where only a part is assigned to."""
    assignment = rf"(?:^|;)\s*{re.escape(variable)} *([(\[{{$][^=\n]*?)?(?:<<?-|=(?!=))"
    for found in re.finditer(assignment, code, re.MULTILINE):
        yield "" if found[1] else next(_parts(code[found.end() :], ";,\n"), "")


def _parts(code: str, separators: str) -> Iterator[str]:
    """Cuts at the separators outside brackets, up to a bracket that closes and never opened."""
    depth, part = 0, ""
    for token in (found[0] for found in _TOKEN.finditer(code)):
        depth += (token in "([{") - (token in ")]}")
        if depth < 0:
            break
        if depth == 0 and token in separators:
            yield " ".join(part.split())
            part = ""
        else:
            part += token
    if part.strip():
        yield " ".join(part.split())
