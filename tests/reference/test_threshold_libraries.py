"""scikit-learn and rpart: none is accused falsely, and a port can be set against them."""

from dataclasses import replace

import pytest

from id3check.adapters.config import Needs
from id3check.explain.fingerprint import fingerprint
from id3check.judge.verdict import PASSING, judge
from id3check.spec.case import Case
from id3check.suite.generators import generate_within
from id3check.suite.loading import load_suite, shipped_case
from id3ref import Table
from reference.built_ins import THRESHOLD_LIBRARIES
from tests.specimens.threshold_mutants import LEGAL_VARIANTS, THRESHOLD_MUTANTS
from tests.support import built_in, need_program

SOURCES = {variant.name: variant.source for variant in [*LEGAL_VARIANTS, *THRESHOLD_MUTANTS]}
SERVE = "\nfrom id3check.adapters.bridges.serve import serve\nserve(answer)\n"


@pytest.mark.parametrize("name", THRESHOLD_LIBRARIES)
def test_the_only_fault_is_that_rpart_needs_two_classes(name):
    awkward = Table.of(
        ["a b`", "class"],
        [["1", "5", "NA"], ["2", "5", ""], ["3", "6", "é"]],
        "y",
        ["a b`", "class"],
    )
    with built_in(name).started() as subject:
        cases = [case for case in load_suite() if not subject.scope.excludes(case)]
        cases += [generate_within(subject.scope, "libraries", index) for index in range(20)]
        for case in [*cases, Case("awkward", awkward), Case("no-queries", awkward, ())]:
            found = judge(case, subject.ask(case), subject.declared)
            if name.startswith("rpart") and len(case.table.counts) == 1 and len(case.table) > 1:
                assert found.verdict == "crash"
            else:
                assert found.verdict in PASSING, (case.id, found)


def test_rpart_as_the_article_calls_it_on_iris():
    case = shipped_case("iris-numbers")
    with built_in("rpart-article").started() as subject:
        reply = subject.ask(case)
    assert [(step, node.label) for _, step, node in reply.tree.walk()][1:] == [
        (("Petal.Length", "<", pytest.approx(2.45)), "setosa"),
        (("Petal.Length", ">=", pytest.approx(2.45)), None),
        (("Petal.Width", "<", 1.75), "versicolor"),
        (("Petal.Width", ">=", 1.75), "virginica"),
    ]
    assert sum(a != b for a, b in zip(reply.predictions, case.table.labels, strict=True)) == 6


def test_sklearn_breaks_ties_alike_in_every_process():
    case, trees = shipped_case("iris-numbers"), []
    for _ in range(2):
        with built_in("sklearn").started() as subject:
            trees += [subject.ask(case).tree for _ in range(3)]
    assert all(tree == trees[0] for tree in trees)


def test_a_missing_r_package_is_named_before_anything_starts():
    need_program("Rscript")
    rpart = built_in("rpart")
    needs = Needs(r_packages=["stats", "no.such.package"])
    lacking = replace(rpart, entry=rpart.entry.model_copy(update={"needs": needs}))
    assert lacking.missing() == "no.such.package is not installed"


@pytest.mark.more
@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "sklearn": {"criterion": "gain", "split_tie": "other", "equal_goes": "below"},
        "sklearn-gini": {"criterion": "gini", "zero_gain": "split"},
        "rpart": {"max_depth": 30, "zero_gain": "stop", "equal_goes": "above"},
    }.items(),
)
def test_fingerprints(name, expected):
    with built_in(name).started() as subject:
        traits = fingerprint(subject, tables=5).traits
    assert {key: traits[key].value for key in expected} == expected


@pytest.mark.more
def test_fingerprint_holds_no_true_declaration_against_a_program(here):
    said = here.cli("fingerprint", built_in("rpart-article").name, status=None).text
    assert "It declares max_depth" not in said
    assert "wrong (" not in said


@pytest.mark.parametrize(("depth", "is_contradicted"), [(3, True), (40, False)])
def test_fingerprint_contradicts_only_a_depth_that_it_saw_passed(here, depth, is_contradicted):
    said = here.cli(f"fingerprint python --accepts features=numeric --declare max_depth={depth}")
    assert ("It declares max_depth" in said.text) == is_contradicted


@pytest.mark.parametrize(
    ("port", "case_id", "difference"),
    [
        ("as-written", "iris-numbers", "part by a tie (split_tie)"),
        ("on-the-lower-value", "cut-wide-gap", "part by where a threshold lies"),
        ("on-the-lower-value", "iris-numbers", "part by a tie and by where a threshold lies"),
        ("unweighted", "iris-numbers", "part by a bug"),
    ],
)
@pytest.mark.more
def test_compare_says_how_a_port_differs(here, port, case_id, difference):
    here.write("port.py", SOURCES[port] + SERVE)
    here.write(
        "id3check.yaml",
        'implementations: {mine: {command: "{python} port.py", accepts: {features: numeric}}}',
    )
    said = here.cli("compare", built_in("sklearn").name, "mine", case_id, status=1).text
    assert difference in said
    if port == "unweighted":
        assert "<= 1.75: Petal.Length? <-- here" in said


def test_an_r_package_is_found_once_r_is_on_the_path(monkeypatch):
    need_program("Rscript")
    rpart = built_in("rpart")
    needing = replace(
        rpart, entry=rpart.entry.model_copy(update={"needs": Needs(r_packages=["grid"])})
    )
    with monkeypatch.context() as without_r:
        without_r.setenv("PATH", "")
        assert "grid" in needing.missing()
    assert needing.missing() == ""
