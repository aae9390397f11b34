"""For a program that no call makes right: can it be shown that the fault is its own?

Its parameters' names must ask for the call, and it must find the one feature that settles a class,
wherever that stands. Words then show how its deeper trees are read. Among codes and positions only
its own predict can, by giving each row the class that the tree as we read it gives.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from .calls import Call, Learned
from .clock import FOR_ADVICE, is_late
from .doubts import (
    fits_stumps,
    has_seen_every_row,
    leaves_out_rows,
    makes_only_stumps,
    overlooks_its_own_words,
    takes_blanks_for_a_class,
)
from .errors import OtherScopeError
from .faulty import read_as_its_stumps
from .find_layout import find_layouts
from .find_predict import named_ways, with_predict
from .probes import easy_probes, kind_of_features, sorted_by_class, stump_probes
from .runs import Runs, answered, is_all_right, predicted, run_probes
from .scopes import to_accept
from .serve import Message
from .table import Table
from .trial import fits_probe, with_reading


def as_a_faulty_program(calls: Iterable[Call], spec: Message) -> Learned | None:
    """`calls` come best first. Raises OtherScopeError if it shows this only on two values."""
    accepts = spec.get("accepts", {})
    if "tree" in spec or kind_of_features(accepts) != "categorical":
        return None
    for call in calls:
        if not call.is_by_names or is_late(FOR_ADVICE):
            continue
        if learned := _shown_faulty(call, accepts):
            return learned
        if "values" not in accepts and not call.is_in_words:
            _refuse_if_for_two_values(call, accepts)
    return None


def _refuse_if_for_two_values(call: Call, accepts: Message) -> None:
    learned = _shown_faulty(call, {**accepts, "values": 2})
    # Its sides show the limit. A list of two branches might have a third on another table.
    if learned and learned.layouts and learned.layouts[0].has_two_sides:
        is_said = "classes" in accepts or "labels" in accepts
        raise OtherScopeError(to_accept(["values=2", *([] if is_said else ["classes=2"])], learned))


def _shown_faulty(call: Call, accepts: Message) -> Learned | None:
    if not fits_probe(call, stump_probes(accepts)[0], None):
        return None
    has_values_in_words = call.first_code is None
    learned = read_as_its_stumps(call, accepts) if has_values_in_words else None
    learned = learned or _read_as_it_predicts(call, accepts)
    if not learned and has_values_in_words:
        return _read_in_another_order(call, accepts)
    if not learned or makes_only_stumps(learned, accepts):
        return None
    if takes_blanks_for_a_class(learned, easy_probes(accepts)[0]):
        return None
    if leaves_out_rows(learned, accepts, is_faulty=True):
        return None
    return learned if "values" in accepts or has_seen_every_row(learned, accepts) else None


def _read_in_another_order(call: Call, accepts: Message) -> Learned | None:
    """One that compares only the first and last classes takes each easy probe for pure."""
    probes = list(map(sorted_by_class, easy_probes(accepts)))
    runs, errors = run_probes(call, probes, patience=1)
    if errors:
        return None
    learned = with_reading(call, runs, [], None)
    if learned.layouts == [] or learned.is_by_position:
        return None
    unsorted, _ = run_probes(call, easy_probes(accepts), patience=1)
    if not is_all_right(learned, runs) or is_all_right(learned, unsorted):
        return None  # the order is not what kept it from being judged
    if overlooks_its_own_words(learned, runs) or leaves_out_rows(learned, accepts, is_faulty=True):
        return None
    return with_predict(learned, runs) if fits_stumps(learned, accepts) else None


def _read_as_it_predicts(call: Call, accepts: Message) -> Learned | None:
    runs, errors = run_probes(call, [*easy_probes(accepts), *stump_probes(accepts)], patience=1)
    for name, said in _whole_answers(runs) if not errors else ():
        samples = [
            (_answered_so(probe, answers), fitted.data)
            for (probe, fitted), answers in zip(runs, said)
            if set(answers) == set(probe.labels)  # else the classes would get other codes
        ]
        if len(samples) <= len(stump_probes(accepts)):
            continue  # single splits do not show how a deeper tree is read
        layouts = [
            layout
            for layout in find_layouts(samples, [])
            if [answered(Learned(call, [layout]), *run) for run in runs] == said
        ]
        learned = Learned(call, layouts, name)
        if layouts and fits_stumps(learned, accepts):
            return learned
    return None


def _whole_answers(runs: Runs) -> Iterator[tuple[str, list[list[object]]]]:
    """Each way to predict that gives every row a class."""
    for name in named_ways(runs[0][1]):
        said = [predicted(name, *run) for run in runs]
        if all(answers and None not in answers for answers in said):
            yield name, said


def _answered_so(probe: Table, answers: list[object]) -> Table:
    """The probe on which these would be the right answers."""
    classes = dict(zip(map(tuple, probe.queries), map(str, answers)))
    return replace(probe, labels=[classes[tuple(row)] for row in probe.rows])
