"""Taking the snapshot of a result. What chance may decide is left out, and nothing else."""

import hashlib
import json

from id3check.judge.chance import chance_picks_class, chance_picks_split
from id3check.judge.verdict import judge
from id3check.runs.baseline.snapshot import NO_MODEL, Snapshot
from id3check.runs.result import Result
from id3check.spec.case import Case
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.reply import Prediction, Refusal, Reply
from id3ref import Node
from id3ref.question import Path

DIGEST_LENGTH = 6
_ANYTHING = None


def snapshot_of(case: Case, result: Result, declared: Declaration) -> Snapshot:
    codes = {finding.code for finding in result.findings}
    if result.verdict in NO_MODEL:
        return Snapshot(result.gave, frozenset({result.verdict, *codes}))
    if result.verdict == "same" and not codes:
        return Snapshot(result.gave)
    # The result keeps only the first few findings.
    reply = Reply(id=0, tree=result.tree, predictions=result.predictions)
    findings = [*judge(case, reply, declared).findings, *result.findings]
    if result.tree is None:
        return _without_tree(result, findings, declared)

    own = _WithoutChance(case, result.tree, result.predictions or [], declared)
    reference = _WithoutChance(case, case.reference_tree, [*case.reference_answers], declared)
    is_tree_same = own.outline == reference.outline
    are_answers_same = not result.predictions or own.answers == reference.answers
    codes = {f.code for f in findings if f.is_fault or not own.leaves_out(f)}
    if not codes:
        return Snapshot(result.gave)
    return Snapshot(
        result.gave,
        frozenset(codes),
        tree="" if is_tree_same else digest(own.outline),
        predictions="" if are_answers_same else digest(own.answers),
    )


def format_1_snapshot_of(result: Result) -> Snapshot:
    """Format 1 took digests of everything or, if chance had a say anywhere, of nothing."""
    codes = {finding.code for finding in result.findings}
    codes |= {result.verdict}.intersection(NO_MODEL)
    if result.verdict == "same" and not codes:
        return Snapshot(result.gave)
    return Snapshot(
        result.gave,
        frozenset(codes),
        tree=digest(result.tree.outline()) if result.tree else "",
        predictions=digest(_answers(result.predictions)) if result.predictions else "",
        is_loose=result.by_chance,
    )


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:DIGEST_LENGTH]


def _answers(predictions: list[Prediction]) -> list[object]:
    """Without the wording of errors, which changes with the runtime."""
    return [False if isinstance(answer, Refusal) else answer for answer in predictions]


def _without_tree(result: Result, findings: list[Finding], declared: Declaration) -> Snapshot:
    """No tree shows which answers a tie touches, so under `random` only wrong ones are pinned."""
    answers = _answers(result.predictions or [])
    if "random" in declared.as_dict().values():
        findings = [finding for finding in findings if finding.is_fault]
        wrong = sorted({finding.query for finding in findings if finding.query is not None})
        answers = [(position, answers[position]) for position in wrong]
    codes = frozenset(finding.code for finding in findings)
    is_same = result.same_predictions or not answers
    return Snapshot(
        result.gave, codes, "", "" if is_same else digest(answers), is_loose="rounding" in codes
    )


class _WithoutChance:
    """A tree and its predictions, with blanks where another run may differ."""

    def __init__(
        self, case: Case, tree: Node, predictions: list[Prediction], declared: Declaration
    ) -> None:
        self._case, self._declared = case, declared
        self._blanks: set[Path] = set()
        self.outline: list[object] = []
        stack: list[tuple[Path, Node]] = [((), tree)]
        while stack:
            path, node = stack.pop()
            value = path[-1][1] if path else None
            if self._is_left_to_chance(path, node):
                self._blanks.add(path)
                self.outline.append((len(path), value, _ANYTHING))
                continue
            self.outline.append((len(path), value, *node.summary()))
            stack += [((*path, step), child) for step, child in reversed(node.steps())]

        self.answers = _answers(predictions)
        self._blank_answers: set[int] = set()
        for position, answer in enumerate(predictions):
            path, end = tree.descend(case.table.cells_of(case.queries[position]))
            has_no_branch = end.feature is not None or end.label is None
            if self._is_blank(path) or (has_no_branch and self._is_random_fallback(path, answer)):
                self._blank_answers.add(position)
                self.answers[position] = _ANYTHING

    def leaves_out(self, finding: Finding) -> bool:
        return self._is_blank(finding.path) or finding.query in self._blank_answers

    def _is_blank(self, path: Path) -> bool:
        return any(path[: len(blank)] == blank for blank in self._blanks)

    def _is_left_to_chance(self, path: Path, node: Node) -> bool:
        site = self._case.root.at(path)
        if site.path != path:  # no row comes this way
            return node.feature is None and self._is_random_fallback(path, node.label)
        if chance_picks_split(site, self._declared):
            return True
        return node.feature is None and chance_picks_class(site, node.label, self._declared)

    def _is_random_fallback(self, path: Path, label: object) -> bool:
        """Where no row leads, the class comes from the last node that has rows, or the table."""
        sites = (self._case.root.at(path), self._case.root)
        return any(chance_picks_class(site, label, self._declared) for site in sites)
