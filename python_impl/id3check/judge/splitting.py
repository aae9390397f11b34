"""Was it right to split here, and on this feature?"""

from collections.abc import Iterator

from id3check.judge.contest import (
    Contest,
    contests_won,
    highest_reading,
    rivals,
    top_score,
    what_bars,
)
from id3check.judge.thresholds import check_placement, threshold_empty
from id3check.judge.ties import against_tie_rules
from id3check.plumbing.text import count, listed, question_words, shown
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.site import Site
from id3ref import Question
from id3ref.gain import best_of, compare
from id3ref.limits import gains_nothing, is_too_weak, limit_that_bars, limit_that_stops


def check_split(site: Site, question: Question, declared: Declaration) -> list[Finding]:
    if fault := split_pure(site, question) or split_feature(site, question):
        return [fault]
    candidate = site.candidate_like(question)
    if candidate is None:
        return [threshold_empty(site, question)]
    won = contests_won(site, candidate, declared)
    if not won:
        return [split_not_best(site, question, declared)]
    findings = [
        *_against_limits(site, candidate, won, declared),
        *_against_zero_gain(site, candidate, declared),
        *against_tie_rules(site, candidate, won, declared),
    ]
    findings = findings or list(_against_reference(site, candidate, declared))
    return [*findings, *check_placement(site, question, declared)]


def split_pure(site: Site, question: Question) -> Finding | None:
    if site.is_mixed:
        return None
    rows = f"{count(len(site.rows), 'row')}, all of class {listed(site.rows.counts)}"
    return site.finding("split-pure", f"splits a node of {rows}, on {shown(question.feature)}")


def split_feature(site: Site, question: Question) -> Finding | None:
    feature = question.feature
    if feature in site.available:
        if (feature in site.table.numeric) == (question.threshold is not None):
            return None
        is_numeric = feature in site.table.numeric
        reason = "is numeric, value by value" if is_numeric else "is a category, at a threshold"
    elif feature in site.table.features:
        reason = "was already tested above"
    elif feature == site.table.target:
        reason = "is the class column"
    else:
        reason = "is not a feature of the table"
    return site.finding("split-feature", f"splits on {shown(feature)}, which {reason}")


def split_not_best(site: Site, question: Question, declared: Declaration) -> Finding:
    everyone = rivals(site, declared)
    best = best_of(everyone, declared.criterion)[0]
    own = site.splits[site.candidate_like(question) or question]
    digits = 6 if top_score(everyone, declared) - own.score(declared.criterion) > 1e-5 else 11
    return site.finding(
        "split-not-best",
        f"splits on {site.scored(question, declared, digits)}, "
        f"though {site.scored(best, declared, digits)} is better",
    )


def _against_limits(
    site: Site, candidate: Question, won: list[Contest], declared: Declaration
) -> Iterator[Finding]:
    dialect, split, depth = declared.to_dialect(), site.splits[candidate], len(site.path)
    if limit := limit_that_stops(depth, len(site.rows), dialect):
        yield site.broken(
            declared, limit, f"splits {count(len(site.rows), 'row')} at depth {depth}"
        )
    if limit := limit_that_bars(candidate, split, site.tested, dialect):
        sizes = listed(map(str, sorted(map(sum, split.groups))))
        what = f"splits on {question_words(candidate)}, into branches of {sizes} rows"
        yield site.broken(declared, limit, what)
    if declared.min_gain is not None:
        what = f"splits on {site.scored(candidate, declared)}"
        best = max(top_score(contest, declared) for contest in won)
        if highest_reading(best, declared) < declared.min_gain:
            yield site.broken(declared, "min_gain", what)
        elif is_too_weak(split, dialect):
            yield site.finding("rounding", f"{what}, a hair below min_gain", "min_gain")


def _against_zero_gain(site: Site, candidate: Question, declared: Declaration) -> Iterator[Finding]:
    split = site.splits[candidate]
    if split.is_constant:
        what = f"splits on {question_words(candidate)}, which is constant here"
        if declared.constant_features == "skip":
            yield site.broken(declared, "constant_features", what)
        elif declared.zero_gain == "stop":
            yield site.broken(declared, "zero_gain", what)
    elif declared.zero_gain == "stop" and gains_nothing(split, declared.to_dialect()):
        what = f"splits on {question_words(candidate)}, whose gain is zero"
        yield site.finding("rounding", f"{what}; floats may have made it positive", "zero_gain")


def _against_reference(site: Site, candidate: Question, declared: Declaration) -> Iterator[Finding]:
    expected = site.reference_question
    if candidate == expected:
        return
    if expected is None or site.splits[candidate].is_constant:
        what = f"splits on {question_words(candidate)}, which is constant here"
        yield site.finding("constant_features", f"{what}; the reference skips it")
        return
    what = f"splits on {site.scored(candidate, declared)}"
    instead = f"the reference takes {question_words(expected)}"
    own, theirs = site.splits[candidate], site.splits[expected]
    limit = what_bars(site, expected, declared)
    if limit and limit != "precision":
        yield site.finding(limit, f"{what}; {instead}, which its {limit} rules out")
    elif compare(own, theirs) == compare(own, theirs, declared.criterion) == 0:
        code = "cut_tie" if candidate.feature == expected.feature else "split_tie"
        yield site.finding(code, f"{what}, an exact tie; {instead}")
    elif declared.criterion != "gain":
        yield site.finding("criterion", f"{what}; {instead}, by gain")
    elif declared.gain_digits is not None:
        yield site.finding("gain_digits", f"{what}; {instead}, which rounds to the same")
    else:
        yield site.finding("rounding", f"{what}; {instead}, better by less than the tolerance")
