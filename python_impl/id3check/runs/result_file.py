"""Reading, writing and merging result files."""

from collections.abc import Sequence
from pathlib import Path

from id3check.plumbing import json_text
from id3check.plumbing.errors import UserError
from id3check.plumbing.schema import suggestion
from id3check.plumbing.text import listed
from id3check.runs.causes import completed
from id3check.runs.result import CaseInfo, ImplementationInfo, Problem, Result, Run
from id3check.spec.cause import Cause


def run_json(run: Run) -> str:
    return json_text.dump(run.model_dump()) + "\n"


def read_run(path: Path) -> Run:
    run = Run.check(json_text.read(path), lambda _: f"{path}: not a result file")
    for result in run.results:
        if result.implementation not in run.implementations or result.case not in run.cases:
            raise UserError(f"{path}: a result names an implementation or a case that is not there")
        case = run.cases[result.case]
        rows = case.rows + (result.evidence.rows if result.evidence else [])
        if any(len(row) != len(case.columns) for row in rows):
            raise UserError(f"{path}: the rows of the case {result.case!r} do not fit its columns")
    judged = {(result.implementation, result.case) for result in run.results}
    for cause in run.causes:
        cases = [cause.example, *cause.cases, *cause.after]
        if not {(cause.implementation, case) for case in cases} <= judged:
            raise UserError(f"{path}: a cause names a result that is not there")
    if not run.results and not run.cannot_start:
        raise UserError(f"{path}: not a result file: it holds no result")
    return completed(run)


def only(run: Run, name: str) -> Run:
    """One implementation's part, with no trace of the others."""
    known = [*run.implementations, *run.cannot_start]
    if name not in known:
        raise UserError(f"the results have no {name!r}{suggestion(name, known)}")
    results = run.results_of(name)
    return Run(
        format=2,
        causes=run.causes_of(name),
        results=results,
        implementations={key: info for key, info in run.implementations.items() if key == name},
        cases={result.case: run.cases[result.case] for result in results},
        problems=[problem for problem in run.problems if problem.implementation == name],
        cannot_start={key: why for key, why in run.cannot_start.items() if key == name},
    )


def merge(paths: Sequence[Path]) -> Run:
    """Shards of one implementation join up. Runs of it on other runtimes stand side by side."""
    implementations: dict[str, ImplementationInfo] = {}
    cases: dict[str, CaseInfo] = {}
    results: dict[tuple[str, str], Result] = {}
    causes: list[Cause] = []
    problems: list[Problem] = []
    awaited: dict[str, set[str]] = {}
    unavailable: dict[str, str] = {}
    runs = {path: read_run(path) for path in paths}
    for path, run in runs.items():
        for case_id, case in run.cases.items():
            known = cases.setdefault(case_id, case)
            if known.model_dump(include=_TABLE) != case.model_dump(include=_TABLE):
                raise UserError(f"{path}: its case {case_id!r} is not that of an earlier file")
        for name, info in run.implementations.items():
            own = run.results_of(name)
            column = _column(name, info, [r.implementations.get(name) for r in runs.values()])
            # Whatever else would overwrite a result gets a column of its own.
            while any(results.get((column, result.case)) for result in own) or (
                implementations.get(column, info).dialect != info.dialect
            ):
                column += f" [{path.stem}]"
            implementations.setdefault(column, info)
            awaited.setdefault(column, set()).update(info.awaited)
            renamed = {"implementation": column}
            results |= {(column, result.case): result.model_copy(update=renamed) for result in own}
            causes += [cause.model_copy(update=renamed) for cause in run.causes_of(name)]
            for problem in run.problems:
                if problem.implementation == name and problem.about != "shards":
                    problems.append(problem.model_copy(update=renamed))
        problems += [p for p in run.problems if p.implementation not in run.implementations]
        unavailable |= run.unavailable
    for name, case_ids in awaited.items():
        missing = sorted(case_id for case_id in case_ids if (name, case_id) not in results)
        implementations[name] = implementations[name].model_copy(update={"awaited": missing})
        if missing:
            message = f"a shard is missing: no file has the results for {listed(missing, 3)}"
            problems.append(Problem(implementation=name, message=message, about="shards"))
    merged = Run(
        format=2,
        causes=causes,
        results=list(results.values()),
        implementations=implementations,
        cases=dict(sorted(cases.items(), key=lambda item: (item[1].topic, item[0]))),
        problems=list(dict.fromkeys(problems)),
        unavailable={name: why for name, why in unavailable.items() if name not in implementations},
        cannot_start={n: why for run in runs.values() for n, why in run.cannot_start.items()},
    )
    return completed(merged)


_TABLE = {"columns", "size", "rows", "reference_tree"}


def _column(name: str, info: ImplementationInfo, namesakes: list[ImplementationInfo | None]) -> str:
    """The name, with whatever tells this run of it from the others."""
    details = [
        getattr(info, key)
        for key in ("version", "source")
        if len({getattr(other, key) for other in namesakes if other} - {""}) > 1
    ]
    return f"{name} ({', '.join(filter(None, details))})" if any(details) else name
