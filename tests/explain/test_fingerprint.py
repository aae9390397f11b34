from dataclasses import replace
from random import Random

import pytest

from id3check.explain.fingerprint import fingerprint
from id3check.judge.queries import answer_of
from id3check.suite.generators import generate
from id3check.suite.loading import load_suite
from id3ref import Dialect
from id3ref.settings import SETTINGS
from tests.specimens import inprocess
from tests.specimens.mutants import MAJORITY, MUTANTS, SIMPLE
from tests.support import REFERENCE_COMMAND, built_in

CASES = [generate("behaviour", index) for index in range(42)] + [
    case for case in load_suite() if case.shows and not case.table.numeric
]


def inferred(ask):
    return fingerprint(inprocess.subject(ask), tables=5)


def behaviour(dialect):
    """With `random` swapped for a fixed rule, so that two dialects can be compared."""
    fixed = {"split_tie": "last", "majority_tie": "sorted_last", "unseen_tie": "sorted_last"}
    ask = inprocess.exact(
        replace(dialect, **{k: v for k, v in fixed.items() if getattr(dialect, k) == "random"})
    )
    return [(reply.tree, list(map(answer_of, reply.predictions))) for reply in map(ask, CASES)]


@pytest.mark.more
@pytest.mark.parametrize("seed", range(30))
def test_any_dialect_is_recovered_as_far_as_it_shows(seed):
    rng = Random(seed)
    dialect = inprocess.random_dialect(rng, limits=seed % 4 > 0)
    found = inferred(
        inprocess.floating(dialect, rng) if seed % 3 == 0 else inprocess.exact(dialect)
    )
    assert behaviour(found.dialect.to_dialect()) == behaviour(dialect)
    assert found.traits["majority_tie"].value in (dialect.majority_tie, "first_in_node")
    assert dialect.max_depth == 0 or found.traits["split_tie"].value == dialect.split_tie


def test_min_gain_lies_in_a_narrow_interval():
    low, high = inferred(inprocess.exact(Dialect(min_gain=0.0734))).traits["min_gain"].interval
    assert 0.0733 < low < 0.0734 <= high < 0.0735


def test_a_model_that_only_predicts():
    dialect = Dialect(
        split_tie="name", majority_tie="sorted_last", unseen="null", criterion="gini", max_depth=4
    )
    traits = inferred(inprocess.exact(dialect, omit=["tree"])).traits
    for key in ("split_tie", "majority_tie", "unseen", "criterion", "max_depth", "min_gain"):
        assert traits[key].value == getattr(dialect, key)
    assert traits["constant_features"].value == "undetermined"


def test_it_says_other_rather_than_guess():
    lowest = next(mutant for mutant in MUTANTS if mutant.name == "lowest-gain")
    found = fingerprint(inprocess.subject(inprocess.from_source(lowest.source)), tables=20)
    assert found.traits["criterion"].value == "other"
    assert found.confirmation.rest["wrong (split-not-best)"] > 0


def test_hash_order_is_seen_across_restarts(here, monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    command = here.adapter(
        "order = sorted(range(len(request['features'])), key=lambda i: "
        "hash(request['features'][i]))\n"
        "rows, [names], queries = ([[row[i] for i in order] for row in part]\n"
        "    for part in (request['rows'], [request['features']], request['queries']))\n"
        "reply.update(fit(rows, request['labels'], names, queries, 'class'))"
    )
    here.cli("fingerprint --json f.json --command", command)
    found = here.json("f.json")["choices"]["split_tie"]
    assert (found["value"], found["note"]) == ("random", "it varies from start to start")


def test_the_printed_block_is_a_valid_declaration(here):
    command = f"{REFERENCE_COMMAND} unseen=null branches=table empty_branch=null min_gain=0.05"
    out = here.cli("fingerprint --json f.json --command", command).stdout
    assert here.json("f.json")["choices"]["unseen"]["value"] == "null"
    assert here.json("f.json")["choices"]["unseen"]["witnesses"][0]["case"]["rows"]
    assert "100 trees exactly" in out
    block = "".join(f"    {line}\n" for line in out[out.index("dialect:") :].splitlines())
    here.write("id3check.yaml", f"implementations:\n  mine:\n    command: {command}\n{block}")
    assert "min_gain=0.05" in here.cli("run --case 'weak*' --case 'absent*'").text


@pytest.mark.more
@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "csharp": {
            "zero_gain": "split",
            "constant_features": "allow",
            "majority_tie": "first_in_node",
            "unseen": "null",
        },
        "r-repaired": {
            "constant_features": "allow",
            "majority_tie": "sorted_first",
            "unseen": "undetermined",
        },
        "matlab": {"min_gain": 0.1, "majority_tie": "sorted_first", "zero_gain": "undetermined"},
    }.items(),
)
@pytest.mark.more
def test_the_articles(name, expected):
    with built_in(name).started() as subject:
        traits = fingerprint(subject, tables=5).traits
    expected = expected | {"split_tie": "first", "criterion": "gain", "max_depth": None}
    assert {key: traits[key].value for key in expected} == expected


def test_what_never_builds_a_tree_has_no_dialect(here):
    assert "no dialect" in here.cli("fingerprint", built_in("r").name, status=2).text


@pytest.mark.parametrize("criterion", SETTINGS["criterion"].values)
@pytest.mark.parametrize("min_gain", [0.3, 0.6, 0.75])
@pytest.mark.more
def test_a_high_threshold_hides_no_criterion(criterion, min_gain):
    traits = inferred(inprocess.exact(Dialect(criterion=criterion, min_gain=min_gain))).traits
    assert (traits["criterion"].value, traits["min_gain"].value) == (criterion, min_gain)


def test_wrong_trees_are_not_a_pass(here):
    median = "sorted(labels)[len(labels) // 2]"
    here.write("mine.py", SIMPLE.replace(MAJORITY, median))
    assert "labels a leaf" in here.cli("fingerprint mine:fit", status=1).text
