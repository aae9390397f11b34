"""From a reply to a verdict. Each rule has a function of its name in the files beside this one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, get_args

from id3check.judge.branches import check_branches
from id3check.judge.figures import check_figures
from id3check.judge.hints import EXCUSABLE, hint_for, plausible_limits
from id3check.judge.leaves import check_stop, leaf_label
from id3check.judge.predictions import predict_mismatch
from id3check.judge.queries import Query, predict_not_a_class
from id3check.judge.splitting import check_split
from id3check.judge.treeless import SearchTooLargeError, predict_impossible
from id3check.spec.case import Case
from id3check.spec.declaration import UNDECLARED, Declaration
from id3check.spec.finding import Finding, has_fault
from id3check.spec.reply import Failure, Outcome, Reply
from id3check.spec.site import Site
from id3ref import Node, predict

Verdict = Literal["same", "permitted", "wrong", "crash", "timeout", "unsupported"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
PASSING = ("same", "permitted")


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    findings: list[Finding] = field(default_factory=list)
    """Faults first; among those, and among the rest, the shallowest first."""
    message: str = ""
    """Why there was nothing to judge."""
    same_tree: bool | None = None
    same_predictions: bool | None = None


def judge(
    case: Case, outcome: Outcome, declared: Declaration = UNDECLARED, hints: bool = True
) -> Judgement:
    if isinstance(outcome, Failure):
        return Judgement(outcome.verdict, message=outcome.message)
    reply, root = outcome, case.root
    figures = list(check_figures(root, reply, declared))
    if reply.error is not None:
        return Judgement("crash", figures, reply.error)
    if reply.unsupported is not None or (reply.tree is None and not reply.predictions):
        reason = reply.unsupported or "the reply has neither a tree nor a prediction to judge"
        return Judgement("wrong" if figures else "unsupported", figures, reason)

    try:
        findings = [*check_model(root, case, reply, declared), *figures]
    except SearchTooLargeError:
        reason = "too many permitted trees to search; send the tree to have this case judged"
        return Judgement("wrong" if figures else "unsupported", figures, reason)
    findings.sort(key=lambda finding: not finding.is_fault)
    same_tree = None if reply.tree is None else reply.tree == case.reference_tree
    same_predictions = (
        reply.predictions == reference_predictions(case) if reply.predictions else None
    )

    verdict: Verdict = "permitted" if False in (same_tree, same_predictions) else "same"
    if has_fault(findings):
        verdict = "wrong"
    first = next((i for i, finding in enumerate(findings) if finding.code in EXCUSABLE), None)
    if hints and first is not None and (hint := _undeclared_limit(root, case, reply, declared)):
        explained = f"{findings[first].message}. {hint}"
        findings[first] = findings[first].model_copy(update={"message": explained})
    return Judgement(verdict, findings, "", same_tree, same_predictions)


def reference_predictions(case: Case) -> list[str | None]:
    features = case.table.features
    return [
        predict(case.reference_tree, dict(zip(features, row, strict=True))) for row in case.queries
    ]


def check_model(root: Site, case: Case, reply: Reply, declared: Declaration) -> Iterator[Finding]:
    """Everything to be said of a reply's tree and predictions."""
    if reply.tree is not None:
        yield from check_tree(root, reply.tree, declared)
    queries = []
    for position, prediction in enumerate(reply.predictions or ()):
        query = Query(case.table, case.queries[position], prediction, position)
        if fault := predict_not_a_class(root, query):
            yield from query.mark([fault])
        elif reply.tree is not None:
            yield from query.mark(predict_mismatch(root, reply.tree, query, declared))
        else:
            queries.append(query)
    if queries:
        yield from predict_impossible(root, queries, declared)


def check_tree(root: Site, tree: Node, declared: Declaration) -> Iterator[Finding]:
    """Follow the implementation's own tree downwards, whatever was found above."""
    for site, node in root.follow(tree):
        if node.feature is None:
            yield from check_stop(site, declared)
            yield from leaf_label(site, node.label, declared)
        else:
            yield from check_split(site, node.feature, declared)
            if site.is_mixed and node.feature in root.table.columns:
                yield from check_branches(site, node.feature, node, declared)


def _undeclared_limit(root: Site, case: Case, reply: Reply, declared: Declaration) -> str:
    for changes in plausible_limits(root, reply.tree, declared):
        findings = check_model(root, case, reply, declared.without_choices().but(**changes))
        try:
            if not any(f.code in EXCUSABLE or f.code == "declared-choice" for f in findings):
                return hint_for(changes)
        except SearchTooLargeError:
            break
    return ""
