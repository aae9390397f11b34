"""The causes of a run: finding them, joining those of shards, and standing in for missing ones."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from id3check.adapters.startup import CannotStartError
from id3check.adapters.subject import Subject
from id3check.explain.causes.diagnose import MAX_SECONDS, diagnose, order_of_causes
from id3check.explain.causes.leftovers import symptom_in_words
from id3check.explain.lab import SMALL_CELLS, Observation
from id3check.judge.verdict import FAILING
from id3check.plumbing.text import clipped, gist, place, visible
from id3check.runs.record import without_folders
from id3check.runs.result import Result, Run
from id3check.spec.cause import Cause
from id3check.spec.finding import MEANINGS
from id3check.suite.loading import load_suite


def causes_for(
    subject: Subject, replies: Sequence[Observation], seconds: float = MAX_SECONDS
) -> list[Cause]:
    """The small shipped cases are evidence too, so that one case gets the cause that all would."""
    is_failing = any(seen.fails for seen in replies)
    more = [case for case in load_suite() if case.cells <= SMALL_CELLS] if is_failing else []
    causes: list[Cause] = []
    with suppress(CannotStartError):  # its verdicts stand, even if it can be asked no more
        causes = diagnose(subject, replies, more, seconds)
    return [
        cause.model_copy(
            update={key: without_folders(getattr(cause, key)) for key in ("summary", "symptom")}
        )
        for cause in causes
    ]


def recorded_cause(result: Result) -> Cause:
    """Of a failure for which the baseline gives a reason."""
    assert result.baseline
    first = next(_symptoms(result))
    return first.model_copy(update={"name": "recorded", "summary": result.baseline.note})


def completed(run: Run) -> Run:
    """With like causes joined, and one for each difference that has none, as in format 1."""
    covered = {(cause.implementation, case) for cause in run.causes for case in cause.cases}
    bare = [result for result in run.results if (result.implementation, result.case) not in covered]
    stand_ins = (
        cause
        for result in bare
        for cause in _symptoms(result)
        if cause.kind == "bug" or run.format == 1
    )
    return run.model_copy(update={"causes": _joined(run, [*run.causes, *stand_ins])})


def _symptoms(result: Result) -> Iterator[Cause]:
    found = {}
    if result.verdict in ("crash", "timeout"):
        found[f"It gives no tree: {clipped(visible(gist(result.message)), 200)}"] = result.message
    for finding in result.findings:
        if finding.is_fault:
            summary = f"It {symptom_in_words(finding.choice or finding.code)}."
        else:
            summary = f"It differs from the reference in this: {MEANINGS.get(finding.code, '')}"
        if finding.is_fault == (result.verdict in FAILING):
            # Format 1 put advice that it had not proved after the message.
            message = finding.message.partition(". If that is by design")[0]
            found.setdefault(summary, f"at {place(finding.path)} it {message}")
    for summary, symptom in found.items():
        yield Cause(
            implementation=result.implementation,
            kind="bug" if result.verdict in FAILING else "convention",
            summary=summary,
            example=result.case,
            cases=[result.case],
            symptom=symptom,
        )


def _joined(run: Run, causes: Iterable[Cause]) -> list[Cause]:
    groups: dict[tuple[str, str], list[Cause]] = {}
    for cause in causes:
        # A shard without the telling cases words a convention more vaguely.
        key = cause.name if cause.kind == "convention" and cause.name else cause.summary
        groups.setdefault((cause.implementation, key), []).append(cause)
    joined = []
    for alike in groups.values():
        first = min(alike, key=lambda cause: run.cases[cause.example].cells)
        cases = list(dict.fromkeys(case for cause in alike for case in cause.cases))
        joined.append(first.model_copy(update={"cases": cases}))
    names = list(run.implementations)
    return sorted(joined, key=lambda c: (names.index(c.implementation), order_of_causes(c)))
