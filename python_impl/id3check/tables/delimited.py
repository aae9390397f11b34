"""CSV, TSV and the UCI repository's .data files.

Python's csv module reads the top of a file, where titles and the header are, and Arrow the rest
of a large one. Whatever Arrow cannot be trusted with goes to the csv module too.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from id3check.plumbing.errors import UserError
from id3check.tables.grid import MAX_CELLS, Grid

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
_SPELLED_OUT = {"tab": "\t", "\\t": "\t", "space": " "}
SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 1_000_000
# The csv module reads this many characters in less time than Arrow takes to import.
TOP_CHARACTERS = 200_000


def read_delimited(name: str, text: str, delimiter: str | None) -> Grid:
    if excel_hint := re.match(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', text):
        delimiter, text = delimiter or excel_hint[1], text[excel_hint.end() :]
    delimiter = _SPELLED_OUT.get(delimiter or "", delimiter) or _find_delimiter(name, text)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise UserError("--delimiter takes one character, or the word tab or space")
    text = text.rstrip("\x1a")  # the end-of-file mark of old DOS programs
    grid = _read_large(name, text, delimiter) or _read_by_row(name, text, delimiter)
    if delimiter != ",":
        grid.notes.append(f"separated by {DELIMITERS.get(delimiter, repr(delimiter))}")
    return grid


def _read_by_row(name: str, text: str, delimiter: str) -> Grid:
    grid, line = Grid(name), 0
    try:
        for last_line, cells in _rows(text, delimiter):
            grid.add(line + 1, cells)
            line = last_line
    except csv.Error as error:
        raise grid.error(
            line + 1, f"a quote is unbalanced or a cell is too long ({error})"
        ) from None
    return grid


def _read_large(name: str, text: str, delimiter: str) -> Grid | None:
    """None if the file is small, or is not regular enough for Arrow."""
    if len(text) < 2 * TOP_CHARACTERS or delimiter == " " or not delimiter.isascii():
        return None
    top, end = None, TOP_CHARACTERS
    # The top must end between two rows, and hold enough of them to show what a row is like.
    while not top or len(top.rows) < SAMPLE_ROWS:
        end = text.find("\n", end) + 1
        if not 0 < end < len(text) // 2:
            return None
        with suppress(UserError):
            top, top_text = _read_by_row(name, text[:end], delimiter), text[:end]
        end += end // 2
    width = len(top.rows[-1])
    # Arrow fills a blank line with cells, so a flood of such lines would exhaust the memory.
    if width * (text.count("\n") + text.count("\r")) > 4 * MAX_CELLS:
        return None
    from id3check.tables.arrow_rows import read_rows

    rest = memoryview(text.encode(errors="replace"))[len(top_text.encode(errors="replace")) :]
    top.rest = read_rows(rest, delimiter, width, len(re.findall("\r\n?|\n", top_text)) + 1)
    if top.rest is None:
        return None
    if (len(top.rows) + len(top.rest)) * width > MAX_CELLS:
        raise UserError(f"{name}: more than the limit of {MAX_CELLS:,} cells")
    return top


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    if delimiter == " ":
        text = re.sub(r"(?m)[ \t]+(?=\r?$)", "", text.replace("\t", " "))
    elif '" ' in text:
        # csv skips padding before an opening quote, but not after a closing one.
        cell_end = re.escape(delimiter)
        quoted = rf'((?:^|(?<=[{cell_end}\r\n])) *"(?:[^"]|"")*+") *'
        text = re.sub(quoted, r"\1", text)
    stream = io.StringIO(text, newline=None)
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True)
    for cells in reader:
        yield reader.line_num, cells


def _find_delimiter(name: str, text: str) -> str:
    """The one that gives the most rows one width. Spaces count only if nothing else does."""
    sample = text[:SAMPLE_CHARACTERS]
    agreement = {delimiter: _agreement(sample, delimiter) for delimiter in DELIMITERS}
    by_spaces = agreement.pop(" ")
    best = max(agreement.values())
    if best < 0.5:
        return " " if by_spaces > best else max(agreement, key=agreement.__getitem__)
    winners = [delimiter for delimiter, share in agreement.items() if share == best]
    if "\t" in winners:  # nobody types a tab into every cell
        return "\t"
    if len(winners) > 1:
        both = " or by ".join(DELIMITERS[delimiter] for delimiter in winners)
        raise UserError(
            f"{name}: the columns could be separated by {both}; say which with --delimiter"
        )
    return winners[0]


def _agreement(sample: str, delimiter: str) -> float:
    """The share of rows that have the commonest width above one."""
    widths = []
    with suppress(csv.Error):
        for _, cells in islice(_rows(sample, delimiter), SAMPLE_ROWS):
            if any(map(str.strip, cells)):
                widths.append(len(cells))
    wide = Counter(width for width in widths if width > 1)
    lines = sum(1 for line in sample.split("\n", SAMPLE_ROWS)[:SAMPLE_ROWS] if line.strip())
    # A reading that broke off early must not win on the few rows that it managed.
    return max(wide.values()) / max(len(widths), lines // 2) if wide else 0.0
