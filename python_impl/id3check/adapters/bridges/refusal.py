"""Says why a program cannot be judged, and what would settle it."""

from __future__ import annotations

import re

from .calls import Call, Learned
from .doubts import fits_stumps
from .errors import CannotTellError
from .problems import NO_TREE, WRONG_ROWS
from .serve import Message
from .shell import quoted
from .trial import Trial

IF_NUMERIC = "If it splits numbers at thresholds, add: --accepts features=numeric"

_SHOWN = 5
# As for the midpoint of two words, or the test of a word against a threshold.
_ARITHMETIC_ON_TEXT = re.compile(r"(for /|'[<>]=?' not supported .*?):? 'str' and '(int|float)'")


class NoFitError(CannotTellError):
    """No call fits the easy probes. The program itself may be at fault: see last_resort.py."""

    def __init__(self, message: str, merit: tuple[float, ...], trials: list[Trial]) -> None:
        super().__init__(message, merit)
        returning = [trial for trial in trials if trial.returned == 1]
        by_merit = sorted(returning, key=_how_far_it_got, reverse=True)
        self.nearest = [trial.learned.call for trial in by_merit[:_SHOWN]]
        """The calls that did best."""
        self.trials = trials


def no_call(spec: Message, wrapper: str) -> str:
    if pins := [f"{key} `{spec[key]}`" for key in ("call", "cells") if key in spec]:
        return f"id3check knows no way to call it with {' and '.join(pins)}."
    lines = [
        "id3check cannot tell how to call it: none of its parameters seems to take a table.",
        "If one does, add: --call 'THE CALL'",
    ]
    return "\n".join(lines + _wrapper_advice(wrapper))


def what_was_tried(
    trials: list[Trial], spec: Message, wrapper: str, nearest: Trial | None = None
) -> str:
    """`nearest` is shown first, if more is known of it than its merit."""
    by_merit = sorted(trials, key=_how_far_it_got, reverse=True)
    best = nearest or by_merit[0]
    lines = [f"id3check cannot tell how to call it. As {worded(best.learned.call)}: {best.problem}"]
    if "features" not in spec.get("accepts", {}) and any(map(_computes_with_cells, trials)):
        lines += [IF_NUMERIC]
    by_problem = {best.problem: best}
    for trial in [*trials[:1], *by_merit]:
        by_problem.setdefault(trial.problem, trial)
    if others := list(by_problem.values())[1:_SHOWN]:
        lines += ["Other calls that were tried on small tables:"]
    for trial in others:
        lines += [f"  {worded(trial.learned.call)}", f"      {trial.problem[:300]}"]

    # Read by codes or by position, any list of two classes passes for a split.
    is_tree = best.has_tree and (best.is_read_by_words or best.roots == 1)
    # Of many made-up calls that all go wrong, the one that does best is seldom the author's.
    is_asked_for = best.learned.call.is_by_names or best.learned.call.trust != "guess"
    if best.problem == WRONG_ROWS and is_tree and is_asked_for and _is_read_rightly(best, spec):
        lines += [
            "Check each argument. If all are right, the fault is the program's; to judge it, add:",
            f"  {pins(best.learned)}",
        ]
        return "\n".join(lines + _wrapper_advice(wrapper))
    if "call" not in spec:
        lines += ["These are guesses. To judge the program's own call, add: --call 'THE CALL'"]
    if best.problem in (NO_TREE, WRONG_ROWS):
        lines += [
            "If it does not return its tree, with a class in each leaf, make it do so; or",
            "judge the tree that it prints, with: --command 'COMMAND {csv}'",
        ]
    return "\n".join(lines + _wrapper_advice(wrapper))


def _computes_with_cells(trial: Trial) -> bool:
    return trial.learned.call.is_in_words and bool(_ARITHMETIC_ON_TEXT.search(trial.problem))


def _is_read_rightly(trial: Trial, spec: Message) -> bool:
    """A layout that is advised gets pinned, and a wrong one would then accuse the program."""
    if any(layout.threshold for layout in trial.learned.layouts or ()):
        return True
    return fits_stumps(trial.learned, spec.get("accepts", {}))


def worded(call: Call) -> str:
    return call.text if call.cells == "text" else f"{call.text}, with {call.cells}"


def pins(learned: Learned) -> str:
    options = ["--call", learned.call.text]
    if learned.call.cells != "text":
        options += ["--cells", learned.call.cells]
    if learned.layouts:
        options += ["--tree", str(learned.layouts[0])]
    return " ".join(map(quoted, options))


def _how_far_it_got(trial: Trial) -> tuple[float, ...]:
    """Of calls that get no row right, one that lacks a module shows the real obstacle."""
    return (trial.easy, trial.roots, "--python" in trial.problem, trial.returned)


def _wrapper_advice(wrapper: str) -> list[str]:
    if not wrapper:
        return []
    opening = "If the program runs by itself, a wrapper settles it. Add one like this, and name it:"
    return [opening, *(f"  {line}" for line in wrapper.splitlines())]
