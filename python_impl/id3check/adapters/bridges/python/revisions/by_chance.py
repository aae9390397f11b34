"""A tree that is meant for a random forest draws its features. The cases would only show the
wrong splits that come of it."""

from __future__ import annotations

from dataclasses import replace

from ...calls import Learned
from ...probes import easy_probes, has_best_root
from ...runs import run_probes, tree_of
from .reviser import Reviser

_FITS = 12
_NOTE = (
    "It draws its splits at random: of several fits of one table, only some have the best root. "
    "A tree of a random forest does so on purpose, and ID3 does not. If it has a setting that "
    "takes the best of all features, give that with --call."
)


def with_its_chance(learned: Learned, reviser: Reviser) -> Learned:
    if not reviser.survey.uses_chance(reviser.entry):
        return learned
    for probe in easy_probes(reviser.accepts):
        runs, _ = run_probes(learned.call, [probe] * _FITS, patience=1)
        trees = filter(None, (tree_of(learned, *run) for run in runs))
        if {has_best_root(tree, probe) for tree in trees} == {True, False}:
            return replace(learned, notes=[*learned.notes, _NOTE])
    return learned
