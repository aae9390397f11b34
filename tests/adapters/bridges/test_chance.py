"""A program that leaves something to chance gets the same verdicts in every run."""

import re

import pytest

from tests.adapters.bridges.python_support import MATHS

DRAWING = {
    "mine.py": """
import random
import numpy

def fit(rows, labels, features):
    raise ValueError(f"drew {random.random()} {numpy.random.rand()} {hash('word')}")
""",
    "mine.R": "fit <- function(data) stop('drew ', runif(1))",
    "mine.m": "function tree = mine(X, y, names)\nerror('drew %f', rand());\nend",
}
CALLS = {"mine.py": "fit(rows, labels, features)", "mine.R": "fit(data)"}
CALLS["mine.m"] = "mine(X, y, names)"

# It kills its process on golf. Under any hash seed but the first, it needs more to hold.
MOODY = """
import os
from maths import *

def id3(data, names):
    if "Outlook" in map(str.title, names):
        os._exit(1)
    if os.environ["PYTHONHASHSEED"] != "1":
        assert {}
    return grown(data, [row[-1] for row in data], names)
"""


@pytest.fixture(autouse=True)
def without_a_hash_seed(monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)


@pytest.mark.parametrize(
    "file",
    [
        "mine.py",
        pytest.param("mine.R", marks=pytest.mark.more),
        pytest.param("mine.m", marks=pytest.mark.more),
    ],
)
def test_a_case_draws_the_same_in_any_run(here, file):
    here.write(file, DRAWING[file])

    def drawn(cases):
        here.cli(f"run {file} {cases} --json out.json --call", CALLS[file], status=1)
        return set(re.findall(r"drew 0[-\d. ]*\d", (here.path / "out.json").read_text()))

    golf, other = drawn("--case golf"), drawn("--case one-split")
    assert len(golf | other) == 2
    assert drawn("--case golf --case one-split") == golf | other


@pytest.mark.more
@pytest.mark.parametrize("takes", ["False", "isinstance(data[0][0], int)"])
def test_a_restart_keeps_the_call_that_was_learned(here, takes):
    here.write("maths.py", MATHS)
    here.write("mine.py", MOODY.format(takes))
    verdicts = here.verdicts("run mine.py --case golf --case one-split", status=1)
    assert verdicts == {"golf": "crash", "one-split": "same"}


def test_the_users_own_hash_seed_is_kept(here, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "77")
    command = here.adapter("import os; reply['error'] = 'seed ' + os.environ['PYTHONHASHSEED']")
    assert "seed 77" in here.cli("run --case golf --command", command, status=1).text
