"""Turning one judged reply into a result that reports can use without the case."""

import re
from collections import Counter
from random import Random

from id3check.adapters.implementation import Implementation
from id3check.explain.hypotheses import what_is_shown
from id3check.explain.lab import Observation
from id3check.explain.working import Working, best_cuts
from id3check.judge.chance import is_by_chance
from id3check.judge.contest import rivals
from id3check.judge.verdict import PASSING, as_seen, judge
from id3check.plumbing.files import relative
from id3check.plumbing.text import clipped, question_words
from id3check.runs.result import CaseInfo, Evidence, FeatureScore, Result
from id3check.spec.case import Case
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.reply import Refusal, Reply
from id3ref import Node, Question, Table, fit
from id3ref.grow import choose_question
from id3ref.question import Path as TreePath
from id3ref.settings import SETTINGS

MAX_FINDINGS_PER_CODE = 20
MAX_ROWS = 30
MAX_SCORES = 25
MAX_MESSAGE = 1_000
MAX_NATIVE = 20_000

_FOLDERS = re.compile(r"(?<![\w.:/~-])/(?:[^\s/'\":]+/)+")


def record(implementation: Implementation, seen: Observation) -> Result:
    case, outcome, reply = seen.case, seen.outcome, seen.reply
    declared, judgement = seen.declared, seen.judgement
    return Result(
        implementation=implementation.name,
        case=case.id,
        verdict=judgement.verdict,
        source=implementation.source,
        gave=outcome.kind,
        findings=_first_few(judgement.findings),
        message=clipped(without_folders(judgement.message.strip()), MAX_MESSAGE),
        tree=reply.tree,
        declared_tree=_declared_tree(seen),
        predictions=reply.predictions
        and [
            item.model_copy(update={"error": clipped(without_folders(item.error), MAX_MESSAGE)})
            if isinstance(item, Refusal)
            else item
            for item in reply.predictions
        ],
        same_tree=judgement.same_tree,
        same_predictions=judgement.same_predictions,
        same_on_known=_same_answers(seen, is_known=True),
        same_on_unseen=_same_answers(seen, is_known=False),
        blocked=reply.blocked is not None and judgement.verdict == "unsupported",
        by_chance=any(is_by_chance(finding, declared) for finding in judgement.findings),
        evidence=evidence(case, reply, judgement.findings[0].path, declared)
        if judgement.findings
        else None,
        fits=what_is_shown(case, reply, declared) if isinstance(outcome, Reply) else {},
        needs=_needed_limits(case, reply, declared) if judgement.verdict == "permitted" else [],
        native=reply.native and clipped(reply.native, MAX_NATIVE),
        log="" if judgement.verdict in PASSING else without_folders(seen.log),
    )


def describe_case(case: Case) -> CaseInfo:
    table = case.table
    return CaseInfo(
        about=case.about,
        topic=case.topic,
        argument=case.id if case.is_shipped or not case.path else relative(case.path),
        options=list(case.options),
        columns=[*table.features, table.target],
        after=[earlier.id for earlier in case.after],
        size=len(table),
        rows=_first_rows(table),
        reference_tree=case.reference_tree,
    )


def evidence(case: Case, reply: Reply, path: TreePath, declared: Declaration) -> Evidence:
    site, criterion = as_seen(case, declared).root.at(path), declared.criterion
    chosen = Question(reply.root) if reply.root and not site.path else None
    if reply.tree is not None:
        chosen = reply.tree.at(site.path).question
    due = None
    if site.is_mixed:
        due = choose_question(rivals(site, declared), declared.to_dialect(), Random(0))
    rivalry = [q for q in dict.fromkeys([chosen, due]) if q and site.candidate_like(q)]
    questions = {q.feature: q for q in best_cuts(site, criterion) if site.is_mixed}
    questions |= {question.feature: question for question in rivalry}
    scores = []
    for question in dict.fromkeys([*questions.values(), *rivalry]):
        split = site.splits[site.candidate_like(question) or question]
        name = str(_name(question))
        scores.append(FeatureScore(feature=name, gain=split.gain, score=split.score(criterion)))
    scores.sort(key=lambda entry: -round(entry.score, 12))
    return Evidence(
        path=site.path,
        counts=dict(sorted(site.rows.counts.items())),
        rows=_first_rows(site.rows),
        scores=[s for i, s in enumerate(scores) if i < MAX_SCORES or s.feature == _name(chosen)],
        chosen=_name(chosen),
        reference_choice=_name(due),
        workings=[Working.of(site, question, criterion) for question in rivalry if due != chosen],
    )


def _name(question: Question | None) -> str | None:
    if question is None or question.threshold is None:
        return question and question.feature
    return question_words(question)


def without_folders(text: str) -> str:
    """Results get shared, so tracebacks keep their file names but not the machine's folders."""
    return _FOLDERS.sub(".../", text)


def _declared_tree(seen: Observation) -> Node | None:
    if not seen.faults or not seen.declared.as_dict():
        return None
    tree = fit(seen.case.table, seen.declared.to_dialect(), Random(0))
    return None if tree == seen.case.reference_tree else tree


def _same_answers(seen: Observation, is_known: bool) -> bool | None:
    """As the reference's, for the queries that are rows of the table; or for the others."""
    case = seen.case
    if seen.judgement.same_predictions is None:
        return None
    answers = zip(case.queries, seen.reply.predictions or (), case.reference_answers, strict=True)
    same = [
        given == due for row, given, due in answers if (row in case.root.distinct_rows) == is_known
    ]
    return all(same) if same else None


def _needed_limits(case: Case, reply: Reply, declared: Declaration) -> list[str]:
    free = declared.without_choices()
    return [
        key
        for key in free.as_dict()
        if judge(case, reply, free.but(**{key: SETTINGS[key].default})).verdict not in PASSING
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
