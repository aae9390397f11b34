"""Finding the table within a grid: titles above, notes below, margins, and the header."""

from collections import Counter
from collections.abc import Collection

from id3check.plumbing.errors import UserError
from id3check.plumbing.text import clipped, count, shown, visible
from id3check.tables.grid import Grid


def trim(grid: Grid) -> None:
    """Leave only the table, as a rectangle."""
    if not grid.rows:
        raise UserError(f"{grid.name}: holds no rows")
    _drop_titles(grid)
    _make_rectangular(grid)
    used = [i for i in range(len(grid.rows[0])) if any(row[i] for row in grid.rows)]
    if len(used) < len(grid.rows[0]):
        grid.rows[:] = [[row[i] for i in used] for row in grid.rows]


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _drop_titles(grid: Grid) -> None:
    """A title is a leading row that is narrower than the table, or has just one cell filled."""
    usual_width = Counter(map(len, grid.rows[-200:])).most_common(1)[0][0]
    usual_filled = Counter(map(_filled, grid.rows[-200:])).most_common(1)[0][0]
    titles = 0
    for row in grid.rows[:-1]:
        # With two columns, ",class" is a header over a column of row names.
        is_lone = _filled(row) == 1 < usual_filled and (usual_width > 2 or row[0] != "")
        is_narrow = _filled(row) <= usual_filled // 2 and not any(row[_filled(row) :])
        is_comment = row[0].startswith("#") and len(row) != usual_width
        if grid.has_header or not (is_lone or is_narrow or is_comment):
            break
        titles += 1
    if titles:
        first = clipped(visible(" ".join(filter(None, grid.rows[0]))), 40)
        grid.notes.append(f"skipped {count(titles, 'title line')} ({first})")
        grid.remove(slice(titles))


def _make_rectangular(grid: Grid) -> None:
    widths = Counter(map(len, grid.rows))
    if len(widths) == 1:
        return
    # Delimiters at the end of some lines add nothing but empty cells.
    width = max(len(row) - next(i for i, c in enumerate(reversed(row)) if c) for row in grid.rows)
    if min(widths) >= width:
        grid.rows[:] = [row[:width] for row in grid.rows]
        return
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


def first_row_is_header(grid: Grid, names: Collection[str]) -> bool:
    """A first row whose cells recur in their columns is data. `names` are those the user gave."""
    first, *others = grid.rows
    if not others:
        raise UserError(f"{grid.name}: has one row only; if it is data, say --no-header")
    body = [row for row in others if row != first]
    columns = [Counter(column) for column in zip(*body, strict=True)]
    # In a column whose values seldom repeat, such as an id, not recurring means nothing.
    telling = [
        cell in values
        for cell, values in zip(first, columns, strict=False)
        if cell in values or len(values) <= len(body) // 2
    ]
    if any(name in first and not name.isdigit() for name in names) and not (
        telling and all(telling)
    ):
        return True
    if not any(telling) and len(body) == len(others):
        return not _looks_like_the_rest(first, columns)
    is_convincing = body and (first[-1] in columns[-1] or sum(telling) >= len(first) / 2)
    if not body or (is_convincing and sum(telling) >= len(telling) / 2):
        return False
    if not any(telling):  # its only match is a copy of itself
        line = grid.lines[1 + others.index(first)]
        raise grid.error(
            line, "this row repeats the first. Remove it if it is a header; else say --no-header"
        )
    recurring = next(cell for cell, values in zip(first, columns, strict=True) if cell in values)
    raise grid.error(
        grid.lines[0],
        f"this row may be a header or data: {shown(recurring)} recurs in its column, but most of "
        "its cells do not. Say --header or --no-header",
    )


def _looks_like_the_rest(first: list[str], columns: list[Counter[str]]) -> bool:
    """Measurements such as 5.1 are data even if none recurs."""
    return any(
        "." in cell and is_number(cell) and all(map(is_number, values))
        for cell, values in zip(first, columns, strict=True)
    )


def is_number(cell: str) -> bool:
    return cell.lstrip("+-").replace(",", ".").replace(".", "", 1).isdecimal()
