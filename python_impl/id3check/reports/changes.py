"""How a run differs from its baseline, the worst change first."""

from rich.console import Console
from rich.text import Text

from id3check.plumbing.text import count, listed, visible
from id3check.reports import summary
from id3check.runs.result import Result, Run

MAX_SHOWN = {"worse": 30, "other": 10, "better": 5}
_STYLES = {"worse": "bold red", "other": "yellow", "better": "green"}
_TITLES = {"worse": "Worse than", "other": "Different from", "better": "Better than"}


def print_changes(console: Console, run: Run, are_recorded: bool = False) -> None:
    lines: list[Text | str] = []
    for direction, results in summary.changes(run).items():
        title = f"{_TITLES[direction]} the baseline: {count(len(results), 'result')}"
        lines.append(Text(title, _STYLES[direction]))
        lines += map(_change, results[: MAX_SHOWN[direction]])
        if rest := results[MAX_SHOWN[direction] :]:
            lines.append(f"  … and {len(rest):,} more")
    for name in run.implementations:
        lines += _unmet(name, run.results_of(name))
    can_be_recorded = bool(lines) or any(problem.about == "baseline" for problem in run.problems)
    lines += [Text(visible(f"{p.implementation}: {p.message}"), "red") for p in run.problems]
    if can_be_recorded and not are_recorded:
        lines.append("If this is as it should be, record it with --update-baseline.")
    for line in lines:
        console.print(line, soft_wrap=True)


def _change(result: Result) -> str:
    assert result.baseline
    where = f"{result.implementation} on {result.case}"
    return visible(f"  {result.baseline.state:9}{where}: {result.baseline.note}")


def _unmet(name: str, results: list[Result]) -> list[Text]:
    unmet = [result for result in results if result.baseline and result.baseline.state == "unmet"]
    if not unmet:
        return []
    line = f"{visible(name)}: {count(len(unmet), 'case is', 'cases are')} new to the baseline"
    if failing := [result.case for result in unmet if not result.is_ok]:
        return [Text(f"{line}, and it fails on {len(failing):,}: {listed(failing)}.", "bold red")]
    return [Text(f"{line}, and it conforms on them.")]
