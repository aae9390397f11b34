"""A run as GitHub-flavoured Markdown, short enough for a step summary."""

import re
from collections.abc import Iterable

from id3check.judge.verdict import VERDICTS
from id3check.plumbing.text import clipped, visible
from id3check.reports import summary
from id3check.reports.settings import declared_lines
from id3check.runs.result import Run

MAX_FAILURES = 50
MAX_CAUSES = 20


def text(words: str) -> str:
    """Escape whatever Markdown, HTML or GitHub's links, mentions and emoji would act on."""
    plain = re.sub(
        r"[&<>@]|:(?=\S)|(?<=www)\.", lambda found: f"&#{ord(found[0])};", visible(words)
    )
    return re.sub(r"[\\`*\[\]|~$!]|(?<!&)#|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", plain)


def table(headers: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """The cells must be Markdown already."""
    headers = list(headers)
    lines = [headers, ["---"] * len(headers), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def markdown(run: Run) -> str:
    parts = ["## id3check", f"**{text(summary.closing_line(run))}**"]
    for name in run.implementations:
        parts += [f"### {text(name)}: {summary.census(run, name)}", _causes(run, name)]
    parts += [f"- {text(f'{p.implementation}: {p.message}')}" for p in run.problems]
    absent = run.unavailable | run.cannot_start
    parts += [
        f"- {text(clipped(f'{name} was not run: {why}', 600))}" for name, why in absent.items()
    ]
    parts += ["### Scores", _scores(run)]
    if failures := summary.failures(run):
        rows = [
            [text(r.implementation), text(r.case), text(clipped(summary.headline(r), 400))]
            for r in failures[:MAX_FAILURES]
        ]
        parts += ["### Failures", table(["implementation", "case", "verdict"], rows)]
        if len(failures) > MAX_FAILURES:
            parts.append(f"And {len(failures) - MAX_FAILURES:,} more.")
    return "\n\n".join(filter(None, parts)) + "\n"


def _causes(run: Run, name: str) -> str:
    lines = [
        f"**{summary.label_of(cause)}:** {text(f'{cause.summary} ({summary.extent_of(cause)})')}"
        for cause in run.causes_of(name)[:MAX_CAUSES]
    ]
    notes = [*summary.unjudged_lines(run, name), *summary.how_lines(run.implementations[name])]
    return "\n".join(f"- {line}" for line in [*lines, *map(text, notes)])


def _scores(run: Run) -> str:
    rows = []
    for name, info in run.implementations.items():
        score = summary.score(run.results_of(name))
        declares = declared_lines(info.dialect) or ["nothing"]
        declares += filter(None, [summary.needs(run, name)])
        rows.append(
            [
                text(name),
                text(info.ran),
                *map(str, score.verdicts.values()),
                score.same_trees,
                score.same_on_known,
                score.same_on_unseen,
                "<br>".join(map(text, declares)),
            ]
        )
    same = ["same tree", "same on known rows", "same on unseen values"]
    return table(["implementation", "ran", *VERDICTS, *same, "declares"], rows)
