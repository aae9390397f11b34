"""Writes the tables in docs/ from real runs. Tests fail when one is stale.

A table stands between the comments `<!-- generated: NAME -->` and `<!-- end -->`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from io import StringIO
from pathlib import Path

from rich.console import Console

from id3check.adapters.implementation import Implementation
from id3check.adapters.registry import Registry
from id3check.judge.verdict import PASSING, judge
from id3check.plumbing.files import write_text
from id3check.reports import dialects, summary
from id3check.reports.markdown import table
from id3check.reports.terminal import print_run
from id3check.runs.result import Run
from id3check.runs.runner import run_cases
from id3check.spec.case import Case
from id3check.spec.finding import CONVENTIONS, RULES
from id3check.suite.loading import load_suite, shipped_case, shipped_files
from id3ref.dialect import CHOICES
from tests.specimens.inprocess import from_source
from tests.specimens.mutants import MUTANTS

ROOT = Path(__file__).parents[1]
ARTICLES = ("python", "r", "r-repaired", "matlab", "matlab-gain-ratio", "csharp")
LIBRARIES = ("weka", "decision-tree-id-fork", "chefboost", "decision-tree")
R_FAULTS = {
    "level-count": "The chooser loops up to the first level's name. Repair: loop over the levels.",
    "level-value": "It takes row j's value for level j. Repair: take level j.",
    "text-arithmetic": "It multiplies a text column by 1.0. Repair: drop the multiplication.",
    "no-positive-gain": "It returns -1 if no gain is positive. Repair: start from column 1.",
    "overwritten-table": "The builder overwrites its table in the loop. Repair: a second variable.",
    "dropped-dimension": "A table of one column collapses to a vector. Repair: `drop = FALSE`.",
}
BLOCK = re.compile(r"(<!-- generated: ([\w-]+) -->\n)(.*?)(<!-- end -->)", re.S)


@cache
def run_of(names: tuple[str, ...]) -> Run:
    return run_cases([Registry().named(name) for name in names], load_suite(), jobs=2)


def link(case_id: str) -> str:
    return f"[{case_id}](../{shipped_files()[case_id].relative_to(ROOT).as_posix()})"


def habits(names: tuple[str, ...], keys: Sequence[str]) -> str:
    def cell(name: str, key: str) -> str:
        found = dialects.habit(run_of(names), name, key)
        return f"`{found.value}` ({', '.join(map(link, found.witnesses))})" if found.value else "-"

    return table(
        ["", *(f"`{key}`" for key in keys)], ([n, *(cell(n, key) for key in keys)] for n in names)
    )


def scores(names: tuple[str, ...]) -> str:
    """Rounding may move a case between `same` and `permitted`, so they are counted together."""
    rows = []
    for name in names:
        score = summary.score(run_of(names).results_of(name))
        rows.append(
            [
                name,
                score.conforming,
                *(str(score.verdicts[v]) for v in ("wrong", "crash", "timeout")),
            ]
        )
    return table(["", "same or permitted", "wrong", "crash", "timeout"], rows)


def faults(names: tuple[str, ...]) -> str:
    rows = []
    for name in names:
        groups: dict[str, dict[str, None]] = {}
        for cause in summary.causes(run_of(names), name):
            if cause.verdict not in PASSING:
                groups.setdefault(cause.name, {}).update(
                    dict.fromkeys(r.case for r in cause.results)
                )
        for code, cases in sorted(groups.items()):
            smallest = sorted(cases, key=lambda case: (size(shipped_case(case)), case))[:3]
            rows.append([name, f"`{code}`", str(len(cases)), ", ".join(map(link, smallest))])
    return table(["", "cause", "cases", "the smallest"], rows)


def size(case: Case) -> int:
    return len(case.table) * (len(case.table.features) + 1)


def native_outputs() -> str:
    results = {r.implementation: r for r in run_of(ARTICLES).results if r.case == "golf"}
    return "\n\n".join(
        f"`{name}` on {link('golf')}:\n\n```text\n{trimmed(results[name].native or '')}\n```"
        for name in ("r-repaired", "matlab", "csharp")
    )


def trimmed(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.splitlines())


def r_with_only(fault: str) -> Implementation:
    repaired = Registry().named("r-repaired")
    return replace(
        repaired, entry=repaired.entry.model_copy(update={"environment": {"ID3_KEEP_FAULT": fault}})
    )


def r_faults() -> str:
    rows = []
    for fault, story in R_FAULTS.items():
        case = shipped_case(f"r-{fault}")
        [result] = run_cases([r_with_only(fault)], [case]).results
        outcome = ", ".join(
            [result.verdict, *{f.code: None for f in result.findings if f.is_fault}]
        )
        rows.append(
            [story, f"`{'; '.join(map(' '.join, case.table.records))}` ({link(case.id)})", outcome]
        )
    return table(["fault", "smallest table", "with this fault alone"], rows)


def catcher(source: str, cases: Iterable[Case]) -> str:
    ask = from_source(source)
    for case in cases:
        found = judge(case, ask(case), hints=False)
        if found.verdict not in PASSING:
            code = found.findings[0].code if found.verdict == "wrong" else found.verdict
            return f"{link(case.id)}: `{code}`"
    return "NOT CAUGHT"


def mutants() -> str:
    cases = sorted(load_suite(), key=size)
    rows = ([f"`{m.name}`", m.about, catcher(m.source, cases)] for m in MUTANTS)
    return f"{len(MUTANTS)} faults:\n\n" + table(
        ["fault", "what it does", "the smallest case that catches it"], rows
    )


def demo() -> str:
    """The top of what `make demo` prints."""
    run = run_of(ARTICLES)
    shown = {
        n: info for n, info in run.implementations.items() if Registry().named(n).entry.default
    }
    text = StringIO()
    print_run(
        Console(file=text, width=100, color_system=None),
        run.model_copy(update={"implementations": shown}),
    )
    matrix, totals, *_ = text.getvalue().split("\n\n")
    return f"```text\n{matrix}\n\n{totals}\n```"


def conventions() -> str:
    rows = (
        [
            f"`{key}`",
            CONVENTIONS[key],
            f"`{values[0]}`",
            ", ".join(f"`{value}`" for value in values[1:]),
        ]
        for key, values in CHOICES.items()
    )
    return table(["choice", "the question", "the reference", "other known values"], rows)


TABLES: dict[str, Callable[[], str]] = {
    "rules": lambda: table(["code", "rule"], ([f"`{code}`", rule] for code, rule in RULES.items())),
    "choices": conventions,
    "demo": demo,
    "mutants": mutants,
    "scores": lambda: scores(ARTICLES),
    "split-choice": lambda: habits(ARTICLES, ["criterion", "constant_features", "branches"]),
    "ties": lambda: habits(ARTICLES, ["split_tie", "majority_tie"]),
    "stopping": lambda: habits(ARTICLES, ["zero_gain", "min_gain", "max_depth"]),
    "unseen": lambda: habits(ARTICLES, ["unseen"]),
    "native": native_outputs,
    "faults": lambda: faults(ARTICLES),
    "r-faults": r_faults,
    "library-scores": lambda: scores(LIBRARIES),
    "library-splits": lambda: habits(
        LIBRARIES, ["criterion", "split_tie", "constant_features", "branches"]
    ),
    "library-stops": lambda: habits(LIBRARIES, ["zero_gain", "min_gain", "max_depth"]),
    "library-answers": lambda: habits(LIBRARIES, ["majority_tie", "empty_branch", "unseen"]),
    "library-faults": lambda: faults(LIBRARIES),
}


def pages() -> list[Path]:
    return [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


if __name__ == "__main__":
    for page in pages():
        write_text(
            page, BLOCK.sub(lambda m: f"{m[1]}{TABLES[m[2]]()}\n{m[4]}", page.read_text("utf-8"))
        )
