import sys
from pathlib import Path

import click

from id3check.cli.announce import announce
from id3check.cli.options import FILE, Subjects, subject_options, tell
from id3check.explain.fingerprint import fingerprint
from id3check.plumbing import json_text
from id3check.plumbing.errors import UserError
from id3check.plumbing.files import check_report_paths, write_text
from id3check.reports.console import new_console, progress
from id3check.reports.fingerprint import fingerprint_data, print_fingerprint
from id3check.runs.baseline.guard import guard_for
from id3check.suite.loading import load_suite


@click.command("fingerprint")
@click.argument("names", nargs=-1, metavar="NAME")
@click.option(
    "--json", "json_file", type=FILE, help="Write the findings, with every witness table."
)
@subject_options
def command(names: tuple[str, ...], json_file: Path | None, subjects: Subjects) -> None:
    """Infer an implementation's dialect from its answers alone, whatever it declares.

    Exit status: 0 if it passes on the tables that confirm the dialect; 1 if it fails on one, or on
    a shipped case for which its baseline records no failure; 2 if it declines most of them.

    \b
    Example:
      id3check fingerprint csharp --json csharp.json
    """
    implementation = subjects.one(names)
    check_report_paths(json_file)
    guard = guard_for(implementation, load_suite(), None)
    cases = [case for case in load_suite() if not (guard and guard.records_failure(case.id))]
    with implementation.started() as subject, progress("Probing", None):
        announce(implementation, subject)
        found = fingerprint(subject, cases=cases)
    print_fingerprint(new_console(), found, implementation.declared)
    if json_file:
        write_text(json_file, json_text.dump(fingerprint_data(implementation.name, found)) + "\n")
        tell(f"Wrote {json_file}")
    check = found.confirmation
    if check.faults:
        sys.exit(1)
    if 2 * len(check.failures) >= check.tables:
        raise UserError(
            f"the dialect is not confirmed: {len(check.failures)} of {check.tables} tables "
            f"were unsupported: {check.failures[0][1].message}"
        )
