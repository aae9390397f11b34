"""What every report of a run says: scores, causes in words, and the closing line."""

from collections import Counter
from dataclasses import dataclass

from id3check.adapters.bridges.calls import AS_DOCUMENTED, PREDICT_NOT_JUDGED
from id3check.judge.verdict import PASSING, VERDICTS, Verdict
from id3check.plumbing.text import clipped, count, gist, listed, place, visible
from id3check.runs.result import ImplementationInfo, Result, Run
from id3check.spec.cause import Cause

_DIRECTIONS = ["worse", "other", "better"]

GLYPHS: dict[Verdict, str] = {
    "same": "·",
    "permitted": "~",
    "wrong": "X",
    "crash": "!",
    "timeout": "T",
    "unsupported": "?",
    "skipped": "-",
}
UNSEEN_GLYPH = ","
UNSEEN_MEANING = "same but for unseen values"
MAX_REASONS = 6
_WHY_PLAIN = (
    "id3check chose text=plain, since it cannot be sure that a file or a printout keeps other "
    "text, or that a node such as 'wind = weak' does."
)

WHAT_VERDICTS_MEAN: dict[Verdict, str] = {
    "same": "The reference's tree and predictions.",
    "permitted": "Different from the reference, in a way that ID3 allows.",
    "wrong": "It breaks a rule of ID3.",
    "crash": "It raised an error, or ended, in place of an answer.",
    "timeout": "It gave no answer in time.",
    "unsupported": "It declined the case, or id3check could not read its answer.",
    "skipped": "Not tried: neither a pass nor a failure.",
}
_NOUNS = {
    "bug": "bug",
    "unexplained": "unexplained failure",
    "limit": "undeclared limit",
    "convention": "convention",
}


@dataclass(frozen=True)
class Score:
    verdicts: dict[Verdict, int]
    conforming: str
    same_trees: str
    same_predictions: str
    same_on_known: str
    same_on_unseen: str


def score(results: list[Result]) -> Score:
    def share(flags: list[bool | None]) -> str:
        given = [flag for flag in flags if flag is not None]
        return f"{sum(given)}/{len(given)}" if given else "none given"

    counts = Counter(result.verdict for result in results)
    return Score(
        verdicts={verdict: counts[verdict] for verdict in VERDICTS},
        conforming=share([r.verdict in PASSING for r in results if r.verdict != "skipped"]),
        same_trees=share([result.same_tree for result in results]),
        same_predictions=share([result.same_predictions for result in results]),
        same_on_known=share([result.same_on_known for result in results]),
        same_on_unseen=share([result.same_on_unseen for result in results]),
    )


def glyph_of(result: Result) -> str:
    return UNSEEN_GLYPH if differs_only_on_unseen(result) else GLYPHS[result.verdict]


def differs_only_on_unseen(result: Result) -> bool:
    """Nearly every case asks about an unseen value, so one convention would colour them all."""
    is_alike = result.same_tree is not False and result.same_on_known is not False
    return result.verdict == "permitted" and is_alike and result.same_on_unseen is False


def label_of(cause: Cause) -> str:
    return "unexplained" if cause.kind == "bug" and not cause.name else cause.kind


def counts_of(causes: list[Cause]) -> dict[str, int]:
    counts = Counter(map(label_of, causes))
    return {label: counts[label] for label in _NOUNS}


def census(run: Run, implementation: str) -> str:
    """Such as `1 bug, 2 conventions`."""
    if implementation in run.unjudged:
        return "no case was judged"
    counts = counts_of(run.causes_of(implementation))
    parts = [count(number, _NOUNS[label]) for label, number in counts.items() if number]
    if not counts["bug"] and not counts["unexplained"]:
        parts.insert(0, "no bug found")
    how = run.implementations[implementation].how
    unjudged = ["its predict"] if how and PREDICT_NOT_JUDGED in how.notes else []
    if blocked := sum(bool(result.blocked) for result in run.results_of(implementation)):
        unjudged.insert(0, count(blocked, "case"))
    if unjudged:
        parts.append(f"but {' and '.join(unjudged)} could not be judged")
    return ", ".join(parts)


def extent_of(cause: Cause) -> str:
    return f"{count(len(cause.cases), 'case')}, such as {visible(cause.example)}"


def outcome_of(run: Run, implementation: str) -> str:
    failed = [result for result in run.results_of(implementation) if not result.is_ok]
    if implementation in run.unjudged or (failed and all(result.blocked for result in failed)):
        return "not judged"
    has_problem = any(problem.implementation == implementation for problem in run.problems)
    if failed or has_problem:
        return "failed"
    return "not judged" if implementation in run.with_uncalled_predict else "passed"


def how_lines(info: ImplementationInfo) -> list[str]:
    """How it was called, and for what it says that it is meant."""
    lines = []
    if how := info.how:
        cells = f", with {how.cells}" if how.cells not in ("", "text") else ""
        lines += [f"Called as {how.call}{cells}"] if how.call else []
        if how.tree == AS_DOCUMENTED:
            lines.append("Result read in a standard form, such as nested dictionaries")
        elif how.tree:
            lines.append(f"Tree read as {how.tree}")
        lines += [f"Predict called as {how.predict}"] if how.predict else []
        lines += how.notes
    if accepts := str(info.accepts):
        lines.append(f"Accepts {accepts}")
    if how and how.text == "plain":
        lines.append(_WHY_PLAIN)
    return list(map(visible, lines))


