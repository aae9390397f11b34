"""Learns how to call a program: tries the plausible calls, and keeps the one that works best."""

from __future__ import annotations

import math
import shlex
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from .calls import Call, Learned
from .errors import CannotTellError, OtherScopeError
from .printed.of_a_call import with_printed_tree
from .probes import USUAL_CLASSES, WORDS, kind_of_features, three_values_probe
from .serve import Message
from .trial import (
    IN_TWO,
    NO_TREE,
    WRONG_ROWS,
    Trial,
    fits,
    fits_probe,
    fits_three_classes,
    try_call,
)

# Once a call fits the easy probes, so many more are tried for one that fits the hard ones too.
_PATIENCE = 12
# Calls that return trees take the longest, so the search ends once so many could be judged.
_ENOUGH = 3
# Where none fits, so many of the best are tried in each narrower scope.
_RETRIED = 12
_SHOWN = 5
# The host ends a bridge that takes too long to start, and could not say why it did.
_STARTED = time.monotonic()
_SHARE_FOR_CALLS, _SHARE_FOR_ADVICE = 0.75, 0.9
_OUT_OF_TIME = (
    "Time ran out while id3check tried ways to call it. Give the call with --call, or allow more "
    "seconds with `startup` in id3check.yaml."
)
_KINDS = {
    "numeric": "splits numbers at thresholds",
    "categorical": "makes a branch for each value of a feature",
}


def learn(
    calls: Iterable[Call], spec: Message, wrapper: str = "", classes: Sequence[str] = USUAL_CLASSES
) -> Learned:
    """The best of the calls, which come likeliest first. Raises CannotTellError if none will do.

    `wrapper` is a few lines of code that would settle it. `classes` are lists such as "e,p" that
    the program may be limited to.
    """
    accepts = spec.get("accepts", {})
    trials = _try_all(_pinned(calls, spec), accepts, spec)
    if not trials:
        raise CannotTellError(_no_call(spec, wrapper))
    best = max(trials, key=lambda trial: trial.merit)
    if best.problem and (learned := _printing(trials, spec, classes)):
        return learned
    if best.problem or not best.easy:
        _refuse_other_features(trials, spec)
    notes = list(best.learned.notes)
    if advice := _narrower(trials, best, spec, classes):
        if best.problem or best.learned.call.trust != "certain":
            raise OtherScopeError(advice)
        notes += advice.splitlines()[:1]
    if best.problem and not _is_own_fault(best):
        merit = best.merit if best.has_splits else ()
        raise CannotTellError(_what_was_tried(trials, spec, wrapper), merit)
    if best.learned.layouts == []:
        notes.append("No tree was found, so only predictions are judged.")
    return replace(best.learned, notes=notes)


def _printing(trials: list[Trial], spec: Message, classes: Sequence[str]) -> Learned | None:
    """The first call that prints a tree, though it returns none."""
    accepts = spec.get("accepts", {})
    printers = [trial for trial in trials if trial.printed.strip()]
    printers.sort(key=lambda trial: -sum(word in trial.printed for word in WORDS))
    calls = [trial.learned.call for trial in printers[:_ENOUGH]]
    scopes = {"": {}, **_narrower_scopes(accepts, classes)}
    for (option, scope), call in product(scopes.items(), calls):
        if is_late(spec, _SHARE_FOR_ADVICE) or (option and call is not calls[0]):
            continue
        if printer := with_printed_tree(call, {**accepts, **scope}, spec.get("tree"), True):
            if option:
                raise OtherScopeError(_advice([option], Learned(printer)))
            return Learned(printer)
    for call in [] if is_late(spec, _SHARE_FOR_ADVICE) else calls:
        if printer := with_printed_tree(call, accepts, spec.get("tree"), call.trust == "guess"):
            return Learned(printer)
    return None


def _narrower_scopes(accepts: Message, classes: Sequence[str]) -> dict[str, Message]:
    """By their option."""
    scopes: dict[str, Message] = {}
    if kind_of_features(accepts) != "numeric" and "values" not in accepts:
        scopes["values=2"] = {"values": 2}
    if "labels" not in accepts:
        scopes.update({f"labels={pair}": {"labels": pair.split(",")} for pair in classes})
    return scopes


def _is_own_fault(best: Trial) -> bool:
    """It gets rows wrong, but no argument was made up, and its roots show that it saw the table."""
    is_understood = best.returned == best.roots == 1 and _is_read_by_words(best)
    return best.problem == WRONG_ROWS and best.learned.call.is_by_names and is_understood


def _pinned(calls: Iterable[Call], spec: Message) -> Iterable[Call]:
    for call in calls:
        if spec.get("cells", call.cells) != call.cells:
            continue
        if "call" not in spec:
            yield call
        elif "".join(spec["call"].split()) == "".join(call.text.split()):
            yield replace(call, trust="certain")


