import sys
from dataclasses import replace
from pathlib import Path

import click

from id3check.cli.options import (
    FILE,
    Selection,
    Subjects,
    selection_options,
    subject_options,
    table_options,
    tell,
)
from id3check.explain.compare import compare
from id3check.plumbing.errors import UserError
from id3check.plumbing.files import check_report_paths, write_text
from id3check.plumbing.text import count
from id3check.reports.comparison import comparisons_json, comparisons_junit, print_comparisons
from id3check.reports.console import new_console, progress
from id3check.tables.options import TableOptions


@click.command("compare")
@click.argument("words", nargs=-1, metavar="NAME NAME [CASE]...")
@click.option("--json", "json_file", type=FILE, help="Write each case's outcome as JSON.")
@click.option("--junit", "junit_file", type=FILE, help="Write JUnit XML.")
@subject_options
@selection_options
@table_options
def command(
    words: tuple[str, ...],
    json_file: Path | None,
    junit_file: Path | None,
    subjects: Subjects,
    selection: Selection,
    reading: TableOptions,
) -> None:
    """Set two implementations against each other: where their trees part and why, and whether they
    predict alike on every input.

    CASE is a shipped case's id, a case file, a folder or a table. Default: the shipped cases.
    Exit status: 0 if classes were compared on every case and no difference was found, else 1.

    \b
    Example:
      id3check compare python csharp majority-tie
    """
    split = 2 - len(subjects.commands)
    if not 0 <= split <= len(words):
        raise UserError("name two implementations; --command may stand for either")
    first, second = subjects.resolve(words[:split])
    _, cases = replace(selection, fixtures=[*selection.fixtures, *map(Path, words[split:])]).load(
        reading
    )
    check_report_paths(json_file, junit_file)
    comparisons = []
    with (
        first.started() as a,
        second.started() as b,
        progress(f"Comparing on {count(len(cases), 'case')}", len(cases)) as advance,
    ):
        for case in cases:
            comparisons.append(compare(case, (a, b)))
            advance()
    names = (first.name, second.name)
    for path, render in ((json_file, comparisons_json), (junit_file, comparisons_junit)):
        if path:
            write_text(path, render(names, comparisons))
            tell(f"Wrote {path}")
    print_comparisons(new_console(), names, comparisons)
    sys.exit(0 if all(comparison.is_alike for comparison in comparisons) else 1)
