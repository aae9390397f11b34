"""Prints, for docs/faults.md, the case that catches each faulty ID3 and the cause that it gets."""

from concurrent.futures import ProcessPoolExecutor

from id3check.judge.verdict import PASSING, judge
from id3check.reports.markdown import table
from id3check.suite.loading import load_suite
from tests.specimens.diagnosis import causes_of
from tests.specimens.inprocess import from_source
from tests.specimens.mutants import MUTANTS, ONLY_IN_THE_FIGURES
from tests.specimens.true_causes import named, true_causes
from tests.support import ROOT

CASES = sorted((c for c in load_suite() if not c.table.numeric), key=lambda case: case.cells)


def catcher(mutant):
    ask = from_source(mutant.source)
    case = next(case for case in CASES if judge(case, ask(case)).verdict not in PASSING)
    return case, f"[{case.id}](../{case.path.relative_to(ROOT).as_posix()})"


def row(mutant):
    case, link = catcher(mutant)
    omit = () if mutant.name in ONLY_IN_THE_FIGURES else ("entropy",)
    most_cells = 400 if mutant.name == "branch-from-table" else max(6_000, case.cells)
    given = named(causes_of(mutant.source, most_cells=most_cells, omit=omit))
    assert given <= true_causes(mutant), f"{mutant.name} is given the false cause {given}"
    return [f"`{mutant.name}`", mutant.about, link, ", ".join(f"`{n}`" for n in sorted(given))]


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        rows = list(pool.map(row, MUTANTS))
    found = sum(bool(cause) for *_, cause in rows)
    assert found >= 0.8 * len(rows)
    print(f"Of {len(rows)} faults, {found} get their cause named, and none a false one:\n")
    print(table(["fault", "what it does", "the smallest case that catches it", "cause"], rows))
