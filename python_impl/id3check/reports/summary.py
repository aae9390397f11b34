"""What every report of a run says: scores, differences grouped by cause, and the closing line."""

from collections import Counter
from dataclasses import dataclass

from id3check.judge.verdict import PASSING, VERDICTS, Verdict
from id3check.plumbing.text import count, gist, place, visible
from id3check.runs.result import Result, Run
from id3check.spec.finding import RULES

_DIRECTIONS = ["worse", "other", "better"]

GLYPHS: dict[Verdict, str] = {
    "same": "·",
    "permitted": "~",
    "wrong": "X",
    "crash": "!",
    "timeout": "T",
    "unsupported": "?",
}


@dataclass(frozen=True)
class Score:
    verdicts: dict[Verdict, int]
    conforming: str
    same_trees: str
    same_predictions: str


@dataclass(frozen=True)
class Cause:
    """The results of one implementation that differ for one reason, the smallest table first."""

    name: str
    verdict: Verdict
    results: list[Result]
    example: str


def score(results: list[Result]) -> Score:
    def share(flags: list[bool | None]) -> str:
        given = [flag for flag in flags if flag is not None]
        return f"{sum(given)}/{len(given)}" if given else "none given"

    counts = Counter(result.verdict for result in results)
    return Score(
        verdicts={verdict: counts[verdict] for verdict in VERDICTS},
        conforming=share([result.verdict in PASSING for result in results]),
        same_trees=share([result.same_tree for result in results]),
        same_predictions=share([result.same_predictions for result in results]),
    )


def causes(run: Run, implementation: str) -> list[Cause]:
    """Failures and faults first, then conventions; the commonest first among each."""
    groups: dict[tuple[str, str], list[tuple[Result, str]]] = {}
    for result in sorted(run.results_of(implementation), key=lambda r: _cells(run, r)):
        seen: dict[tuple[str, str], str] = {}
        if result.message:
            seen[result.verdict, gist(result.message)] = visible(result.message)
        for finding in result.findings:
            at = f"at {place(finding.path)}: " if finding.path else ""
            seen.setdefault(
                (finding.code, finding.choice or "" if finding.is_fault else ""),
                at + finding.message,
            )
        for key, example in seen.items():
            groups.setdefault(key, []).append((result, example))
    found = [
        Cause(name, _verdict_of(name), [result for result, _ in members], members[0][1])
        for (name, _), members in groups.items()
    ]
    return sorted(found, key=lambda cause: (cause.verdict in PASSING, -len(cause.results)))


def needs(run: Run, implementation: str) -> str:
    """Which declared limits its score depends on, in a sentence; empty if none."""
    declared = run.implementations[implementation].dialect
    cases = Counter(key for result in run.results_of(implementation) for key in result.needs)
    return " ".join(
        f"It passes {count(number, 'case')} only by declaring {key}={getattr(declared, key)}."
        for key, number in cases.items()
    )


def failures(run: Run) -> list[Result]:
    """The results that fail the run: the gravest first, and among those the smallest table."""

    def rank(result: Result) -> tuple[object, ...]:
        direction = _DIRECTIONS.index(_direction(result)) if result.is_change else 0
        return direction, result.verdict in PASSING, not result.findings, _cells(run, result)

    return sorted((result for result in run.results if not result.is_ok), key=rank)


def changes(run: Run) -> dict[str, list[Result]]:
    """The results that are not as their baseline has them: `worse`, `other` and `better` ones."""
    found: dict[str, list[Result]] = {}
    for result in failures(run):
        if result.is_change:
            found.setdefault(_direction(result), []).append(result)
    return found


def closing_line(run: Run) -> str:
    total = count(len(run.results), "result")
    if run.is_ok:
        known = sum(result.verdict not in PASSING for result in run.results)
        if known:
            return f"Passed: {total}, of which {known:,} are failures that the baseline records."
        return f"Passed: {total}, all same or permitted."
    changed = changes(run)
    problems = Counter(problem.about for problem in run.problems)
    reasons = {
        "not conforming": sum(not result.is_change for result in failures(run)),
        "worse than the baseline": len(changed.get("worse", [])),
        "different from the baseline": len(changed.get("other", [])),
        "better than the baseline": len(changed.get("better", [])),
        "amiss in the baseline itself": problems["baseline"],
        "with a shard missing": problems["shards"],
    }
    return f"Failed: {total}; {', '.join(f'{n:,} {why}' for why, n in reasons.items() if n)}."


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


def _direction(result: Result) -> str:
    return (result.baseline and result.baseline.direction) or "other"


def _cells(run: Run, result: Result) -> int:
    case = run.cases[result.case]
    return case.size * len(case.columns)


def _verdict_of(name: str) -> Verdict:
    return next((v for v in VERDICTS if v == name), "wrong" if name in RULES else "permitted")
