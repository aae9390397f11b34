"""Turning one judged reply into a result that reports can use without the case."""

import re
from collections import Counter
from pathlib import Path

from id3check.adapters.implementation import Implementation
from id3check.explain.hypotheses import what_is_shown
from id3check.judge.chance import is_by_chance
from id3check.judge.verdict import PASSING, judge
from id3check.plumbing.files import relative
from id3check.plumbing.text import clipped
from id3check.runs.result import CaseInfo, Evidence, Result, Score
from id3check.spec.case import Case
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.reply import Outcome, Refusal, Reply
from id3ref import Node, Table
from id3ref.settings import SETTINGS
from id3ref.tree import Path as TreePath

MAX_FINDINGS_PER_CODE = 20
MAX_ROWS = 30
MAX_SCORES = 25
MAX_MESSAGE = 1_000
MAX_NATIVE = 20_000

_FOLDERS = re.compile(r"(?<![\w.:/~-])/(?:[^\s/'\":]+/)+")


def record(implementation: Implementation, case: Case, outcome: Outcome, log: str = "") -> Result:
    declared = implementation.declared
    judgement = judge(case, outcome, declared)
    reply = outcome if isinstance(outcome, Reply) else Reply(id=0)
    return Result(
        implementation=implementation.name,
        case=case.id,
        verdict=judgement.verdict,
        source=implementation.source,
        gave=outcome.kind,
        findings=_first_few(judgement.findings),
        message=clipped(without_folders(judgement.message.strip()), MAX_MESSAGE),
        tree=reply.tree,
        predictions=reply.predictions
        and [
            Refusal(error=clipped(without_folders(item.error), MAX_MESSAGE))
            if isinstance(item, Refusal)
            else item
            for item in reply.predictions
        ],
        same_tree=judgement.same_tree,
        same_predictions=judgement.same_predictions,
        by_chance=any(is_by_chance(finding, declared) for finding in judgement.findings),
        evidence=evidence(case, reply, judgement.findings[0].path, declared)
        if judgement.findings
        else None,
        fits=what_is_shown(case, reply, declared) if isinstance(outcome, Reply) else {},
        needs=_needed_limits(case, reply, declared) if judgement.verdict == "permitted" else [],
        native=reply.native and clipped(reply.native, MAX_NATIVE),
        log="" if judgement.verdict in PASSING else without_folders(log),
    )


def describe_case(case: Case) -> CaseInfo:
    table = case.table
    return CaseInfo(
        about=case.about,
        topic=(case.path or Path()).resolve().parent.name,
        argument=case.id if case.is_shipped or not case.path else relative(case.path),
        options=list(case.options),
        columns=[*table.features, table.target],
        after=[earlier.id for earlier in case.after],
        size=len(table),
        rows=_first_rows(table),
        reference_tree=case.reference_tree,
    )


def evidence(case: Case, reply: Reply, path: TreePath, declared: Declaration) -> Evidence:
    site = case.root.at(path)
    chosen = reply.root if not site.path else None
    if reply.tree is not None:
        node = reply.tree
        for _, value in site.path:
            node = node.branches.get(value, Node())
        chosen = node.feature
    scores = [
        Score(feature=feature, gain=split.gain, score=split.score(declared.criterion))
        for feature, split in site.splits.items()
    ]
    scores.sort(key=lambda entry: -round(entry.score, 12))
    return Evidence(
        path=site.path,
        counts=dict(sorted(site.rows.counts.items())),
        rows=_first_rows(site.rows),
        scores=[s for rank, s in enumerate(scores) if rank < MAX_SCORES or s.feature == chosen],
        chosen=chosen,
        reference_choice=site.reference_feature if site.is_mixed else None,
    )


def without_folders(text: str) -> str:
    """Results get shared, so tracebacks keep their file names but not the machine's folders."""
    return _FOLDERS.sub(".../", text)


def _needed_limits(case: Case, reply: Reply, declared: Declaration) -> list[str]:
    free = declared.without_choices()
    return [
        key
        for key in free.as_dict()
        if judge(case, reply, free.but(**{key: SETTINGS[key].default}), hints=False).verdict
        not in PASSING
    ]


def _first_rows(table: Table) -> list[list[str]]:
    return [list(row) for row in table.take(range(min(len(table), MAX_ROWS))).records]


def _first_few(findings: list[Finding]) -> list[Finding]:
    kept: dict[object, Finding] = {}
    codes: Counter[str] = Counter()
    for finding in findings:
        key = (finding.code, finding.path, finding.choice)
        if key not in kept and codes[finding.code] < MAX_FINDINGS_PER_CODE:
            kept[key] = finding
            codes[finding.code] += 1
    return list(kept.values())
