"""From a user's file to a table: `sheet.py` finds its columns, and `training.py` their roles."""

from pathlib import Path

from id3check.tables.options import AS_FOUND, TableOptions
from id3ref import Table


def read_table(path: Path, options: TableOptions = AS_FOUND) -> Table:
    # These need numpy, for which a run on cases alone should not wait.
    from id3check.tables.sheet import read_sheet
    from id3check.tables.training import training_of

    return training_of(read_sheet(path, options), options).table()
