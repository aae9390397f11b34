"""The entropy, gains and choice of feature that a reply reports for the root."""

from collections.abc import Iterator

from id3check.judge.contest import contests_won
from id3check.judge.splitting import split_feature, split_not_best
from id3check.plumbing.text import shown
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.reply import Reply
from id3check.spec.site import Site
from id3ref import Question, entropy
from id3ref.gain import Split, best_of

FIGURE_TOLERANCE = 1e-6


def check_figures(root: Site, reply: Reply, declared: Declaration) -> Iterator[Finding]:
    if reply.entropy is not None:
        yield from gain_value(
            root, "the entropy", reply.entropy, entropy(root.rows.counts.values())
        )
    for feature, reported in sorted((reply.gains or {}).items()):
        if feature in root.available:
            true = max((split.gain for split in _splits_on(root, feature).values()), default=0.0)
            yield from gain_value(root, f"the gain of {shown(feature)}", reported, true)
        else:
            yield root.finding("gain-value", f"reports a gain for {shown(feature)}, not a feature")
    is_judged_with_tree = reply.tree is not None and reply.tree.feature == reply.root
    if reply.root is not None and not (is_judged_with_tree and reply.error is None):
        yield from _check_root(root, reply.root, declared)


def _check_root(root: Site, feature: str, declared: Declaration) -> Iterator[Finding]:
    if feature not in root.available and (fault := split_feature(root, Question(feature))):
        yield fault
    elif own := _splits_on(root, feature):
        best = best_of(own, declared.criterion)[0]
        if not any(contests_won(root, question, declared) for question in own):
            yield split_not_best(root, best, declared)


def _splits_on(root: Site, feature: str) -> dict[Question, Split]:
    return {
        question: split for question, split in root.splits.items() if question.feature == feature
    }


def gain_value(root: Site, what: str, reported: float, true: float) -> Iterator[Finding]:
    if not abs(reported - true) <= FIGURE_TOLERANCE:  # so phrased that NaN fails
        yield root.finding("gain-value", f"reports {what} as {reported:.7g}; it is {true:.7g} bits")
