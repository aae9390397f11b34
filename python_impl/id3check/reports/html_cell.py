"""What the HTML report shows when one cell of its matrix is opened."""

import json
import re
from collections.abc import Collection

from id3check.explain.working import Working
from id3check.judge.verdict import FAILING
from id3check.plumbing.text import count, place, shown, tally, visible, visible_lines
from id3check.reports import summary
from id3check.reports.explanation import explanation_text
from id3check.reports.html_tree import Mark, flat_tree
from id3check.reports.working import arithmetic
from id3check.runs.result import Evidence, Result, Run, Standing
from id3check.spec.finding import MEANINGS, Finding

MAX_COLUMNS = 30
COLUMNS_IN_SIGHT = 8
# Bug reports are slow to write. With more failures than this, only each cause's example has one.
MAX_BUG_REPORTS = 100

WHAT_STANDINGS_MEAN = {
    "known": "The baseline records this difference, so it does not fail the run.",
    "new": "The baseline records no difference on this case.",
    "changed": "The baseline records something else for this case.",
    "vanished": "The baseline records a difference that is now gone.",
    "unmet": "The baseline was recorded without this case.",
}

Data = dict[str, object]


class Cells:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.shared: list[object] = []
        """Trees and tables, each once however many cells show it. Cells give its position."""
        self._positions: dict[str, int] = {}
        self._has_few_failures = sum(r.verdict in FAILING for r in run.results) <= MAX_BUG_REPORTS
        self._causes: dict[tuple[str, str], list[int]] = {}
        for index, cause in enumerate(run.causes):
            for case in cause.cases:
                self._causes.setdefault((cause.implementation, case), []).append(index)

    def case(self, case_id: str) -> Data:
        case = self._run.cases[case_id]
        title = f"The case's table: {count(case.size, 'row')}"
        return {
            "id": visible(case_id),
            "topic": visible(case.topic),
            "about": visible(" ".join(case.about.split())),
            "after": list(map(visible, case.after)),
            "table": _table(title, case.columns, case.rows, case.size),
        }

    def result(self, result: Result) -> Data:
        run = self._run
        causes = self._causes.get((result.implementation, result.case), [])
        has_report = any(
            cause.kind == "bug" and (self._has_few_failures or cause.example == result.case)
            for cause in (run.causes[index] for index in causes)
        )
        return {
            "implementation": visible(result.implementation),
            "case": visible(result.case),
            "verdict": result.verdict,
            "isUnseenOnly": summary.differs_only_on_unseen(result),
            "causes": causes,
            "message": visible_lines(result.message),
            "findings": list(map(_finding, result.findings)),
            "baseline": result.baseline and _standing(result.baseline),
            "trees": self._trees(result),
            "node": result.evidence and self._node(result, result.evidence),
            "native": visible_lines(result.native or ""),
            "log": visible_lines(result.log),
            "replay": "" if result.verdict == "skipped" else visible(run.replay(result)),
            "report": _bug_report(run, result) if has_report else "",
        }

    def _share(self, item: object) -> int:
        position = self._positions.setdefault(json.dumps(item), len(self.shared))
        if position == len(self.shared):
            self.shared.append(item)
        return position

    def _trees(self, result: Result) -> list[Data]:
        name = visible(result.implementation)
        reference = result.declared_tree or self._run.cases[result.case].reference_tree
        under = ", under the same declaration" if result.declared_tree else ""
        is_alike = result.tree == reference
        mark = _mark(result.findings[0], is_alike) if result.findings else None
        if is_alike:
            trees = [(f"Both {name} and the reference have this tree{under}", result.tree, mark)]
        else:
            beside = None
            if mark and not _is_about_a_prediction(result.findings[0]):
                beside = Mark(mark.path, "the same place")
            trees = [
                (f"The reference's tree{under}", reference, beside),
                (f"The tree of {name}", result.tree, mark),
            ]
        return [
            {"title": title, "nodes": tree and self._share(flat_tree(tree, marked))}
            for title, tree, marked in trees
        ]

    def _node(self, result: Result, evidence: Evidence) -> Data:
        columns = self._run.cases[result.case].columns
        criterion = self._run.implementations[result.implementation].dialect.criterion
        size = sum(evidence.counts.values())
        choices = [("the reference", evidence.reference_choice), ("the program", evidence.chosen)]

        def chosen_by(question: str) -> str:
            return " and ".join(
                who
                for who, choice in choices
                if choice is not None and question in (choice, shown(choice))
            )

        is_about_a_split = len(evidence.counts) > 1 and not _is_about_a_prediction(
            result.findings[0]
        )
        scores = evidence.scores if is_about_a_split else []
        workings = evidence.workings if is_about_a_split else []
        rivals = [
            column
            for column in columns[:-1]
            if is_about_a_split and any(_is_split_on(choice, column) for _, choice in choices)
        ]
        title = f"At {place(evidence.path)}: {count(size, 'row')} ({tally(evidence.counts)})"
        return {
            "isRoot": not evidence.path,
            "table": self._share(_table(title, columns, evidence.rows, size, rivals)),
            "criterion": criterion.replace("_", " "),
            "scores": [
                (shown(score.feature), score.gain, score.score, chosen_by(score.feature))
                for score in scores
            ],
            # The reference's first, as with the trees.
            "workings": [
                _working(working, size, chosen_by(working.question))
                for working in reversed(workings)
            ],
        }


