"""The terminal. Nothing printed here is read as markup, so users' text stays text."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console, RenderableType
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from id3check.judge.verdict import Verdict

STYLES: dict[Verdict, str] = {
    "same": "green",
    "permitted": "cyan",
    "wrong": "bold red",
    "crash": "bold magenta",
    "timeout": "bold yellow",
    "unsupported": "yellow",
    "skipped": "dim",
}
CAUSE_STYLES = {
    "bug": "bold red",
    "unexplained": "bold red",
    "limit": "bold yellow",
    "convention": "cyan",
}
PIPED_WIDTH = 100


def new_console(stderr: bool = False) -> Console:
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = max(console.width, PIPED_WIDTH)
    return console


def grid(
    headers: Iterable[str], rows: Iterable[Iterable[RenderableType]], right: Iterable[int] = ()
) -> Table:
    """A table without lines. `right` numbers the columns to align right."""
    table = Table(box=None, pad_edge=False, header_style="bold")
    right = set(right)
    for index, header in enumerate(headers):
        table.add_column(
            Text(header), justify="right" if index in right else "left", overflow="fold"
        )
    table.show_header = any(str(column.header) for column in table.columns)
    for row in rows:
        table.add_row(*row)
    return table


def show(console: Console, *parts: RenderableType) -> None:
    """Print without the padding that rich leaves at the ends of lines."""
    for part in parts:
        for segments in console.render_lines(part, pad=False):
            line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            line.rstrip()
            console.print(line, soft_wrap=True)


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[..., None]]:
    """A bar on stderr, or one line where that is no terminal. Call the value after each step."""
    console = new_console(stderr=True)
    if not console.is_terminal:
        console.print(f"{label} ...", soft_wrap=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
    )
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda *_: bar.advance(task)
