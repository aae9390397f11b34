"""Many programs go wrong just where a tree needs its last feature, and the rows have no column
left. One easy probe is of that kind, so such a program fits only if it gets a feature to spare."""

from __future__ import annotations

from dataclasses import replace

from .calls import Call, Learned
from .clock import FOR_ADVICE, is_late
from .doubts import fits_stumps
from .errors import OtherScopeError
from .probes import kind_of_features, with_a_feature_to_spare
from .problems import Doubt
from .scopes import limits_of, to_accept
from .serve import Message
from .trial import Trial, fits, try_call

_MOST_TRIED = 3


def as_one_that_needs_a_spare(trials: list[Trial], spec: Message) -> Learned | None:
    """Raises OtherScopeError if it fits even then only on two values, or on two classes."""
    accepts = spec.get("accepts", {})
    if "tree" in spec or kind_of_features(accepts) != "categorical":
        return None
    trials = [it for it in trials if not isinstance(it.problem, Doubt)]
    # A made-up argument may be what uses the features up too early.
    trials = [it for it in trials if it.returned and not it.learned.call.is_long_shot]
    for trial in sorted(trials, key=lambda trial: trial.merit, reverse=True)[:_MOST_TRIED]:
        if learned := _with_a_spare(trial.learned.call, accepts, []):
            return learned
    from_0 = [trial.learned.call for trial in trials if trial.learned.call.first_code == 0]
    for call in from_0[:_MOST_TRIED] if "values" not in accepts else ():
        _with_a_spare(call, {**accepts, "values": 2}, ["values=2"])
    return None


def _with_a_spare(call: Call, accepts: Message, options: list[str]) -> Learned | None:
    """`options` are those that the user must add for this scope."""
    scope = with_a_feature_to_spare(accepts)
    if is_late(FOR_ADVICE) or not fits(replace(call, trust="guess"), scope, None, with_roots=True):
        return None
    if fits(call, accepts, None):
        return None  # the last feature is not what kept it from being judged
    trial = try_call(call, scope)
    if not (trial.has_tree and fits_stumps(trial.learned, scope)):
        return None
    if options := [*options, *limits_of(trial, scope)]:
        raise OtherScopeError(to_accept(options, trial.learned))
    return replace(trial.learned, is_right_on_easy_probes=False)
