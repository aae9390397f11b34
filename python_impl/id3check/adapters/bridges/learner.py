"""Learns how to call a program: tries the plausible calls, and keeps the one that works best."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import replace

from .calls import Call, Learned
from .errors import CannotTellError
from .serve import Message
from .trial import Trial, try_call

# Once a call fits the easy probes, so many more are tried for one that fits the hard ones too.
_PATIENCE = 12
# Where none fits, so many of the best are tried in each narrower scope.
_RETRIED = 12
_SHOWN = 5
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
    if best.easy < 1:
        _refuse_if_narrower(trials, spec, [*classes, *_USUAL_CLASSES])
    if best.problem:
        raise CannotTellError(_what_was_tried(trials, wrapper))
    if not best.has_tree:
        return replace(best.learned, notes=["No tree was found, so only predictions are judged."])
    return best.learned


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
        if trials and trials[0].learned.call.trust == "certain" and call.trust != "certain":
            break
        trials.append(try_call(call, accepts, spec.get("tree")))
        if any(trial.easy == 1 for trial in trials):
            patience -= 1
        if trials[-1].is_perfect or patience < 0:
            break
    if not trials:
        pins = [f"{key} `{spec[key]}`" for key in ("call", "cells") if key in spec]
        raise CannotTellError(f"id3check knows no way to call it with {' and '.join(pins)}.")
    return trials


def _refuse_if_narrower(trials: list[Trial], spec: Message, classes: Sequence[str]) -> None:
    """A program that is meant for yes and no is not wrong about other classes."""
    accepts = spec.get("accepts", {})
    scopes: dict[str, Message] = {}
    if "labels" not in accepts:
        scopes.update({f"labels={pair}": {"labels": pair.split(",")} for pair in classes})
    if "values" not in accepts and all(trial.problem for trial in trials):
        scopes["values=2"] = {"values": 2}
    by_promise = sorted(trials, key=lambda trial: trial.returned, reverse=True)
    for option, scope in scopes.items():
        for trial in by_promise[:_RETRIED]:
            call = replace(trial.learned.call, trust="guess")
            if try_call(call, {**accepts, **scope}, spec.get("tree")).easy == 1:
                raise CannotTellError(
                    f"Called as {call.text}, it works only on some tables.\n"
                    f"To judge it on those, add: --accepts {shlex.quote(option)}"
                )


def _what_was_tried(trials: list[Trial], wrapper: str) -> str:
    lines = ["id3check cannot tell how to call it. The likeliest calls, on small tables of words:"]
    by_promise = sorted(trials, key=lambda trial: trial.merit, reverse=True)
    by_problem: dict[str, Trial] = {}
    for trial in [*trials[:1], *by_promise]:
        by_problem.setdefault(trial.problem, trial)
    for problem, trial in list(by_problem.items())[:_SHOWN]:
        call = trial.learned.call
        cells = "" if call.cells == "text" else f", with {call.cells}"
        lines += [f"  {call.text}{cells}", f"      {problem[:200]}"]

    best = by_promise[0]
    pins = f"--call {shlex.quote(best.learned.call.text)}"
    if best.learned.call.cells != "text":
        pins += f" --cells {shlex.quote(best.learned.call.cells)}"
    if best.learned.layouts:
        pins += f" --tree {shlex.quote(str(best.learned.layouts[0]))}"
    if best.learned.layouts != []:
        lines += ["If a call is right and the fault is the program's, pin it, as in:", f"  {pins}"]
    if wrapper:
        lines += ["A wrapper settles it in any case. Add one like this, and name it:"]
        lines += [f"  {line}" for line in wrapper.splitlines()]
    return "\n".join(lines)
