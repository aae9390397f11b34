"""A tree that is meant for a random forest draws its features. The cases would only show the
wrong splits that come of it."""

from __future__ import annotations

from dataclasses import replace

from .calls import Learned
from .errors import CannotTellError
from .probes import easy_probes, has_best_root
from .runs import run_probes, tree_of
from .serve import Message
from .trial import Trial

_FITS = 12
_NOTE = (
    "It draws its splits at random: of several fits of one table, only some have the best root. "
    "A tree of a random forest does so on purpose, and ID3 does not. If it has a setting that "
    "takes the best of all features, give that with --call."
)


class ForAForestError(CannotTellError):
    """Beside a learner that leaves nothing to chance, this one is not meant as an ID3."""

    def __init__(self, file: str, name: str) -> None:
        super().__init__(
            f"Passed over {name}, which draws its splits at random, as a forest's trees do. "
            f"To judge it all the same: {file}:{name}",
            merit=(-1,),
        )


def as_one_that_draws(trials: list[Trial], accepts: Message) -> Learned | None:
    """The first usable call, if even the best one draws. That has then done better only by luck.

    Under a wrong call alone, a program that draws lots among ties may find every gain tied.
    """
    usable = [trial for trial in trials if trial.has_tree and not trial.problem]
    best = max(usable, key=lambda trial: trial.merit, default=None)
    if best is None or not _draws_its_splits(best.learned, accepts):
        return None
    first = usable[0].learned
    return replace(first, draws_its_splits=True, notes=[*first.notes, _NOTE])


def _draws_its_splits(learned: Learned, accepts: Message) -> bool:
    for probe in easy_probes(accepts):
        # The queries differ, or a bridge might answer from memory.
        again = [replace(probe, queries=probe.queries[:1] * (n + 1)) for n in range(_FITS)]
        runs, _ = run_probes(learned.call, again, patience=1)
        trees = filter(None, (tree_of(learned, *run) for run in runs))
        if {has_best_root(tree, probe) for tree in trees} == {True, False}:
            return True
    return False
