"""From a 100 MB CSV file to a saved tree and to predictions, as whole processes. Prints Markdown.

With names of rules as arguments, only those are run. Peak memory is read as Linux reports it.
"""

import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.tables import RULES, make, write_csv
from id3check.reports.markdown import table

OURS = [sys.executable, "-m", "id3check"]
THEIRS = [sys.executable, str(Path(__file__).with_name("pandas_and_sklearn.py"))]
COMMANDS = {
    "tree": ("tree t.csv -o m.json", "tree t.csv m.pickle"),
    "predict": ("predict m.json t.csv -o p.csv", "predict t.csv m.pickle p.csv"),
}
SMALL_RUNS = ("--help", "tree golf", "tree small.csv -o m.json", "predict m.json small.csv")


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes} MB"


def measure(command: list[str], folder: Path) -> Cost:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    elapsed = time.perf_counter() - start
    return Cost(elapsed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024)


def write_table(path: Path, rows: int, rule: str) -> None:
    write_csv(path, make(rows, rule))


def compare(rule: str, folder: Path) -> list[list[str]]:
    # In another process, since a child's peak of memory starts from its parent's.
    with ProcessPoolExecutor(1) as pool:
        pool.submit(write_table, folder / "t.csv", 1_000_000, rule).result()
    rows = []
    for verb, (ours, theirs) in COMMANDS.items():
        pair = [*OURS, *ours.split()], [*THEIRS, *theirs.split()]
        rounds = [[measure(command, folder) for command in pair] for _ in range(2)]
        own, other = map(min, zip(*rounds, strict=True))
        ratios = other.seconds / own.seconds, other.processor_seconds / own.processor_seconds
        rows.append([rule, f"`{verb}`", str(own), str(other), *(f"{r:.1f}" for r in ratios)])
        print(*rows[-1], sep="; ", file=sys.stderr)
    return rows


def small_runs(folder: Path) -> list[list[str]]:
    write_table(folder / "small.csv", 14, "coin")
    rows = []
    for words in SMALL_RUNS:
        best = min(measure([*OURS, *words.split()], folder) for _ in range(5))
        rows.append([f"`id3check {words}`", f"{best.seconds:.2g} s"])
    return rows


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        lines = [line for rule in sys.argv[1:] or RULES for line in compare(rule, Path(scratch))]
        heads = [
            "rule",
            "verb",
            "id3check",
            "pandas and scikit-learn",
            "ratio",
            "in processor time",
        ]
        print(table(heads, lines))
        print("\n" + table(["small run", "time"], small_runs(Path(scratch))))
