"""A test for each built-in and case, on the real runtimes, against the shipped baseline."""

import pytest

from id3check.adapters.registry import Registry
from id3check.runs.baseline.file import read_baseline
from id3check.runs.baseline.guard import SHIPPED_BASELINE
from id3check.runs.baseline.section import causes_of
from id3check.runs.baseline.snapshot import UNRECORDED
from id3check.runs.runner import cases_for
from id3check.suite.loading import load_suite


@pytest.mark.id3check("python")
@pytest.mark.id3check("r")
@pytest.mark.id3check("r-repaired")
@pytest.mark.id3check("matlab")
@pytest.mark.id3check("matlab-gain-ratio")
@pytest.mark.id3check("csharp")
def test_built_in(id3_case):
    id3_case.check()


def test_every_known_difference_has_a_reason():
    for name, section in read_baseline(SHIPPED_BASELINE).items():
        for case_id, snapshot in section.snapshots.items():
            assert snapshot.gave != UNRECORDED, (name, case_id)
            assert section.reasons.keys() >= set(causes_of(snapshot)), (name, case_id)


def test_the_baseline_has_met_every_case():
    for name, section in read_baseline(SHIPPED_BASELINE).items():
        built_in = Registry().named(name)
        cases = cases_for(built_in, load_suite())
        assert section.snapshots.keys() == {c.id for c in cases if not built_in.scope.excludes(c)}
