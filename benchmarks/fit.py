"""The grower against scikit-learn and the libraries, side by side in one run. Prints Markdown.

The libraries need `make libraries`; their rows are left out without it.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.tables import RULES, Data, make
from id3check.adapters.registry import Registry
from id3check.adapters.worker import request
from id3check.judge.verdict import judge
from id3check.reports.markdown import table
from id3check.spec.case import Case
from id3check.spec.reply import Reply
from id3check.suite.loading import shipped_case
from id3ref import ID3Classifier, Table, fit

LIBRARY_ROWS = {"weka": 100_000, "decision-tree-id-fork": 100_000, "chefboost": 20_000}
CLEAN, NOISY = "modulo, clean", "modulo, noisy"


def seconds(
    work: Callable[[], object], repeats: int = 3, clock: Callable[[], float] = time.process_time
) -> float:
    """By default of the processor's time, which other work on the machine disturbs least."""
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def fit_seconds(x: Any, y: Any, repeats: int = 3) -> float:
    return seconds(lambda: ID3Classifier().fit(x, y), repeats)


def as_case(x: NDArray[Any], y: NDArray[Any]) -> Case:
    letters = np.array(list("wxyz"))[np.column_stack([x, y])].tolist()
    return Case("benchmark", Table.of([f"f{i}" for i in range(x.shape[1])], letters), ())


def row(what: str, ours: float, other: str, theirs: float) -> list[str]:
    return [what, f"{ours:.3g} s", f"{other}: {theirs:.3g} s", f"{theirs / ours:.1f}"]


def real_tables() -> Iterator[tuple[str, Data, bool]]:
    from sklearn.datasets import load_breast_cancer, load_digits

    mushrooms = shipped_case("mushroom-7000").table
    *columns, y = (
        np.unique(cells, return_inverse=True)[1] for cells in np.array(mushrooms.records).T
    )
    yield "mushrooms", (np.column_stack(columns), y), False
    pixels, digits = load_digits(return_X_y=True)
    yield "digits", (pixels.astype(int), digits), False
    yield "digits", (pixels, digits), True
    yield "breast cancer", load_breast_cancer(return_X_y=True), True


def against_scikit_learn(name: str, data: Data, numeric: bool) -> list[str]:
    from sklearn.tree import DecisionTreeClassifier

    x, y = data
    ours = ID3Classifier(numeric="all" if numeric else None)
    theirs = DecisionTreeClassifier(criterion="entropy", random_state=0)
    repeats = 2 if len(x) >= 100_000 else 20
    fits = [seconds(partial(model.fit, x, y), repeats) for model in (ours, theirs)]
    predicts = [seconds(partial(model.predict, x), repeats) for model in (ours, theirs)]
    return [
        f"{name}, {len(x):,} x {x.shape[1]}",
        "numbers" if numeric else "categories",
        *(f"{time:.2g} s" for time in fits),
        *(f"{other / own:.1f}" for own, other in (fits, predicts)),
    ]


def library_seconds(name: str, case: Case) -> float:
    """The time that the library's own fit takes, as its adapter reports it."""
    launch = Registry().named(name).launch()
    with TemporaryDirectory() as scratch:
        done = subprocess.run(
            launch.argv,
            input=request(case, 1),
            capture_output=True,
            check=True,
            cwd=scratch,
            env=launch.env,
        )
    return float(json.loads(done.stdout.splitlines()[-1])["fit_seconds"])


def against_libraries(name: str) -> list[list[str]]:
    rows = []
    for library, size in LIBRARY_ROWS.items():
        if not Registry().named(library).missing():
            x, y = make(size, name)
            theirs = library_seconds(library, as_case(x, y))
            ours = seconds(partial(ID3Classifier().fit, x, y), clock=time.perf_counter)  # as theirs
            rows.append(row(f"fit, {size:,} rows, {name}", ours, library, theirs))
    return rows


def with_id_column() -> Data:
    x, y = make(1_000_000, NOISY)
    x[:, -1] = np.arange(len(x))
    return x, y


def with_many_classes() -> Data:
    x, _ = make(200_000, CLEAN)
    return x, np.random.default_rng(1).integers(0, 1_000, len(x))


SHAPES: dict[str, Callable[[], Data]] = {
    "1,000,000 x 20, noisy": partial(make, 1_000_000, NOISY),
    "1,000,000 x 20, one of them an id": with_id_column,
    "20,000 x 1,000, noisy": partial(make, 20_000, NOISY, 1_000),
    "200,000 x 20, 1,000 random classes": with_many_classes,
}


def measure_shape(shape: str) -> None:
    """In a process of its own, so that the peak is this fit's, its input included."""
    elapsed = fit_seconds(*SHAPES[shape](), repeats=1)
    peak = next(
        line for line in Path("/proc/self/status").read_text().splitlines() if "VmHWM" in line
    )
    print(f"{elapsed:.2g} s, {int(peak.split()[1]) // 1024} MB")


def on_its_own() -> list[list[str]]:
    def output(*command: str) -> str:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    again = sys.executable, "-m", "benchmarks.fit"
    rows = [[f"fit, {shape}", output(*again, shape)] for shape in SHAPES]
    for name in (CLEAN, NOISY):
        case = as_case(*make(100_000, name))
        reply = Reply(id=1, tree=fit(case.table))
        rows.append(
            [
                f"judge a 100,000-row reply, {name}",
                f"{seconds(partial(judge, case, reply), 1):.2g} s",
            ]
        )
    golf = shipped_case("golf").table
    rows.append(["fit, 14 rows (golf)", f"{fit_seconds(golf.rows, golf.labels, 200) * 1e3:.2g} ms"])
    return rows


def main() -> None:
    rows = [against_scikit_learn(rule, make(1_000_000, rule), False) for rule in RULES]
    rows += [
        against_scikit_learn(rule, make(100_000, rule, numeric=True), True)
        for rule in (CLEAN, "xor, noisy", "sum, noisy")
    ]
    rows += [against_scikit_learn(*real) for real in real_tables()]
    heads = ["table", "features as", "id3ref", "scikit-learn", "ratio of fits", "of predictions"]
    print(table(heads, rows), end="\n\n", flush=True)
    rows = [*against_libraries(CLEAN), *against_libraries(NOISY)]
    print(table(["task", "id3ref", "against", "ratio"], rows), end="\n\n", flush=True)
    print(table(["task", "time, peak memory"], on_its_own()))


if __name__ == "__main__":
    measure_shape(sys.argv[1]) if sys.argv[1:] else main()
