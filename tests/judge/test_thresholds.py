"""The shipped numeric cases catch every faulty threshold tree, and accuse no legal one."""

import pytest

from id3check.judge.verdict import PASSING, judge
from id3check.spec.case import to_float32
from id3check.spec.scope import Scope
from id3check.suite.loading import load_suite
from tests.specimens.threshold_mutants import LEGAL_VARIANTS, THRESHOLD_MUTANTS, asker_of

NUMERIC = sorted((case for case in load_suite() if case.table.numeric), key=lambda c: c.cells)
TWO_CLASSES = [case for case in NUMERIC if not Scope(features="numeric", classes=2).excludes(case)]


def verdicts(variant):
    ask = asker_of(variant.source)
    return (judge(case, ask(case)).verdict for case in TWO_CLASSES)


@pytest.mark.parametrize("variant", LEGAL_VARIANTS, ids=lambda variant: variant.name)
def test_a_legal_variant_passes(variant):
    assert set(verdicts(variant)) <= set(PASSING)


@pytest.mark.parametrize("mutant", THRESHOLD_MUTANTS, ids=lambda mutant: mutant.name)
def test_the_cases_of_two_classes_catch(mutant):
    assert any(verdict in ("wrong", "crash") for verdict in verdicts(mutant))


def test_every_numeric_case_says_what_to_expect():
    assert len(TWO_CLASSES) >= 30
    assert [case.id for case in NUMERIC if not case.expect] == []


def test_32_bits_hold_every_number_but_those_of_iris():
    """So a program need not declare its precision to pass."""
    for case in NUMERIC:
        cells = map(case.table.cells_of, [*case.table.rows, *case.queries])
        numbers = {float(row[name]) for row in cells for name in case.table.numeric}
        is_exact = all(to_float32(number) == number for number in numbers)
        assert is_exact == (case.id != "iris-numbers"), case.id
