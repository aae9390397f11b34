"""Was it right to split here, and on this feature?"""

from collections.abc import Iterator

from id3check.judge.contest import Contest, contests, top_score
from id3check.plumbing.text import count, listed, shown
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.site import Site
from id3ref.gain import best_features, compare
from id3ref.ties import pick_feature


def check_split(site: Site, feature: str, declared: Declaration) -> list[Finding]:
    if fault := split_pure(site, feature) or split_feature(site, feature):
        return [fault]
    won = contests_won(site, feature, declared)
    if not won:
        return [split_not_best(site, feature, declared)]
    findings = [
        *_against_limits(site, feature, won, declared),
        *_against_zero_gain(site, feature, declared),
        *_against_split_tie(site, feature, won, declared),
    ]
    return findings or list(_against_reference(site, feature, declared))


def split_pure(site: Site, feature: str) -> Finding | None:
    if site.is_mixed:
        return None
    rows = f"{count(len(site.rows), 'row')}, all of class {listed(site.rows.counts)}"
    return site.finding("split-pure", f"splits on {shown(feature)} a node of {rows}")


def split_feature(site: Site, feature: str) -> Finding | None:
    if feature in site.available:
        return None
    if feature in site.table.features:
        reason = "was already tested above"
    elif feature == site.table.target:
        reason = "is the class column"
    else:
        reason = "is not a feature of the table"
    return site.finding("split-feature", f"splits on {shown(feature)}, which {reason}")


def contests_won(site: Site, feature: str, declared: Declaration) -> list[Contest]:
    score = site.splits[feature].score(declared.criterion)
    return [
        contest
        for contest in contests(site, declared)
        if feature in contest and top_score(contest, declared) - score <= declared.tolerance
    ]


def split_not_best(site: Site, feature: str, declared: Declaration) -> Finding:
    best = best_features(site.splits, declared.criterion)[0]
    gap = top_score(site.splits, declared) - site.splits[feature].score(declared.criterion)
    digits = 6 if gap > 1e-5 else 11
    return site.finding(
        "split-not-best",
        f"splits on {site.scored(feature, declared, digits)}, "
        f"though {site.scored(best, declared, digits)} is better",
    )


def _against_limits(
    site: Site, feature: str, won: list[Contest], declared: Declaration
) -> Iterator[Finding]:
    if declared.max_depth is not None and len(site.path) >= declared.max_depth:
        yield site.broken(declared, "max_depth", f"splits at depth {len(site.path)}")
    if declared.min_gain is not None:
        what = f"splits on {site.scored(feature, declared)}"
        best = max(top_score(contest, declared) for contest in won)
        if best < declared.min_gain - declared.tolerance:
            yield site.broken(declared, "min_gain", what)
        elif site.splits[feature].is_below(declared.min_gain, declared.criterion):
            yield site.finding("rounding", f"{what}, a hair below min_gain", "min_gain")


def _against_zero_gain(site: Site, feature: str, declared: Declaration) -> Iterator[Finding]:
    split = site.splits[feature]
    if split.is_constant:
        what = f"splits on {shown(feature)}, which is constant here"
        if declared.constant_features == "skip":
            yield site.broken(declared, "constant_features", what)
        elif declared.zero_gain == "stop":
            yield site.broken(declared, "zero_gain", what)
    elif declared.zero_gain == "stop" and split.is_useless:
        what = f"splits on {shown(feature)}, whose gain is zero; floats may have made it positive"
        yield site.finding("rounding", what, "zero_gain")


def _against_split_tie(
    site: Site, feature: str, won: list[Contest], declared: Declaration
) -> Iterator[Finding]:
    rule = declared.split_tie
    if rule is None or rule == "random":
        return
    is_constant = site.splits[feature].is_constant
    # A constant column is a rival if the dialect says so, or if one was chosen.
    has_constants = is_constant or declared.constant_features == "allow"
    due = []
    for contest in won:
        rivals = {n: s for n, s in contest.items() if has_constants or not s.is_constant}
        due.append(pick_feature(best_features(rivals, declared.criterion), rule))
    if feature in due:
        return
    # Rounding cannot tell identical columns apart, nor two constant ones.
    twins = [
        name
        for name, split in site.splits.items()
        if (is_constant and split.is_constant)
        or site.table.columns[name] == site.table.columns[feature]
    ]
    if (twin := pick_feature(twins, rule)) != feature:
        likeness = "also constant here" if is_constant else "an identical column"
        what = f"splits on {shown(feature)} rather than {shown(twin)}, {likeness}"
        yield site.broken(declared, "split_tie", what)
    else:
        what = f"splits on {site.scored(feature, declared)} rather than {shown(due[0])}"
        yield site.finding("rounding", f"{what}, a tie that floats may have broken", "split_tie")


def _against_reference(site: Site, feature: str, declared: Declaration) -> Iterator[Finding]:
    expected = site.reference_feature
    if feature == expected:
        return
    if expected is None or site.splits[feature].is_constant:
        what = f"splits on {shown(feature)}, which is constant here; the reference skips it"
        yield site.finding("constant_features", what)
        return
    what = f"splits on {site.scored(feature, declared)}"
    instead = f"the reference takes {shown(expected)}"
    own, theirs = site.splits[feature], site.splits[expected]
    if compare(own, theirs) == compare(own, theirs, declared.criterion) == 0:
        yield site.finding("split_tie", f"{what}, an exact tie; {instead}")
    elif declared.criterion != "gain":
        yield site.finding("criterion", f"{what}; {instead}, by gain")
    else:
        yield site.finding("rounding", f"{what}; {instead}, better by less than the tolerance")
