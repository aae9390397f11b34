import hashlib
import math
import sys
from pathlib import Path

import click

from id3check.cli.announce import announce
from id3check.cli.options import SECONDS, Subjects, subject_options
from id3check.cli.reproductions import files_for, show_reproduction
from id3check.fuzz.replay import Reproducer
from id3check.fuzz.search import Campaign, fuzz
from id3check.plumbing.errors import UserError
from id3check.plumbing.text import count
from id3check.reports.console import new_console, progress
from id3check.suite.case_file import write_case_files

DEFAULT_CASES = 1_000
DEFAULT_SECONDS = 60
SHRINK_SECONDS = 120


@click.command("fuzz")
@click.argument("names", nargs=-1, metavar="NAME")
@click.option("--seed", type=int, default=0, help="The same seed and --cases give the same files.")
@click.option(
    "--cases",
    type=click.IntRange(1),
    metavar="N",
    help=f"How many tables. Default: {DEFAULT_CASES}.",
)
@click.option(
    "--budget",
    type=SECONDS,
    help=f"Search for this long at most, and shrink each finding for as long again. "
    f"Default: {DEFAULT_SECONDS} s of search, unless --cases is given.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="found",
    metavar="DIR",
    help="Default: found.",
)
@subject_options
def command(
    names: tuple[str, ...],
    seed: int,
    cases: int | None,
    budget: float | None,
    out: Path,
    subjects: Subjects,
) -> None:
    """Search for faults with generated tables, and write each, shrunk, as a case.

    Exit status: 0 if nothing is found; 1 if something is; 2 if most tables were declined.

    \b
    Example:
      id3check fuzz csharp --seed 1 --cases 300 --out found
    """
    implementation = subjects.one(names)
    seconds = budget or (math.inf if cases else DEFAULT_SECONDS)
    cases = cases or DEFAULT_CASES
    console = new_console()
    with implementation.started() as subject:
        announce(implementation, subject)
        with progress(f"Fuzzing with {count(cases, 'table')}", cases) as advance:
            campaign = fuzz(subject, seed, cases, seconds, advance)
        if not campaign.first and not campaign.has_evidence:
            raise UserError(
                f"too little was judged to say that nothing is wrong: {campaign.judged:,} of "
                f"{count(campaign.tried, 'table')}. {campaign.first_excuse or campaign.cut_short}"
            )
        for symptom, seen in campaign.first.items():
            with progress(
                f"Shrinking {symptom}, seen {count(campaign.counts[symptom], 'time')}", None
            ):
                reproducer = Reproducer(subject, symptom, budget or SHRINK_SECONDS)
                found = reproducer.reproduce(seen.case, seen.message, seen.history)
            # Named by content, so that a later search never overwrites another finding.
            content = repr([symptom, *((case.table, case.queries) for case in found.cases)])
            name = f"{symptom.code}-{hashlib.sha256(content.encode()).hexdigest()[:6]}.yaml"
            files = files_for(implementation, found, out / name, f"id3check fuzz, seed {seed}.")
            # One that is there already holds the same table, and perhaps someone's notes.
            write_case_files({path: text for path, text in files.items() if not path.exists()})
            show_reproduction(console, implementation, found, list(files)[-1])
    console.print(_closing_line(campaign, out), soft_wrap=True)
    sys.exit(1 if campaign.first else 0)


def _closing_line(campaign: Campaign, out: Path) -> str:
    line = f"{count(campaign.judged, 'table')} judged"
    if campaign.judged < campaign.tried:
        line += f", {campaign.tried - campaign.judged:,} unsupported"
    if campaign.cut_short:
        line += f" (stopped early: {campaign.cut_short})"
    if not campaign.first:
        return f"{line}: nothing found."
    return f"{line}: {count(len(campaign.first), 'cause')} of failure, written to {out}."