def _try_all(calls: Iterable[Call], accepts: Message, spec: Message) -> list[Trial]:
    trials: list[Trial] = []
    patience = _PATIENCE
    for call in calls:
        if call.trust != "certain" and any(map(_is_settled, trials)):
            break
        trials.append(try_call(call, accepts, spec.get("tree")))
        if "features" not in accepts and _may_want_numbers(trials[-1]):
            _refuse_other_features(trials[-1:], spec)  # now, since more calls would take long
        if trials[-1].problem == IN_TWO:
            raise OtherScopeError(_no_id3(call, spec))
        if "cells" not in spec and _nearly_works(trials[-1]):
            trials += _in_other_cells(call, accepts, spec)
        if any(trial.easy == 1 for trial in trials):
            patience -= 1
        usable = sum(not trial.problem for trial in trials)
        if trials[-1].is_perfect or patience < 0 or usable >= _ENOUGH:
            break
        if is_late(spec):
            if any(trial.easy == trial.roots == 1 for trial in trials):
                break
            raise CannotTellError(_OUT_OF_TIME)
    return trials


def is_late(spec: Message, share: float = _SHARE_FOR_CALLS) -> bool:
    return bool(time.monotonic() - _STARTED > share * spec.get("startup", math.inf))


def _in_other_cells(call: Call, accepts: Message, spec: Message) -> Iterator[Trial]:
    while call.with_codes:
        call = call.with_codes
        yield (trial := try_call(call, accepts, spec.get("tree")))
        if trial.is_perfect:
            return


def _no_call(spec: Message, wrapper: str) -> str:
    if pins := [f"{key} `{spec[key]}`" for key in ("call", "cells") if key in spec]:
        return f"id3check knows no way to call it with {' and '.join(pins)}."
    lines = [
        "id3check cannot tell how to call it: none of its parameters seems to take a table.",
        "If one does, add: --call 'THE CALL'",
    ]
    return "\n".join(lines + _wrapper_advice(wrapper))


def _no_id3(call: Call, spec: Message) -> str:
    lines = [
        f"Called as {_worded(call)}, {IN_TWO}, as CART does.",
        "That is not ID3, which makes a branch for each value of the feature.",
    ]
    if fits(call, {**spec.get("accepts", {}), "values": 2}, spec.get("tree")):
        lines += ["The two agree where features have two values: add --accepts values=2"]
    return "\n".join(lines)


def _nearly_works(trial: Trial) -> bool:
    return trial.easy > 0 and not trial.is_perfect


def _may_want_numbers(trial: Trial) -> bool:
    if trial.returned:
        return bool(trial.problem) or not trial.has_tree
    return trial.learned.call.trust == "certain"


def _is_settled(trial: Trial) -> bool:
    """A documented call keeps its meaning, unless nothing at all comes of it."""
    return trial.learned.call.trust == "certain" and trial.easy > 0


def _refuse_other_features(trials: list[Trial], spec: Message) -> None:
    """If it is for another kind of feature. Thresholds often work on text, by accident."""
    accepts = spec.get("accepts", {})
    for kind, what_it_does in _KINDS.items():
        if kind == kind_of_features(accepts):
            continue
        if call := _fitting(_likeliest(trials), {**accepts, "features": kind}, spec):
            raise OtherScopeError(
                f"It {what_it_does}. To judge it on such tables, use: --accepts features={kind}\n"
                f"It was called as {_worded(call)}"
            )


def _likeliest(trials: list[Trial]) -> list[Trial]:
    return sorted(trials, key=lambda trial: trial.returned, reverse=True)[:_RETRIED]


def _fitting(
    trials: list[Trial], accepts: Message, spec: Message, with_roots: bool = False
) -> Call | None:
    """The first of the calls that fits the probes of another scope."""
    for trial in trials:
        if is_late(spec, share=_SHARE_FOR_ADVICE):
            raise CannotTellError(_OUT_OF_TIME)
        call = replace(trial.learned.call, trust="guess")
        if fits(call, accepts, spec.get("tree"), with_roots):
            return call
    return None


def _narrower(trials: list[Trial], best: Trial, spec: Message, classes: Sequence[str]) -> str:
    """Advice, if it fits a narrower scope. A program for yes and no is not wrong about others."""
    accepts = spec.get("accepts", {})
    # One that counts only yes and no may find every gain zero, and still fit every row.
    if best.easy == 1 and (best.roots == 1 or not best.has_tree):
        return _advice_on_limits(best, accepts)
    for option, scope in _narrower_scopes(accepts, classes).items():
        if "values" in scope and not best.problem and best.returned == 1:
            continue
        retried = trials if best.problem else [best]
        if "labels" in scope:  # codes are the same for any classes
            retried = [trial for trial in retried if trial.learned.call.is_in_words]
            # The name of its column of classes is no class.
            named = [repr(label) for label in scope["labels"]]
            retried = [it for it in retried if not any(map(it.learned.call.text.count, named))]
        retried = _likeliest(retried)
        if call := _fitting(retried, {**accepts, **scope}, spec, with_roots=best.easy == 1):
            if "values" in scope and fits_probe(call, three_values_probe(accepts), None):
                continue  # it has a bug that two values happen to hide
            # A bug may favour the class that sorts last. Then any words in that order would do.
            others = {**accepts, "labels": ["sell", "keep"]}
            if "labels" in scope and fits(call, others, spec.get("tree"), best.easy == 1):
                return ""
            trial = try_call(call, {**accepts, **scope}, spec.get("tree"))
            return _advice([option, *_limits(trial, {**accepts, **scope})], trial.learned)
    if best.easy == 1:
        return _advice_on_limits(best, accepts)
    return _advice_for_faulty(trials, best, spec, classes) if best.problem else ""


