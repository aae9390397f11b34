"""Which splits compete at a node, and which of them count as best."""

from statistics import fmean

from id3check.spec.declaration import Declaration
from id3check.spec.site import Site
from id3ref import Question
from id3ref.gain import Split
from id3ref.limits import LIMITS_THAT_BAR, limit_that_bars
from id3ref.settings import SETTINGS

Contest = dict[Question, Split]
"""Candidate splits that a program may weigh against each other."""


def rivals(site: Site, declared: Declaration) -> Contest:
    """The candidates that no declared limit rules out."""
    barring = (*LIMITS_THAT_BAR, "precision")
    if all(getattr(declared, limit) == SETTINGS[limit].default for limit in barring):
        return site.splits  # the usual case, and much quicker
    return {q: split for q, split in site.splits.items() if not what_bars(site, q, declared)}


def what_bars(site: Site, candidate: Question, declared: Declaration) -> str | None:
    """The declared limit that rules a candidate out, if one does."""
    if limit := limit_that_bars(
        candidate, site.splits[candidate], site.tested, declared.to_dialect()
    ):
        return limit
    if declared.precision == "float32" and candidate in site.narrow_cuts:
        return "precision"
    return None


def contests(site: Site, declared: Declaration, chosen: Question | None = None) -> list[Contest]:
    """The sets of rivals among which a program may take the best. The first is all of them.

    There is only that one, except under `gain_ratio`, which programs apply in several ways.
    """
    everyone = rivals(site, declared)
    if chosen is not None and chosen not in everyone:
        everyone = everyone | {chosen: site.splits[chosen]}
    if declared.criterion != "gain_ratio" or not everyone:
        return [everyone]
    # Quinlan admits only features of at least average gain. Programs differ on whether constant
    # columns count towards the average, and rounding may shut out a feature that just meets it.
    found = [everyone]
    varying = [split for split in everyone.values() if not split.is_constant]
    for counted in filter(None, (list(everyone.values()), varying)):
        average = fmean(split.gain for split in counted)
        admitted = {q: s for q, s in everyone.items() if s.gain >= average - declared.tolerance}
        certain = {
            question
            for question, split in admitted.items()
            if split.gain > average + declared.tolerance or _is_perfect(split)
        }
        found.append(admitted)
        # Of the features that only just meet the average, rounding may let in none, or any one.
        for let_in in [None, *(question for question in admitted if question not in certain)]:
            found.append({q: s for q, s in admitted.items() if q in certain or q == let_in})
    return list(filter(None, found))


def contests_won(site: Site, candidate: Question, declared: Declaration) -> list[Contest]:
    score = site.splits[candidate].score(declared.criterion)
    return [
        contest
        for contest in contests(site, declared, candidate)
        if candidate in contest and may_reach(score, top_score(contest, declared), declared)
    ]


def contenders(site: Site, declared: Declaration) -> list[Question]:
    """The candidates whose score is high enough that they might win some contest."""
    lowest_top = min(top_score(contest, declared) for contest in contests(site, declared))
    return [
        question
        for question, split in site.splits.items()
        if may_reach(split.score(declared.criterion), lowest_top, declared)
    ]


def top_score(contest: Contest, declared: Declaration) -> float:
    return max((split.score(declared.criterion) for split in contest.values()), default=0.0)


def may_reach(score: float, rival: float, declared: Declaration) -> bool:
    """Might the program find the score at least as high as the rival's, given how it rounds?"""
    if declared.gain_digits is not None:
        rival = lowest_reading(rival, declared)
    return highest_reading(score, declared) >= rival


def highest_reading(score: float, declared: Declaration) -> float:
    """The most that the program may find a score to be, given its tolerance and its rounding."""
    return _rounded(score + declared.tolerance, declared)


def lowest_reading(score: float, declared: Declaration) -> float:
    return _rounded(score - declared.tolerance, declared)


def _rounded(score: float, declared: Declaration) -> float:
    digits: int | None = declared.gain_digits
    return score if digits is None else round(score, digits)


def _is_perfect(split: Split) -> bool:
    """Pure groups leave an entropy of exactly 0, in floating point too."""
    return all(len(group) == 1 for group in split.groups)
