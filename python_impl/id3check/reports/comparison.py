"""What `compare` prints."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from id3check.explain.compare import Comparison
from id3check.judge.queries import in_words
from id3check.plumbing.text import clipped, count, gist, listed, place, shown, visible
from id3check.reports.explanation import tree_section
from id3ref import Node

Names = tuple[str, str]


def print_comparisons(console: Console, names: Names, comparisons: Sequence[Comparison]) -> None:
    """The smallest case of each kind of difference in full, then the totals."""
    names = (visible(names[0]), visible(names[1]))
    kinds: dict[str, list[Comparison]] = {}
    for comparison in sorted(
        comparisons, key=lambda c: len(c.case.table) * len(c.case.table.features)
    ):
        if not comparison.is_alike:
            kinds.setdefault(_kind(comparison), []).append(comparison)
    for kind, (example, *others) in kinds.items():
        console.print(Text(f"{visible(example.case.id)}: {kind}", "bold"), soft_wrap=True)
        for line in _details(names, example):
            console.print(f"  {line}", soft_wrap=True)
        if others:
            console.print(
                Text(f"  likewise {listed(other.case.id for other in others)}", "dim"),
                soft_wrap=True,
            )
        if len(comparisons) == 1 and example.parting:
            for name, tree in zip(names, example.parting.trees, strict=True):
                for part in tree_section(f"The tree of {name}", tree, example.parting.path):
                    console.print(part, soft_wrap=True)
        console.print()
    for line in _totals(names, comparisons):
        console.print(line, soft_wrap=True)


def _kind(comparison: Comparison) -> str:
    if comparison.failures:
        return "; ".join(
            f"{visible(name)} gave no model "
            f"({judgement.verdict}: {clipped(visible(gist(judgement.message)), 60)})"
            for name, judgement in comparison.failures
        )
    if comparison.parting:
        codes = sorted({finding.code for _, finding in comparison.parting.reasons})
        is_bug = any(finding.is_fault for _, finding in comparison.parting.reasons)
        return f"the trees part by {'a bug' if is_bug else 'a convention'} ({', '.join(codes)})"
    assert comparison.disagreement
    values = "known values" if comparison.disagreement.is_familiar else "a new value"
    return f"{'the same tree, but ' * comparison.has_both_trees}other predictions for {values}"


def _details(names: Names, comparison: Comparison) -> Iterator[str]:
    for name, judgement in comparison.failures:
        yield visible(f"{name}: {clipped(judgement.message, 300)}")
    if parting := comparison.parting:
        both = (
            f"{name} has {_node(node)}" for name, node in zip(names, parting.nodes, strict=True)
        )
        yield f"At {place(parting.path)}, {'; '.join(both)}."
        for name, finding in parting.reasons:
            yield f"{visible(name)} {finding.message}."
    if found := comparison.disagreement:
        cells = zip(comparison.case.table.features, found.row, strict=True)
        row = ", ".join(f"{shown(feature)}={shown(value)}" for feature, value in cells)
        said = (
            f"{name} says {in_words(answer)}"
            for name, answer in zip(names, found.answers, strict=True)
        )
        yield f"For {row}: {', '.join(said)}."
    elif not comparison.failures:
        yield f"Yet they predict alike on {comparison.coverage}."


def _node(node: Node) -> str:
    if node.feature is None:
        return f"the leaf {shown(node.label)}"
    return f"a split on {shown(node.feature)} ({listed(sorted(node.branches))})"


def _totals(names: Names, comparisons: Sequence[Comparison]) -> Iterator[str]:
    compared = [c for c in comparisons if not c.failures]
    with_trees = [c for c in compared if c.has_both_trees]
    yield f"{names[0]} and {names[1]} on {count(len(comparisons), 'case')}:"
    if len(compared) < len(comparisons):
        yield f"  {len(comparisons) - len(compared):,} could not be compared"
    if with_trees:
        alike = sum(not c.parting for c in with_trees)
        yield f"  {alike:,} of {len(with_trees):,} have the same tree"
    for coverage, cases in Counter(
        c.coverage for c in compared if not c.disagreement
    ).most_common():
        yield f"  {cases:,} of {len(compared):,} predict alike on {coverage}"
    if differing := [c.disagreement for c in compared if c.disagreement]:
        only_new = sum(not found.is_familiar for found in differing)
        detail = f" ({only_new:,} only for values that the table lacks)" * bool(only_new)
        yield f"  {len(differing):,} of {len(compared):,} predict differently{detail}"
