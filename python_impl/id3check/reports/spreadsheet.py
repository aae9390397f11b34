"""A run as CSV, with a row for each implementation: a teacher's sheet of a class's submissions."""

import csv
import io
from pathlib import Path

from id3check.judge.verdict import VERDICTS
from id3check.plumbing.text import visible
from id3check.reports import summary
from id3check.runs.result import Run

_KINDS = ["bugs", "unexplained", "limits", "conventions"]
_COLUMNS = ["implementation", "outcome", "causes", *_KINDS, *VERDICTS, "how"]
# Without this mark, Excel misreads every letter outside ASCII.
_BYTE_ORDER_MARK = "\ufeff"


def spreadsheet(run: Run) -> str:
    text = io.StringIO()
    sheet = csv.DictWriter(text, _COLUMNS)
    sheet.writeheader()
    for name in sorted({*run.implementations, *run.cannot_start}):
        row = _judged(run, name) if name in run.implementations else _not_judged(run, name)
        sheet.writerow({"implementation": _as_text(name), **row})
    return _BYTE_ORDER_MARK + text.getvalue()


def is_our_sheet(path: Path) -> bool:
    """One to which a teacher has added a column of marks no longer is."""
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        return stream.readline(1_000).strip() in ("", ",".join(_COLUMNS))


def _judged(run: Run, name: str) -> dict[str, object]:
    causes = run.causes_of(name)
    lines = [
        f"{summary.label_of(cause)}: {cause.summary} ({summary.extent_of(cause)})"
        for cause in causes
        if cause.kind != "convention"
    ]
    return {
        "outcome": summary.outcome_of(run, name),
        "causes": _as_text(*lines, *summary.unjudged_lines(run, name)),
        **dict(zip(_KINDS, summary.counts_of(causes).values(), strict=True)),
        **summary.score(run.results_of(name)).verdicts,  # type: ignore[dict-item]
        "how": _as_text(*summary.how_lines(run.implementations[name])),
    }


def _not_judged(run: Run, name: str) -> dict[str, object]:
    reason, *details = run.cannot_start[name].splitlines()
    return {"outcome": "not judged", "causes": _as_text(reason), "how": _as_text(*details)}


def _as_text(*lines: str) -> str:
    """A spreadsheet would take a cell that begins with one of these for a formula."""
    cell = "\n".join(map(visible, lines))
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
