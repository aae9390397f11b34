"""From a file to a table: decode, parse, find the header, pick the class, and say what was done."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from id3check.plumbing.errors import UserError
from id3check.plumbing.files import STDIN, read_bytes
from id3check.plumbing.schema import suggestion
from id3check.plumbing.text import count, listed, shown, tally
from id3check.tables.cautions import cautions
from id3check.tables.delimited import read_delimited
from id3check.tables.grid import MAX_MEGABYTES, Grid
from id3check.tables.layout import first_row_is_header, trim
from id3check.tables.options import AS_FOUND, TableOptions
from id3ref import Table
from id3ref.question import number_in

# What Excel writes, around the world.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
    *("gb18030", "big5hkscs", "cp932", "cp949"),
)


@dataclass(frozen=True)
class Sheet:
    """Named columns of text."""

    grid: Grid
    names: list[str]
    has_header: bool

    def column(self, reference: str, option: str) -> int:
        """The index of a column given by name, by position from 1, or from -1 at the end."""
        if reference in self.names:
            return self.names.index(reference)
        position = {"first": "1", "last": "-1"}.get(reference, reference)
        digits = position.removeprefix("-")
        if digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= len(self.names):
            return int(position) - 1 if position == digits else len(self.names) + int(position)
        raise UserError(
            f"{option} {reference}: {self.grid.name} has no such column"
            f"{suggestion(reference, self.names)}. Give a name ({listed(self.names)}) "
            f"or a position from 1 to {len(self.names)}"
        )

    def summary(self) -> str:
        header = (
            f"header: {listed(self.names)}"
            if self.has_header
            else "no header, so columns are c1, c2, ..."
        )
        return "; ".join(
            [f"{self.grid.name}: {count(len(self.grid.rows), 'row')}", header, *self.grid.notes]
        )


def read_sheet(path: Path, options: TableOptions = AS_FOUND, names: Sequence[str] = ()) -> Sheet:
    """`names` are columns that the table is expected to have, which helps to spot the header."""
    grid = _read_grid(path, options)
    trim(grid)
    has_header = grid.has_header or options.header
    if has_header is None:
        named = [*names, *options.drop, *filter(None, [options.target])]
        has_header = first_row_is_header(grid, named)
    header = grid.rows[0] if has_header else [""] * len(grid.rows[0])
    columns = [name or f"c{number}" for number, name in enumerate(header, 1)]
    name, uses = Counter(columns).most_common(1)[0]
    if uses > 1:
        cause = f"the column name {name!r} is repeated (if this row is data, say --no-header)"
        raise grid.error(grid.lines[0], cause)
    if has_header:
        grid.remove(slice(1))
        if not grid.rows:
            raise UserError(f"{grid.name}: has a header but no rows")
        if header in grid.rows and not options.header and not grid.has_header:
            raise grid.error(
                grid.lines[grid.rows.index(header)], "the header is repeated here; remove it"
            )
    return Sheet(grid, columns, has_header)


def read_table(path: Path, options: TableOptions = AS_FOUND) -> Table:
    return table_of(read_sheet(path, options), options)


def table_of(sheet: Sheet, options: TableOptions) -> Table:
    dropped = {sheet.column(reference, "--drop") for reference in options.drop}
    kept = [index for index in range(len(sheet.names)) if index not in dropped]
    if not kept:
        raise UserError(f"--drop leaves {sheet.grid.name} no column")
    target = kept[-1] if options.target is None else sheet.column(options.target, "--target")
    if target in dropped:
        raise UserError(f"--drop and --target both name the column {sheet.names[target]}")
    if len(sheet.names) == 1:
        raise UserError(f"{sheet.grid.name}: has one column only; if it has more, give --delimiter")
    kept.remove(target)
    columns = list(zip(*sheet.grid.rows, strict=True))
    labels = columns[target]
    if "" in labels:
        raise sheet.grid.error(
            sheet.grid.lines[labels.index("")],
            f"this row has no class ({sheet.names[target]} is empty). Fill it in or remove the "
            "row; if the class is another column, name it with --target",
        )
    rows = tuple(zip(*(columns[index] for index in kept), strict=True)) or ((),) * len(labels)
    numeric = _numeric_columns(sheet, options, kept)
    for index in numeric:
        for line, cell in zip(sheet.grid.lines, columns[index], strict=True):
            if number_in(cell) is None:
                cause = f"the column {shown(sheet.names[index])} has {cell!r}"
                raise sheet.grid.error(line, f"{cause}, which is not a finite number")
    features = tuple(sheet.names[index] for index in kept)
    names = frozenset(sheet.names[index] for index in numeric)
    table = Table(features, rows, labels, sheet.names[target], names)
    options.tell(sheet.summary())
    options.tell(
        f"{count(len(kept), 'feature')}; target {shown(table.target)} with "
        f"{count(len(table.counts), 'class', 'classes')} ({tally(table.counts, 10)})"
    )
    for caution in cautions(table):
        options.tell(f"note: {caution}")
    return table


def _numeric_columns(sheet: Sheet, options: TableOptions, features: list[int]) -> list[int]:
    if "all" in options.numeric and "all" not in sheet.names:
        return features
    named = {sheet.column(reference, "--numeric") for reference in options.numeric}
    if others := named.difference(features):
        raise UserError(f"--numeric: the column {shown(sheet.names[min(others)])} is not a feature")
    return sorted(named)


def _read_grid(path: Path, options: TableOptions) -> Grid:
    name = "stdin" if path == STDIN else str(path)
    data = read_bytes(path, MAX_MEGABYTES)
    # The parsers of rarer formats are slow to import.
    if data.startswith(b"PK\x03\x04"):
        from id3check.tables.workbook import read_workbook

        return read_workbook(name, data, options.sheet)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError(f"{name}: an old or encrypted Excel file; save it as .xlsx or CSV")
    import chardet

    from id3check.tables.arff_file import is_arff, read_arff

    encoding = (
        options.encoding
        or chardet.detect(
            data,
            max_bytes=len(data) + 1,
            include_encodings=ENCODINGS,
            no_match_encoding=None,
            compat_names=False,
        )["encoding"]
    )
    try:
        text = data.decode(encoding or "utf-8").lstrip("\ufeff")
    except (LookupError, UnicodeError) as error:
        raise UserError(f"{name}: not text in a known encoding ({error}); see --encoding") from None
    if "\0" in text:
        raise UserError(f"{name}: holds NUL bytes, so it is not a text table; see --encoding")
    grid = read_arff(name, text) if is_arff(text) else read_delimited(name, text, options.delimiter)
    if not (text.isascii() or str(encoding).startswith("utf") or options.encoding):
        grid.notes.append(f"encoding taken to be {encoding} (--encoding says otherwise)")
    return grid
