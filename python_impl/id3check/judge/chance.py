"""Where rounding, or a declared `random`, may decide differently on another run."""

from id3check.judge.contest import contenders
from id3check.judge.leaves import check_stop
from id3check.judge.splitting import check_split
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding, has_fault
from id3check.spec.site import Site
from id3ref.limits import LIMITS_THAT_BAR

_ABOUT_THE_SPLIT = {
    "split_tie",
    "cut_tie",
    "constant_features",
    "criterion",
    "gain_digits",
    *LIMITS_THAT_BAR,
}


def is_by_chance(finding: Finding, declared: Declaration) -> bool:
    if finding.code in _ABOUT_THE_SPLIT:
        return "random" in (declared.split_tie, declared.cut_tie)
    if finding.code in ("majority_tie", "unseen_tie", "unseen", "branches", "empty_branch"):
        return "random" in (declared.majority_tie, declared.unseen_tie)
    return finding.code == "rounding"


def chance_picks_split(site: Site, declared: Declaration) -> bool:
    """Is more than one split, or a leaf too, permitted here, with chance deciding among them?"""
    if not site.is_mixed:
        return False
    options = [check_split(site, question, declared) for question in contenders(site, declared)]
    options.append(check_stop(site, declared))
    permitted = [findings for findings in options if not has_fault(findings)]
    return len(permitted) > 1 and any(
        is_by_chance(finding, declared) for findings in permitted for finding in findings
    )


def chance_picks_class(site: Site, label: object, declared: Declaration) -> bool:
    """Is the label one of several tied classes, among which the program picks at random?"""
    tied = site.majority_classes(None)
    return (
        "random" in (declared.majority_tie, declared.unseen_tie) and len(tied) > 1 and label in tied
    )
