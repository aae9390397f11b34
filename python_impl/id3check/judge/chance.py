"""Where rounding, or a declared `random`, may decide differently on another run."""

from id3check.judge.leaves import check_stop
from id3check.judge.splitting import check_split, contests_won
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding, has_fault
from id3check.spec.site import Site


def is_by_chance(finding: Finding, declared: Declaration) -> bool:
    if finding.code in ("split_tie", "constant_features", "criterion"):
        return bool(declared.split_tie == "random")
    if finding.code in ("majority_tie", "unseen", "branches", "empty_branch"):
        return bool(declared.majority_tie == "random")
    return finding.code == "rounding"


def chance_picks_split(site: Site, declared: Declaration) -> bool:
    """Are several things permitted at this node, one of them by chance?"""
    if not site.is_mixed:
        return False
    best = [feature for feature in site.splits if contests_won(site, feature, declared)]
    options = [check_stop(site, declared), *(check_split(site, f, declared) for f in best)]
    permitted = [findings for findings in options if not has_fault(findings)]
    return len(permitted) > 1 and any(
        is_by_chance(finding, declared) for findings in permitted for finding in findings
    )


def chance_picks_class(site: Site, label: object, declared: Declaration) -> bool:
    """Is the label one of several classes that tie among the node's rows, to be drawn by lot?"""
    tied = site.majority_classes(None)
    return declared.majority_tie == "random" and len(tied) > 1 and label in tied
