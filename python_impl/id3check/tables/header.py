"""Whether a table's first row names its columns."""

from collections.abc import Collection

from id3check.plumbing.errors import UserError
from id3check.plumbing.text import shown
from id3check.tables.cautions import is_number
from id3check.tables.columns import Block


def first_row_is_header(file: str, block: Block, names: Collection[str]) -> bool:
    """A first row whose cells recur in their columns is data. The user has given the `names`."""
    if len(block) == 1:
        raise UserError(f"{file}: has one row only; if it is data, say --no-header")
    first = block.row(0)
    copies = block.rows_equal_to(first)
    others = len(block) - len(copies)
    values = [column.values for column in block.columns]
    recurs = [len(column.rows_with(column[0])) > len(copies) for column in block.columns]
    # `recurs` again, without the columns in which it says nothing: where values seldom repeat, as
    # ids do not, a cell of data need not recur either.
    telling = [
        does_recur
        for does_recur, distinct in zip(recurs, values, strict=True)
        if does_recur or len(distinct) - 1 <= others // 2
    ]
    is_all_known = bool(telling) and all(telling)
    if any(name in first and not name.isdigit() for name in names) and not is_all_known:
        return True
    if not any(telling) and len(copies) == 1:
        return not any(map(_is_measurement, first, values))
    if _is_numbered_by_pandas(first, recurs):
        if is_all_known and first[0]:
            raise UserError(
                f"{file}:{block.lines[0]}: this row may be data, or the numbers that pandas gives "
                "to columns without names. Say --header or --no-header"
            )
        return True
    is_convincing = recurs[-1] or sum(telling) >= len(first) / 2
    if not others or (is_convincing and sum(telling) >= len(telling) / 2):
        return False
    if not any(telling):  # its only match is a copy of itself
        raise UserError(
            f"{file}:{block.lines[copies[1]]}: this row repeats the first. Remove it if it is a "
            "header; else say --no-header"
        )
    raise UserError(
        f"{file}:{block.lines[0]}: this row may be a header or data: "
        f"{shown(first[recurs.index(True)])} recurs in its column, but most of its cells do not. "
        "Say --header or --no-header"
    )


def _is_measurement(cell: str, column: Collection[str]) -> bool:
    """Measurements such as 5.1 are data even if none recurs."""
    return "." in cell and is_number(cell) and all(map(is_number, column))


def _is_numbered_by_pandas(first: list[str], recurs: list[bool]) -> bool:
    """0, 1, 2 and so on, perhaps beside the unnamed index and columns that were added by name."""
    unnamed = [
        cell for cell, does_recur in zip(first, recurs, strict=True) if does_recur or cell.isdigit()
    ]
    return len(unnamed) > 1 and unnamed == list(map(str, range(len(unnamed))))