def unjudged_lines(run: Run, implementation: str) -> list[str]:
    """The cases that were skipped or unsupported, by reason, and those judged only in part."""
    groups: dict[tuple[str, str], list[Result]] = {}
    for result in run.results_of(implementation):
        if result.verdict in ("skipped", "unsupported"):
            reason = result.message if result.verdict == "skipped" else gist(result.message)
            groups.setdefault((result.verdict, reason), []).append(result)
    lines = [
        f"{count(len(results), 'case')} {verdict}, such as {visible(results[0].case)}: "
        + clipped(visible(results[0].message), 400)
        for (verdict, _), results in list(groups.items())[:MAX_REASONS]
    ]
    if rest := sum(map(len, list(groups.values())[MAX_REASONS:])):
        lines.append(f"{count(rest, 'other case')} skipped or unsupported, for other reasons")
    if unread := _with_an_unread_tree(run, implementation):
        lines.append(
            f"{count(len(unread), 'case')} judged by predictions alone, such as "
            f"{visible(unread[0].case)}: id3check could not read the tree"
        )
    return lines


def _with_an_unread_tree(run: Run, implementation: str) -> list[Result]:
    """Failures come first, since their logs say why."""
    how = run.implementations[implementation].how
    if not how or how.tree in ("", AS_DOCUMENTED):
        return []
    judged = (it for it in run.results_of(implementation) if it.verdict in (*PASSING, "wrong"))
    return sorted((it for it in judged if it.tree is None), key=lambda it: it.verdict in PASSING)


def needs(run: Run, implementation: str) -> str:
    """Which declared limits its score depends on, in a sentence; empty if none."""
    declared = run.implementations[implementation].dialect
    cases = Counter(key for result in run.results_of(implementation) for key in result.needs)
    sentences = [
        f"It passes {count(number, 'case')} only by declaring {key}={getattr(declared, key)}."
        for key, number in cases.items()
    ]
    if declared.pruned == "yes":
        sentences.append("Where it stops was not judged, since it declares pruned=yes.")
    return " ".join(sentences)


def failures(run: Run) -> list[Result]:
    """The results that fail the run: the gravest first, and among those the smallest table."""

    def rank(result: Result) -> tuple[object, ...]:
        direction = _DIRECTIONS.index(_direction(result)) if result.is_change else 0
        return (
            direction,
            result.verdict in PASSING,
            not result.findings,
            run.cases[result.case].cells,
        )

    return sorted((result for result in run.results if not result.is_ok), key=rank)


def changes(run: Run) -> dict[str, list[Result]]:
    """The results that are not as their baseline has them: `worse`, `other` and `better` ones."""
    found: dict[str, list[Result]] = {}
    for result in failures(run):
        if result.is_change:
            found.setdefault(_direction(result), []).append(result)
    return found


def closing_line(run: Run) -> str:
    judged = [result for result in run.results if result.verdict != "skipped"]
    total = count(len(judged), "result")
    skipped = (
        f" Skipped: {len(run.results) - len(judged):,}." if len(judged) < len(run.results) else ""
    )
    if run.is_ok:
        if known := sum(result.verdict not in PASSING for result in judged):
            recorded = f"of which {known:,} are failures that the baseline records"
            return f"Passed: {total}, {recorded}.{skipped}"
        return f"Passed: {total}, all same or permitted.{skipped}"
    changed = changes(run)
    problems = Counter(problem.about for problem in run.problems)
    reasons = {
        "not conforming": sum(not r.is_change and not r.blocked for r in failures(run)),
        "that id3check could not judge": sum(not r.is_change and r.blocked for r in failures(run)),
        "worse than the baseline": len(changed.get("worse", [])),
        "different from the baseline": len(changed.get("other", [])),
        "better than the baseline": len(changed.get("better", [])),
        "amiss in the baseline itself": problems["baseline"],
        "with a shard missing": problems["shards"],
    }
    details = [f"{number:,} {why}" for why, number in reasons.items() if number]
    if unjudged := [*run.cannot_start, *run.unjudged]:
        details.append(f"no case was judged for {listed(unjudged, 3)}")
    if uncalled := run.with_uncalled_predict:
        details.append(f"the predict of {listed(uncalled, 3)} could not be judged")
    word = "Incomplete" if run.exit_status == 2 else "Failed"
    return f"{word}: {total}; {', '.join(details)}.{skipped}"


def headline(result: Result) -> str:
    """The verdict and its cause, on one line."""
    parts: list[str] = [result.verdict]
    if result.message:
        parts.append(visible(result.message))
    elif result.findings:
        first = result.findings[0]
        parts.append(f"{first.code} at {place(first.path)}: {visible(first.message)}")
    line = ": ".join(parts)
    if result.baseline and not result.is_ok:
        line += f" [{result.baseline.state}: {visible(result.baseline.note)}]"
    return line


def cause_or_headline(run: Run, result: Result) -> str:
    """What a failing test says first."""
    causes = run.causes_of(result.implementation, result.case)
    sentences = [
        visible(cause.summary) for cause in causes if cause.name and cause.kind != "convention"
    ]
    return " ".join([*sentences, f"Here: {headline(result)}"]) if sentences else headline(result)


def _direction(result: Result) -> str:
    return (result.baseline and result.baseline.direction) or "other"
