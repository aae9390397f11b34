"""Was it right to stop here, and is the leaf's label right?"""

from id3check.judge.contest import contests, lowest_reading, rivals, top_score, what_bars
from id3check.plumbing.text import count, listed, question_words, shown, tally
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.site import Site
from id3ref.gain import best_of
from id3ref.limits import gains_nothing, is_too_weak, limit_that_stops


def check_stop(site: Site, declared: Declaration) -> list[Finding]:
    if not site.is_mixed or not site.splits:
        return []
    finding = (
        _limit_reached(site, declared)
        or _nothing_to_gain(site, declared)
        or stopped_early(site, declared)
    )
    if finding.is_fault and declared.pruned == "yes":
        finding = site.finding("pruned", f"{_makes_a_leaf(site)}, as pruning may")
    # Where only constant columns remain, the reference stops too.
    return [finding] if finding.is_fault or site.reference_question else []


def stopped_early(site: Site, declared: Declaration) -> Finding:
    best = best_of(rivals(site, declared), declared.criterion)[0]
    what = f"{_makes_a_leaf(site)}, though {site.scored(best, declared)} could split them"
    return site.finding("stopped-early", what)


def _makes_a_leaf(site: Site) -> str:
    return f"makes a leaf of {count(len(site.rows), 'row')} in {len(site.rows.counts)} classes"


def _limit_reached(site: Site, declared: Declaration) -> Finding | None:
    dialect, depth = declared.to_dialect(), len(site.path)
    if limit := limit_that_stops(depth, len(site.rows), dialect):
        what = f"stops at depth {depth} with {count(len(site.rows), 'row')}"
        return site.finding(limit, f"{what}, as its {limit} of {getattr(declared, limit)} says")
    if not rivals(site, declared):
        return _barred(site, declared) or site.finding("zero_gain", "stops")
    if declared.min_gain is None:
        return None
    weakest = min(contests(site, declared), key=lambda contest: top_score(contest, declared))
    best = best_of(weakest, declared.criterion)[0]
    what = f"stops, as the best feature, {site.scored(best, declared)}, is"
    if is_too_weak(weakest[best], dialect):
        return site.finding("min_gain", f"{what} below min_gain {declared.min_gain:g}")
    is_meant_to_stop = weakest[best].is_useless and declared.zero_gain != "split"
    is_near = lowest_reading(top_score(weakest, declared), declared) <= declared.min_gain
    if is_near and not is_meant_to_stop:
        return site.finding("rounding", f"{what} within the tolerance of min_gain", "min_gain")
    return None


def _barred(site: Site, declared: Declaration) -> Finding | None:
    """The finding for a leaf where a declared limit rules out the reference's split; or None."""
    expected = site.reference_question
    if expected is None or (limit := what_bars(site, expected, declared)) is None:
        return None
    what = f"stops, as its {limit} rules out {question_words(expected)}"
    if limit == "precision":
        return site.finding("rounding", what, limit)
    return site.finding(limit, what)


def _nothing_to_gain(site: Site, declared: Declaration) -> Finding | None:
    """The finding for a leaf where the best score is zero, or may look so; or None."""
    everyone, dialect = rivals(site, declared), declared.to_dialect()
    weakest = min(top_score(contest, declared) for contest in contests(site, declared))
    best_gain = max(split.gain for split in everyone.values())
    score = weakest if declared.gain_digits is not None else top_score(everyone, declared)
    if best_gain > declared.tolerance and lowest_reading(score, declared) > 0:
        return None
    if declared.zero_gain == "split":
        if not all(split.is_constant for split in everyone.values()):
            return site.broken(declared, "zero_gain", "makes a leaf where the best gain is zero")
        if declared.constant_features == "allow":
            what = "makes a leaf where constant columns remain"
            return site.broken(declared, "constant_features", what)
    if not all(gains_nothing(split, dialect) for split in everyone.values()):
        return site.finding("rounding", "stops at a gain within the tolerance of zero", "zero_gain")
    if not all(split.is_useless for split in everyone.values()):
        return site.finding("gain_digits", "stops, as every score rounds to zero")
    expected = site.reference_question
    instead = f"the reference splits on {question_words(expected) if expected else 'none'}"
    what = f"stops, as no feature gains anything; {instead}"
    return _barred(site, declared) or site.finding("zero_gain", what)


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
