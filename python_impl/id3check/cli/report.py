from pathlib import Path

import click

from id3check.cli.options import FILE
from id3check.cli.outputs import Outputs, output_options
from id3check.runs.result_file import merge, only


@click.command("report")
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--only", "name", metavar="NAME", help="Report on this implementation alone.")
@output_options
def command(files: tuple[Path, ...], name: str | None, outputs: Outputs) -> None:
    """Merge the result files that `run --json` wrote, and render them.

    Shards join up; runs of one implementation on different runtimes stand side by side. The exit
    status is that of the merged run.

    \b
    Example:
      id3check run python --shard 1/2 --json a.json
      id3check run python --shard 2/2 --json b.json
      id3check report a.json b.json --markdown summary.md
    """
    run = merge(files)
    outputs.check()
    outputs.deliver(only(run, name) if name else run)
