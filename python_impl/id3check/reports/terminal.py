"""A run in the terminal: the matrix, the scores, and what differs by cause."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

from id3check.judge.verdict import PASSING, VERDICTS
from id3check.plumbing.text import clipped, count, listed, visible, visible_lines
from id3check.reports import summary
from id3check.reports.changes import print_changes
from id3check.reports.console import STYLES, grid, show
from id3check.reports.settings import declared_lines
from id3check.runs.result import Result, Run

MAX_CAUSES = 12


def print_run(console: Console, run: Run) -> None:
    working = [name for name in run.implementations if not _wholly_broken(run, name)]
    if working:
        show(console, *_matrix(run, working, console.width), "", _scores(run, working), "")
    for name in run.implementations:
        if name in working:
            show(console, *_differences(run, name))
        else:
            console.print(_in_one_line(run, name), soft_wrap=True)
    show(console, *_legend(run))
    print_changes(console, run)
    for name, why in run.unavailable.items():
        console.print(
            Text(f"{visible(name)} was not run: {visible(why)}", "yellow"), soft_wrap=True
        )
    console.print(
        Text(summary.closing_line(run), "bold green" if run.is_ok else "bold red"), soft_wrap=True
    )
    for failure in summary.failures(run)[:1]:
        console.print(f"See one in full: {visible(run.replay(failure))}", soft_wrap=True)


def _legend(run: Run) -> Iterator[RenderableType]:
    declarations = [info.dialect for info in run.implementations.values()]
    if lines := sorted({line for declared in declarations for line in declared_lines(declared)}):
        yield Text("What the declarations mean", "bold")
        yield from (Text(f"  {line}", "dim") for line in lines)
        yield ""


def _wholly_broken(run: Run, name: str) -> bool:
    """Does every case fail in one and the same way, with nothing to judge?"""
    causes, results = summary.causes(run, name), run.results_of(name)
    return len(causes) == 1 and len(results) > 1 and all(result.message for result in results)


def _matrix(run: Run, names: list[str], width: int) -> Iterator[RenderableType]:
    """A glyph for each case, by topic."""
    results = {(result.implementation, result.case): result for result in run.results}
    topics = [(t, list(ids)) for t, ids in groupby(run.cases, lambda case: run.cases[case].topic)]
    per_table = max(1, (width - 14) // 16)
    for start in range(0, len(names), per_table):
        some = names[start : start + per_table]
        rows = [
            [Text(visible(topic)), *(_glyphs([results.get((n, i)) for i in ids]) for n in some)]
            for topic, ids in topics
        ]
        yield grid(["", *map(visible, some)], rows)
    yield Text("  ").join(Text(f"{summary.GLYPHS[v]} {v}", STYLES[v]) for v in VERDICTS)


def _glyphs(results: list[Result | None]) -> Text:
    return Text.assemble(
        *((summary.GLYPHS[r.verdict], STYLES[r.verdict]) if r else " " for r in results)
    )


def _scores(run: Run, names: list[str]) -> RenderableType:
    scores = {name: summary.score(run.results_of(name)) for name in names}
    verdicts = [v for v in VERDICTS if v in PASSING or any(s.verdicts[v] for s in scores.values())]
    rows = [
        [visible(name), *(str(s.verdicts[v]) for v in verdicts), s.same_trees, s.same_predictions]
        for name, s in scores.items()
    ]
    headers = ["", *verdicts, "same tree", "same predictions"]
    return grid(headers, rows, right=range(1, len(headers)))


def _declares(run: Run, name: str) -> str:
    return f"declares {str(run.implementations[name].dialect) or 'nothing'}"


def _in_one_line(run: Run, name: str) -> Text:
    [cause] = summary.causes(run, name)
    last_words = visible_lines(cause.results[0].log).splitlines()[-1:]
    last_words = [line for line in last_words if line not in cause.example]
    return Text.assemble(
        (visible(name), "bold"),
        f" ({_declares(run, name)}): ",
        (f"{cause.name} on all {len(cause.results)} cases", STYLES[cause.verdict]),
        *(f": {clipped(words, 300)}" for words in [cause.example, *last_words]),
    )


def _differences(run: Run, name: str) -> Iterator[RenderableType]:
    causes, ran = summary.causes(run, name), visible(run.implementations[name].ran)
    yield Text.assemble((visible(name), "bold"), (f" ({ran}) {_declares(run, name)}", "dim"))
    if needs := summary.needs(run, name):
        yield Text(f"  {needs}")
    rows: list[list[RenderableType]] = [
        [
            Text(cause.name, STYLES[cause.verdict]),
            str(len(cause.results)),
            Text.assemble(
                (f"{visible(cause.results[0].case)}: ", "bold"), clipped(cause.example, 400)
            ),
        ]
        for cause in causes[:MAX_CAUSES]
    ]
    if len(causes) > MAX_CAUSES:
        rest = causes[MAX_CAUSES:]
        rows.append(
            [
                Text("…"),
                "",
                Text(f"{count(len(rest), 'more cause')}: {listed(c.name for c in rest)}"),
            ]
        )
    if rows:
        table = grid([""] * 3, rows, right=[1])
        table.columns[0].no_wrap = True
        yield Padding(table, (0, 0, 0, 2))
    yield ""
