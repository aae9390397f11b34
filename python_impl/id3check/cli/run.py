import re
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
from id3check.cli.outputs import Outputs, output_options
from id3check.plumbing.files import relative
from id3check.plumbing.text import count
from id3check.reports.changes import print_changes
from id3check.reports.console import new_console, progress
from id3check.runs.baseline.guard import Guard, against_baselines, guard_for
from id3check.runs.result import Run
from id3check.runs.runner import run_cases, shard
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

    NAME is a built-in, a name in id3check.yaml, or a function: module:function, file.R:function
    or file.m. With no NAME, those in id3check.yaml are run, or else the built-ins that can start.

    Exit status: 0 if all is same, permitted or as the baseline records; 1 if not; 2 if the run
    could not be made.

    \b
    Examples:
      id3check run python csharp --html report.html
      id3check run matlab --case 'golf*'
    """
    implementations = subjects.resolve(list(dict.fromkeys(names)))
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

    label = (
        f"Judging {count(len(implementations), 'implementation')} on {count(len(cases), 'case')}"
    )
    with progress(label, len(implementations) * len(cases)) as advance:
        awaited = sorted({case.id for case in selected} - {case.id for case in cases})
        run = run_cases(implementations, cases, jobs, optional, advance, awaited)
    if update_baseline:
        _record(run, {name: guards[name] for name in run.implementations})
    outputs.deliver(against_baselines(run, guards))


def _record(run: Run, guards: dict[str, Guard]) -> None:
    for name, guard in guards.items():
        guard.check_recordable(run.results_of(name))
    before = against_baselines(run, guards)
    for name, guard in guards.items():
        guard.update(run.results_of(name))
    print_changes(new_console(), before, are_recorded=True)
    for path in {guard.path for guard in guards.values()}:
        tell(f"Updated {relative(path)}")
