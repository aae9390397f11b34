from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from id3check.cli.announce import announce
from id3check.cli.options import (
    SECONDS,
    Subjects,
    case_argument,
    force_option,
    subject_options,
    table_options,
)
from id3check.cli.reproductions import files_for, show_reproduction
from id3check.fuzz.replay import Reproducer
from id3check.fuzz.symptom import symptoms
from id3check.plumbing.errors import UserError
from id3check.plumbing.files import INPUTS, YAML_SUFFIXES
from id3check.plumbing.text import count
from id3check.reports.console import new_console, progress
from id3check.spec.case import Case
from id3check.suite.case_file import write_case_files
from id3check.tables.options import TableOptions


@click.command("shrink")
@click.argument("names", nargs=-1, metavar="NAME")
@case_argument
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path),
    help="A .yaml file, or a folder. Default: ID-shrunk.yaml.",
)
@click.option(
    "--budget", type=SECONDS, default=300, help="Stop shrinking after this long. Default: 300."
)
@force_option
@subject_options
@table_options
def command(
    names: tuple[str, ...],
    load_case: Callable[[TableOptions], Case],
    out: Path | None,
    budget: float,
    force: bool,
    subjects: Subjects,
    reading: TableOptions,
) -> None:
    """Reduce a failing case or table to a handful of rows that fail for the same cause.

    Exit status: 0 once the small case is written; 2 if the case does not fail.

    \b
    Example:
      id3check shrink r sns -o small.yaml
    """
    implementation = subjects.one(names)
    case = load_case(reading)
    if out is None or out.suffix.lower() not in YAML_SUFFIXES:
        out = _unused(out or Path(), f"{Path(case.id).name}-shrunk")
    INPUTS.check_outputs([out])
    with implementation.started() as subject:
        announce(implementation, subject)
        if reason := subject.scope.excludes(case):
            raise UserError(f"{case.id} is out of the scope of {subject.name}: {reason}")
        failures = symptoms(case, subject.ask(case), implementation.declared)
        if not failures:
            raise UserError(
                f"{implementation.name} does not fail on {case.id}, so there is nothing to shrink"
            )
        symptom, message = next(iter(failures.items()))
        with progress(f"Shrinking {count(len(case.table), 'row')} with the cause {symptom}", None):
            found = Reproducer(subject, symptom, budget).reproduce(
                replace(case, after=()), message, case.after
            )
    files = files_for(implementation, found, out, f"Shrunk from {case.id}. {case.source}".strip())
    write_case_files(files, force)
    out = list(files)[-1]  # the case that fails
    show_reproduction(new_console(), implementation, found, out)
    click.echo(f"Wrote {out}: {count(len(found.cases[-1].table), 'row')} of {len(case.table):,}.")


def _unused(folder: Path, stem: str) -> Path:
    path, number = folder / f"{stem}.yaml", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}.yaml"
    return path
