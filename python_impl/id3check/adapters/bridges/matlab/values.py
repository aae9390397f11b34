"""Octave's values as plain data. Nothing here is recursive, so depth does no harm."""

from __future__ import annotations

import re
from typing import Any

from ..r_matlab.program import OPAQUE, without_flag_words
from ..serve import Message
from ..table import Table

# A field's name cannot be a number, so the branch for code 2 is called `value_2` or `x2`.
_CODE_AS_FIELD = re.compile(r"(?:value|valor|val|v|x)_?(\d+)", re.IGNORECASE)


def plain(containers: list[Message], table: Table) -> Any:
    """Puts together what id3check_flatten.m took apart: the variables that a call assigned."""
    values: list[Any] = [{} if "keys" in container else [] for container in containers]

    def value_of(item: Any) -> Any:
        if not isinstance(item, dict):
            return without_flag_words(item, table)
        if "number" in item:
            return float(item["number"].replace("NA", "NaN"))
        return values[item["inner"] - 1] if item["inner"] else OPAQUE

    for value, container in zip(values, containers):
        items = map(value_of, container["items"])
        if "keys" in container:
            value.update(zip(_keys(container["keys"], table), items))
        else:
            value.extend(items)
    return _result(values[0][0])


def _result(variables: Message) -> Any:
    """What a call assigned. Arrays of one length may be the columns of a table of nodes."""
    if len(variables) < 2:
        return next(iter(variables.values()), None)
    columns = list(variables.values())
    if all(isinstance(column, list) for column in columns) and len(set(map(len, columns))) == 1:
        return [dict(zip(variables, row)) for row in zip(*columns)]
    return variables


def _keys(keys: list[Any], table: Table) -> list[Any]:
    if table.first_code is None or any(key in table.features for key in keys):
        return keys
    matches = [_CODE_AS_FIELD.fullmatch(str(key)) for key in keys]
    codes = [int(match[1]) for match in matches if match]
    return codes if len(set(codes)) == len(keys) else keys
