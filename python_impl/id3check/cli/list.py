import click

from id3check.adapters.registry import Registry
from id3check.cli.options import Selection, registry_option, selection_options
from id3check.plumbing.text import visible
from id3check.reports.console import grid, new_console, show
from id3check.tables.options import AS_FOUND


@click.command("list")
@selection_options
@registry_option
def command(selection: Selection, registry: Registry) -> None:
    """Show the implementations and the cases.

    \b
    Example:
      id3check list --case 'golf*'
    """
    _, cases = selection.load(AS_FOUND)
    implementations = grid(
        ["implementation", "state", "about"],
        (
            [visible(i.name), i.missing() or "installed", visible(i.entry.about)]
            for i in registry.everything()
        ),
    )
    rows = (
        [
            visible(c.id),
            str(len(c.table)),
            str(len(c.table.features)),
            visible(" ".join(c.about.split())),
        ]
        for c in cases
    )
    tables = [implementations, grid(["case", "rows", "features", "about"], rows, right=[1, 2])]
    for table in tables:
        table.columns[0].no_wrap = True
    show(new_console(), tables[0], "", tables[1])
