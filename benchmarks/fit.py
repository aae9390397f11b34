"""The grower against scikit-learn and the libraries, side by side in one run. Prints Markdown.

The libraries need `make libraries`; their rows are left out without it.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from id3check.adapters.registry import Registry
from id3check.adapters.worker import request
from id3check.judge.verdict import judge
from id3check.reports.markdown import table
from id3check.spec.case import Case
from id3check.spec.reply import Reply
from id3check.suite.loading import shipped_case
from id3ref import ID3Classifier, Table, fit

Data = tuple[NDArray[Any], NDArray[Any]]
NOISES = {"clean": 0.0, "10% noise": 0.1}
LIBRARY_ROWS = {"weka": 100_000, "decision-tree-id-fork": 100_000, "chefboost": 20_000}


def make(rows: int, noise: float, features: int = 20) -> Data:
    """Four-valued features, of which five decide the class."""
    rng = np.random.default_rng(0)
    x = rng.integers(0, 4, (rows, features))
    y = (x[:, 0] + x[:, 1] * x[:, 2] + (x[:, 3] > x[:, 4])) % 3 == 0
    return x, (y ^ (rng.random(rows) < noise)).astype(int)


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def fit_seconds(x: Any, y: Any, repeats: int = 3) -> float:
    return seconds(lambda: ID3Classifier().fit(x, y), repeats)


def as_case(x: NDArray[Any], y: NDArray[Any]) -> Case:
    letters = np.array(list("wxyz"))[np.column_stack([x, y])].tolist()
    return Case("benchmark", Table.of([f"f{i}" for i in range(x.shape[1])], letters), ())


def row(what: str, ours: float, other: str, theirs: float) -> list[str]:
    return [what, f"{ours:.3g} s", f"{other}: {theirs:.3g} s", f"{theirs / ours:.1f}"]


def against_scikit_learn(name: str, noise: float) -> list[list[str]]:
    from sklearn.tree import DecisionTreeClassifier

    x, y = make(1_000_000, noise)
    ours, theirs = ID3Classifier(), DecisionTreeClassifier(criterion="entropy")
    fits = seconds(lambda: ours.fit(x, y)), seconds(lambda: theirs.fit(x, y), 2)
    predicts = seconds(lambda: ours.predict(x)), seconds(lambda: theirs.predict(x))
    tenth = fit_seconds(*make(100_000, noise))
    return [
        row(f"fit, 1,000,000 rows, {name}", fits[0], "scikit-learn", fits[1]),
        row(f"predict, 1,000,000 rows, {name}", predicts[0], "scikit-learn", predicts[1]),
        row(f"fit, 100,000 rows, {name}", tenth, "itself on ten times the rows", fits[0]),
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


def against_libraries(name: str, noise: float) -> list[list[str]]:
    rows = []
    for library, size in LIBRARY_ROWS.items():
        if not Registry().named(library).missing():
            x, y = make(size, noise)
            theirs = library_seconds(library, as_case(x, y))
            rows.append(row(f"fit, {size:,} rows, {name}", fit_seconds(x, y), library, theirs))
    return rows


def with_id_column() -> Data:
    x, y = make(1_000_000, 0.1)
    x[:, -1] = np.arange(len(x))
    return x, y


def with_many_classes() -> Data:
    x, _ = make(200_000, 0)
    return x, np.random.default_rng(1).integers(0, 1_000, len(x))


SHAPES: dict[str, Callable[[], Data]] = {
    "1,000,000 x 20, 10% noise": partial(make, 1_000_000, 0.1),
    "1,000,000 x 20, one of them an id": with_id_column,
    "20,000 x 1,000, 10% noise": partial(make, 20_000, 0.1, 1_000),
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

    rows = [[f"fit, {shape}", output(sys.executable, __file__, shape)] for shape in SHAPES]
    for name, noise in NOISES.items():
        case = as_case(*make(100_000, noise))
        reply = Reply(id=1, tree=fit(case.table))
        rows.append(
            [
                f"judge a 100,000-row reply, {name}",
                f"{seconds(partial(judge, case, reply), 1):.2g} s",
            ]
        )
    golf = shipped_case("golf").table
    rows.append(["fit, 14 rows (golf)", f"{fit_seconds(golf.rows, golf.labels, 200) * 1e3:.2g} ms"])
    rows.append(["`id3check --help`", f"{seconds(lambda: output('id3check', '--help'), 5):.2g} s"])
    return rows


def main() -> None:
    rows = [
        line
        for compare in (against_scikit_learn, against_libraries)
        for name, noise in NOISES.items()
        for line in compare(name, noise)
    ]
    print(table(["task", "id3ref", "against", "ratio"], rows), end="\n\n")
    print(table(["task", "time, peak memory"], on_its_own()))


if __name__ == "__main__":
    measure_shape(sys.argv[1]) if sys.argv[1:] else main()