def _advice_for_faulty(
    trials: list[Trial], best: Trial, spec: Message, classes: Sequence[str]
) -> str:
    """A program with a bug fits no scope. But it may grow trees on its own classes only."""
    accepts = spec.get("accepts", {})
    if "labels" in accepts or _is_tree_in_words(best) or is_late(spec):
        return ""
    for trial, words in product(_likeliest(trials)[:2], classes[:2]):
        call = trial.learned.call
        retried = try_call(call, {**accepts, "labels": words.split(",")}, spec.get("tree"))
        if _is_tree_in_words(retried) and retried.easy > trial.easy:
            return _advice([f"labels={words}"], retried.learned)
    return ""


def _is_tree_in_words(trial: Trial) -> bool:
    return trial.has_splits and _is_read_by_words(trial)


def _limits(trial: Trial, accepts: Message) -> list[str]:
    """The options for limits that a call has although it fits the easy probes."""
    if kind_of_features(accepts) == "numeric":
        return []
    limits = []
    for layout in (trial.learned.layouts or [])[:1]:
        sides = len(layout.branches.split(","))
        if 1 < sides < accepts.get("values", math.inf):
            limits.append(f"values={sides}")
    may_be_binary = accepts.get("values") == 2 or not trial.learned.call.is_in_words
    is_unsaid = "classes" not in accepts and "labels" not in accepts
    if may_be_binary and is_unsaid and not fits_three_classes(trial, accepts):
        limits.append("classes=2")
    return limits


def _advice_on_limits(best: Trial, accepts: Message) -> str:
    if not (limits := _limits(best, accepts)):
        return ""
    otherwise = f"If it is meant for any table, add: {_pins(best.learned)}"
    return f"{_advice(limits, best.learned)}\n{otherwise}"


def _advice(options: list[str], learned: Learned) -> str:
    words = " ".join(f"--accepts {shlex.quote(option)}" for option in options)
    return (
        f"It works only on some tables. To judge it on those, add: {words}\n"
        f"It was called as {_worded(learned.call)}"
    )


def _what_was_tried(trials: list[Trial], spec: Message, wrapper: str) -> str:
    by_merit = sorted(trials, key=_how_far_it_got, reverse=True)
    best = by_merit[0]
    lines = [
        f"id3check cannot tell how to call it. As {_worded(best.learned.call)}: {best.problem}"
    ]
    by_problem = {best.problem: best}
    for trial in [*trials[:1], *by_merit]:
        by_problem.setdefault(trial.problem, trial)
    if others := list(by_problem.values())[1:_SHOWN]:
        lines += ["Other calls that were tried on small tables:"]
    for trial in others:
        lines += [f"  {_worded(trial.learned.call)}", f"      {trial.problem[:300]}"]

    # Read by codes or by position, any list of two classes passes for a split.
    is_tree = best.has_tree and (_is_read_by_words(best) or best.roots == 1)
    if best.problem == WRONG_ROWS and is_tree:
        lines += [
            "If this is right and the fault is the program's, add:",
            f"  {_pins(best.learned)}",
        ]
        return "\n".join(lines + _wrapper_advice(wrapper))
    if "call" not in spec:
        lines += ["If one of them is right and the fault is the program's, add: --call 'THE CALL'"]
    if best.problem in (NO_TREE, WRONG_ROWS):
        lines += [
            "If it does not return its tree, with a class in each leaf, make it do so; or",
            "judge the tree that it prints, with: --command 'COMMAND {csv}'",
        ]
    return "\n".join(lines + _wrapper_advice(wrapper))


def _how_far_it_got(trial: Trial) -> tuple[float, ...]:
    """Of calls that get no row right, one that lacks a module shows the real obstacle."""
    return (trial.easy, trial.roots, "--python" in trial.problem, trial.returned)


def _wrapper_advice(wrapper: str) -> list[str]:
    if not wrapper:
        return []
    opening = "A wrapper settles it in any case. Add one like this, and name it:"
    return [opening, *(f"  {line}" for line in wrapper.splitlines())]


def _is_read_by_words(trial: Trial) -> bool:
    layouts = trial.learned.layouts or ()
    is_by_position = any(layout.is_by_position or layout.threshold for layout in layouts)
    return trial.learned.call.is_in_words and not is_by_position


def _worded(call: Call) -> str:
    return call.text if call.cells == "text" else f"{call.text}, with {call.cells}"


def _pins(learned: Learned) -> str:
    options = ["--call", learned.call.text]
    if learned.call.cells != "text":
        options += ["--cells", learned.call.cells]
    if learned.layouts:
        options += ["--tree", str(learned.layouts[0])]
    return shlex.join(options)
