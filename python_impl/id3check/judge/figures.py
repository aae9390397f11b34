"""The entropy, gains and choice of feature that a reply reports for the root."""

from collections.abc import Iterator

from id3check.judge.splitting import contests_won, split_feature, split_not_best
from id3check.plumbing.text import shown
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.reply import Reply
from id3check.spec.site import Site
from id3ref import entropy

FIGURE_TOLERANCE = 1e-6


def check_figures(root: Site, reply: Reply, declared: Declaration) -> Iterator[Finding]:
    if reply.entropy is not None:
        yield from gain_value(
            root, "the entropy", reply.entropy, entropy(root.rows.counts.values())
        )
    for feature, reported in sorted((reply.gains or {}).items()):
        if feature in root.available:
            true = root.splits[feature].gain
            yield from gain_value(root, f"the gain of {shown(feature)}", reported, true)
        else:
            yield root.finding("gain-value", f"reports a gain for {shown(feature)}, not a feature")
    is_judged_with_tree = reply.tree is not None and reply.tree.feature == reply.root
    if reply.root is not None and not (is_judged_with_tree and reply.error is None):
        if fault := split_feature(root, reply.root):
            yield fault
        elif not contests_won(root, reply.root, declared):
            yield split_not_best(root, reply.root, declared)


def gain_value(root: Site, what: str, reported: float, true: float) -> Iterator[Finding]:
    if not abs(reported - true) <= FIGURE_TOLERANCE:  # so phrased that NaN fails
        yield root.finding("gain-value", f"reports {what} as {reported:.7g}; it is {true:.7g} bits")