def _is_about_a_prediction(finding: Finding) -> bool:
    # Format 1 does not record the query, but its message begins with the answer.
    return finding.query is not None or finding.message.startswith("answers ")


def _mark(finding: Finding, trees_are_alike: bool) -> Mark | None:
    """Where to point in the program's tree, if the finding is about a place in it."""
    if finding.code in ("gain-value", "predict-not-a-class", "predict-endless"):
        return None
    if _is_about_a_prediction(finding):
        return Mark(finding.path, "the query leads here")
    if finding.is_fault:
        return Mark(finding.path, "the fault")
    return None if trees_are_alike else Mark(finding.path, "they differ here")


def _finding(finding: Finding) -> Data:
    return {
        "code": visible(finding.code),
        "isFault": finding.is_fault,
        "isPrediction": _is_about_a_prediction(finding),
        "place": place(finding.path),
        "message": visible(finding.message),
        "meaning": MEANINGS.get(finding.code, ""),
    }


def _standing(standing: Standing) -> Data:
    is_change = standing.state not in ("known", "unmet")
    return {
        "state": standing.state,
        "direction": (standing.direction or "other") if is_change else None,
        "meaning": WHAT_STANDINGS_MEAN[standing.state],
        "note": "" if standing.state == "unmet" else visible(standing.note),
    }


def _working(working: Working, size: int, chosen_by: str) -> Data:
    return {
        "question": working.question,
        "chosenBy": chosen_by,
        "measure": working.measure,
        "before": f"{working.before:.3f}",
        "isRatio": bool(working.split_information),
        "branches": [
            (b.name, tally(b.counts), f"{b.impurity:.3f}", f"{sum(b.counts.values())}/{size}")
            for b in working.branches
        ],
        "more": working.more_branches,
        "arithmetic": arithmetic(working, size),
        "score": f"{working.score:.3f}",
    }


def _is_split_on(choice: str | None, column: str) -> bool:
    """Is this choice, such as `sky` or `dose <= 2.5`, a split on that column?"""
    return choice is not None and (choice == column or choice.startswith(f"{shown(column)} <"))


def _table(
    title: str, columns: list[str], rows: list[list[str]], size: int, rivals: Collection[str] = ()
) -> Data:
    """In a wide table the `rivals` come first, so that they are in sight."""
    *features, target = range(len(columns))
    is_reordered = bool(rivals) and len(columns) > COLUMNS_IN_SIGHT
    if is_reordered:
        features.sort(key=lambda index: columns[index] not in rivals)
    kept = [*features[: MAX_COLUMNS - 1], target]
    more = {"more row": size - len(rows), "more column": len(columns) - len(kept)}
    left_out = " and ".join(count(number, noun) for noun, number in more.items() if number)
    notes = ["The last column is the class."]
    if is_reordered:
        notes.append("The columns in question are moved to the front.")
    if left_out:
        notes.append(f"Not shown: {left_out}.")
    return {
        "title": title,
        "columns": [shown(columns[index]) for index in kept],
        "rivals": [position for position, index in enumerate(kept) if columns[index] in rivals],
        "rows": [[shown(row[index]) for index in kept] for row in rows],
        "note": " ".join(notes),
    }


def _bug_report(run: Run, result: Result) -> str:
    text = (
        f"{explanation_text(run, result)}\nReplay with id3check:\n  {visible(run.replay(result))}"
    )
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}\n"
