"""The first node at which two trees differ, and what makes them differ there."""

from collections.abc import Sequence
from dataclasses import dataclass

from id3check.adapters.subject import Subject
from id3check.judge.branches import check_branches
from id3check.judge.leaves import check_stop, leaf_label
from id3check.judge.splitting import check_split
from id3check.plumbing.text import shown
from id3check.spec.finding import Finding
from id3check.spec.site import Site
from id3ref import Node
from id3ref.gain import compare
from id3ref.tree import Path

Reasons = list[tuple[str, Finding]]
"""Findings, each with the name of the side that it is about."""


@dataclass(frozen=True)
class Parting:
    path: Path
    trees: tuple[Node, Node]
    nodes: tuple[Node, Node]
    reasons: Reasons

    @property
    def is_bug(self) -> bool:
        return any(finding.is_fault for _, finding in self.reasons)


def find_parting(root: Site, sides: Sequence[Subject], a: Node, b: Node) -> Parting | None:
    level: list[tuple[Path, Node, Node]] = [((), a, b)]
    while level:
        for path, x, y in level:
            if (x.feature, x.label, x.branches.keys()) != (y.feature, y.label, y.branches.keys()):
                reasons = _reasons(root, path, list(zip(sides, (x, y), strict=True)), (a, b))
                return Parting(path, (a, b), (x, y), reasons)
        level = [
            ((*path, (x.feature or "", value)), x.branches[value], y.branches[value])
            for path, x, y in level
            for value in sorted(x.branches)
        ]
    return None


def _reasons(
    root: Site, path: Path, sides: list[tuple[Subject, Node]], trees: Sequence[Node]
) -> Reasons:
    """Only the checks on which the nodes differ: a habit that both sides share parts nothing."""
    site = root.at(path)
    if site.path != path:
        return _in_empty_branch(site, path, [side for side, _ in sides], trees)
    (first, x), (second, y) = sides
    reasons: Reasons = []
    for side, node in sides:
        if x.feature is None and y.feature is None:
            found = leaf_label(site, node.label, side.declared)
        elif node.feature is None:
            found = check_stop(site, side.declared)
        elif x.feature == y.feature and node.feature in site.available:
            found = list(check_branches(site, node.feature, node, side.declared))
        else:
            found = check_split(site, node.feature, side.declared)
            if None in (x.feature, y.feature):
                found = [f for f in found if f.code not in ("split_tie", "criterion")]
        reasons += [(side.name, finding) for finding in found if finding.path == path]
    criterion = first.declared.criterion
    if x.feature and y.feature and {finding.code for _, finding in reasons} == {"criterion"}:
        is_tie = compare(site.splits[x.feature], site.splits[y.feature], criterion) == 0
        if criterion == second.declared.criterion:
            message = f"splits on {shown(y.feature)}, which scores as {shown(x.feature)} does"
            return [(second.name, site.finding("split_tie" if is_tie else "rounding", message))]
    return reasons


def _in_empty_branch(
    parent: Site, path: Path, sides: list[Subject], trees: Sequence[Node]
) -> Reasons:
    feature = path[len(parent.path)][0]
    if feature not in parent.available:
        return [(side.name, check_split(parent, feature, side.declared)[0]) for side in sides]
    faults = [
        (side.name, finding)
        for side, tree in zip(sides, trees, strict=True)
        for finding in check_branches(
            parent, feature, tree.descend(dict(parent.path))[1], side.declared
        )
        if finding.is_fault and finding.path == path[: len(parent.path) + 1]
    ]
    answers = Finding(
        code="empty_branch", path=path, message="answers otherwise where no row leads"
    )
    return faults or [(sides[1].name, answers)]
