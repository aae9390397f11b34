"""The command line: one file a verb. Only the verb in use is imported, so `--help` is instant."""

import errno
import gc
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from id3check.plumbing.errors import NEEDS_WSL, UserError
from id3check.plumbing.files import INPUTS
from id3check.plumbing.text import visible_lines

VERBS = {
    "run": "Judge implementations on cases.",
    "explain": "Show one difference in full.",
    "compare": "Set two implementations against each other.",
    "fingerprint": "Infer an implementation's dialect.",
    "fuzz": "Search for faults, and shrink each to a small case.",
    "shrink": "Reduce a failing case to a handful of rows.",
    "report": "Merge result files and render them.",
    "tree": "Grow the reference's tree for a table.",
    "predict": "Classify a table with a saved model.",
    "init": "Write an adapter and an id3check.yaml to start from.",
    "list": "Show the implementations and the cases.",
    "doctor": "Try each runtime, and say how to mend what is broken.",
}
INTERRUPTED = 130


class Verbs(click.Group):
    # Once the verb `list` has been imported, that name here is its module and cannot be called.
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*VERBS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in VERBS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([*VERBS.items()])

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if sys.platform == "win32":
            formatter.write_paragraph()
            formatter.write_text(NEEDS_WSL)

    def invoke(self, ctx: click.Context) -> Any:
        if sys.platform == "win32":
            click.echo(NEEDS_WSL, err=True)
            ctx.exit(2)
        INPUTS.forget()
        try:
            return super().invoke(ctx)
        except UserError as error:
            click.echo(f"id3check: {visible_lines(str(error))}", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("id3check: interrupted", err=True)
            ctx.exit(INTERRUPTED)


@click.group(
    "id3check",
    cls=Verbs,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="id3check")
def cli() -> None:
    """Is a difference between two ID3s a bug or a convention?

    \b
    Examples:
      id3check run python csharp
      id3check explain matlab golf
    """


def main() -> None:
    # A cancelled CI job, or a closed terminal, must clean up just as Ctrl-C does.
    if sys.platform != "win32":
        for stop in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(stop) != signal.SIG_IGN:
                signal.signal(stop, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    gc.set_threshold(50_000)  # a large table is millions of objects, and none of them is garbage
    try:
        cli()
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        click.echo(f"id3check: the output cannot be written: {error.strerror}", err=True)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try once more as it exits
        sys.exit(2)
    finally:
        gc.freeze()  # there is no point in collecting garbage on the way out
