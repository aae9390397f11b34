"""A run as one self-contained page. Python prepares the words; report.js only arranges them."""

import re
from collections import deque

from id3check.plumbing.text import count, place, shown, tally, visible, visible_lines
from id3check.reports import summary
from id3check.reports.explanation import explanation_text
from id3check.reports.pages import render
from id3check.reports.settings import declared_lines, meaning_of
from id3check.runs.habits import habit
from id3check.runs.result import CaseInfo, Evidence, Result, Run
from id3check.spec.finding import MEANINGS
from id3ref import Node
from id3ref.settings import DIALECT_KEYS
from id3ref.tree import Path

MAX_NODES = 1_500
MAX_COLUMNS = 30

Data = dict[str, object]


def html_page(run: Run) -> str:
    names, cases = list(run.implementations), list(run.cases)
    data = {
        "glyphs": summary.GLYPHS,
        "implementations": [_implementation(run, name) for name in names],
        "cases": [_case(case_id, case) for case_id, case in run.cases.items()],
        "results": [_result(run, result) for result in run.results],
        "dialects": [_dialect_row(run, key) for key in DIALECT_KEYS],
    }
    notices = [f"{problem.implementation}: {problem.message}" for problem in run.problems]
    notices += [f"{name} was not run: {why}" for name, why in run.unavailable.items()]
    return render(
        "report.html",
        data=data,
        scope=f"{count(len(names), 'implementation')} on {count(len(cases), 'case')}",
        closing_line=summary.closing_line(run),
        is_ok=run.is_ok,
        notices=map(visible, notices),
    )


def _implementation(run: Run, name: str) -> Data:
    info, score = run.implementations[name], summary.score(run.results_of(name))
    return {
        "name": visible(name),
        "ran": visible(info.ran),
        "declares": declared_lines(info.dialect),
        "needs": summary.needs(run, name),
        "verdicts": list(score.verdicts.items()),
        "conforming": score.conforming,
        "sameTrees": score.same_trees,
        "samePredictions": score.same_predictions,
    }


def _case(case_id: str, case: CaseInfo) -> Data:
    return {
        "id": visible(case_id),
        "topic": visible(case.topic),
        "about": visible(" ".join(case.about.split())),
        "table": _table(
            f"The table: {count(case.size, 'row')}", case.columns, case.rows, case.size
        ),
    }


def _result(run: Run, result: Result) -> Data:
    case = run.cases[result.case]
    marked = result.findings[0].path if result.findings else None
    return {
        "implementation": visible(result.implementation),
        "case": visible(result.case),
        "verdict": result.verdict,
        "message": visible_lines(result.message),
        "findings": [
            {
                "code": visible(finding.code),
                "isFault": finding.is_fault,
                "place": place(finding.path),
                "message": visible(finding.message),
                "meaning": MEANINGS.get(finding.code, ""),
            }
            for finding in result.findings
        ],
        "baseline": result.baseline
        and {"state": result.baseline.state, "note": visible(result.baseline.note)},
        "referenceTree": _tree(case.reference_tree, marked),
        "tree": result.tree and _tree(result.tree, marked),
        "node": result.evidence
        and _node(
            result.evidence, case, run.implementations[result.implementation].dialect.criterion
        ),
        "native": visible_lines(result.native or ""),
        "log": visible_lines(result.log),
        "report": "" if result.verdict == "same" else _bug_report(run, result),
    }


def _node(evidence: Evidence, case: CaseInfo, criterion: str) -> Data:
    size = sum(evidence.counts.values())
    title = f"At {place(evidence.path)}: {count(size, 'row')} ({tally(evidence.counts)})"
    return {
        "table": _table(title, case.columns, evidence.rows, size),
        "criterion": criterion,
        "scores": [
            {
                "feature": shown(score.feature),
                "gain": score.gain,
                "score": score.score,
                "byReference": score.feature == evidence.reference_choice,
                "byImplementation": score.feature == evidence.chosen,
            }
            for score in evidence.scores
        ],
    }


def _table(title: str, columns: list[str], rows: list[list[str]], size: int) -> Data:
    def cells(row: list[str]) -> list[str]:
        kept = list(map(shown, row))
        return kept if len(kept) <= MAX_COLUMNS else [*kept[: MAX_COLUMNS - 2], "…", kept[-1]]

    return {
        "title": title,
        "columns": cells(columns),
        "rows": list(map(cells, rows)),
        "more": size - len(rows),
    }


def _tree(tree: Node, marked: Path | None) -> list[Data]:
    """The nodes nearest the root, and the marked path, each naming its parent's position."""
    nodes: list[Data] = []
    queue: deque[tuple[Node, int | None, str | None, Path | None]] = deque(
        [(tree, None, None, marked)]
    )
    room = MAX_NODES
    while queue:
        node, parent, value, rest = queue.popleft()
        onward = rest[0][1] if rest and rest[0][0] == node.feature else None
        values = [v for i, v in enumerate(sorted(node.branches)) if i < room or v == onward]
        room = max(0, room - len(values))
        entry: Data = {
            "parent": parent,
            "text": shown(node.label if node.feature is None else node.feature),
        }
        if parent is not None:
            entry["edge"] = shown(value)
        if node.feature is not None:
            entry["branches"] = len(node.branches)
        if rest is not None:
            entry["mark"] = "way" if onward in node.branches else "here"
        queue += [
            (node.branches[v], len(nodes), v, rest[1:] if rest and v == onward else None)
            for v in values
        ]
        nodes.append(entry)
    return nodes


def _bug_report(run: Run, result: Result) -> str:
    text = (
        f"{explanation_text(run, result)}\nReplay with id3check:\n  {visible(run.replay(result))}"
    )
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}\n"


def _dialect_row(run: Run, key: str) -> Data:
    cells = []
    for name, info in run.implementations.items():
        found = habit(run, name, key)
        cells.append(
            {
                "value": found.value,
                "meaning": meaning_of(key, found.value),
                "declared": str(info.dialect.as_dict().get(key, "")),
                "witnesses": list(map(visible, found.witnesses)),
            }
        )
    return {"key": key, "meaning": MEANINGS[key], "habits": cells}
