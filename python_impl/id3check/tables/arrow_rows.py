"""The bulk of a large CSV file, read by Arrow straight into coded columns."""

import codecs
import csv
import re

import numpy as np
import pyarrow as pa
import pyarrow.csv

from id3check.tables.columns import Block, Column
from id3ref.fast.coding import Ints


def read_rows(data: memoryview, delimiter: str, width: int, first_line: int) -> Block | None:
    """None if a row is ragged or oddly quoted: Arrow would not say where, or would misread it."""
    if bytes(data[:3]) == codecs.BOM_UTF8:  # Arrow would drop it from the first cell
        return None
    buffer = pa.py_buffer(data)
    has_quotes = re.search(b'"', data) is not None
    if has_quotes and not _is_plainly_quoted(buffer, delimiter):
        return None
    names = list(map(str, range(width)))
    try:
        table = pyarrow.csv.read_csv(
            buffer,
            pyarrow.csv.ReadOptions(column_names=names),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter, newlines_in_values=has_quotes, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.dictionary(pa.int32(), pa.string())),
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        return None
    columns, heights = [], np.ones(table.num_rows, np.intp)
    for chunks in table.columns:
        column = chunks.combine_chunks()
        values, codes = column.dictionary.to_pylist(), _as_numpy(column.indices)
        if max(map(len, values)) > csv.field_size_limit():
            return None
        as_read = values
        if has_quotes and re.search("[\r\n]", "".join(values)):
            values = [re.sub("\r\n?", "\n", value) for value in values]
            heights += np.array([value.count("\n") for value in values]).take(codes)
        values = list(map(str.strip, values))
        codes = codes.astype(np.min_scalar_type(len(values)))
        columns.append(
            Column(values, codes) if values == as_read else Column.merging(values, codes)
        )
    del table, chunks, column
    pa.default_memory_pool().release_unused()
    block = Block(columns, first_line + heights.cumsum() - heights)
    return block.without(block.rows_equal_to([""] * width))


def _as_numpy(codes: pa.Int32Array) -> Ints:
    """Arrow's own `to_numpy` imports pandas, which takes longer than reading the file."""
    return np.frombuffer(codes.buffers()[1], np.int32, len(codes), 4 * codes.offset)


def _is_plainly_quoted(buffer: pa.Buffer, delimiter: str) -> bool:
    """Does every quote that opens a cell stand at its very start, and close at its very end?"""
    from pyarrow.compute import match_substring_regex  # slow to import

    ends = rf"\x{ord(delimiter):02x}\r\n"
    cell = rf'(?:"(?:[^"]|"")*"| *(?:[^" {ends}][^{ends}]*)?)'
    bounds = pa.py_buffer(np.array([0, buffer.size], np.int64))
    whole = pa.Array.from_buffers(pa.large_binary(), 1, [None, bounds, buffer])
    matches = match_substring_regex(whole, rf"\A(?:{cell}[{ends}])*{cell}\z")
    return bool(matches[0].as_py())
