"""Learns how to call a program: tries the plausible calls, and keeps the one that works best."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from .calls import Call, Learned
from .clock import OUT_OF_TIME, is_late
from .errors import CannotTellError, OtherScopeError
from .faulty import is_own_fault, with_better_stumps, with_broken_trees
from .printouts import by_its_printer, by_its_printout
from .probes import USUAL_CLASSES
from .problems import IN_TWO, LEAVES_OUT_ROWS
from .random_splits import as_one_that_draws
from .refusal import NoFitError, no_call, what_was_tried, worded
from .scopes import Scopes
from .serve import Message
from .sifting import best_of, may_fit_by_luck, without_misleading
from .trial import Trial, by_its_predictions, try_call
from .weighing import shown_by_its_weighing

# Once a call fits the easy probes, so many more are tried for one that fits the hard ones too.
_PATIENCE = 12
# Calls that return trees take the longest, so the search ends once so many could be judged.
_ENOUGH = 3
_MOST_NEAR = 5


def learn(
    calls: Iterable[Call],
    spec: Message,
    wrapper: str = "",
    classes: Sequence[str] = USUAL_CLASSES,
    uses_chance: bool = False,
) -> Learned:
    """The best of the calls, which come likeliest first. Raises CannotTellError if none will do.

    `wrapper` is a few lines of code that would settle it. `classes` are lists such as "e,p" that
    the program may be limited to. `uses_chance` says that its code draws random numbers.
    """
    scopes, accepts = Scopes(spec, classes), spec.get("accepts", {})
    trials = _try_all(_pinned(calls, spec), spec, scopes)
    if not trials:
        raise CannotTellError(no_call(spec, wrapper), merit=(-1,))
    if uses_chance and (learned := as_one_that_draws(trials, accepts)):
        return learned
    trials += _near_the_best(trials, spec)
    trials = without_misleading(trials)
    best = best_of(trials, accepts)
    if best.problem and (learned := by_its_printout(trials, spec, scopes)):
        return learned
    if may_fit_by_luck(best, accepts) and (learned := shown_by_its_weighing(trials, spec)):
        return learned
    is_blamed = not best.problem and best.easy < 1 and best.learned.call.trust != "certain"
    if is_blamed and (learned := by_its_printer([best], spec, {})):
        return learned
    if best.problem:
        best = next(filter(None, (by_its_predictions(it, accepts) for it in trials)), best)
    if best.problem or not best.easy:
        scopes.refuse_other_features(trials)
        scopes.refuse_if_codes_are_numbers(trials)
    elif best.easy < 1 and best.learned.call.trust == "guess" and "features" not in accepts:
        scopes.refuse_other_features([best])  # on two codes, a threshold passes for two branches
    notes = list(best.learned.notes)
    if advice := scopes.advice(trials, best):
        if best.problem or best.learned.call.trust != "certain":
            raise OtherScopeError(advice)
        notes += advice.splitlines()[:1]
    if is_blamed and (learned := with_better_stumps(trials, best, spec)):
        return learned
    if best.problem and not is_own_fault(best, accepts):
        if learned := with_broken_trees(trials, spec):
            return learned
        merit = best.merit if best.depth or best.problem == LEAVES_OUT_ROWS else (0,)
        raise NoFitError(what_was_tried(trials, spec, wrapper), merit, trials)
    if best.learned.layouts == []:
        notes.append("No tree was found, so only predictions are judged.")
    return replace(best.learned, notes=[*notes, *_on_keys_that_are_no_values(best.learned)])


def _on_keys_that_are_no_values(learned: Learned) -> Iterator[str]:
    """No case can have every such word, and `Other` is a common value."""
    for layout in (learned.layouts or [])[:1]:
        is_a_fallback = layout.skip.isidentifier() and layout.skip not in ("None", layout.feature)
        if is_a_fallback and learned.call.first_code is None:
            yield f"It keeps {layout.skip!r} among its branches. A value of that name would clash."


def _pinned(calls: Iterable[Call], spec: Message) -> Iterable[Call]:
    for call in calls:
        if spec.get("cells", call.cells) != call.cells:
            continue
        if "call" not in spec:
            yield call
        elif "".join(spec["call"].split()) == "".join(call.text.split()):
            yield replace(call, trust="certain")


def _try_all(calls: Iterable[Call], spec: Message, scopes: Scopes) -> list[Trial]:
    accepts = spec.get("accepts", {})
    trials: list[Trial] = []
    patience = _PATIENCE
    for call in calls:
        if call.trust != "certain" and any(map(_is_settled, trials)):
            break
        trials.append(try_call(call, accepts, spec.get("tree")))
        takes_words = any(it.is_right_in_words for it in trials)
        if "features" not in accepts and not takes_words and _may_want_numbers(trials[-1]):
            scopes.refuse_other_features(trials[-1:])  # now, since more calls would take long
        if trials[-1].problem == IN_TWO:
            scopes.refuse_as_cart(call)
        if "cells" not in spec and _is_new_near_miss(trials):
            trials += _in_other_cells(trials[-1], accepts, spec)
        if any(trial.easy == 1 for trial in trials):
            patience -= 1
        usable = [trial.learned.call.text for trial in trials if not trial.problem]
        has_enough = len(usable) >= _ENOUGH and len(set(usable)) > 1  # not one call in three kinds
        if trials[-1].is_perfect or patience < 0 or has_enough:
            break
        if _must_settle(trials):
            break
    return trials


def _must_settle(trials: list[Trial]) -> bool:
    """Is time up? A call that is wrong on an easy probe is never settled for in a hurry."""
    if not is_late():
        return False
    best = max(trials, key=lambda trial: trial.merit)
    if best.easy == best.roots == 1:
        return True
    nearest = f"The nearest call was {worded(best.learned.call)}"
    raise CannotTellError(f"{OUT_OF_TIME}\n{nearest}: {best.problem or 'it gets some rows wrong'}")


def _near_the_best(trials: list[Trial], spec: Message) -> Iterator[Trial]:
    """Before a program is blamed, one argument may be wrong: `features` for `columns`, say."""
    best = max(trials, key=lambda trial: trial.merit)
    if not best.easy or best.is_perfect or best.learned.call.trust == "certain":
        return
    tried = {(trial.learned.call.text, trial.learned.call.cells) for trial in trials}
    untried = [call for call in best.learned.call.near() if (call.text, call.cells) not in tried]
    for call in untried[:_MOST_NEAR]:
        if _must_settle(trials):
            return
        call = replace(call, is_long_shot=call.is_long_shot or best.learned.call.is_long_shot)
        yield (trial := try_call(call, spec.get("accepts", {}), spec.get("tree")))
        if trial.is_perfect:
            return


def _in_other_cells(in_words: Trial, accepts: Message, spec: Message) -> Iterator[Trial]:
    call, do_codes_matter = in_words.learned.call, True
    while call.with_codes:
        call = call.with_codes
        if not do_codes_matter and isinstance(call.class_codes, range):
            continue  # the classes have had these very codes
        yield (trial := try_call(call, accepts, spec.get("tree")))
        if trial.is_perfect:
            return
        do_codes_matter &= trial.merit != in_words.merit


def _is_new_near_miss(trials: list[Trial]) -> bool:
    """Does the last nearly work, and not just as an earlier one did?"""
    *earlier, last = trials
    return last.easy > 0 and not last.is_perfect and all(it.merit != last.merit for it in earlier)


def _may_want_numbers(trial: Trial) -> bool:
    if trial.returned:
        return bool(trial.problem) or not trial.has_tree
    return trial.learned.call.trust == "certain"


def _is_settled(trial: Trial) -> bool:
    """A documented call keeps its meaning, unless nothing at all comes of it."""
    return trial.learned.call.trust == "certain" and trial.easy > 0
