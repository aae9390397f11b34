"""The table as a file, for a function that is given a file's name."""

from __future__ import annotations

import csv
import re
import tempfile
from pathlib import Path

from ..table import Table


def files_in(call: str) -> list[str]:
    """The variables in a call that stand for a file."""
    return re.findall(r"\bcsv_file(?:_without_header)?\b", call)


def write_files(call: str, table: Table) -> dict[str, str]:
    """The path for each of those variables."""
    paths = {}
    for variable in files_in(call):
        path = Path(tempfile.gettempdir(), f"{variable}.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            if variable == "csv_file":
                writer.writerow([*table.features, table.target])
            writer.writerows(
                [*row, label] for row, label in zip(table.row_cells(), table.label_cells())
            )
        paths[variable] = str(path)
    return paths
