"""A run in the terminal: the causes first, then the matrix and the scores."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

from id3check.judge.verdict import PASSING, VERDICTS
from id3check.plumbing.text import clipped, count, visible, visible_lines
from id3check.reports import summary
from id3check.reports.changes import print_changes
from id3check.reports.console import CAUSE_STYLES, STYLES, grid, show
from id3check.reports.settings import declared_lines
from id3check.runs.result import Result, Run
from id3check.spec.cause import Cause

MAX_CAUSES = 12
# In a row of the matrix. A larger folder takes several rows.
MAX_GLYPHS = 15
# With more implementations than this, as in a class, each gets only its failures' sentences.
MAX_IN_FULL = 6


def print_run(console: Console, run: Run) -> None:
    is_brief = len(run.implementations) > MAX_IN_FULL
    for name in run.implementations:
        if _is_wholly_broken(run, name):
            console.print(_in_one_line(run, name), soft_wrap=True)
        else:
            _print_causes(console, run, name, is_brief)
    for name, why in run.cannot_start.items():
        console.print(Text(f"{visible(name)}: not judged", "bold yellow"))
        for line in visible_lines(why).splitlines()[: 3 if is_brief else None]:
            console.print(f"  {line}", soft_wrap=True)
        console.print()
    with_trees = [name for name in run.implementations if _gave_a_model(run, name)]
    if with_trees and not is_brief:
        show(console, *_matrix(run, with_trees, console.width), "")
    if with_trees:
        show(console, _scores(run, with_trees), "", *_legend(run))
    print_changes(console, run)
    for name, why in run.unavailable.items():
        console.print(
            Text(f"{visible(name)} was not run: {visible(why)}", "yellow"), soft_wrap=True
        )
    console.print(
        Text(summary.closing_line(run), "bold green" if run.is_ok else "bold red"), soft_wrap=True
    )
    for failure in _worth_a_look(run)[:1]:
        console.print(f"See one in full: {visible(run.replay(failure))}", soft_wrap=True)


def _worth_a_look(run: Run) -> list[Result]:
    """A change from the baseline, or else the example of the first cause."""
    failures = summary.failures(run)
    examples = [result for result in map(run.example_of, run.causes) if not result.is_ok]
    return failures if any(result.is_change for result in failures) else examples + failures


def _print_causes(console: Console, run: Run, name: str, is_brief: bool) -> None:
    info = run.implementations[name]
    console.print(Text(f"{visible(name)}: {summary.census(run, name)}", "bold"), soft_wrap=True)
    if not is_brief:
        declares = f"Ran: {visible(info.ran)}. Declares {str(info.dialect) or 'nothing'}."
        for line in [*summary.how_lines(info), declares]:
            console.print(Text(f"  {line}", "dim"), soft_wrap=True)
    causes = [c for c in run.causes_of(name) if c.kind != "convention" or not is_brief]
    for cause in causes[:MAX_CAUSES]:
        _print_cause(console, run, cause)
    if rest := causes[MAX_CAUSES:]:
        console.print(f"  … and {count(len(rest), 'more cause')}, which --json and --html list")
    for line in filter(None, [summary.needs(run, name), *summary.unjudged_lines(run, name)]):
        console.print(f"  {line}", soft_wrap=True)
    console.print()


def _print_cause(console: Console, run: Run, cause: Cause) -> None:
    label = summary.label_of(cause)
    words = Text(visible(cause.summary))
    example = f"{summary.extent_of(cause)}: {clipped(visible(cause.symptom), 300)}"
    words.append(
        f"\n{example}" if cause.kind != "convention" else f" ({summary.extent_of(cause)})", "dim"
    )
    table = grid(["", ""], [[Text(f"{label:11}", CAUSE_STYLES[label]), words]])
    table.columns[0].no_wrap = True
    show(console, Padding(table, (0, 0, 0, 2)))
    if cause.kind == "bug" and not run.example_of(cause).is_ok:
        # Not in the table, where a long command would be folded and could not be copied.
        replay = visible(run.replay(run.example_of(cause)))
        console.print(Text(f"{'':15}{replay}", "dim"), soft_wrap=True)


def _is_wholly_broken(run: Run, name: str) -> bool:
    """Does every case fail in one and the same way, with no tree and nothing of ours to doubt?"""
    causes, results = run.causes_of(name), run.results_of(name)
    is_alike = len(causes) == 1 and 1 < len(results) == len(causes[0].cases)
    return is_alike and not _gave_a_model(run, name) and not run.implementations[name].how


def _in_one_line(run: Run, name: str) -> Text:
    [cause] = run.causes_of(name)
    example = run.example_of(cause)
    last_words = visible_lines(example.log).splitlines()[-1:]
    words = [visible(cause.symptom), *(line for line in last_words if line not in cause.symptom)]
    return Text.assemble(
        (f"{visible(name)}: ", "bold"),
        (f"{example.verdict} on all {len(cause.cases)} cases", STYLES[example.verdict]),
        *(f": {clipped(part, 300)}" for part in words),
    )


def _gave_a_model(run: Run, name: str) -> bool:
    return any(not result.message for result in run.results_of(name))


def _legend(run: Run) -> Iterator[RenderableType]:
    declarations = [info.dialect for info in run.implementations.values()]
    if lines := sorted({line for declared in declarations for line in declared_lines(declared)}):
        yield Text("What the declarations mean", "bold")
        yield from (Text(f"  {line}", "dim") for line in lines)
        yield ""


def _matrix(run: Run, names: list[str], width: int) -> Iterator[RenderableType]:
    """A glyph for each case, by topic."""
    results = {(result.implementation, result.case): result for result in run.results}
    topics = []
    for topic, group in groupby(run.cases, lambda case: run.cases[case].topic):
        ids = list(group)
        topics += [(topic, ids[i : i + MAX_GLYPHS]) for i in range(0, len(ids), MAX_GLYPHS)]
    per_table = max(1, (width - 12) // (MAX_GLYPHS + 2))
    for start in range(0, len(names), per_table):
        some = names[start : start + per_table]
        rows = [
            [Text(visible(topic)), *(_glyphs([results.get((n, i)) for i in ids]) for n in some)]
            for topic, ids in topics
            if any((name, case) in results for name in some for case in ids)
        ]
        yield grid(["", *map(visible, some)], rows)
    shown = {summary.glyph_of(result): result for result in run.results}
    key = {summary.GLYPHS[verdict]: str(verdict) for verdict in VERDICTS}
    key[summary.UNSEEN_GLYPH] = summary.UNSEEN_MEANING
    yield Text("  ").join(
        Text(f"{glyph} {meaning}", _style(shown[glyph]))
        for glyph, meaning in key.items()
        if glyph in shown
    )


def _style(result: Result) -> str:
    return STYLES["same" if summary.differs_only_on_unseen(result) else result.verdict]


def _glyphs(results: list[Result | None]) -> Text:
    return Text.assemble(*((summary.glyph_of(r), _style(r)) if r else " " for r in results))


def _scores(run: Run, names: list[str]) -> RenderableType:
    scores = {name: summary.score(run.results_of(name)) for name in names}
    verdicts = [v for v in VERDICTS if v in PASSING or any(s.verdicts[v] for s in scores.values())]
    rows = [
        [
            visible(name),
            *(str(s.verdicts[v]) for v in verdicts),
            s.same_trees,
            s.same_on_known,
            s.same_on_unseen,
        ]
        for name, s in scores.items()
    ]
    headers = ["", *verdicts, "same\ntree", "same on\nknown rows", "same on\nunseen values"]
    return grid(headers, rows, right=range(1, len(headers)))
