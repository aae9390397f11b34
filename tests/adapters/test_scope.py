"""A program is judged on what it says that it is meant for, and on nothing else."""

import pytest

from id3check.explain.fingerprint import fingerprint
from id3check.fuzz.search import fuzz
from id3check.judge.verdict import PASSING, judge
from id3check.spec.scope import EVERYTHING
from id3check.suite.loading import load_suite, shipped_case
from tests.specimens import inprocess
from tests.specimens.mutants import SIMPLE, TABLE

GUARDS = {
    "classes=2": "len(set(labels)) <= 2",
    "values=2": "all(len(set(column)) <= 2 for column in zip(*rows))",
    "labels=yes,no": "set(labels) <= {'yes', 'no'}",
    "text=plain": "all(w.isascii() and w.isidentifier() for row in table for w in row + names)",
}


def strict(option):
    return SIMPLE.replace(TABLE, f"    assert {GUARDS[option]}\n{TABLE}")


def subject_within(option, source=None):
    ask = inprocess.asker(inprocess.answer_of(source or strict(option)))
    return inprocess.subject(ask, scope=EVERYTHING.with_options([option]))


@pytest.mark.parametrize("option", GUARDS)
def test_an_honest_program_passes_and_can_be_fuzzed_and_fingerprinted(option):
    subject = subject_within(option)
    small = [case for case in load_suite() if case.cells < 500]
    verdicts = [judge(case, subject.ask(case)).verdict for case in small]
    assert set(verdicts) == {*PASSING, "skipped"}
    campaign = fuzz(subject, seed=0, cases=60, seconds=60)
    assert (campaign.judged, campaign.first) == (60, {})
    dialect = fingerprint(subject, tables=5).dialect
    assert (dialect.split_tie, dialect.majority_tie) == ("first", "first_in_node")


def test_renaming_keeps_the_order_of_the_classes():
    last = strict("labels=yes,no").replace("Counter(labels).most_common(1)[0][0]", "max(labels)")
    case = shipped_case("conflicting-rows")
    assert (
        subject_within("labels=yes,no", last).ask(case).tree
        == inprocess.from_source(last.replace(GUARDS["labels=yes,no"], "True"))(case).tree
    )


def test_a_word_that_was_never_sent_does_not_pass_for_the_original():
    always_p = SIMPLE.replace("Counter(labels).most_common(1)[0][0]", "'P'")
    case = shipped_case("one-class")
    assert set(case.table.labels) == {"P"}
    assert judge(case, subject_within("labels=yes,no", always_p).ask(case)).verdict == "wrong"


def test_skipped_cases_are_counted_and_are_no_pass(here):
    here.write("mine.py", strict("classes=2"))
    run = "run mine.py:fit --accepts classes=2 --case three-classes"
    assert "no case was judged" in here.cli(run, status=2).text
    text = here.cli(run, "--case", "golf", "--junit", "j.xml").text
    assert "Passed: 1 result, all same or permitted. Skipped: 1." in text
    assert "more than 2 classes" in here.read("j.xml")
    here.cli("explain mine.py:fit three-classes --accepts classes=2", status=2)
    here.cli("compare python mine.py:fit three-classes --accepts classes=2", status=2)
    assert "1 skipped" in here.cli("compare python python golf iris --accepts classes=2").text


def test_narrowing_the_scope_is_news_to_a_baseline(here):
    here.write("mine.py", SIMPLE)
    run = "run mine.py:fit --case golf --case three-classes --baseline b.yaml"
    here.cli(run, "--update-baseline")
    assert "is now skipped" in here.cli(run, "--accepts", "classes=2", status=1).text
    here.cli(run, "--accepts", "classes=2", "--update-baseline")
    here.cli(run, "--accepts", "classes=2")


@pytest.mark.parametrize("option", ["classes=1", "labels=yes", "colour=red", "classes"])
def test_a_scope_that_makes_no_sense_is_refused(here, option):
    assert "--accepts" in here.cli("run python --accepts", option, status=2).text
