"""A test for each built-in and case, on the real runtimes, against the shipped baseline."""

import pytest

from id3check.runs.baseline import read_baseline
from id3check.runs.regression import SHIPPED_BASELINE


@pytest.mark.id3check("python")
@pytest.mark.id3check("r")
@pytest.mark.id3check("r-repaired")
@pytest.mark.id3check("matlab")
@pytest.mark.id3check("matlab-gain-ratio")
@pytest.mark.id3check("csharp")
def test_built_in(id3_case):
    id3_case.check()


def test_every_known_difference_has_a_reason():
    for section in read_baseline(SHIPPED_BASELINE).implementations.values():
        assert all(entry.reason for entry in section.cases.values())
