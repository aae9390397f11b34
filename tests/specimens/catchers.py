"""Prints, for docs/faults.md, the smallest shipped case that catches each faulty ID3."""

from id3check.judge.verdict import PASSING, judge
from id3check.reports.markdown import table
from id3check.suite.loading import load_suite
from tests.specimens.inprocess import from_source
from tests.specimens.mutants import MUTANTS
from tests.support import ROOT


def catcher(source, cases):
    ask = from_source(source)
    for case in cases:
        found = judge(case, ask(case), hints=False)
        if found.verdict not in PASSING:
            code = found.findings[0].code if found.verdict == "wrong" else found.verdict
            return f"[{case.id}](../{case.path.relative_to(ROOT).as_posix()}): `{code}`"
    return "NOT CAUGHT"


if __name__ == "__main__":
    cases = sorted(load_suite(), key=lambda case: case.cells)
    rows = ([f"`{m.name}`", m.about, catcher(m.source, cases)] for m in MUTANTS)
    print(f"{len(MUTANTS)} faults:\n")
    print(table(["fault", "what it does", "the smallest case that catches it"], rows))
