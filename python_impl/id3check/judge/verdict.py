"""From a reply to a verdict. Each rule has a function of its name in the files beside this one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from id3check.judge.branches import check_branches
from id3check.judge.figures import check_figures
from id3check.judge.leaves import check_stop, leaf_label
from id3check.judge.predictions import predict_mismatch
from id3check.judge.queries import Query, predict_endless, predict_not_a_class
from id3check.judge.splitting import check_split
from id3check.judge.treeless import SearchTooLargeError, predict_impossible
from id3check.spec.case import Case
from id3check.spec.declaration import UNDECLARED, Declaration
from id3check.spec.finding import Finding, has_fault
from id3check.spec.reply import Failure, Outcome, Reply
from id3check.spec.site import Site
from id3ref import Node

Verdict = Literal["same", "permitted", "wrong", "crash", "timeout", "unsupported", "skipped"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
PASSING = ("same", "permitted")
FAILING = ("wrong", "crash", "timeout")


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    findings: list[Finding] = field(default_factory=list)
    """Faults first; among those, and among the rest, the shallowest first."""
    message: str = ""
    """Why there was nothing to judge."""
    same_tree: bool | None = None
    same_predictions: bool | None = None


def judge(case: Case, outcome: Outcome, declared: Declaration = UNDECLARED) -> Judgement:
    if isinstance(outcome, Failure):
        return Judgement(outcome.verdict, message=outcome.message)
    reply, root = outcome, as_seen(case, declared).root
    figures = list(check_figures(root, reply, declared))
    if reply.error is not None:
        return Judgement("crash", figures, reply.error)
    if not reply.has_model or (reply.tree is None and not reply.predictions):
        reason = reply.unsupported or "the reply has neither a tree nor a prediction to judge"
        return Judgement("wrong" if figures else "unsupported", figures, reason)

    try:
        findings = [*check_model(case, reply, declared), *figures]
    except SearchTooLargeError:
        reason = "too many permitted trees to search; send the tree to have this case judged"
        return Judgement("wrong" if figures else "unsupported", figures, reason)
    findings.sort(key=lambda finding: not finding.is_fault)
    same_tree = None if reply.tree is None else reply.tree == case.reference_tree
    same_predictions = reply.predictions == case.reference_answers if reply.predictions else None

    differs = same_tree is False or same_predictions is False
    verdict: Verdict = "permitted" if differs else "same"
    if has_fault(findings):
        verdict = "wrong"
    elif verdict == "permitted" and not findings and declared.precision == "float32":
        findings = [root.finding("rounding", "takes close numbers for one", "precision")]
    return Judgement(verdict, findings, "", same_tree, same_predictions)


def as_seen(case: Case, declared: Declaration) -> Case:
    """The case as the program sees it: with rounded numbers, if it declares 32-bit floats."""
    return case.in_float32 if case.table.numeric and declared.precision == "float32" else case


def check_model(case: Case, reply: Reply, declared: Declaration) -> Iterator[Finding]:
    """Everything to be said of a reply's tree and predictions."""
    seen = as_seen(case, declared)
    if reply.how and reply.how.lacks_equal:
        declared = declared.but(equal_goes=None)
    if reply.tree is not None:
        for site, node in seen.root.follow(reply.tree):  # below a fault too
            yield from check_node(site, node, declared)
    queries = []
    for position, prediction in enumerate(reply.predictions or ()):
        query = Query(seen.table, seen.queries[position], prediction, position)
        if fault := predict_not_a_class(seen.root, query) or predict_endless(seen.root, query):
            yield from query.mark([fault])
        elif reply.tree is None:
            queries.append(query)
        else:
            found = predict_mismatch(seen.root, reply.tree, query, declared)
            if found and seen is not case:  # it may hold its table in 32 bits, but not its queries
                exact = replace(query, row=case.queries[position])
                if not predict_mismatch(seen.root, reply.tree, exact, declared):
                    found = []
            yield from query.mark(found)
    if queries:
        yield from predict_impossible(seen.root, queries, declared)


def check_node(site: Site, node: Node, declared: Declaration) -> Iterator[Finding]:
    if node.question is None:
        yield from check_stop(site, declared)
        yield from leaf_label(site, node.label, declared)
    else:
        yield from check_split(site, node.question, declared)
        if site.is_mixed:
            yield from check_branches(site, node, declared)
