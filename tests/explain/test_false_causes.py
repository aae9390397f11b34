"""Causes that fit part of the evidence, and are not true of the code."""

from itertools import count
from types import SimpleNamespace

import pytest

from id3check.explain import lab
from id3check.explain.causes.diagnose import diagnose
from id3check.explain.lab import Observation
from id3check.spec.declaration import UNDECLARED
from id3check.suite.loading import shipped_case
from tests.specimens.cause_trials import combined
from tests.specimens.diagnosis import causes_of, failures
from tests.specimens.inprocess import from_source, subject
from tests.specimens.mutants import BEST, LEAF, MUTANTS, mutant
from tests.specimens.true_causes import named, true_among

pytestmark = [pytest.mark.causes, pytest.mark.more]

BY_NAME = {mutant.name: mutant for mutant in MUTANTS}


@pytest.fixture
def slow_causes(monkeypatch):
    """Of a faulty ID3 that seems to take so many seconds for each table."""

    def find(name, seconds):
        clock = count(step=seconds)
        monkeypatch.setattr(lab, "time", SimpleNamespace(monotonic=lambda: next(clock)))
        return failures(causes_of(BY_NAME[name].source, most_cells=1_500))

    return find


@pytest.mark.parametrize(
    ("name", "seconds"),
    [
        ("vote-by-substring", 0.15),
        ("lowercases", 0.15),
        ("substring-match", 0.15),
        ("min-gain-1e-8", 1),
        ("rounded-4", 1),
    ],
)
def test_a_question_that_went_unasked_is_no_evidence(slow_causes, name, seconds):
    causes = slow_causes(name, seconds)
    assert causes
    assert named(causes) == true_among(named(causes), BY_NAME[name])


def test_more_tables_are_asked_before_a_mechanism_is_named_on_a_few(slow_causes):
    [cause] = slow_causes("base-by-classes", 0.3)
    assert cause.name == "base-by-classes"
    assert "not certain" not in cause.summary


def test_a_mechanism_that_there_was_no_time_to_test_is_called_uncertain(slow_causes):
    [cause] = slow_causes("base-by-classes", 8)
    assert cause.name == "two-classes-only or base-by-classes"
    assert "This is not certain" in cause.summary


@pytest.mark.parametrize(
    ("first", "second", "true"),
    [
        ("substring-match", "predicts-by-depth", {"contained-words", "predicts-by-depth"}),
        ("substring-match", "skips-first-row", {"contained-words", "first-row-lost"}),
        ("names-out-of-step", "rounded-4", {"names-out-of-step", "gain_digits=4"}),
    ],
)
def test_a_second_bug_does_not_lead_to_a_false_cause(first, second, true):
    edits = BY_NAME[second].edits
    source = combined(BY_NAME[first], zip(edits[::2], edits[1::2], strict=True))
    causes = failures(causes_of(source, most_cells=1_500))
    assert causes
    assert named(causes) <= true


def test_a_rule_that_no_case_of_the_run_breaks_is_not_among_its_symptoms():
    odd_leaf = '{"label": majority(labels) if len(table) > 1 else None}'
    odd_split = "best = columns[len(rows) % len(columns)] if len(rows) > 12 else columns[-1]"
    ask = from_source(mutant("", "", LEAF, odd_leaf, BEST, odd_split).source, ("entropy",))
    case = shipped_case("one-row")
    [cause] = failures(diagnose(subject(ask), [Observation(case, ask(case), UNDECLARED)]))
    assert cause.summary.startswith("It gives a leaf the wrong class.")
