"""`fuzz` and `shrink`."""

import csv

import pytest

from id3check.fuzz.symptom import symptoms
from id3check.spec.declaration import UNDECLARED
from id3check.suite.loading import find_case, load_suite, shipped_case
from tests.specimens import inprocess
from tests.specimens.mutants import MUTANTS
from tests.support import REFERENCE_COMMAND

SOURCES = {mutant.name: mutant.source for mutant in MUTANTS}


def replays(output):
    return [
        line.split("Replay: id3check ")[1] for line in output.splitlines() if "Replay: " in line
    ]


@pytest.mark.parametrize(
    "options",
    [
        "split_tie=random majority_tie=random branches=table unseen=error",
        "zero_gain=stop constant_features=allow",
    ],
)
def test_a_correct_id3_yields_nothing(here, options):
    assert (
        "300 tables judged: nothing found"
        in here.cli("fuzz --cases 300 --command", f"{REFERENCE_COMMAND} {options}").text
    )
    assert not list(here.path.iterdir())


@pytest.mark.more
@pytest.mark.parametrize(
    ("name", "most_rows"),
    [
        ("first-label", 3),
        ("depth-5", 8),
        ("four-values-only", 8),
        ("rounded-2", 30),
        ("parses-numbers", 2),
        ("predicts-by-depth", 3),
    ],
)
def test_a_fault_is_found_and_shrunk_until_nothing_can_go(here, name, most_rows):
    here.write("mine.py", SOURCES[name])
    out = here.cli("fuzz mine:fit --cases 300 --seed 1", status=1).stdout
    ask = inprocess.from_source(SOURCES[name])
    cases = load_suite([here.path / "found"])
    assert len(cases) == len(replays(out))
    assert min(len(case.table) for case in cases) <= most_rows
    for case in cases:
        [cause, *_] = [
            s for s in symptoms(case, ask(case), UNDECLARED) if case.id.startswith(s.code)
        ]
        for gone in range(len(case.table) if len(case.table) > 1 else 0):
            smaller = type(case)(
                "x", case.table.take([i for i in range(len(case.table)) if i != gone]), case.queries
            )
            assert cause not in symptoms(smaller, ask(smaller), UNDECLARED)
    here.cli(replays(out)[0], status=1)


@pytest.mark.more
def test_the_same_seed_gives_the_same_files(here):
    here.write("mine.py", SOURCES["shared-feature-list"])
    for out in ("a", "b"):
        here.cli("fuzz mine:fit --cases 100 --seed 7 --out", out, status=1)
    a, b = ({path.name: path.read_bytes() for path in (here.path / out).iterdir()} for out in "ab")
    assert a == b


def test_state_that_leaks_is_replayed_with_the_fit_before(here):
    here.write("mine.py", SOURCES["stale-by-cells"])
    out = here.cli("fuzz mine:fit --cases 12 --budget 3", status=1).stdout
    assert "State leaks: it fails only after 1 earlier fit" in out
    for replay in replays(out):
        here.cli(replay, status=1)


def test_a_hang_is_shrunk_too(here):
    command = here.adapter("if 'K' in request['labels']: time.sleep(99)")
    here.write("t.csv", "a,b,c\nx,u,P\ny,v,K\nx,v,N\n")
    here.cli("shrink t.csv --timeout 1 -o small.yaml --command", command)
    assert find_case("small.yaml").table.records == [("K",)]


def test_the_budget_ends_the_search(here):
    assert "time budget ran out" in here.cli("fuzz python --cases 10000000 --budget 0.5").text


def test_thousands_of_rows_end_as_a_handful(here):
    table = shipped_case("mushroom-7000").table
    with (here.path / "big.csv").open("w") as stream:
        csv.writer(stream).writerows([[*table.features, "class"], *table.records])
    here.write("mine.py", SOURCES["names-out-of-step"])
    here.cli("shrink mine:fit big.csv")
    assert len(find_case("big-shrunk.yaml").table) <= 5
    here.cli("explain mine:fit big-shrunk.yaml", status=1)


def test_a_passing_case_cannot_be_shrunk(here):
    assert "does not fail" in here.cli("shrink python golf", status=2).text


def test_declining_most_tables_is_not_a_pass(here):
    declines = "if len(set(request['labels'])) > 1: reply['unsupported'] = 'mixed'"
    text = here.cli("fuzz --cases 100 --command", here.adapter(declines), status=2).text
    assert "too little was judged" in text
    assert "mixed" in text
