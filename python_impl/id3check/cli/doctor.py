import sys

import click
from rich.text import Text

from id3check.adapters.doctor import examine
from id3check.adapters.registry import Registry
from id3check.cli.options import registry_option
from id3check.plumbing.text import visible, visible_lines
from id3check.reports.console import new_console

_STYLES = {"ok": "green", "missing": "yellow", "broken": "bold red"}


@click.command("doctor")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@registry_option
def command(names: tuple[str, ...], registry: Registry) -> None:
    """Start each implementation, and say how to mend what does not work.

    Exit status: 1 if one that you name, or that a bare `run` would use, does not work; else 0.

    \b
    Example:
      id3check doctor python csharp
    """
    console = new_console()
    needed = names or [implementation.name for implementation in registry.defaults()]
    implementations = [registry.named(name) for name in names] or registry.everything()
    width = max(len(implementation.name) for implementation in implementations)
    is_well = True
    for implementation in implementations:
        found = examine(implementation)
        detail = visible_lines(found.detail)
        line = Text.assemble(
            (f"{found.state:9}", _STYLES[found.state]),
            f"{visible(implementation.name):{width}}  {detail}",
        )
        console.print(line, soft_wrap=True)
        if found.cure:
            console.print(f"{'':9}cure: {visible(found.cure)}", soft_wrap=True)
        is_well &= found.state == "ok" or implementation.name not in needed
    sys.exit(0 if is_well else 1)
