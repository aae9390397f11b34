"""Columns as a CSV file."""

import re
from collections.abc import Iterator, Mapping

import numpy as np

from id3check.tables.columns import Column

# A spreadsheet runs such a cell as a formula. A number, or a sign on its own, is harmless.
_FORMULA = re.compile(r"(?![-+]((\d+([.,]\d*)?|\.\d+)([eE][-+]?\d+)?)?\Z)[-+=@\t\r]")
_NEEDS_QUOTES = re.compile('[",\r\n]')
CHUNK_ROWS = 1 << 13


def formulas_in(columns: Mapping[str, Column]) -> Iterator[str]:
    for cells in (columns, *(column.values for column in columns.values())):
        yield from filter(_FORMULA.match, cells)


def as_csv(columns: Mapping[str, Column], verbatim: bool) -> str:
    """Unless it is `verbatim`, a formula gets a ' in front, which makes it text.

    Each distinct value is quoted once, where the csv module would do it for every cell.
    """

    def spelt(cell: str) -> str:
        if not verbatim and _FORMULA.match(cell):
            cell = f"'{cell}"
        return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell

    coded = [(np.array([*map(spelt, c.values)], object), c.codes) for c in columns.values()]
    parts = [",".join(map(spelt, columns))]
    for start in range(0, len(coded[0][1]), CHUNK_ROWS):
        cells = [texts.take(codes[start : start + CHUNK_ROWS]).tolist() for texts, codes in coded]
        parts.append("\n".join(map(",".join, zip(*cells, strict=True))))
    return "\n".join([*parts, ""])
