"""Learns how to call a program: tries the plausible calls, and keeps the one that works best."""

from __future__ import annotations

import math
import shlex
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from .calls import Call, Learned
from .errors import CannotTellError
from .layout import SORTED
from .probes import kind_of_features
from .serve import Message
from .trial import IN_TWO, NO_TREE, WRONG_ROWS, Trial, fits, try_call

ANOTHER_SCOPE = (True,)
"""The `promise` of a refusal that only asks for another `--accepts`."""

# Once a call fits the easy probes, so many more are tried for one that fits the hard ones too.
_PATIENCE = 12
# Calls that return trees take the longest, so the search ends once so many could be judged.
_ENOUGH = 3
# Where none fits, so many of the best are tried in each narrower scope.
_RETRIED = 12
_SHOWN = 5
# The host ends a bridge that takes too long to start, and could not say why it did.
_STARTED = time.monotonic()
_SHARE_OF_STARTUP = 0.85
_KINDS = {
    "numeric": "splits numbers at thresholds",
    "categorical": "makes a branch for each value of a feature",
}
_USUAL_CLASSES = ["yes,no", "Yes,No", "YES,NO", "Y,N", "1,0", "True,False", "true,false", "+,-"]


def learn(
    calls: Iterable[Call], spec: Message, wrapper: str = "", classes: Sequence[str] = ()
) -> Learned:
    """The best of the calls, which come likeliest first. Raises CannotTellError if none will do.

    `wrapper` is a few lines of code that would settle it. `classes` are pairs such as "e,p" that
    the program may be limited to, besides the usual ones.
    """
    accepts = spec.get("accepts", {})
    trials = _try_all(_pinned(calls, spec), accepts, spec)
    best = max(trials, key=lambda trial: trial.merit)
    notes = list(best.learned.notes)
    if best.problem or not best.easy:
        _refuse_other_features(trials, spec)
    if advice := _narrower(trials, best, spec, [*classes, *_USUAL_CLASSES]):
        if best.problem or best.learned.call.trust != "certain":
            raise _refusal(advice, ANOTHER_SCOPE)
        notes += advice.splitlines()
    if best.problem:
        raise _refusal(_what_was_tried(trials, wrapper), best.merit)
    if not best.has_tree:
        notes.append("No tree was found, so only predictions are judged.")
    return replace(best.learned, notes=notes)


def _refusal(text: str, promise: tuple[float, ...]) -> CannotTellError:
    error = CannotTellError(text)
    error.promise = promise
    return error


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
            raise _refusal(_no_id3(call, spec), ANOTHER_SCOPE)
        if call.with_codes and "cells" not in spec and _nearly_works(trials[-1]):
            trials.append(try_call(call.with_codes, accepts, spec.get("tree")))
        if any(trial.easy == 1 for trial in trials):
            patience -= 1
        usable = sum(not trial.problem for trial in trials)
        if trials[-1].is_perfect or patience < 0 or usable >= _ENOUGH:
            break
        if time.monotonic() - _STARTED > _SHARE_OF_STARTUP * spec.get("startup", math.inf):
            if any(trial.easy == trial.roots == 1 for trial in trials):
                break
            raise CannotTellError(
                f"Time ran out after {len(trials)} ways to call it. Give the call with --call, or "
                "allow more seconds with `startup` in id3check.yaml."
            )
    if not trials:
        pins = [f"{key} `{spec[key]}`" for key in ("call", "cells") if key in spec]
        raise CannotTellError(f"id3check knows no way to call it with {' and '.join(pins)}.")
    return trials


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
        if call := _fitting(trials, {**accepts, "features": kind}, spec):
            advice = (
                f"Called as {_worded(call)}, it {what_it_does}.\n"
                f"To judge it on such tables, use: --accepts features={kind}"
            )
            raise _refusal(advice, ANOTHER_SCOPE)


