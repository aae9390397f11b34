"""A program that gets an easy probe wrong is judged only if it shows that the call is right."""

from __future__ import annotations

from .calls import Call, Learned
from .doubts import fits_stumps, has_seen_every_row, overlooks_branches, overlooks_its_own_words
from .errors import BlockedError
from .find_predict import predicts_better, with_predict
from .layout import BY_NAME
from .probes import easy_probes, hard_probes, stump_probes
from .problems import NO_TREE, WRONG_ROWS, Doubt
from .runs import run_probes
from .serve import Message
from .trial import Trial, with_reading


def with_broken_trees(trials: list[Trial], spec: Message) -> Learned | None:
    """The first call that the names ask for, if its trees break only below their roots."""
    first = next(filter(_is_asked_for, trials), None)
    if first is None or first.problem != NO_TREE or "tree" in spec:
        return None
    return read_as_its_stumps(first.learned.call, spec.get("accepts", {}))


def _is_asked_for(trial: Trial) -> bool:
    """By the parameters' names; and it takes words, and returns something for every probe."""
    call = trial.learned.call
    return call.trust != "guess" and call.is_in_words and trial.returned == 1


def with_better_stumps(trials: list[Trial], best: Trial, spec: Message) -> Learned | None:
    """A call that misses even a single split gives way to one, as plausible, that finds them all.

    Two faults may cancel out in part, and ours must not be one of them.
    """
    accepts = spec.get("accepts", {})
    if "tree" in spec or fits_stumps(best.learned, accepts):
        return None
    for trial in filter(_is_asked_for, trials):
        call = trial.learned.call
        if not trial.problem and fits_stumps(trial.learned, accepts):
            return trial.learned
        if trial.problem == NO_TREE and (learned := read_as_its_stumps(call, accepts)):
            return learned
    return None


def is_own_fault(best: Trial, accepts: Message) -> bool:
    """It goes wrong on an easy table. Has it shown that the call and the reading are right?"""
    call = best.learned.call
    if not best.depth or isinstance(best.problem, Doubt):
        return False
    if "values" not in accepts and not has_seen_every_row(best.learned, accepts):
        return False
    has_best_roots = best.returned == best.roots == 1 and best.is_read_by_words
    if best.problem == WRONG_ROWS and call.is_by_names and has_best_roots:
        return True
    # Single splits show neither the order of branches, nor how a lower feature is numbered.
    is_plain = all(
        not (it.is_by_position or it.threshold) and (it.by == BY_NAME or call.first_code is None)
        for it in best.learned.layouts or ()
    )
    # Unless it only crashes: then the deeper trees that it does give bear the reading out.
    is_plain |= best.depth > 1 and best.easy == best.roots == best.returned
    # An argument that was made up may be what keeps its trees from growing.
    has_grown = call.is_by_names or best.depth > 1
    return is_plain and has_grown and fits_stumps(best.learned, accepts)


def read_as_its_stumps(call: Call, accepts: Message) -> Learned | None:
    """For a call whose deeper trees are too faulty to show how they are read, as one is that
    branches on the class. None unless single splits show it, and the others can be read so."""
    stumps, _ = run_probes(call, stump_probes(accepts), patience=1)
    easy, errors = run_probes(call, easy_probes(accepts), patience=1)
    if not stumps or errors:
        return None
    harder = hard_probes(accepts)
    hard, _ = run_probes(call, harder, patience=len(harder))
    learned = with_reading(call, stumps, [*easy, *hard], None)
    if learned.layouts == [] or not fits_stumps(learned, accepts):
        return None
    if any(layout.is_by_position or layout.by != BY_NAME for layout in learned.layouts or ()):
        return None
    if overlooks_branches(learned, easy) or predicts_better(learned, easy):
        return None
    if overlooks_its_own_words(learned, stumps):
        return None
    try:
        trees = [learned.reply(fitted, table).get("tree") or {} for table, fitted in easy]
    except BlockedError:
        return None
    return with_predict(learned, stumps) if all("feature" in tree for tree in trees) else None
