"""What `fuzz` and `shrink` do with a reproduced failure: save it, and say how to replay it."""

import shlex
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.text import Text

from id3check.adapters.implementation import Implementation
from id3check.fuzz.replay import Reproduction
from id3check.plumbing.text import clipped, count, visible
from id3check.reports.console import show
from id3check.reports.explanation import rows_table
from id3check.runs.record import without_folders
from id3check.suite.case_file import case_files

MAX_ROWS_SHOWN = 12


def files_for(
    implementation: Implementation, found: Reproduction, path: Path, source: str
) -> dict[Path, str]:
    """The case that fails comes last. With earlier fits, they all go into a folder."""
    *earlier, failing = found.cases
    files: dict[Path, str] = {}
    if earlier:
        folder, width = path.with_suffix(""), len(str(len(found.cases)))
        *paths, path = (
            folder / f"{folder.name}-{step:0{width}}.yaml" for step in range(1, len(earlier) + 2)
        )
        for index, file in enumerate(paths):
            about = "Leaves state behind."
            earlier[index] = replace(earlier[index], id=file.stem, about=about, source=source)
            files |= case_files(file, earlier[index])
    about = f"{found.symptom.code}: {_message(found)}"
    failing = replace(failing, id=path.stem, about=about, source=source, after=tuple(earlier))
    # Where the file lies is left out, so that the same search writes the same bytes.
    return files | case_files(path, failing, f"Replay: {_replay(implementation)} <this file>")


def show_reproduction(
    console: Console, implementation: Implementation, found: Reproduction, path: Path
) -> None:
    *earlier, failing = found.cases
    table = failing.table
    heading = Text.assemble((found.symptom.code, "bold red"), f": {_message(found)}")
    console.print(heading, soft_wrap=True)
    records = [list(record) for record in table.records[:MAX_ROWS_SHOWN]]
    show(console, rows_table([*table.features, table.target], records, len(table)))
    remarks = []
    if earlier:
        remarks.append(f"State leaks: it fails only after {count(len(earlier), 'earlier fit')}.")
    if not found.is_reliable:
        remarks.append("It does not fail every time.")
    if not found.is_minimal:
        remarks.append("It may not be as small as it can be: see --budget.")
    remarks.append(f"Replay: {_replay(implementation)} {visible(shlex.quote(str(path)))}\n")
    for remark in remarks:
        console.print(f"  {remark}", soft_wrap=True)


def _message(found: Reproduction) -> str:
    return clipped(without_folders(found.message), 300)


def _replay(implementation: Implementation) -> str:
    return visible(shlex.join(["id3check", "explain", *implementation.arguments]))
