"""What `compare` prints, and the same as JSON and as JUnit XML."""

from collections import Counter
from collections.abc import Iterator, Sequence

from junitparser import Failure, Skipped, TestCase, TestSuite
from rich.console import Console
from rich.text import Text

from id3check.explain.compare import Comparison
from id3check.judge.queries import in_words
from id3check.plumbing import json_text
from id3check.plumbing.text import (
    clipped,
    count,
    gist,
    listed,
    place,
    question_words,
    shown,
    visible,
)
from id3check.reports.explanation import tree_section
from id3check.reports.junit import xml_of
from id3ref import Node

Names = tuple[str, str]


def print_comparisons(console: Console, names: Names, comparisons: Sequence[Comparison]) -> None:
    """The smallest case of each kind of difference in full, then the totals."""
    kinds: dict[str, list[Comparison]] = {}
    for comparison in sorted(
        comparisons, key=lambda c: len(c.case.table) * len(c.case.table.features)
    ):
        if comparison.is_failure:
            kinds.setdefault(kind_of(comparison), []).append(comparison)
    for kind, (example, *others) in kinds.items():
        console.print(Text(f"{visible(example.case.id)}: {kind}", "bold"), soft_wrap=True)
        for line in details(names, example):
            console.print(f"  {line}", soft_wrap=True)
        if others:
            console.print(
                Text(f"  likewise {listed(other.case.id for other in others)}", "dim"),
                soft_wrap=True,
            )
        if len(comparisons) == 1 and example.parting:
            for name, tree in zip(names, example.parting.trees, strict=True):
                reasons = example.parting.reasons
                faults = (f.path for side, f in reasons if side == name and f.is_fault)
                marked = next(faults, example.parting.path)
                for part in tree_section(f"The tree of {visible(name)}", tree, marked):
                    console.print(part, soft_wrap=True)
        console.print()
    for line in _totals(names, comparisons):
        console.print(line, soft_wrap=True)


def comparisons_json(names: Names, comparisons: Sequence[Comparison]) -> str:
    cases = [
        {
            "case": comparison.case.id,
            "alike": comparison.is_alike,
            "difference": None if comparison.is_alike else kind_of(comparison),
            "details": list(details(names, comparison)),
            "path": comparison.parting and comparison.parting.path,
            "row": comparison.disagreement and comparison.disagreement.row,
            "classes_compared": comparison.classes_compared,
        }
        for comparison in comparisons
    ]
    is_alike = status_of(comparisons) == 0
    data = {"format": 1, "implementations": names, "alike": is_alike, "cases": cases}
    return json_text.dump(data) + "\n"


def comparisons_junit(names: Names, comparisons: Sequence[Comparison]) -> str:
    title = visible(" against ".join(names))
    suite = TestSuite(title)
    for comparison in comparisons:
        test = TestCase(visible(comparison.case.id), title)
        if comparison.skipped:
            test.result = [Skipped(visible(comparison.skipped))]
        elif not comparison.is_alike:
            failure = Failure(kind_of(comparison))
            failure.text = "\n".join(details(names, comparison))
            test.result = [failure]
        suite.add_testcase(test)
    return xml_of([suite])


def status_of(comparisons: Sequence[Comparison]) -> int:
    if any(comparison.is_failure for comparison in comparisons):
        return 1
    return 0 if any(comparison.is_alike for comparison in comparisons) else 2


def kind_of(comparison: Comparison) -> str:
    """For a comparison that is not alike."""
    if comparison.skipped:
        return f"skipped: {visible(comparison.skipped)}"
    if comparison.failures:
        return "; ".join(
            f"{visible(name)} gave no model "
            f"({judgement.verdict}: {clipped(visible(gist(judgement.message)), 60)})"
            for name, judgement in comparison.failures
        )
    if comparison.parting:
        parting = comparison.parting
        codes = sorted({f.code for _, f in parting.reasons if f.is_fault == parting.is_bug})
        if parting.is_bug:
            by = "a bug"
        elif parting.is_placement:
            by = "where a threshold lies"
        elif "threshold_at" in codes:
            by = "a tie and by where a threshold lies"
        else:
            by = "a tie" if all(code.endswith("_tie") for code in codes) else "a convention"
        return f"the trees part by {by} ({', '.join(codes)})"
    if not comparison.disagreement:
        return "no class was compared"
    values = "known values" if comparison.disagreement.is_familiar else "a new value"
    if comparison.has_both_trees:
        return f"the same tree, but other predictions for {values}"
    return f"other predictions for {values}"


def details(names: Names, comparison: Comparison) -> Iterator[str]:
    names = (visible(names[0]), visible(names[1]))
    for name, judgement in comparison.failures:
        yield visible(f"{name}: {clipped(judgement.message, 300)}")
    if parting := comparison.parting:
        both = (
            f"{name} has {_node(node)}" for name, node in zip(names, parting.nodes, strict=True)
        )
        yield f"At {place(parting.path)}, {'; '.join(both)}."
        for name, finding in parting.reasons:
            further = (
                f"Further down, at {place(finding.path)}, " if finding.path != parting.path else ""
            )
            yield f"{further}{visible(name)} {finding.message}."
    if found := comparison.disagreement:
        cells = zip(comparison.case.table.features, found.row, strict=True)
        row = ", ".join(f"{shown(feature)}={shown(value)}" for feature, value in cells)
        said = (
            f"{name} says {in_words(answer)}"
            for name, answer in zip(names, found.answers, strict=True)
        )
        yield f"For {row}: {', '.join(said)}."
    elif comparison.classes_compared:
        yield f"{'Yet they' if parting else 'They'} predict alike on {comparison.coverage}."
    elif not comparison.failures and not comparison.skipped:
        yield "There is no training row for which both give a class."


def _node(node: Node) -> str:
    if node.question is None:
        return f"the leaf {shown(node.label)}"
    if node.question.threshold is not None:
        return f"a split on {question_words(node.question)}"
    return f"a split on {shown(node.feature)} ({listed(sorted(node.branches))})"


def _totals(names: Names, comparisons: Sequence[Comparison]) -> Iterator[str]:
    compared = [c for c in comparisons if c.classes_compared or c.disagreement]
    with_trees = [c for c in compared if c.has_both_trees]
    yield visible(f"{names[0]} and {names[1]} on {count(len(comparisons), 'case')}:")
    if skipped := [comparison.skipped for comparison in comparisons if comparison.skipped]:
        yield f"  {len(skipped):,} skipped, the first as {visible(skipped[0])}"
    if rest := len(comparisons) - len(compared) - len(skipped):
        yield f"  {rest:,} could not be compared"
    if with_trees:
        alike = sum(not c.parting for c in with_trees)
        yield f"  {alike:,} of {len(with_trees):,} have the same tree"
    for coverage, cases in Counter(
        c.coverage for c in compared if not c.disagreement
    ).most_common():
        yield f"  {cases:,} of {len(compared):,} predict alike on {coverage}"
    if differing := [c.disagreement for c in compared if c.disagreement]:
        only_new = sum(not found.is_familiar for found in differing)
        detail = f" ({only_new:,} only for values that the table lacks)" if only_new else ""
        yield f"  {len(differing):,} of {len(compared):,} predict differently{detail}"
