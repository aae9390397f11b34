"""From a file to named columns: decode, parse, and find the header."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from id3check.plumbing.errors import UserError
from id3check.plumbing.files import STDIN, read_bytes
from id3check.plumbing.schema import suggestion
from id3check.plumbing.text import count, listed, shown
from id3check.tables.arff_file import is_arff, read_arff
from id3check.tables.cautions import is_number
from id3check.tables.columns import Block
from id3check.tables.delimited import read_delimited
from id3check.tables.grid import MAX_MEGABYTES, Grid
from id3check.tables.header import first_row_is_header
from id3check.tables.layout import table_in
from id3check.tables.options import AS_FOUND, TableOptions
from id3ref.fast.coding import Floats
from id3ref.question import number_in

# What Excel writes, around the world.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
    *("gb18030", "big5hkscs", "cp932", "cp949"),
)
# What R and pandas write above the row names, and what pandas calls them after reading them back.
ROW_NAME_HEADERS = ("", "Unnamed: 0")


@dataclass(frozen=True)
class Sheet:
    """Named columns of text."""

    file: str
    names: list[str]
    body: Block
    has_header: bool = True
    has_row_names: bool = False
    """In its first column."""
    missing_class: str = ""
    notes: list[str] = field(default_factory=list)
    numeric: frozenset[str] = frozenset()
    """The columns that a case declares so."""

    def column(self, reference: str, option: str) -> int:
        """The index of a column given by name, by position from 1, or from -1 at the end."""
        if reference in self.names:
            return self.names.index(reference)
        position = {"first": "1", "last": "-1"}.get(reference, reference)
        digits = position.removeprefix("-")
        if digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= len(self.names):
            return int(position) - 1 if position == digits else len(self.names) + int(position)
        raise UserError(
            f"{option} {reference}: {self.file} has no such column"
            f"{suggestion(reference, self.names)}. Give a name ({listed(self.names)}) "
            f"or a position from 1 to {len(self.names)}"
        )

    def numbers(self, index: int) -> Floats:
        """The number that each of a column's distinct values spells."""
        column = self.body.columns[index]
        numbers = _numbers_in(column.values)
        if (is_bad := ~np.isfinite(numbers)).any():
            row = int(is_bad.take(column.codes).argmax())
            cause = f"the numeric column {shown(self.names[index])} has {shown(column[row])}"
            advice = "; write it as in 1234.5" if is_number(column[row]) else ""
            raise self.error(row, f"{cause}, which is not a finite number{advice}")
        return numbers

    def error(self, row: int, cause: str) -> UserError:
        return UserError(f"{self.file}:{self.body.lines[row]}: {cause}")

    def summary(self) -> str:
        header = (
            f"header: {listed(self.names)}"
            if self.has_header
            else "no header, so columns are c1, c2, ..."
        )
        return "; ".join([f"{self.file}: {count(len(self.body), 'row')}", header, *self.notes])


def read_sheet(path: Path, options: TableOptions = AS_FOUND, names: Sequence[str] = ()) -> Sheet:
    """`names` are columns that the table is expected to have, which helps to spot the header."""
    grid = _read_grid(path, options)
    block = table_in(grid, options.header)
    has_header = grid.has_header or options.header
    if has_header is None:
        named = [*names, *options.drop, *filter(None, [options.target])]
        has_header = first_row_is_header(grid.name, block, named)
    header = block.row(0) if has_header else [""] * len(block.columns)
    columns = [name or f"c{number}" for number, name in enumerate(header, 1)]
    if not columns:
        raise UserError(f"{grid.name}: holds no columns")
    name, uses = Counter(columns).most_common(1)[0]
    if uses > 1:
        cause = f"the column name {name!r} is repeated (if this row is data, say --no-header)"
        raise grid.error(grid.lines[0], cause)
    if not has_header:
        return Sheet(grid.name, columns, block, has_header=False, notes=grid.notes)

    body = block.take(slice(1, None))
    if not len(body):
        raise UserError(f"{grid.name}: has a header but no rows")
    may_repeat = options.header or grid.has_header or all(map(str.isdigit, header))
    if not may_repeat and len(copies := body.rows_equal_to(header)):
        raise grid.error(body.lines[copies[0]], "the header is repeated here; remove it")
    first = body.columns[0].values
    # Row numbers start again where pandas has joined two frames.
    has_row_names = header[0] in ROW_NAME_HEADERS and (
        len(first) == len(body) or all(map(str.isdecimal, first))
    )
    return Sheet(grid.name, columns, body, True, has_row_names, grid.missing_class, grid.notes)


def _numbers_in(cells: list[str]) -> Floats:
    """A cell that spells no number gives NaN."""
    # Within these characters, `float` takes just what `number_in` does, and is much quicker.
    if re.fullmatch("[-+.0-9eE]*", "".join(cells)):
        with suppress(ValueError):
            return np.fromiter(map(float, cells), float, len(cells))
    return np.array(list(map(number_in, cells)), float)


def _read_grid(path: Path, options: TableOptions) -> Grid:
    name = "stdin" if path == STDIN else str(path)
    data = read_bytes(path, MAX_MEGABYTES)
    # The parsers of rarer formats are slow to import.
    if data.startswith(b"PK\x03\x04"):
        from id3check.tables.workbook import read_workbook

        return read_workbook(name, data, options.sheet)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError(f"{name}: an old or encrypted Excel file; save it as .xlsx or CSV")
    encoding = options.encoding or _encoding_of(data)
    try:
        text = data.decode(encoding or "utf-8").lstrip("\ufeff")
    except (LookupError, UnicodeError) as error:
        raise UserError(f"{name}: not text in a known encoding ({error}); see --encoding") from None
    del data  # a large file need not be in memory twice
    if "\0" in text:
        raise UserError(f"{name}: holds NUL bytes, so it is not a text table; see --encoding")
    grid = read_arff(name, text) if is_arff(text) else read_delimited(name, text, options.delimiter)
    if not (text.isascii() or str(encoding).startswith("utf") or options.encoding):
        grid.notes.append(f"encoding taken to be {encoding} (--encoding says otherwise)")
    return grid


def _encoding_of(data: bytes) -> str | None:
    if data.isascii() and b"\0" not in data:  # nothing to detect, and chardet is slow to start
        return "ascii"
    import chardet

    return chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
