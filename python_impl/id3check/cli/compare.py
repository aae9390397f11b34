import sys
from dataclasses import replace
from pathlib import Path

import click

from id3check.adapters.implementation import Implementation
from id3check.cli.announce import announce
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
from id3check.reports.comparison import (
    comparisons_json,
    comparisons_junit,
    print_comparisons,
    status_of,
)
from id3check.reports.console import new_console, progress
from id3check.runs.runner import cases_for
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
    Exit status: 0 if classes were compared on every case and no difference was found; 2 if
    all cases were skipped; else 1.

    \b
    Example:
      id3check compare python csharp majority-tie
    """
    names_wanted = 2 - len(subjects.commands)
    if not 0 <= names_wanted <= len(words):
        raise UserError("name two implementations; --command may stand for either")
    first, second = subjects.resolve(words[:names_wanted])
    fixtures = [*selection.fixtures, *map(Path, words[names_wanted:])]
    _, cases = replace(selection, fixtures=fixtures).load(reading)
    if tables := [case.table for case in cases if case.table.numeric and not case.is_shipped]:
        is_mixed = any(len(table.numeric) < len(table.features) for table in tables)
        kind = "both" if is_mixed else "numeric"
        first, second = _taking(kind, first), _taking(kind, second)
    cases = list(cases_for(second, cases_for(first, cases)))
    check_report_paths(json_file, junit_file)
    comparisons = []
    with (
        first.started() as a,
        second.started() as b,
        progress(f"Comparing on {count(len(cases), 'case')}", len(cases)) as advance,
    ):
        announce(first, a)
        announce(second, b)
        for case in cases:
            comparisons.append(compare(case, (a, b)))
            advance()
    names = (first.name, second.name)
    for path, render in ((json_file, comparisons_json), (junit_file, comparisons_junit)):
        if path:
            write_text(path, render(names, comparisons))
            tell(f"Wrote {path}")
    print_comparisons(new_console(), names, comparisons)
    sys.exit(status_of(comparisons))


def _taking(kind: str, implementation: Implementation) -> Implementation:
    """A Python program that is compared on the user's numeric table is taken to accept numbers."""
    entry = implementation.entry
    if "features" in entry.accepts.model_fields_set or not entry.python:
        return implementation
    accepts = entry.accepts.with_options([f"features={kind}"])
    return replace(implementation, entry=entry.model_copy(update={"accepts": accepts}))
