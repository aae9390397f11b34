"""Weka's ARFF."""

import re

import arff

from id3check.plumbing.errors import UserError
from id3check.tables.grid import Grid

_NUMERIC_TYPE = re.compile(
    r"""(?im)^([ \t]*@attribute[ \t]+(?:'[^'\n]*'|"[^"\n]*"|\S+))"""
    r"[ \t]+(?:numeric|real|integer|date)\b.*"
)
# The library knows only comments that have a line to themselves.
_COMMENT = re.compile(r"""('(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")|(?<=[\s}])%.*""")
_KEYWORD_AND_TAB = re.compile(r"(?im)^([ \t]*@(?:attribute|relation))\t")


def is_arff(text: str) -> bool:
    return bool(re.match(r"(?i)(?:\s*+%[^\r\n]*+)*+\s*@relation\b", text))


def read_arff(name: str, text: str) -> Grid:
    text = re.sub("\r\n?", "\n", text)
    # Declared as strings, numbers keep their spelling: 01 stays 01.
    as_text = _KEYWORD_AND_TAB.sub(
        r"\1 ", _NUMERIC_TYPE.sub(r"\1 string", _COMMENT.sub(r"\1", text))
    )
    try:
        content = arff.loads(as_text)
    except arff.ArffException as error:
        # The library formats its message with %, which fails if the file's text has one too.
        cause = re.sub(r",? at line %d", "", error.message)
        raise UserError(f"{name}:{error.line}: not valid ARFF: {cause}") from None
    except (ValueError, IndexError) as error:
        raise UserError(f"{name}: not valid ARFF: {error}") from None
    grid = Grid(name, has_header=True)
    grid.add(1, [attribute for attribute, _ in content["attributes"]])
    for number, row in enumerate(content["data"], 2):
        grid.add(number, ["?" if cell is None else str(cell) for cell in row])
    return grid
