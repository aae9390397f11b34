"""The permitted ways in which a program departs from the reference. No new table is asked."""

from collections.abc import Collection, Iterator, Sequence
from itertools import cycle, islice

from id3check.explain.causes.draft import Draft
from id3check.explain.hypotheses import narrow, values_that_fit, what_is_shown
from id3check.explain.lab import Lab, Observation
from id3check.explain.proof import is_broken_by
from id3check.explain.samples import Fault
from id3check.plumbing.text import clipped, gist, visible
from id3check.spec.finding import Finding
from id3check.spec.reply import Refusal
from id3ref.settings import CHOICES, REFERENCE, SETTINGS

# A value is held against so many of the smallest cases that it touches.
MAX_CHECKED = 12
# And against every case of up to this many cells, since hash order can pass for a rule on a few.
TINY_CELLS = 120
# So many ties, in so many tables. By chance they follow one rule once in 4,000 runs, at most.
REPEATS = 12
MAX_REPEATED = 3

_WITHOUT_A_VALUE = {
    "split_tie": "of equally good features, it sometimes takes another than the leftmost",
    "cut_tie": "of a feature's equally good thresholds, it sometimes takes another than the lowest",
    "zero_gain": "where no feature gains anything, it sometimes makes a leaf",
    "constant_features": SETTINGS["constant_features"].values["allow"],
    "majority_tie": "of equally frequent classes, it may not take the one that sorts first",
    "branches": "a split may have branches for values that none of its rows has",
    "empty_branch": "it answers as if by a branch that no row takes",
    "unseen": "where no branch fits a query, it may not answer the node's commonest class, or may "
    "take another of several that tie",
    "unseen_tie": "where no branch fits a query and classes tie, it may not answer the one that "
    "sorts first",
    "threshold_at": "it does not always put a threshold halfway between the two nearest values",
    "equal_goes": SETTINGS["equal_goes"].values["above"],
    "predictions": "some of its predictions differ from the reference's, as a permitted tree's may",
    "rounding": "rounding decides between numbers that are equal, or very nearly so",
}
# A bug that breaks the rule also shows as these conventions, wherever it happens to be harmless.
_ECHOES = {
    "split-not-best": {"split_tie", "cut_tie", "constant_features", "rounding", "zero_gain"},
    "stopped-early": {"zero_gain"},
    "leaf-label": {"majority_tie"},
    "branch-missing": {"branches", "constant_features", "split_tie"},
    "predict-mismatch": {"unseen"},
    "predict-impossible": {"predictions"},
}


def conventions(
    replies: Sequence[Observation], broken: Collection[str], lab: Lab
) -> Iterator[Draft]:
    """`broken` are the rules that its bugs break."""
    passing = sorted((seen for seen in replies if seen.passes), key=lambda seen: seen.case.cells)
    symptoms: dict[str, dict[Observation, str]] = {}
    for seen in passing:
        for finding in seen.judgement.findings:
            symptoms.setdefault(_what_is_seen(seen, finding), {}).setdefault(
                seen, str(Fault(seen, finding))
            )
    if (
        "unseen" in symptoms
        and _value_shown("unseen", list(symptoms["unseen"]), passing) == "majority"
    ):
        # It answers as the reference does, but for which of several classes is the commonest.
        tie = "majority_tie" if _is_like_leaves(list(symptoms["unseen"]), passing) else "unseen_tie"
        symptoms[tie] = symptoms.pop("unseen") | symptoms.get(tie, {})
    echoes = set().union(*(_ECHOES.get(rule, ()) for rule in broken))
    for code, touched in symptoms.items():
        if code not in echoes:
            does = _habit(code, list(touched), passing, lab)
            summary = f"{does[0].upper()}{does[1:]}{_error_raised(code, list(touched))}."
            yield Draft(code, summary, touched, "convention")


def _what_is_seen(seen: Observation, finding: Finding) -> str:
    """Without a tree, a finding is only one way in which the answer could have come about."""
    if seen.tree is not None or finding.code in seen.declared.as_dict():
        return finding.code
    is_refusal = finding.query is not None and not isinstance(
        (seen.reply.predictions or [])[finding.query], str
    )
    return "unseen" if is_refusal else "predictions"


def _is_like_leaves(touched: list[Observation], passing: list[Observation]) -> bool:
    return _value_shown("majority_tie", touched, passing, unseen="majority") is not None


def _habit(code: str, touched: list[Observation], passing: list[Observation], lab: Lab) -> str:
    declared = touched[0].declared
    value = getattr(declared, code, None)
    is_certain = value is not None or any(code in seen.case.shows for seen in passing)
    if code in CHOICES and value is None:
        value = _value_shown(code, touched, passing)
        # The cases share a few names, which one process often hashes into their sorted order.
        is_certain &= (code, value) != ("split_tie", "name")
        if value and "random" in SETTINGS[code].values:
            if _falls_otherwise_again(code, value, touched, lab):
                return f"{SETTINGS[code].meaning_of('random')} ({code}=random)"
            is_certain &= not lab.is_cut_short
    if value is None or value == getattr(REFERENCE, code, None) or code == "rounding":
        return _WITHOUT_A_VALUE[code]
    if is_certain:
        return f"{SETTINGS[code].meaning_of(value)} ({code}={value})"
    # Cases that were not made to show this choice may fit a rule by chance.
    return f"{_WITHOUT_A_VALUE[code]} (these cases fit {code}={value}; `fingerprint` can tell)"


def _falls_otherwise_again(tie: str, value: str, touched: list[Observation], lab: Lab) -> bool:
    """A few ties may all follow a rule by chance, so the same tables are asked again."""
    small = [seen.case for seen in touched[:MAX_REPEATED] if seen.is_small]
    again = filter(None, map(lab.ask, islice(cycle(small), REPEATS)))
    declared = touched[0].declared.but(**{tie: value})
    return any(seen.passes and is_broken_by(declared, seen) for seen in again)


def _value_shown(
    choice: str, touched: list[Observation], passing: list[Observation], **assumed: str
) -> str | None:
    telling = [seen for seen in passing if choice in seen.case.shows]
    fits = [(s, what_is_shown(s.case, s.reply, s.declared).get(choice)) for s in telling]
    if not fits:
        small = [seen for seen in touched[:MAX_CHECKED] if seen.is_small]
        fits = [(s, values_that_fit(s.case, s.reply, s.declared, choice)) for s in small]
    possible, _ = narrow((seen, values) for seen, values in fits if values is not None)
    if possible is None or len(possible) != 1:
        return None
    tiny = [seen for seen in passing if seen.case.cells <= TINY_CELLS]
    declared = touched[0].declared.but(**assumed, **{choice: possible[0]})
    is_refuted = any(
        is_broken_by(declared, seen) for seen in (*touched[:MAX_CHECKED], *tiny) if seen.is_small
    )
    return None if is_refuted else possible[0]


def _error_raised(code: str, touched: list[Observation]) -> str:
    """An error is a permitted answer there, but it may come from a fallback that is broken."""
    errors = [
        answer.error
        for seen in (touched if code == "unseen" else ())
        for answer in seen.reply.predictions or ()
        if isinstance(answer, Refusal)
    ]
    kinds = list({gist(error): error for error in reversed(errors)}.values())[-2:]
    return "".join(f"; it raises {clipped(visible(error.strip()), 160)}" for error in kinds)
