"""Shows that a call is right although no tree comes of it, or none with the right root.

To weigh a feature, ID3 takes the logarithm of each class's share among the rows with each value.
A program that takes all of those has found the rows, the features, their values and the classes.
If it then chooses badly, or not at all, the fault is its own.
"""

from __future__ import annotations

import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from .calls import Call, Fitted, Learned
from .clock import FOR_ADVICE, is_late
from .errors import NOTHING_CHOSEN
from .probes import easy_probes, has_best_root, is_well_formed, kind_of_features, mixed_probe
from .problems import NO_TREE, ONE_CLASS, WRONG_ROWS
from .runs import Runs, run_probes, tree_as_read
from .serve import Message
from .table import Table
from .trial import Trial

# Programs add a little to a share, or round it.
_TOLERANCE = 0.001
_BASE = 2  # as in log(share) / log(2)
_MOST_TRIED = 12
# Any other may be due to the type of an argument that the weighing did not need.
_OWN_ERRORS = re.compile(rf"{NOTHING_CHOSEN.pattern}|RecursionError|list\.remove\(x\)")
_NOTE = (
    "It fails on the easiest tables. The call counts as right since it takes the logarithms that "
    "ID3 needs at the root."
)

_RowTest = Callable[[str, str], bool]
"""From a row's cell and a value, whether the row counts."""


def weighs_every_feature(call: Call, accepts: Message) -> bool:
    return _weighs(call, accepts, operator.eq)


def first_that_weighs(trials: list[Trial], accepts: Message) -> Trial | None:
    """Of those that may have chosen badly. A later one is only an odder guess."""
    if kind_of_features(accepts) != "categorical":
        return None
    for trial in list(filter(_may_choose_badly, trials))[:_MOST_TRIED]:
        if not is_late(FOR_ADVICE) and weighs_every_feature(trial.learned.call, accepts):
            return trial
    return None


def shown_by_its_weighing(trials: list[Trial], spec: Message) -> Learned | None:
    accepts = spec.get("accepts", {})
    if "tree" in spec or not (trial := first_that_weighs(trials, accepts)):
        return None
    call = trial.learned.call
    if not _is_asked_for(call) or _splits_in_two(call, accepts):
        return None
    probes = easy_probes(accepts)
    runs, _ = run_probes(call, probes, patience=len(probes))
    if learned := _with_wrong_roots(trial, runs):
        return replace(learned, notes=[_NOTE, *learned.notes])
    if not _makes_no_split(call, runs, accepts) or any(_grows(it, accepts) for it in trials):
        return None
    return Learned(_with_plain_trees_only(call), notes=[_NOTE])


def _may_choose_badly(trial: Trial) -> bool:
    has_crashed_so = bool(_OWN_ERRORS.search(trial.problem))
    if not trial.returned:
        return has_crashed_so
    is_wrong = has_crashed_so or trial.problem in (NO_TREE, ONE_CLASS, WRONG_ROWS)
    return is_wrong and trial.roots < 1 and trial.learned.call.first_code is None


def _with_wrong_roots(trial: Trial, runs: Runs) -> Learned | None:
    """None unless its roots can be read, and are wrong. A limit of ours would spare them."""
    as_documented = Learned(trial.learned.call)
    readings = [as_documented] if trial.learned.is_by_position else [trial.learned, as_documented]
    for learned in readings:
        roots = [(tree_as_read(learned, probe, fitted), probe) for probe, fitted in runs]
        if all(_is_a_split(*it) for it in roots) and not all(_is_the_best(*it) for it in roots):
            return learned
    return None


def _makes_no_split(call: Call, runs: Runs, accepts: Message) -> bool:
    """It crashes or returns a class. But one that prints its tree may return its last leaf's."""
    is_bare = all(tree_as_read(Learned(call), *run).get("label") in run[0].classes for run in runs)
    return not runs or (is_bare and _stays_at_the_root(call, accepts))


def _grows(trial: Trial, accepts: Message) -> bool:
    """Does it weigh a node below the root? It may be the right call, with an unreadable tree."""
    call = trial.learned.call
    if trial.returned < 1 or not (call.is_in_words and _is_asked_for(call)):
        return False
    probe = call.coded(mixed_probe(accepts))
    records = list(zip(probe.rows, probe.labels))
    lowest = _shares(label for row, label in records if row == probe.rows[0])
    return _takes_all([*lowest, *_shares_by_value(probe, operator.eq)], call, probe)


def _is_asked_for(call: Call) -> bool:
    return call.is_by_names or call.is_a_script


def _with_plain_trees_only(call: Call) -> Call:
    """No probe has shown a split of its own, so a key such as `default` may pass for a branch."""

    def run(table: Table) -> Fitted:
        fitted = call.run(table)
        tree = (fitted.reply or {}).get("tree")
        return fitted if tree and is_well_formed(tree, table) else replace(fitted, reply=None)

    return replace(call, run=run)


def _is_a_split(root: Message, probe: Table) -> bool:
    """By a feature's values or, as when the best feature's index stays at -1, by the classes."""
    if root.get("feature") not in probe.features:
        return False
    values = probe.values[probe.features.index(root["feature"])]
    return root.get("branches", {}).keys() in (values.keys(), probe.classes.keys())


def _is_the_best(root: Message, probe: Table) -> bool:
    return has_best_root(root, probe) and root["branches"].keys() != probe.classes.keys()


def _splits_in_two(call: Call, accepts: Message) -> bool:
    """Then it also weighs the rows that lack a value. With two values, that is the same."""
    return accepts.get("values") != 2 and _weighs(call, accepts, operator.ne)


def _weighs(call: Call, accepts: Message, takes: _RowTest) -> bool:
    probe = call.coded(mixed_probe(accepts))
    return _takes_all(_shares_by_value(probe, takes), call, probe)


def _takes_all(shares: Iterable[float], call: Call, probe: Table) -> bool:
    taken = call.logarithms(probe)
    return all(any(_stands_for(share, number) for number in taken) for share in shares)


def _stays_at_the_root(call: Call, accepts: Message) -> bool:
    probe = call.coded(mixed_probe(accepts))
    at_the_root = [*_shares(probe.labels), *_shares_by_value(probe, operator.eq), 0, 1]
    taken = (it for it in call.logarithms(probe) if it != _BASE)
    return all(any(_stands_for(share, it) for share in at_the_root) for it in taken)


def _shares_by_value(probe: Table, takes: _RowTest) -> Iterator[float]:
    records = list(zip(probe.rows, probe.labels))
    for column, values in enumerate(probe.values):
        for value in values:
            yield from _shares(label for row, label in records if takes(row[column], value))


def _shares(labels: Iterable[str]) -> list[float]:
    counts = Counter(labels).values()
    return [count / sum(counts) for count in counts]


def _stands_for(share: float, number: float) -> bool:
    """Some take the logarithm of 1 / share, to save the minus."""
    return min(abs(number - share), abs(number * share - 1)) < _TOLERANCE
