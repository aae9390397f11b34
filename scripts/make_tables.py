"""Writes the tables in docs/ from real runs. With names, it prints those tables as JSON instead.

A table stands between the comments `<!-- generated: NAME -->` and `<!-- end -->`.
"""

import json
import math
import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from id3check.adapters.registry import Registry
from id3check.plumbing.files import write_text
from id3check.reports import summary
from id3check.reports.markdown import table, text
from id3check.reports.settings import meaning_of
from id3check.runs.habits import habit
from id3check.runs.result import Run
from id3check.runs.runner import run_cases
from id3check.spec.finding import RULES
from id3check.suite.loading import load_suite, shipped_case, shipped_files
from id3ref.settings import CHOICES, LIMITS, SETTINGS
from reference.built_ins import ARTICLES, LIBRARIES, R_FAULTS, THRESHOLD_LIBRARIES, r_with_only
from scripts.first_question import HEADINGS, answers

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"(<!-- generated: ([\w-]+) -->\n)(.*?)(<!-- end -->)", re.S)


@cache
def run_of(names: tuple[str, ...]) -> Run:
    return run_cases(
        [Registry().named(name) for name in names],
        load_suite(),
        jobs=2,
        seconds_for_causes=math.inf,
    )


def link(case_id: str) -> str:
    return f"[{case_id}](../{shipped_files()[case_id].relative_to(ROOT).as_posix()})"


def habits(names: tuple[str, ...], keys: Sequence[str]) -> str:
    meanings = {}
    rows = []
    for name in names:
        row = [name]
        for key in keys:
            found = habit(run_of(names), name, key)
            witnesses = ", ".join(map(link, found.witnesses))
            row.append(f"`{found.value}` ({witnesses})" if found.value else "-")
            meanings[f"`{key}: {found.value}`"] = meaning_of(key, found.value)
        rows.append(row)
    legend = [f"- {value}: {words}." for value, words in sorted(meanings.items()) if words]
    return "\n".join([table(["", *(f"`{key}`" for key in keys)], rows), "", *legend])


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
                summary.needs(run_of(names), name),
            ]
        )
    return table(["", "same or permitted", "wrong", "crash", "timeout", "declared limits"], rows)


def faults(names: tuple[str, ...]) -> str:
    """As `run` words them. Rounding may add or remove a convention, so those are left out."""
    rows = [
        [cause.implementation, summary.label_of(cause), text(cause.summary), link(cause.example)]
        for cause in run_of(names).causes
        if cause.kind != "convention"
    ]
    return table(["", "kind", "cause", "example"], rows)


def native_outputs() -> str:
    results = {r.implementation: r for r in run_of(ARTICLES).results if r.case == "golf"}
    return "\n\n".join(
        f"`{name}` on {link('golf')}:\n\n```text\n{trimmed(results[name].native or '')}\n```"
        for name in ("r-repaired", "matlab", "csharp")
    )


def trimmed(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.splitlines())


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


def mutants() -> str:
    """The faulty ID3s belong to the tests, which print this table themselves."""
    command = [sys.executable, "-m", "tests.specimens.catchers"]
    return subprocess.check_output(command, cwd=ROOT, text=True).rstrip()


def first_question() -> str:
    rows, notes = answers()
    return "\n".join([table(HEADINGS, rows), "", *notes])


def settings(keys: Sequence[str]) -> str:
    rows: list[list[str]] = []
    for key in keys:
        setting = SETTINGS[key]
        meanings = {f"`{value}`": words for value, words in setting.values.items()}
        for value, words in (meanings or {"N": setting.effect.format("N")}).items():
            is_first = not rows or rows[-1][0] != key
            rows.append(
                [key, f"`{key}`" if is_first else "", value, f"{words[0].upper()}{words[1:]}."]
            )
    return table(["setting", "value", "meaning"], (row[1:] for row in rows))


TABLES: dict[str, Callable[[], str]] = {
    "rules": lambda: table(["code", "rule"], ([f"`{code}`", rule] for code, rule in RULES.items())),
    "choices": lambda: settings(CHOICES),
    "limits": lambda: settings(LIMITS),
    "first-question": first_question,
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
    "library-threshold-scores": lambda: scores(THRESHOLD_LIBRARIES),
    "library-thresholds": lambda: habits(
        (*THRESHOLD_LIBRARIES, "decision-tree-id-fork"),
        ["threshold_at", "equal_goes", "cut_tie", "reuse"],
    ),
    "library-threshold-splits": lambda: habits(
        THRESHOLD_LIBRARIES, ["criterion", "split_tie", "zero_gain"]
    ),
    "library-threshold-faults": lambda: faults(THRESHOLD_LIBRARIES),
}


def main(names: list[str]) -> None:
    if names:
        print(json.dumps({name: TABLES[name]() for name in names}))
        return
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text("utf-8")
        write_text(
            page, BLOCK.sub(lambda found: f"{found[1]}{TABLES[found[2]]()}\n{found[4]}", text)
        )


if __name__ == "__main__":
    main(sys.argv[1:])
