import re
from pathlib import Path

import click

from id3check.adapters.implementation import Implementation
from id3check.adapters.registry import NotAProgramError
from id3check.cli.options import (
    FILE,
    Selection,
    Subjects,
    selection_options,
    subject_options,
    table_options,
    tell,
)
from id3check.cli.outputs import Outputs, output_options
from id3check.plumbing.files import relative
from id3check.plumbing.text import count
from id3check.reports.changes import print_changes
from id3check.reports.console import new_console, progress
from id3check.runs.baseline.guard import Guard, against_baselines, guard_for
from id3check.runs.result import Run
from id3check.runs.runner import cases_for, run_cases, shard
from id3check.tables.options import TableOptions


def _shard(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter("write I/N with I from 1 to N, such as 2/4")
    return int(found[1]), int(found[2])


@click.command("run")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@subject_options
@selection_options
@click.option("--baseline", type=FILE, help="Known differences. Default: the implementation's own.")
@click.option("--update-baseline", is_flag=True, help="Record this run's differences as known.")
@click.option(
    "--jobs", type=click.IntRange(1, 256), default=1, metavar="N", help="Workers at a time."
)
@click.option(
    "--shard",
    "part",
    default="1/1",
    metavar="I/N",
    callback=_shard,
    help="Only part I of N of the cases.",
)
@output_options
@table_options
def command(
    names: tuple[str, ...],
    subjects: Subjects,
    selection: Selection,
    baseline: Path | None,
    update_baseline: bool,
    jobs: int,
    part: tuple[int, int],
    outputs: Outputs,
    reading: TableOptions,
) -> None:
    """Judge implementations on cases.

    NAME is a program (file.py, file.ipynb, file.R or file.m, with :function if it has several),
    a name in id3check.yaml, or a built-in. With no NAME, those in id3check.yaml are run, or else
    the built-ins that can start.

    Exit status: 0 if all is same, permitted or as the baseline records; 1 if not; 2 if a program
    could not be judged.

    \b
    Examples:
      id3check run python csharp --html report.html
      id3check run matlab --case 'golf*'
    """
    implementations, strays = _resolve(subjects, list(dict.fromkeys(names)))
    optional = []
    if not implementations:
        implementations = subjects.registry.defaults()
        # An article that cannot be read is the user's mistake, not a missing runtime.
        optional = [
            i.name for i in implementations if i.is_built_in and (i.missing() or not i.articles)
        ]
    suite, selected = selection.load(reading)
    cases = shard(selected, *part)
    guards = {
        implementation.name: guard
        for implementation in implementations
        if (guard := guard_for(implementation, suite, baseline, update_baseline))
    }
    outputs.check()

    sizes = [len(cases_for(implementation, cases)) for implementation in implementations]
    label = (
        f"Judging {count(len(sizes), 'implementation')} on {count(max(sizes, default=0), 'case')}"
    )
    with progress(label, sum(sizes)) as advance:
        in_other_shards = [case for case in selected if all(case is not own for own in cases)]
        run = run_cases(implementations, cases, jobs, optional, advance, in_other_shards, guards)
    run = run.model_copy(update={"cannot_start": run.cannot_start | strays})
    if update_baseline:
        _record(run, {name: guards[name] for name in run.implementations})
    outputs.deliver(against_baselines(run, guards))


def _resolve(subjects: Subjects, names: list[str]) -> tuple[list[Implementation], dict[str, str]]:
    """The implementations; and the files that are no programs, such as a README, with why."""
    strays = {}
    for name in names:
        try:
            subjects.registry.named(name)
        except NotAProgramError as error:
            strays[name] = error
    programs = [name for name in names if name not in strays]
    if strays and not programs:
        raise strays[names[0]]
    return subjects.resolve(programs), dict.fromkeys(strays, "it is no Python, R or MATLAB file")


def _record(run: Run, guards: dict[str, Guard]) -> None:
    for name, guard in guards.items():
        guard.check_recordable(run.results_of(name))
    before = against_baselines(run, guards)
    for name, guard in guards.items():
        guard.update(run.results_of(name))
    print_changes(new_console(), before, are_recorded=True)
    for path in {guard.path for guard in guards.values()}:
        tell(f"Updated {relative(path)}")
