"""Excel's .xlsx."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Collection
from typing import Any

import openpyxl

from id3check.plumbing.errors import UserError
from id3check.plumbing.files import MEGABYTE
from id3check.plumbing.text import listed
from id3check.tables.grid import MAX_MEGABYTES, Grid

# A sheet is a rectangle, so one stray cell far away makes it vast.
MAX_SHEET_CELLS = 10_000_000


def read_workbook(name: str, data: bytes, sheet_name: str | None) -> Grid:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(item.file_size for item in archive.infolist()) > MAX_MEGABYTES * MEGABYTE:
                raise UserError(f"{name}: unpacks to more than the limit of {MAX_MEGABYTES} MB")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            values = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
            formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
    except UserError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file
        raise UserError(f"{name}: not a readable .xlsx workbook ({error})") from None
    sheet = _choose_sheet(name, values, sheet_name)
    if sheet.max_row * sheet.max_column > MAX_SHEET_CELLS:
        raise UserError(
            f"{name}: the sheet spans {sheet.dimensions}, "
            f"over the limit of {MAX_SHEET_CELLS:,} cells"
        )
    grid = Grid(name, notes=[f"sheet {sheet.title}"])
    rows = [[_text(cell) for cell in row] for row in sheet.iter_rows(min_row=1, min_col=1)]
    if any("" in row for row in rows):
        _refuse_uncalculated(grid, sheet, formulas[sheet.title])
    _flatten_tall_header(rows, sheet.merged_cells.ranges)
    for merged in sheet.merged_cells.ranges:
        # Cells merged downwards share their value; across, they are a title.
        for row in filter(any, rows[merged.min_row : merged.max_row]):
            row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    for number, row in enumerate(rows, 1):
        grid.add(number, row)
    return grid


def _flatten_tall_header(rows: list[list[str]], merges: Collection[Any]) -> None:
    """Where merged cells make the header several rows high, leave its names in the first."""
    top = next((n for n, row in enumerate(rows, 1) if len(row) - row.count("") > 1), None)
    bottom = max((merged.max_row for merged in merges if merged.min_row == top), default=None)
    if top is None or bottom is None or bottom == top:
        return
    # A cell that is merged across names a group of columns, and none of them.
    groups = {
        (m.min_row, m.min_col) for m in merges if m.max_col > m.min_col and m.max_row < bottom
    }
    names = [
        [
            row[index]
            for number, row in enumerate(rows[top - 1 : bottom], top)
            if row[index] and (number, index + 1) not in groups
        ]
        for index in range(len(rows[0]))
    ]
    if all(len(filled) <= 1 for filled in names):  # else these are rows of data
        rows[top - 1 : bottom] = [list(map("".join, names)), *[[]] * (bottom - top)]


def _choose_sheet(name: str, workbook: Any, wanted: str | None) -> Any:
    titles = listed((sheet.title for sheet in workbook.worksheets), 20)
    if wanted is not None:
        if wanted not in (sheet.title for sheet in workbook.worksheets):
            raise UserError(f"{name}: there is no sheet {wanted!r}; it has {titles}")
        return workbook[wanted]
    visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    tables = [sheet for sheet in visible if sheet.max_row > 1 and sheet.max_column > 1]
    if len(tables) > 1 or not visible:
        raise UserError(f"{name}: has the sheets {titles}; choose one with --sheet")
    return (tables or visible)[0]


def _refuse_uncalculated(grid: Grid, values: Any, formulas: Any) -> None:
    for row in formulas.iter_rows():
        for cell in row:
            if cell.data_type == "f":
                result = values[cell.coordinate]
                if result.value is None and result.data_type == "n":
                    cause = f"the formula in {cell.coordinate} has no saved result"
                    raise grid.error(cell.row, f"{cause}; open and save the workbook in Excel")


def _text(cell: Any) -> str:
    """The cell as Excel shows it, near enough that categories stay apart and readable."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and float(value).is_integer():
        is_padded = re.fullmatch("0+", cell.number_format)
        return str(int(value)).zfill(len(cell.number_format) if is_padded else 0)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)
