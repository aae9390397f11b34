import sys
from collections.abc import Callable
from dataclasses import replace

import click

from id3check.cli.options import Subjects, case_argument, subject_options, table_options
from id3check.reports.console import new_console
from id3check.reports.explanation import print_explanation
from id3check.runs.baseline.guard import against_baselines, guard_for
from id3check.runs.runner import run_cases
from id3check.spec.case import Case
from id3check.suite.loading import find_case
from id3check.tables.options import TableOptions


@click.command("explain")
@click.argument("names", nargs=-1, metavar="NAME")
@case_argument
@click.option("--after", metavar="CASE", multiple=True, help="Fit this first. May be repeated.")
@subject_options
@table_options
def command(
    names: tuple[str, ...],
    load_case: Callable[[TableOptions], Case],
    after: tuple[str, ...],
    subjects: Subjects,
    reading: TableOptions,
) -> None:
    """Show one difference in full: its cause, the rows and the working there, and both trees.

    CASE is a shipped case's id, a case file or a table. The exit status is that of `run`.

    \b
    Example:
      id3check explain csharp majority-tie
    """
    implementation = subjects.one(names)
    case = load_case(reading)
    case = replace(case, after=(*(find_case(name, reading) for name in after), *case.after))
    guard = guard_for(implementation, [case], None)
    run = run_cases([implementation], [case])
    run.check_started()
    run = against_baselines(run, {implementation.name: guard} if guard else {})
    [result] = run.results
    print_explanation(new_console(), run, result)
    # The baseline's other entries are not this command's business.
    sys.exit(run.model_copy(update={"problems": []}).exit_status)
