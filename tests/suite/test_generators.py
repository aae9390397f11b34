"""The fuzzer's tables expose slips of text, naming and voting."""

from itertools import islice

import pytest

from id3check.cli.fuzz import DEFAULT_CASES
from id3check.fuzz.search import tables
from tests.specimens import inprocess
from tests.specimens.mutants import MUTANTS
from tests.specimens.text_slips import TEXT_SLIPS

SOURCES = {mutant.name: mutant.source for mutant in MUTANTS}


@pytest.fixture(scope="module", params=range(3))
def default_run(request):
    return list(islice(tables(request.param), DEFAULT_CASES))


@pytest.mark.parametrize(
    "name",
    [
        "gain-trims",
        "gain-lowercases",
        "gain-strips-zeros",
        "gain-normalises",
        "gain-by-substring",
        "gain-by-wildcard",
        "gain-skips-empty",
        "two-class-lowercases",
        "removes-contained",
        "feature-true-is-a-leaf",
        "feature-leaf-is-a-leaf",
        "vote-skips-nan",
        "median-label",
        "first-two-classes",
    ],
)
def test_a_default_run_finds(name, default_run):
    assert inprocess.is_caught(SOURCES[name], default_run)


@pytest.mark.more
@pytest.mark.long
def test_a_long_run_finds_every_slip_of_text_with_two_classes():
    cases = [case for case in islice(tables(0), 5000) if case.id.startswith("lookalike_words")]
    assert [slip.name for slip in TEXT_SLIPS if not inprocess.is_caught(slip.source, cases)] == []
