"""A run as one self-contained page. Python prepares the words; the scripts only arrange them."""

import shlex

from id3check.plumbing.text import clipped, count, visible, visible_lines
from id3check.reports import summary
from id3check.reports.html_cell import Cells, Data
from id3check.reports.pages import render
from id3check.reports.settings import declared_lines, meaning_of
from id3check.runs.habits import Habit, habit
from id3check.runs.result import Run
from id3check.spec.cause import Cause
from id3ref.settings import DIALECT_KEYS, SETTINGS

WHAT_CAUSES_MEAN = {
    "bug": "A mistake that makes the program break a rule of ID3, or give no answer.",
    "unexplained": "A failure whose cause is not named. The sentence says what was seen.",
    "limit": "A setting, such as a greatest depth, that plain ID3 does not have. "
    "Its cases fail until you declare it, which tells id3check that it is meant.",
    "convention": "A choice that ID3 leaves open, made in another way than the reference makes "
    "it. There is nothing to repair.",
}
_REPAIR = " The usual repair: "


def html_page(run: Run) -> str:
    cells = Cells(run)
    data = {
        "glyphs": summary.GLYPHS,
        # As pairs, which keep their order in JSON.
        "verdicts": list(summary.WHAT_VERDICTS_MEAN.items()),
        "kinds": list(WHAT_CAUSES_MEAN.items()),
        "unseenOnly": summary.UNSEEN_MEANING,
        "implementations": [_implementation(run, name) for name in run.implementations],
        "cannotStart": [
            {"name": visible(name), "why": visible_lines(why)}
            for name, why in run.cannot_start.items()
        ],
        "causes": [_cause(run, number, cause) for number, cause in enumerate(run.causes, 1)],
        "cases": [cells.case(case_id) for case_id in run.cases],
        "results": [cells.result(result) for result in run.results],
        "shared": cells.shared,
        "dialects": _dialects(run),
    }
    notices = [f"{problem.implementation}: {problem.message}" for problem in run.problems]
    notices += [f"{name} was not run: {why}" for name, why in run.unavailable.items()]
    implementations = count(len({*run.implementations, *run.cannot_start}), "implementation")
    return render(
        "report.html",
        data=data,
        scope=f"{implementations} on {count(len(run.cases), 'case')}",
        closing_line=summary.closing_line(run),
        tone=["same", "wrong", "unsupported"][run.exit_status],
        notices=map(visible, notices),
    )


def _implementation(run: Run, name: str) -> Data:
    info, score = run.implementations[name], summary.score(run.results_of(name))
    declares = declared_lines(info.dialect) or ["nothing"]
    predictions = [
        ("Same predictions for known rows", score.same_on_known),
        ("Same predictions for unseen values", score.same_on_unseen),
    ]
    if all(r.same_on_known is None and r.same_on_unseen is None for r in run.results_of(name)):
        # Format 1 does not count them apart.
        predictions = [("Same predictions", score.same_predictions)]
    return {
        "name": visible(name),
        "census": summary.census(run, name),
        "how": [
            *summary.how_lines(info),
            f"Ran: {visible(info.ran)}",
            *(f"Declares {line}" for line in declares),
        ],
        "caveats": list(
            filter(None, [summary.needs(run, name), *summary.unjudged_lines(run, name)])
        ),
        "verdicts": [(verdict, cases) for verdict, cases in score.verdicts.items() if cases],
        "conforming": None if name in run.unjudged else score.conforming,
        "likeness": [("Same tree", score.same_trees), *predictions],
    }


def _cause(run: Run, number: int, cause: Cause) -> Data:
    sentence, _, repair = visible(cause.summary).partition(_REPAIR)
    options = [
        word for key, value in cause.declare.items() for word in ("--declare", f"{key}={value}")
    ]
    return {
        "id": str(number),
        "implementation": visible(cause.implementation),
        "kind": summary.label_of(cause),
        "name": visible(cause.name),
        "sentence": sentence,
        "repair": repair,
        "example": visible(cause.example),
        "symptom": clipped(visible(cause.symptom), 300),
        "extent": count(len(cause.cases), "case"),
        "declare": visible(shlex.join(options)),
        "replay": visible(run.replay(run.example_of(cause))) if cause.kind == "bug" else "",
    }


def _dialects(run: Run) -> list[Data]:
    """Only the settings that some case shows: with no numeric case, none about thresholds."""
    rows: list[Data] = []
    for key in DIALECT_KEYS:
        habits = [_habit(run, name, key) for name in run.implementations]
        if any(found["value"] for found in habits):
            rows.append({"key": key, "meaning": SETTINGS[key].question, "habits": habits})
    return rows


def _habit(run: Run, name: str, key: str) -> Data:
    found = habit(run, name, key)
    if SETTINGS[key].kind == "limit" and _fails_for_another_cause(run, name, key, found):
        found = Habit()
    declared = run.implementations[name].dialect.as_dict().get(key)
    if declared is None:
        declaration = ""
    elif str(declared) == found.value:
        declaration = "as declared"
    else:
        declaration = f"declares {declared}: {meaning_of(key, declared)}"
    return {
        "value": found.value,
        "meaning": meaning_of(key, found.value),
        "declaration": declaration,
        "witnesses": list(map(visible, found.witnesses)),
    }


def _fails_for_another_cause(run: Run, name: str, key: str, found: Habit) -> bool:
    """A case that a bug spoils is no witness: unweighted entropy can look like Gini there."""
    return any(
        cause.kind != "convention" and cause.name != key
        for case in found.witnesses
        for cause in run.causes_of(name, case)
    )
