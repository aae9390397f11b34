"""The two ways of being wrong: passing a faulty ID3, and accusing a legal one."""

import os
from random import Random

import pytest

from id3check.judge.verdict import PASSING, judge
from id3check.suite.generators import generate
from id3check.suite.loading import load_suite
from id3ref.settings import CHOICES
from tests.specimens import inprocess
from tests.specimens.mutants import MUTANTS, SIMPLE

TABLES = int(os.environ.get("ID3CHECK_LEGAL_TABLES", 400))
SMALLEST_FIRST = sorted(load_suite(), key=lambda case: len(case.table) * len(case.table.features))
ONLY_IN_THE_FIGURES = {"natural-log", "epsilon-in-log"}


def test_the_unmutated_id3_passes_everything():
    ask = inprocess.from_source(SIMPLE)
    assert {judge(case, ask(case)).verdict for case in SMALLEST_FIRST} == set(PASSING)


@pytest.mark.parametrize("mutant", MUTANTS, ids=lambda mutant: mutant.name)
def test_the_shipped_cases_catch(mutant):
    # Without the reported entropy, which a real adapter need not send.
    omit = () if mutant.name in ONLY_IN_THE_FIGURES else ("entropy",)
    ask = inprocess.from_source(mutant.source, omit)
    verdicts = (judge(case, ask(case), hints=False).verdict for case in SMALLEST_FIRST)
    assert any(verdict in ("wrong", "crash") for verdict in verdicts)


def assert_never_accused(case, rng):
    dialect = inprocess.random_dialect(rng)
    whole = inprocess.declared(dialect)
    # Any part of a true declaration is true.
    part = whole.but(**{key: None for key in CHOICES if rng.random() < 0.5})
    for ask in (inprocess.exact(dialect), inprocess.floating(dialect, rng)):
        reply = ask(case)
        for declared in (whole, part, whole.without_choices()):
            for judged in (reply, reply.model_copy(update={"tree": None})):
                found = judge(case, judged, declared, hints=False)
                if found.verdict == "unsupported":
                    # The bound on the search, which takes a random few of many tied features.
                    assert (judged.tree, dialect.split_tie) == (None, "random")
                    assert len(case.table.features) > 12
                    continue
                assert found.verdict in PASSING, (case, dialect, declared, found)
                assert found.verdict == "same" or found.findings


def test_no_legal_dialect_is_called_wrong():
    for index in range(TABLES):
        assert_never_accused(generate("legal", index), Random(index))


def test_no_legal_dialect_is_called_wrong_on_the_shipped_cases():
    for case in SMALLEST_FIRST:
        if len(case.table) * len(case.table.features) < 400:
            for seed in range(3):
                assert_never_accused(case, Random(f"{case.id}{seed}"))
