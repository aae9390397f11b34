"""One result in full: the cause, the node where it starts, both trees and the native output."""

from collections.abc import Iterator
from io import StringIO

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

from id3check.explain.working import Working
from id3check.plumbing.text import count, listed, place, shown, tally, visible, visible_lines
from id3check.reports import summary
from id3check.reports.console import CAUSE_STYLES, PIPED_WIDTH, STYLES, grid, show
from id3check.reports.settings import declared_lines
from id3check.reports.trees import tree_lines
from id3check.reports.working import arithmetic
from id3check.runs.result import Evidence, Result, Run
from id3check.spec.finding import MEANINGS
from id3ref import Node
from id3ref.question import Path

MAX_TREE_LINES = 60
MAX_OUTPUT_LINES = 60
MAX_FINDINGS = 8
MAX_COLUMNS = 10


def print_explanation(console: Console, run: Run, result: Result) -> None:
    for part in _explanation(run, result):
        if isinstance(part, Text):  # the terminal wraps prose, so that it can be copied whole
            console.print(part, soft_wrap=True)
        else:
            show(console, part)


def explanation_text(run: Run, result: Result) -> str:
    text = StringIO()
    console = Console(
        file=text, width=PIPED_WIDTH, markup=False, emoji=False, highlight=False, color_system=None
    )
    print_explanation(console, run, result)
    return text.getvalue()


def _explanation(run: Run, result: Result) -> Iterator[RenderableType]:
    case, info = run.cases[result.case], run.implementations[result.implementation]
    name = visible(result.implementation)
    yield Text.assemble(
        (f"{name} on {visible(result.case)}: ", "bold"), (result.verdict, STYLES[result.verdict])
    )
    for cause in run.causes_of(result.implementation, result.case):
        label = summary.label_of(cause)
        yield Text.assemble(
            (f"{label.capitalize()}: ", CAUSE_STYLES[label]), visible(cause.summary)
        )
    yield Text()
    if case.about:
        yield Text(visible(f"The case: {' '.join(case.about.split())}"), "dim")
    if case.after:
        yield Text(f"Fitted before it: {listed(case.after)}.", "dim")
    for line in [*summary.how_lines(info), visible(f"Ran: {info.ran}.")]:
        yield Text(line, "dim")
    for line in declared_lines(info.dialect) or ["nothing"]:
        yield Text(f"Declares {line}.", "dim")
    if result.baseline:
        yield Text(
            visible(f"Baseline: {result.baseline.state}. {result.baseline.note}".strip()), "dim"
        )
    if result.message:
        yield Text(f"\n{visible_lines(result.message)}")
    yield from _findings(result)
    if result.evidence:
        yield from _node(result.evidence, case.columns, name, info.dialect.criterion)
    elif result.verdict != "same":
        yield _heading(f"The table: {count(case.size, 'row')}")
        yield rows_table(case.columns, case.rows, case.size)
    marked = result.findings[0].path if result.findings else None
    if result.declared_tree:
        title = "The reference's tree, under the same declaration"
        yield from tree_section(title, result.declared_tree, marked)
    else:
        yield from tree_section("The reference's tree", case.reference_tree, marked)
    if result.tree is not None:
        yield from tree_section(f"The tree of {name}", result.tree, marked)
    for title, output in (("Native output", result.native), ("Log", result.log)):
        if output:
            lines = visible_lines(output).splitlines()
            if rest := lines[MAX_OUTPUT_LINES:]:
                lines[MAX_OUTPUT_LINES:] = [f"… {len(rest):,} more lines"]
            yield _heading(title)
            yield Text("\n".join(f"  {line}".rstrip() for line in lines))


def _findings(result: Result) -> Iterator[RenderableType]:
    for index, finding in enumerate(result.findings[:MAX_FINDINGS]):
        style = STYLES["wrong" if finding.is_fault else "permitted"]
        lead = "\n" if index == 0 else "Also "
        yield Text.assemble(
            lead,
            (visible(finding.code), style),
            f" at {place(finding.path)}: {visible(finding.message)}",
        )
        if index == 0:
            kind = "The rule" if finding.is_fault else "A convention"
            yield Text(f"{kind}: {MEANINGS.get(finding.code, '')}", "dim")
    if len(result.findings) > MAX_FINDINGS:
        yield Text("… and more, which `run --json` lists")


def _node(
    evidence: Evidence, columns: list[str], name: str, criterion: str
) -> Iterator[RenderableType]:
    size = sum(evidence.counts.values())
    yield _heading(f"At {place(evidence.path)}: {count(size, 'row')} ({tally(evidence.counts)})")
    yield rows_table(columns, evidence.rows, size, [score.feature for score in evidence.scores])
    if evidence.scores and len(evidence.counts) > 1:
        yield Padding(_scores_table(evidence, name, criterion), (1, 0, 0, 2))
    for working in evidence.workings:
        yield from _working(working, size, criterion)


def _scores_table(evidence: Evidence, name: str, criterion: str) -> RenderableType:
    choices = [("the reference", evidence.reference_choice), (name, evidence.chosen)]
    rows = []
    for score in evidence.scores:
        figures = [score.gain] if criterion == "gain" else [score.gain, score.score]
        chosen_by = " and ".join(who for who, choice in choices if choice == score.feature)
        rows.append([shown(score.feature), *(f"{figure:.9f}" for figure in figures), chosen_by])
    headers = ["gain"] if criterion == "gain" else ["gain", criterion]
    return grid(["feature", *headers, "chosen by"], rows)


def _working(working: Working, size: int, criterion: str) -> Iterator[RenderableType]:
    yield _heading(f"The working for {working.question}")
    rows = [
        [b.name, tally(b.counts), f"{b.impurity:.3f}", f"{sum(b.counts.values())}/{size}"]
        for b in working.branches
    ]
    if working.more_branches:
        rows.append([f"… {working.more_branches:,} more", "", "", ""])
    yield Padding(grid(["branch", "rows", working.measure, "weight"], rows), (0, 0, 0, 2))
    yield Text(
        f"  {criterion.replace('_', ' ')} = {arithmetic(working, size)} = {working.score:.3f}"
    )


def rows_table(
    columns: list[str], rows: list[list[str]], size: int, favoured: list[str] | None = None
) -> RenderableType:
    """A wide table keeps its class and the `favoured` columns."""
    ranked = list(dict.fromkeys([*(favoured or []), *columns[:-1]]))
    wanted = {*ranked[: MAX_COLUMNS - 1], columns[-1]}
    kept = [index for index, column in enumerate(columns) if column in wanted]
    table = grid([shown(columns[i]) for i in kept], ([shown(row[i]) for i in kept] for row in rows))
    more = {"more row": size - len(rows), "more column": len(columns) - len(kept)}
    left_out = [count(number, noun) for noun, number in more.items() if number]
    if left_out:
        table.caption, table.caption_justify = Text(f"… {', '.join(left_out)}"), "left"
    return Padding(table, (0, 0, 0, 2))


def tree_section(title: str, tree: Node, marked: Path | None) -> Iterator[RenderableType]:
    yield _heading(title)
    yield Text("\n".join(f"  {line}" for line in tree_lines(tree, marked, MAX_TREE_LINES)))


def _heading(title: str) -> Text:
    return Text(f"\n{title}", "bold")
