"""The causes of faulty threshold trees. The true ones are model-labelled, from their code."""

import pytest

from id3check.spec.scope import Scope
from tests.specimens.diagnosis import causes_of
from tests.specimens.threshold_mutants import THRESHOLD_MUTANTS, asker_of
from tests.specimens.true_causes import named

TRUE_CAUSES = {
    "best-forgotten": "last-column",
    "depth-10": "max_depth=10",
    "drops-repeated-rows": "first-row",
    "every-other-gap": "every-other-gap",
    "first-column-is-none": "column-zero-is-none",
    "first-label": "first-row",
    "half-the-gap": "midpoint-miscomputed",
    "integer-midpoint": "whole-thresholds",
    "last-threshold-tried": "last-threshold-kept",
    "least-gain": "lowest-gain",
    "left-side-only": "lower-side-only",
    "mean-only": "one-threshold",
    "median-only": "one-threshold",
    "missing-brackets": "midpoint-miscomputed",
    "no-gap-crash": "no-base-case",
    "no-purity-test": "pure-node-split",
    "no-reuse": "reuse=no",
    "reversed-prediction": "sides-swapped",
    "shared-columns": "shared-feature-list",
    "skips-first-gap": "end-cut-left-out",
    "skips-last-column": "column-left-out",
    "skips-last-gap": "end-cut-left-out",
    "sorted-as-text": "sorted-as-text",
    "strict-prediction": "equal-goes-astray",
    "swapped-children": "children-swapped",
    "swapped-weights": "swapped-weights",
    "ten-steps": "even-steps",
    "text-prediction": "compares-as-text",
    "three-rows": "min_samples_split=3",
    "truncated-cells": "fractions-lost",
    "truncated-queries": "query-truncated",
    "unsorted": "values-unsorted",
    "unweighted": "unweighted-sum unweighted-mean",
    "zero-threshold-is-none": "zero-is-none",
}


@pytest.mark.more
@pytest.mark.parametrize("mutant", THRESHOLD_MUTANTS, ids=lambda mutant: mutant.name)
def test_it_gets_its_own_cause_or_none(mutant):
    causes = causes_of(asker_of(mutant.source), scope=Scope(features="numeric"))
    names = {either for name in named(causes) for either in name.split(" or ")}
    assert names == set(TRUE_CAUSES.get(mutant.name, "").split())
