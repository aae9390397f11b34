"""Was it right to stop here, and is the leaf's label right?"""

from id3check.judge.contest import contests, top_score
from id3check.plumbing.text import count, listed, shown, tally
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.site import Site
from id3ref.gain import best_features


def check_stop(site: Site, declared: Declaration) -> list[Finding]:
    if not site.is_mixed or not site.available:
        return []
    excuse = _limit_reached(site, declared) or _nothing_to_gain(site, declared)
    if excuse is None:
        return [stopped_early(site, declared)]
    # Where only constant columns remain, the reference stops too.
    return [excuse] if excuse.is_fault or site.reference_feature is not None else []


def stopped_early(site: Site, declared: Declaration) -> Finding:
    best = best_features(site.splits, declared.criterion)[0]
    return site.finding(
        "stopped-early",
        f"makes a leaf of {count(len(site.rows), 'row')} in {len(site.rows.counts)} classes, "
        f"though {site.scored(best, declared)} could split them",
    )


def _limit_reached(site: Site, declared: Declaration) -> Finding | None:
    if declared.max_depth is not None and len(site.path) >= declared.max_depth:
        return site.finding("max_depth", f"stops at depth {len(site.path)}, the declared limit")
    if declared.min_gain is None:
        return None
    weakest = min(contests(site, declared), key=lambda contest: top_score(contest, declared))
    best = best_features(weakest, declared.criterion)[0]
    what = f"stops, as the best feature, {site.scored(best, declared)}, is"
    if weakest[best].is_below(declared.min_gain, declared.criterion):
        return site.finding("min_gain", f"{what} below min_gain {declared.min_gain:g}")
    is_meant_to_stop = weakest[best].is_useless and declared.zero_gain != "split"
    if (
        top_score(weakest, declared) <= declared.min_gain + declared.tolerance
        and not is_meant_to_stop
    ):
        return site.finding("rounding", f"{what} within the tolerance of min_gain", "min_gain")
    return None


def _nothing_to_gain(site: Site, declared: Declaration) -> Finding | None:
    best_gain = max(split.gain for split in site.splits.values())
    if min(best_gain, top_score(site.splits, declared)) > declared.tolerance:
        return None
    if declared.zero_gain == "split":
        if site.reference_feature is not None:
            return site.broken(declared, "zero_gain", "makes a leaf where the best gain is zero")
        if declared.constant_features == "allow":
            what = "makes a leaf where constant columns remain"
            return site.broken(declared, "constant_features", what)
    if not all(split.is_useless for split in site.splits.values()):
        return site.finding("rounding", "stops at a gain within the tolerance of zero", "zero_gain")
    instead = f"the reference splits on {shown(site.reference_feature)}"
    return site.finding("zero_gain", f"stops, as no feature gains anything; {instead}")


def leaf_label(site: Site, label: str | None, declared: Declaration) -> list[Finding]:
    """For a leaf that rows reach."""
    tied = site.majority_classes(None)
    if label not in tied:
        what = f"labels a leaf {shown(label)}, though its rows count {tally(site.rows.counts)}"
        return [site.finding("leaf-label", what)]
    if len(tied) == 1:
        return []
    what = f"takes {shown(label)} where {listed(sorted(tied))} are equally frequent"
    if label not in site.majority_classes(declared.majority_tie):
        return [site.broken(declared, "majority_tie", what)]
    if label != min(tied):
        return [site.finding("majority_tie", f"{what}; the reference takes {shown(min(tied))}")]
    return []
