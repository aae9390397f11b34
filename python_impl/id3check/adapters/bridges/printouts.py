"""For a program whose result is no tree that can be read: the tree that it prints instead."""

from __future__ import annotations

from collections.abc import Iterator

from .calls import Call, Learned
from .clock import FOR_ADVICE, is_late
from .errors import OtherScopeError
from .printed.of_a_call import with_printed_tree
from .probes import TARGET, WORDS, easy_probes
from .problems import LEAVES_OUT_ROWS
from .runs import run_probes
from .scopes import Scopes, limits_of, to_accept
from .serve import Message
from .trial import Trial

_MOST_CALLS = 3

_Scopes = dict[str, Message]
"""By their option."""


def by_its_printout(trials: list[Trial], spec: Message, scopes: Scopes) -> Learned | None:
    """The first call that prints a tree, by itself or with one of the program's functions."""
    by_itself = [(trial.learned.call, trial.printed) for trial in trials]
    if learned := _first_that_prints(_wordiest(by_itself), spec, scopes.narrower()):
        return learned
    # A tree that can be read and is wrong may be right on narrower tables, which hide its bug.
    has_a_tree = any(trial.is_tree_in_words for trial in trials)
    return by_its_printer(trials, spec, {} if has_a_tree else scopes.narrower())


def by_its_printer(trials: list[Trial], spec: Message, narrower: _Scopes) -> Learned | None:
    """Only if that prints the right trees. Then a tree that was read as wrong was misread."""
    if "call" in spec or "tree" in spec or any(it.problem == LEAVES_OUT_ROWS for it in trials):
        return None
    printouts = list(_then_printing(trials, spec.get("accepts", {})))
    return _first_that_prints(_wordiest(printouts), spec, narrower)


def _then_printing(trials: list[Trial], accepts: Message) -> Iterator[tuple[Call, str]]:
    """The best calls, each with a function that prints, and what that prints for a probe."""
    probe = easy_probes(accepts)[0]
    returning = [trial for trial in trials if trial.returned == 1]
    for trial in sorted(returning, key=lambda trial: trial.merit, reverse=True)[:_MOST_CALLS]:
        call = trial.learned.call
        for longer in call.then_printing(call.coded(probe)) if call.then_printing else ():
            for _, fitted in run_probes(longer, [probe], patience=1)[0]:
                if fitted.printed != trial.printed:
                    yield longer, fitted.printed


def _wordiest(printouts: list[tuple[Call, str]]) -> list[Call]:
    """The name of the classes is not counted. A header that was taken for a row prints it too."""
    words = WORDS - {TARGET}
    printouts = sorted(printouts, key=lambda it: -sum(word in it[1] for word in words))
    return [call for call, printed in printouts if printed.strip()][:_MOST_CALLS]


def _first_that_prints(calls: list[Call], spec: Message, narrower: _Scopes) -> Learned | None:
    accepts = spec.get("accepts", {})
    # Each is an option to advise, a call, its scope, and whether its trees must be right.
    ways = [("", call, accepts, True) for call in calls]
    ways += [(it, call, scope, True) for call in calls[:1] for it, scope in narrower.items()]
    ways += [("", call, accepts, False) for call in calls if call.trust != "guess"]
    for option, call, scope, must_be_right in ways:
        if is_late(FOR_ADVICE):
            break
        if printer := with_printed_tree(call, scope, spec.get("tree"), must_be_right):
            options = [option] if option else []
            if must_be_right and call.trust != "certain":
                options += limits_of(Trial(Learned(printer), roots=1), scope)
            if options:
                raise OtherScopeError(to_accept(options, Learned(printer)))
            return Learned(printer)
    return None
