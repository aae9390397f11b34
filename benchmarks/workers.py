"""Small tables judged per second, with one worker and with a process for each. Prints Markdown."""

import time
from collections.abc import Sequence
from threading import Event

from id3check.adapters.registry import Registry
from id3check.adapters.startup import start
from id3check.adapters.worker import request
from id3check.judge.verdict import judge
from id3check.reports.markdown import table
from id3check.spec.case import Case
from id3check.suite import generators

TABLES = {"python": 2_000, "csharp": 2_000, "r-repaired": 300, "matlab": 300}
STARTS = 5


def rates(name: str, cases: Sequence[Case]) -> list[str]:
    implementation = Registry().named(name)
    with implementation.started() as subject:
        began = time.perf_counter()
        for case in cases:
            judge(case, subject.ask(case), implementation.declared)
        kept = len(cases) / (time.perf_counter() - began)
    began = time.perf_counter()
    for case in cases[:STARTS]:
        start(implementation.launch(), request(case, 1), Event()).stop()
    fresh = STARTS / (time.perf_counter() - began)
    return [name, f"{kept:.0f}", f"{fresh:.2g}", f"{kept / fresh:.0f}"]


if __name__ == "__main__":
    rows = [
        rates(name, [generators.generate(0, index, [generators.plain]) for index in range(size)])
        for name, size in TABLES.items()
    ]
    print(table(["implementation", "one worker", "a process for each table", "ratio"], rows))