def _fitting(
    trials: list[Trial], accepts: Message, spec: Message, with_roots: bool = False
) -> Call | None:
    """The first of the most promising calls that fits the probes of another scope."""
    for trial in sorted(trials, key=lambda trial: trial.returned, reverse=True)[:_RETRIED]:
        call = replace(trial.learned.call, trust="guess")
        if fits(call, accepts, spec.get("tree"), with_roots):
            return call
    return None


def _narrower(trials: list[Trial], best: Trial, spec: Message, classes: Sequence[str]) -> str:
    """Advice, if it fits a narrower scope. A program for yes and no is not wrong about others."""
    # One that counts only yes and no may find every gain zero, and still fit every row.
    if best.easy == 1 and (best.roots == 1 or not best.has_tree):
        return ""
    accepts = spec.get("accepts", {})
    scopes: dict[str, Message] = {}
    has_values = kind_of_features(accepts) != "numeric"
    if has_values and "values" not in accepts and (best.problem or best.returned < 1):
        scopes["values=2"] = {"values": 2}
    if "labels" not in accepts:
        scopes.update({f"labels={pair}": {"labels": pair.split(",")} for pair in classes})
    for option, scope in scopes.items():
        retried = trials if best.problem else [best]
        if "labels" in scope:  # codes are the same for any classes
            retried = [trial for trial in retried if trial.learned.call.first_code is None]
        if call := _fitting(retried, {**accepts, **scope}, spec, with_roots=best.easy == 1):
            # A bug may favour the class that sorts last. Then any words in that order would do.
            if "labels" in scope and fits(call, {**accepts, "labels": ["sell", "keep"]}, spec.get("tree"), best.easy == 1):
                return ""
            return (
                f"Called as {_worded(call)}, it works only on some tables.\n"
                f"To judge it on those, add: --accepts {shlex.quote(option)}"
            )
    return ""


def _what_was_tried(trials: list[Trial], wrapper: str) -> str:
    lines = ["id3check cannot tell how to call it. The likeliest calls, on small tables:"]
    by_promise = sorted(trials, key=lambda trial: trial.merit, reverse=True)
    by_problem: dict[str, Trial] = {}
    for trial in [*trials[:1], *by_promise]:
        by_problem.setdefault(trial.problem, trial)
    for problem, trial in list(by_problem.items())[:_SHOWN]:
        lines += [f"  {_worded(trial.learned.call)}", f"      {problem[:300]}"]

    best = by_promise[0]
    has_tree = best.has_tree and not _may_be_no_tree(best)
    if best.problem == WRONG_ROWS and has_tree:
        lines += [
            "If this is right and the fault is the program's, add:",
            f"  {_pins(best.learned)}",
        ]
    else:
        lines += ["If one of them is right and the fault is the program's, add: --call 'THE CALL'"]
        if best.problem in (NO_TREE, WRONG_ROWS):
            lines += [
                "If it does not return its tree, with a class in each leaf, make it do so; or",
                "judge the tree that it prints, with: --command 'COMMAND {csv}'",
            ]
    if wrapper:
        lines += ["A wrapper settles it in any case. Add one like this, and name it:"]
        lines += [f"  {line}" for line in wrapper.splitlines()]
    return "\n".join(lines)


def _may_be_no_tree(trial: Trial) -> bool:
    """Read by codes or by position, any list of two classes passes for a split."""
    call, layouts = trial.learned.call, trial.learned.layouts or ()
    is_by_words = call.first_code is None and all(layout.value != SORTED for layout in layouts)
    return not (is_by_words or trial.roots == 1 or call.trust == "certain")


def _worded(call: Call) -> str:
    return call.text if call.cells == "text" else f"{call.text}, with {call.cells}"


def _pins(learned: Learned) -> str:
    options = ["--call", learned.call.text]
    if learned.call.cells != "text":
        options += ["--cells", learned.call.cells]
    if learned.layouts:
        options += ["--tree", str(learned.layouts[0])]
    return shlex.join(options)
