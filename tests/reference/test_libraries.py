"""The real libraries: each case against the baseline, and the faults that they are known for."""

import time
from dataclasses import replace

import pytest

from id3check.explain.fingerprint import fingerprint
from id3check.judge.verdict import PASSING, judge
from id3check.suite.loading import shipped_case
from reference.built_ins import LIBRARIES
from tests.support import LARGE_CASES, WITHOUT_LARGE_CASES, built_in

pytestmark = pytest.mark.more


def test_the_baseline_holds(here):
    here.cli(f"run --jobs 2 {WITHOUT_LARGE_CASES}", *(built_in(name).name for name in LIBRARIES))


@pytest.mark.long
@pytest.mark.parametrize("name", LIBRARIES)
def test_the_baseline_holds_on_large_cases(here, name):
    here.cli("run", built_in(name).name, *(f"--case={case_id}" for case_id in LARGE_CASES))


@pytest.mark.parametrize(
    ("name", "case_id", "sign"),
    [
        ("weka", "tie-that-floats-mirror", "rounding"),
        ("decision-tree-id-fork", "no-features", "0 feature(s)"),
        ("chefboost", "quotes", "SyntaxError"),
        ("chefboost", "one-class", "split-pure"),
        ("decision-tree", "majority-not-first", "leaf-label"),
    ],
)
def test_a_shipped_case_exposes_the_fault(here, name, case_id, sign):
    assert sign in here.cli("explain", built_in(name).name, case_id).text


@pytest.mark.parametrize(
    ("name", "case_ids"),
    [
        ("weka", ["one-row", "one-class"]),
        ("decision-tree-id-fork", ["digit-values", "nan-column", "cut-digits-as-categories"]),
        ("decision-tree-id-fork", ["cut-reuse", "cut-below-a-category", "iris-numbers"]),
        ("chefboost", ["depth-6"]),
    ],
)
def test_a_library_is_not_blamed_for_its_adapter_or_its_documented_limits(name, case_ids):
    with built_in(name).started() as subject:
        for case in map(shipped_case, case_ids):
            assert judge(case, subject.ask(case), subject.declared).verdict in PASSING, case.id


def adjusted(name, **changes):
    implementation = built_in(name)
    return replace(implementation, entry=implementation.entry.model_copy(update=changes))


def test_chefboost_with_bytecode_returns_the_previous_model():
    environment = built_in("chefboost").entry.environment | {"PYTHONDONTWRITEBYTECODE": ""}
    verdicts = set()
    with adjusted("chefboost", environment=environment).started() as subject:
        # Python trusts its cache if the source has the same size and the same second.
        for _ in range(5):
            time.sleep(1 - time.time() % 1)
            for case in map(shipped_case, ["refit-1", "refit-2"]):
                verdicts |= {finding.code for finding in judge(case, subject.ask(case)).findings}
            if "predict-mismatch" in verdicts:
                break
    assert "predict-mismatch" in verdicts


def test_chefboost_deletes_files_but_only_in_its_scratch_folder(here):
    precious = here.write("outputs/data/precious.csv", "mine")
    here.cli("run", built_in("chefboost").name, "--case", "golf")
    assert precious.exists()
    launch = built_in("chefboost").launch()
    at_home = adjusted(
        "chefboost", command=launch.argv, environment=launch.env, folder=str(here.path)
    )
    with at_home.started():
        assert not precious.exists()


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "weka": {
            "min_gain": 1e-6,
            "branches": "table",
            "empty_branch": "null",
            "majority_tie": "sorted_first",
        },
        "decision-tree-id-fork": {
            "constant_features": "skip",
            "empty_branch": "majority",
            "unseen": "error",
            "threshold_at": "midpoint",
            "reuse": "no",
        },
        "chefboost": {"max_depth": 5, "unseen": "majority"},
        "decision-tree": {"split_tie": "other", "unseen": "first_branch"},
    }.items(),
)
def test_fingerprints(name, expected):
    with built_in(name).started() as subject:
        traits = fingerprint(subject, tables=5).traits
    assert {key: traits[key].value for key in expected} == expected
    assert name != "decision-tree" or "last at zero gain" in traits["split_tie"].note
