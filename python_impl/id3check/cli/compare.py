import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import click

from id3check.cli.options import (
    Selection,
    Subjects,
    selection_options,
    subject_options,
    table_options,
)
from id3check.explain.compare import Side, compare
from id3check.plumbing.errors import UserError
from id3check.plumbing.text import count
from id3check.reports.comparison import print_comparisons
from id3check.reports.console import new_console, progress
from id3check.tables.options import TableOptions


@click.command("compare")
@click.argument("words", nargs=-1, metavar="NAME NAME [CASE]...")
@subject_options
@selection_options
@table_options
def command(
    words: tuple[str, ...], subjects: Subjects, selection: Selection, reading: TableOptions
) -> None:
    """Set two implementations against each other: where their trees part and why, and whether they
    predict alike on every input.

    CASE is a shipped case's id, a case file, a folder or a table. Default: the shipped cases.
    Exit status: 0 if no difference is found, else 1.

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
    comparisons = []
    with ExitStack() as stack:
        a, b = (
            Side(i.name, i.declared, stack.enter_context(i.worker()).ask) for i in (first, second)
        )
        advance = stack.enter_context(
            progress(f"Comparing on {count(len(cases), 'case')}", len(cases))
        )
        for case in cases:
            comparisons.append(compare(case, (a, b)))
            advance()
    print_comparisons(new_console(), (a.name, b.name), comparisons)
    sys.exit(0 if all(comparison.is_alike for comparison in comparisons) else 1)
