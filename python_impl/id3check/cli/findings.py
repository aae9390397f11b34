"""What `fuzz` and `shrink` do with a reproduced failure: save it, and say how to replay it."""

import shlex
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.text import Text

from id3check.base.text import clipped, count, visible
from id3check.cases.file import write_case
from id3check.implementations.implementation import Implementation
from id3check.reports.console import show
from id3check.reports.explanation import rows_table
from id3check.runs.record import without_folders
from id3check.search.reproduce import Reproduction

MAX_ROWS_SHOWN = 12


def save_and_show(
    console: Console, implementation: Implementation, found: Reproduction, path: Path, source: str
) -> None:
    """A failure that needs earlier fits becomes a folder of cases, which `run` takes in order."""
    message = clipped(without_folders(found.message), 300)
    if len(found.cases) == 1:
        files = [path]
        words = ["explain", *implementation.arguments]
    else:
        path = path.with_suffix("")
        width = len(str(len(found.cases)))
        files = [
            path / f"{path.name}-{step:0{width}}.yaml" for step in range(1, len(found.cases) + 1)
        ]
        words = ["run", *implementation.arguments, "--fixtures"]
    replay = visible(shlex.join(["id3check", *words]))
    for case, file in zip(found.cases, files, strict=True):
        about = f"{found.symptom.code}: {message}" if file == files[-1] else "Leaves state behind."
        # Where the folder lies is left out, so that the same search writes the same bytes.
        comment = f"Replay: {replay} <this {'file' if file == path else 'folder'}>"
        write_case(file, replace(case, id=file.stem, about=about, source=source), comment)

    table = found.cases[-1].table
    console.print(Text.assemble((found.symptom.code, "bold red"), f": {message}"), soft_wrap=True)
    records = [list(record) for record in table.records[:MAX_ROWS_SHOWN]]
    show(console, rows_table([*table.features, table.target], records, len(table)))
    remarks = []
    if len(files) > 1:
        remarks.append(f"State leaks: it fails only after {count(len(files) - 1, 'earlier fit')}.")
    if not found.is_reliable:
        remarks.append("It does not fail every time.")
    if not found.is_minimal:
        remarks.append("It may not be as small as it can be: see --budget.")
    for remark in [*remarks, f"Replay: {replay} {visible(shlex.quote(str(path)))}\n"]:
        console.print(f"  {remark}", soft_wrap=True)
