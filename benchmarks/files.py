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

from benchmarks.tables import RULES, make, write_csv
from id3check.reports.markdown import table

OURS = [sys.executable, "-m", "id3check"]
THEIRS = [sys.executable, str(Path(__file__).with_name("pandas_and_sklearn.py"))]
COMMANDS = {
    "tree": ("tree t.csv -o m.json", "tree t.csv m.pickle"),
    "predict": ("predict m.json t.csv -o p.csv", "predict t.csv m.pickle p.csv"),
}
SMALL_RUNS = ("--help", "tree golf", "tree small.csv -o m.json", "predict m.json small.csv")


def measure(command: list[str], folder: Path) -> tuple[float, int]:
    """Seconds, and the peak of memory in MB."""
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss // 1024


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
        figures = [f"{seconds:.1f} s, {peak} MB" for seconds, peak in (own, other)]
        rows.append([rule, f"`{verb}`", *figures, f"{other[0] / own[0]:.1f}"])
    return rows


def small_runs(folder: Path) -> list[list[str]]:
    write_table(folder / "small.csv", 14, "coin")
    return [
        [
            f"`id3check {words}`",
            f"{min(measure(OURS + words.split(), folder) for _ in range(5))[0]:.2g} s",
        ]
        for words in SMALL_RUNS
    ]


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        lines = [line for rule in sys.argv[1:] or RULES for line in compare(rule, Path(scratch))]
        print(table(["rule", "verb", "id3check", "pandas and scikit-learn", "ratio"], lines))
        print("\n" + table(["small run", "time"], small_runs(Path(scratch))))
