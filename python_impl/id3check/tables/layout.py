"""Finding the table within a grid: titles above it, margins beside it, and R's short header."""

from collections import Counter

import numpy as np

from id3check.plumbing.errors import UserError
from id3check.plumbing.text import clipped, count, visible
from id3check.tables.columns import Block, Column
from id3check.tables.grid import Grid

SAMPLE_ROWS = 200


def table_in(grid: Grid, has_header: bool | None) -> Block:
    """The table alone, as a rectangle. Its header, if it has one, is still its first row."""
    if not grid.rows:
        raise UserError(f"{grid.name}: holds no rows")
    if not grid.has_header:
        _drop_titles(grid, has_header)
    if has_header is not False and _has_short_header(grid):
        grid.rows[0].insert(0, "")
        grid.has_header = True
    width = _width(grid)
    block = Block.of((row[:width] for row in grid.rows), grid.lines)
    if grid.rest:
        pairs = zip(block.columns, grid.rest.columns, strict=False)
        columns = [rest.with_in_front(first.cells()) for first, rest in pairs]
        block = Block(columns, np.concatenate([block.lines, grid.rest.lines]))
    return Block(list(filter(_is_used, block.columns)), block.lines)


def _is_used(column: Column) -> bool:
    return column.values != [""]


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _drop_titles(grid: Grid, has_header: bool | None) -> None:
    """A title is a leading row that is narrower than the table, or has just one cell filled."""
    sample = grid.rows[-SAMPLE_ROWS:]
    usual_width = Counter(map(len, sample)).most_common(1)[0][0]
    usual_filled = Counter(map(_filled, sample)).most_common(1)[0][0]
    titles = 0
    for row in grid.rows[:-1]:
        filled, is_short = _filled(row), len(row) < usual_width
        # With two columns, ",class" is a header over a column of row names.
        is_over_row_names = usual_width <= 2 and row[0] == ""
        has_one_filled = filled == 1 and usual_filled > 1 and not is_over_row_names
        is_lone = has_one_filled or (len(row) == 1 and is_short)
        fills_left_half = filled <= usual_filled // 2 and not any(row[filled:])
        is_narrow = fills_left_half and (has_header is not False or is_short)
        is_comment = row[0].startswith("#") and len(row) != usual_width
        if not (is_comment or ((is_lone or is_narrow) and not _recurs(row, sample))):
            break
        titles += 1
    if titles:
        first = clipped(visible(" ".join(filter(None, grid.rows[0]))), 40)
        grid.notes.append(f"skipped {count(titles, 'title line')} ({first})")
        grid.remove(slice(titles))


def _recurs(row: list[str], sample: list[list[str]]) -> bool:
    """A row with gaps is data if one of its cells is found again in a fuller row below."""
    fuller = [other for other in sample if _filled(other) > _filled(row)]
    # A title may well be the name of the first column, so the header does not count.
    return any(
        any(other[index : index + 1] == [cell] for other in fuller[1:])
        for index, cell in enumerate(row)
        if cell
    )


def _has_short_header(grid: Grid) -> bool:
    """R's write.table begins each row with the row's name, and leaves that out of the header."""
    first, *others = grid.rows
    if {len(row) for row in others} != {len(first) + 1}:
        return False
    if sum(not row[-1] for row in others) > len(others) / 2:  # they just end with a delimiter
        return False
    has_row_names = len({row[0] for row in others}) == len(others)
    # A first row of data that merely lacks a cell shares values with the rows below it.
    return has_row_names and not any(
        cell in row[index : index + 2] for row in others for index, cell in enumerate(first)
    )


def _width(grid: Grid) -> int:
    """How many cells of each row belong to the table. A ragged row is an error."""
    widths = Counter(map(len, grid.rows))
    if len(widths) == 1:
        return len(grid.rows[0])
    # Delimiters at the end of some lines add nothing but empty cells.
    width = max(len(row) - next(i for i, c in enumerate(reversed(row)) if c) for row in grid.rows)
    for number, column in enumerate(grid.rest.columns if grid.rest else [], 1):
        if _is_used(column):
            width = max(width, number)
    if min(widths) >= width:
        return width
    usual = widths.most_common(1)[0][0]
    line, row = next(
        pair for pair in zip(grid.lines, grid.rows, strict=True) if len(pair[1]) != usual
    )
    advice = (
        "quote a cell that holds the delimiter" if len(row) > usual else "complete or remove it"
    )
    raise grid.error(
        line, f"this row has {count(len(row), 'cell')}, but the others {usual}; {advice}"
    )
