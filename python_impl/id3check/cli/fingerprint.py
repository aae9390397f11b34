from pathlib import Path

import click

from id3check.base import json_text
from id3check.base.files import write_text
from id3check.cases.case import Case
from id3check.cli.options import FILE, Subjects, subject_options, tell
from id3check.fingerprint.infer import fingerprint
from id3check.protocol.reply import Outcome
from id3check.reports.console import new_console, progress
from id3check.reports.fingerprint import fingerprint_data, print_fingerprint


@click.command("fingerprint")
@click.argument("names", nargs=-1, metavar="NAME")
@click.option(
    "--json", "json_file", type=FILE, help="Write the findings, with every witness table."
)
@subject_options
def command(names: tuple[str, ...], json_file: Path | None, subjects: Subjects) -> None:
    """Infer an implementation's dialect from its answers alone, whatever it declares.

    \b
    Example:
      id3check fingerprint csharp --json csharp.json
    """
    implementation = subjects.one(names)
    with implementation.worker() as worker, progress("Probing", None) as advance:

        def ask(case: Case) -> Outcome:
            advance()
            return worker.ask(case)

        found = fingerprint(ask, worker.stop)
    print_fingerprint(new_console(), found, implementation.declared)
    if json_file:
        write_text(json_file, json_text.dump(fingerprint_data(implementation.name, found)) + "\n")
        tell(f"Wrote {json_file}")
