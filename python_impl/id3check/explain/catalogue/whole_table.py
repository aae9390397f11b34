"""Ways of growing the right tree of another table, and of reporting figures in other units."""

from collections.abc import Callable
from dataclasses import replace
from math import log, log10

from id3check.explain.mechanism import Mechanism
from id3check.explain.samples import Sample
from id3check.judge.figures import FIGURE_TOLERANCE
from id3check.judge.verdict import check_node
from id3check.spec.site import Site
from id3ref import Node, Table, entropy, gains

_OF_THE_TREE = [
    "split-not-best",
    "stopped-early",
    "split-pure",
    "branch-missing",
    "leaf-label",
    "threshold-empty",
]


def reading(name: str, does: str, repair: str, read: Callable[[Table], Table]) -> Mechanism[Sample]:
    def fits(sample: Sample) -> bool | None:
        seen = sample.seen
        if seen.tree is None or not (seen.is_small or sample.faults):
            return None
        table = read(seen.case.table)
        if not len(table) or (table == seen.case.table and not sample.faults):
            return None
        return _is_right(table, seen.tree, sample)

    return Mechanism(name, does, repair, _OF_THE_TREE, fits)


def _is_right(table: Table, tree: Node, sample: Sample) -> bool:
    nodes = Site.root_of(table).follow(tree)
    findings = (f for site, node in nodes for f in check_node(site, node, sample.seen.declared))
    return not any(finding.is_fault for finding in findings)


def _is_right_if_mirrored(sample: Sample) -> bool | None:
    if sample.seen.tree is None or not sample.seen.case.table.numeric:
        return None
    mirrored = Node.from_json(sample.seen.tree.to_json())
    for _, _, node in list(mirrored.walk()):
        if node.question and node.question.threshold is not None:
            node.branches = dict(zip(node.branches, reversed(node.branches.values()), strict=True))
    return _is_right(sample.seen.case.table, mirrored, sample)


def _rows(part: slice) -> Callable[[Table], Table]:
    return lambda table: table.take(range(len(table))[part])


def _numbers(change: Callable[[float], float]) -> Callable[[Table], Table]:
    def read(table: Table) -> Table:
        rows = [
            tuple(
                repr(float(change(float(cell)))) if name in table.numeric else cell
                for name, cell in table.cells_of(row).items()
            )
            for row in table.rows
        ]
        return replace(table, rows=tuple(rows))

    return read


def reporting(unit: str, repair: str, factor: Callable[[Table], float]) -> Mechanism[Sample]:
    def fits(sample: Sample) -> bool | None:
        reply, table = sample.seen.reply, sample.seen.case.table
        if not sample.seen.is_small and not sample.faults:
            return None
        true = gains(table) if reply.gains else {}
        pairs = [(gain, true[name]) for name, gain in (reply.gains or {}).items() if name in true]
        if reply.entropy is not None:
            pairs.append((reply.entropy, entropy(table.counts.values())))
        wrong = [
            (given, bits) for given, bits in pairs if not abs(given - bits) <= FIGURE_TOLERANCE
        ]
        errors = (abs(given - bits * factor(table)) for given, bits in wrong)
        return all(error <= 1e-5 for error in errors) if wrong else None

    return Mechanism("figures-scaled", f"reports its figures {unit}", repair, ["gain-value"], fits)


MECHANISMS = [
    reading(
        "first-row-lost",
        "leaves out the table's first row",
        "check whether a header is skipped twice, or a loop starts at 1",
        _rows(slice(1, None)),
    ),
    reading(
        "last-row-lost",
        "leaves out the table's last row",
        "check the upper bound of the loop over the rows",
        _rows(slice(-1)),
    ),
    reading(
        "repeated-rows-lost",
        "keeps only one of each repeated row",
        "keep the rows in a list, not a set",
        lambda table: table.take(sorted({row: i for i, row in enumerate(table.records)}.values())),
    ),
    Mechanism(
        "children-swapped",
        "stores the upper side of each threshold as the lower",
        "exchange the two children where the node is made",
        _OF_THE_TREE,
        _is_right_if_mirrored,
    ),
    reading("fractions-lost", "cuts numbers to whole ones", "read them as floats", _numbers(int)),
    reading("signs-lost", "drops the signs of numbers", "keep the minus sign", _numbers(abs)),
    reporting(
        "in nats, which is 0.693 times the bits",
        "use log2, though the factor changes no tree",
        lambda _: log(2),
    ),
    reporting(
        "with logarithms to base 10, which is 0.301 times the bits",
        "use log2, though the factor changes no tree",
        lambda _: log10(2),
    ),
    reporting("times the number of rows", "divide by the number of rows", len),
    reporting("with the wrong sign", "the entropy is minus the sum of p x log2(p)", lambda _: -1),
]
