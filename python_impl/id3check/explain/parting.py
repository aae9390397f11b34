"""Where two trees differ, and what makes them differ there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from id3check.adapters.subject import Subject
from id3check.judge.branches import check_branches
from id3check.judge.leaves import check_stop, leaf_label
from id3check.judge.splitting import check_split
from id3check.judge.thresholds import check_placement
from id3check.judge.verdict import check_node
from id3check.plumbing.text import question_words
from id3check.spec.finding import Finding
from id3check.spec.site import Site
from id3ref import Node, Question
from id3ref.gain import compare
from id3ref.question import Path

Reasons = list[tuple[str, Finding]]
"""Findings, each with the name of the side that it is about."""
Pair = tuple[Node, Node]

_ABOUT_PLACEMENT = ("threshold_at", "equal_goes")
_ABOUT_THE_RIVAL = ("split_tie", "cut_tie", "criterion", *_ABOUT_PLACEMENT)


@dataclass(frozen=True)
class Parting:
    path: Path
    trees: Pair
    nodes: Pair
    reasons: Reasons

    @property
    def is_bug(self) -> bool:
        return any(finding.is_fault for _, finding in self.reasons)

    @property
    def is_placement(self) -> bool:
        """Do both divide the rows alike, with the threshold at another place in the gap?"""
        return all(_is_about_placement(finding) for _, finding in self.reasons)


def find_parting(root: Site, sides: Sequence[Subject], trees: Pair) -> Parting | None:
    """The gravest difference: a bug, else another split or leaf, else a threshold's place."""
    partings = list(_partings(root, sides, trees))
    bugs = (found for parting in partings if (found := _bug_in(root, sides, parting)))
    return next(bugs, None) or min(partings, key=lambda p: p.is_placement, default=None)


def _partings(root: Site, sides: Sequence[Subject], trees: Pair) -> Iterator[Parting]:
    """The shallowest first. Paths are those of the first tree."""
    level: list[tuple[Path, Pair]] = [((), trees)]
    for path, (x, y) in level:
        if (x.summary(), x.branches.keys()) != (y.summary(), y.branches.keys()):
            reasons = _reasons(root, path, sides, (x, y), trees)
            reasons += _placement_behind_a_tie(root.at(path), sides, (x, y), reasons)
            yield Parting(path, trees, (x, y), reasons)
            if not _divide_alike(root.at(path), x.question, y.question):
                continue
        for (step, left), (_, right) in zip(x.steps(), y.steps(), strict=True):
            level.append(((*path, step), (left, right)))


def _placement_behind_a_tie(
    site: Site, sides: Sequence[Subject], nodes: Pair, reasons: Reasons
) -> Reasons:
    """If only one of two tied thresholds is off its midpoint, mending the tie would not do."""
    if not reasons or not all(finding.code.endswith("_tie") for _, finding in reasons):
        return []
    cuts = [node.question for node in nodes if node.question and node.feature in site.table.numeric]
    if len(cuts) < len(sides):
        return []
    found = [
        (side.name, finding)
        for side, cut in zip(sides, cuts, strict=True)
        for finding in check_placement(site, cut, side.declared)
        if finding.code == "threshold_at"
    ]
    return found if len(found) == 1 else []


def _is_about_placement(finding: Finding) -> bool:
    return finding.code in _ABOUT_PLACEMENT or finding.choice in _ABOUT_PLACEMENT


def _divide_alike(site: Site, x: Question | None, y: Question | None) -> bool:
    if x is None or y is None or None in (x.threshold, y.threshold):
        return False
    return site.candidate_like(x) is not None and site.candidate_like(x) == site.candidate_like(y)


def _bug_in(root: Site, sides: Sequence[Subject], parting: Parting) -> Parting | None:
    """A permitted parting may hide a bug further down, where the trees cannot be compared."""
    site = root.at(parting.path)
    if parting.is_bug:
        return parting
    if parting.is_placement or site.path != parting.path:
        return None
    faults = [
        [
            (side.name, finding)
            for below, node in site.follow(top)
            if node is not top
            for finding in check_node(below, node, side.declared)
            if finding.is_fault
        ][:1]
        for side, top in zip(sides, parting.nodes, strict=True)
    ]
    if bool(faults[0]) == bool(faults[1]):  # a bug that both have parts nothing
        return None
    reasons = [*parting.reasons, *faults[0], *faults[1]]
    return Parting(parting.path, parting.trees, parting.nodes, reasons)


def _reasons(root: Site, path: Path, sides: Sequence[Subject], nodes: Pair, trees: Pair) -> Reasons:
    """Only the checks on which the nodes differ: a habit that both sides share parts nothing."""
    site = root.at(path)
    if site.path != path:
        return _in_empty_branch(site, path, sides, trees)
    x, y = (node.question for node in nodes)
    reasons: Reasons = []
    for side, node in zip(sides, nodes, strict=True):
        if x is None and y is None:
            found = leaf_label(site, node.label, side.declared)
        elif node.question is None:
            found = check_stop(site, side.declared)
        elif x == y and node.question in site.splits:
            found = list(check_branches(site, node, side.declared))
        else:
            found = check_split(site, node.question, side.declared)
            is_placement = _divide_alike(site, x, y)
            found = [
                f for f in found if is_placement == bool({f.code, f.choice} & {*_ABOUT_PLACEMENT})
            ]
            if None in (x, y):
                found = [f for f in found if f.code not in _ABOUT_THE_RIVAL]
        reasons += [(side.name, finding) for finding in found if finding.path == path]
    criterion, other_criterion = (side.declared.criterion for side in sides)
    if x and y and criterion == other_criterion and {f.code for _, f in reasons} == {"criterion"}:
        splits = [site.splits[site.candidate_like(question) or question] for question in (x, y)]
        code = "rounding" if compare(splits[0], splits[1], criterion) else "split_tie"
        message = f"splits on {question_words(y)}, which scores as {question_words(x)} does"
        return [(sides[1].name, site.finding(code, message))]
    return reasons


def _in_empty_branch(parent: Site, path: Path, sides: Sequence[Subject], trees: Pair) -> Reasons:
    question = Question.of(path[len(parent.path)])
    if question not in parent.splits:
        return [(side.name, check_split(parent, question, side.declared)[0]) for side in sides]
    cells = parent.table.cells_of(parent.rows.rows[0])
    del cells[question.feature]  # so that the descent ends at the parent
    faults = [
        (side.name, finding)
        for side, tree in zip(sides, trees, strict=True)
        for finding in check_branches(parent, tree.descend(cells)[1], side.declared)
        if finding.is_fault and finding.path[-1:] == path[len(parent.path) :][:1]
    ]
    answers = Finding(
        code="empty_branch", path=path, message="answers otherwise where no row leads"
    )
    return faults or [(sides[1].name, answers)]
