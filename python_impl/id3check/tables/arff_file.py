"""Weka's ARFF, read by the rules of Weka's own reader. A test holds the two against each other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from id3check.plumbing.errors import UserError
from id3check.plumbing.text import count, shown
from id3check.tables.grid import Grid

MISSING = "?"
# Commas part words just as spaces do, and % begins a comment anywhere outside quotes.
_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[^\x00- ,%'"{}]+|[{}'"]""")
_ESCAPE = re.compile(r"\\([0-3][0-7]{2}|[0-7]{1,2}|.)")
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_NUMERIC_TYPES = ("numeric", "real", "integer")


class _InvalidError(Exception):
    """What is wrong with the line that is being read."""


@dataclass(frozen=True)
class _Attribute:
    name: str
    kind: str
    values: dict[str, None]
    """Those that a nominal attribute declares, in order."""

    def cell(self, token: str) -> str:
        """A number keeps its spelling, as it does in a CSV file."""
        if token == MISSING:
            return MISSING
        value = _text(token)
        if self.kind == "nominal" and value not in self.values:
            raise _InvalidError(f"{shown(self.name)} does not declare the value {shown(value)}")
        if self.kind in _NUMERIC_TYPES and _number(value) is None:
            raise _InvalidError(f"{shown(self.name)} is numeric, but has {shown(value)}")
        return _apart_from_missing(value)

    def left_out(self) -> str:
        """Its value in a sparse row that does not mention it."""
        if self.kind in _NUMERIC_TYPES:
            return "0"
        if not self.values:
            raise _InvalidError(f"this sparse row needs a value for {shown(self.name)}")
        return _apart_from_missing(next(iter(self.values)))


def is_arff(text: str) -> bool:
    return bool(re.match(r"(?i)(?:\s*+%[^\r\n]*+)*+\s*@relation\b", text))


def read_arff(name: str, text: str) -> Grid:
    grid = Grid(name, has_header=True, missing_class=MISSING)
    attributes: list[_Attribute] = []
    for line, tokens in _lines(text):
        try:
            if "'" in tokens or '"' in tokens:
                raise _InvalidError("a quote is not closed")
            if grid.rows:
                grid.add_as_it_is(line, _row(tokens, attributes))
            elif tokens[0].lower() == "@attribute":
                attributes.append(_attribute(tokens))
            elif tokens[0].lower() == "@data" and attributes and len(tokens) == 1:
                grid.add_as_it_is(line, [attribute.name for attribute in attributes])
            elif tokens[0].lower() != "@relation":
                raise _InvalidError("expected @attribute lines, and then @data on its own")
        except _InvalidError as error:
            raise grid.error(line, f"not valid ARFF: {error}") from None
    if not grid.rows:
        raise UserError(f"{name}: not valid ARFF: it has no @data line")
    return grid


def _lines(text: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(re.split("\r\n?|\n", text), 1):
        tokens = _TOKEN.findall(line)
        if tokens and tokens[-1].startswith("%"):
            tokens.pop()
        if tokens:
            yield number, tokens


def _attribute(tokens: list[str]) -> _Attribute:
    match tokens[1:]:
        case [name, "{", *values, "}"]:
            return _Attribute(_text(name), "nominal", dict.fromkeys(map(_text, values)))
        case [name, kind, *_] if kind.lower() in (*_NUMERIC_TYPES, "string"):
            return _Attribute(_text(name), kind.lower(), {})
        case [name, kind] | [name, kind, _] if kind.lower() == "date":  # and perhaps its format
            return _Attribute(_text(name), "date", {})
    raise _InvalidError(
        "an @attribute needs a name, in quotes if it has a space, and then {its, values}, "
        "numeric, string or date; a relational one cannot be read"
    )


def _row(tokens: list[str], attributes: list[_Attribute]) -> list[str]:
    if len(tokens) > 3 and (tokens[-3], tokens[-1]) == ("{", "}"):
        *tokens, _, weight, _ = tokens
        if _number(weight) != 1:
            raise _InvalidError(f"this row has the weight {weight}, but ID3 counts every row once")
    if (tokens[0], tokens[-1]) == ("{", "}"):
        return _sparse_row(tokens[1:-1], attributes)
    if len(tokens) != len(attributes):
        has, wanted = count(len(tokens), "value"), count(len(attributes), "attribute")
        raise _InvalidError(f"this row has {has} for {wanted}")
    return list(map(_Attribute.cell, attributes, tokens))


def _sparse_row(tokens: list[str], attributes: list[_Attribute]) -> list[str]:
    given = dict(zip(tokens[::2], tokens[1::2], strict=False))
    is_in_pairs = len(given) * 2 == len(tokens)
    cells = [
        attribute.cell(given.pop(str(index))) if str(index) in given else attribute.left_out()
        for index, attribute in enumerate(attributes)
    ]
    if given or not is_in_pairs:
        raise _InvalidError(
            "a sparse row needs pairs of an attribute's number, from 0, and a value"
        )
    return cells


def _text(token: str) -> str:
    if token in ("{", "}"):
        raise _InvalidError(f"a {token} is out of place")
    return _ESCAPE.sub(_unescaped, token[1:-1]) if token[0] in "'\"" else token


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code, 8)) if code[0] in "01234567" else _CONTROLS.get(code, code)


def _apart_from_missing(value: str) -> str:
    """In quotes, a question mark is a value like any other. It keeps them, to stay one."""
    return f"'{value}'" if value == MISSING else value


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None
