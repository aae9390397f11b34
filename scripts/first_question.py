"""Do the articles' programs build the same tree on golf, SNS and the mushroom subset?

Usage: [ARTICLES_FOLDER]. It prints the answer; docs/ and the README hold the same table.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rich.text import Text

from id3check.adapters.implementation import Implementation
from id3check.adapters.registry import Overrides, Registry
from id3check.explain.lab import Observation
from id3check.plumbing.text import place
from id3check.reports.console import grid, new_console, show
from id3check.runs.baseline.guard import guard_for
from id3check.runs.record import record
from id3check.runs.result import Result
from id3check.suite.loading import shipped_case

QUESTION = "Do the programs build the same tree as the exact Python reference?"
CASES = ("golf", "sns", "mushroom-subset")
PROGRAMS = {
    "python": "Python",
    "r": "R, as published",
    "r-repaired": "R, with six repairs",
    "matlab": "MATLAB",
    "csharp": "C#",
}
HEADINGS = ["program", "what ran", *CASES]


def answers(articles: Path | None = None) -> tuple[list[list[str]], list[str]]:
    """The rows of the table, and the numbered notes that they refer to."""
    registry = Registry(overrides=Overrides(articles=articles))
    implementations = [registry.named(name) for name in PROGRAMS]
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(_results, implementations))
    rows = []
    numbers: dict[str, int] = {}
    for implementation, results in zip(implementations, outcomes, strict=True):
        row = [PROGRAMS[implementation.name], _what_ran(implementation)]
        for result in results:
            if result.same_tree:
                row.append("same tree")
            else:
                number = numbers.setdefault(_why(result), len(numbers) + 1)
                row.append(f"{'another' if result.tree else 'no'} tree ({number})")
        rows.append(row)
    return rows, [f"{number}. {note}" for note, number in numbers.items()]


def _results(implementation: Implementation) -> list[Result]:
    cases = [shipped_case(case_id) for case_id in CASES]
    guard = guard_for(implementation, cases, None)
    assert guard
    with implementation.started() as subject:
        replies = [Observation(case, subject.ask(case), subject.declared) for case in cases]
    return [guard.place(record(implementation, seen)) for seen in replies]


def _what_ran(implementation: Implementation) -> str:
    source = {"reference": "The reference", "port": "A port", "listing": "The article's listing"}
    words = source[implementation.source]
    if implementation.through:
        return f"{words}, through {implementation.through}"
    return f"{words}, on Mono" if implementation.name == "csharp" else words


def _why(result: Result) -> str:
    if result.tree is None:
        is_known = result.baseline and result.baseline.state == "known"
        reason = result.baseline.note if result.baseline and is_known else result.message
        return f"It crashes. {reason}"
    first = result.findings[0]
    verdict = "A bug." if first.is_fault else "A convention, not a bug."
    return f"At {place(first.path)} it {first.message}. {verdict}"


if __name__ == "__main__":
    rows, notes = answers(Path(sys.argv[1]) if sys.argv[1:] else None)
    show(new_console(), Text(QUESTION, "bold"), "", grid(HEADINGS, rows), "", *notes, "")
