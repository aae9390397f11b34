"""Did a tie between splits go the way that the program declares?"""

from collections.abc import Iterator

from id3check.judge.contest import Contest, rivals
from id3check.plumbing.text import question_words, shown
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.site import Site
from id3ref import Question
from id3ref.gain import best_of
from id3ref.ties import pick_feature


def against_tie_rules(
    site: Site, chosen: Question, won: list[Contest], declared: Declaration
) -> Iterator[Finding]:
    if declared.split_tie not in (None, "random"):
        yield from _split_tie(site, chosen, won, declared)
    if declared.cut_tie not in (None, "random") and chosen.threshold is not None:
        yield from _cut_tie(site, chosen, won, declared)


def _split_tie(
    site: Site, chosen: Question, won: list[Contest], declared: Declaration
) -> Iterator[Finding]:
    is_constant = site.splits[chosen].is_constant
    # A constant column is a rival if the dialect says so, or if one was chosen.
    has_constants = is_constant or declared.constant_features == "allow"
    expected = []
    for contest in won:
        counted = {q: s for q, s in contest.items() if has_constants or not s.is_constant}
        tied = best_of(counted, declared.criterion, declared.gain_digits)
        expected.append(pick_feature([question.feature for question in tied], declared.split_tie))
    if chosen.feature in expected:
        return
    # Rounding cannot tell identical columns apart, nor two constant ones.
    columns = site.table.columns
    identical = [
        question.feature
        for question, split in rivals(site, declared).items()
        if (is_constant and split.is_constant)
        or (
            question.threshold == chosen.threshold
            and columns[question.feature] == columns[chosen.feature]
        )
    ]
    if identical and (twin := pick_feature(identical, declared.split_tie)) != chosen.feature:
        likeness = "also constant here" if is_constant else "an identical column"
        what = f"splits on {shown(chosen.feature)} rather than {shown(twin)}, {likeness}"
        yield site.broken(declared, "split_tie", what)
    else:
        what = f"splits on {site.scored(chosen, declared)} rather than {shown(expected[0])}"
        yield site.finding("rounding", f"{what}, a tie that floats may have broken", "split_tie")


def _cut_tie(
    site: Site, chosen: Question, won: list[Contest], declared: Declaration
) -> Iterator[Finding]:
    expected = []
    for contest in won:
        cuts = {q: contest[q] for q in sorted(q for q in contest if q.feature == chosen.feature)}
        tied = best_of(cuts, declared.criterion, declared.gain_digits)
        expected.append(tied[0] if declared.cut_tie == "lowest" else tied[-1])
    if chosen not in expected:
        what = (
            f"splits on {site.scored(chosen, declared)} rather than {question_words(expected[0])}"
        )
        yield site.finding("rounding", f"{what}, a tie that floats may have broken", "cut_tie")
