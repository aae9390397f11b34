"""Which features compete at a node. Only the gain ratio has more than one reading."""

from statistics import fmean

from id3check.spec.declaration import Declaration
from id3check.spec.site import Site
from id3ref.gain import Split

Contest = dict[str, Split]


def contests(site: Site, declared: Declaration) -> list[Contest]:
    """Sets of rivals; the winner of any one is a best feature. The first is all of them."""
    everyone = site.splits
    if declared.criterion != "gain_ratio" or not everyone:
        return [everyone]
    # Quinlan admits only features of at least average gain. Programs differ on whether constant
    # columns count towards the average, and rounding may shut out a feature that just meets it.
    found = [everyone]
    varying = [split for split in everyone.values() if not split.is_constant]
    for counted in filter(None, (list(everyone.values()), varying)):
        average = fmean(split.gain for split in counted)
        admitted = {n: s for n, s in everyone.items() if s.gain >= average - declared.tolerance}
        certain = {
            name
            for name, split in admitted.items()
            if split.gain > average + declared.tolerance or _is_perfect(split)
        }
        found.append(admitted)
        for lucky in [None, *(name for name in admitted if name not in certain)]:
            found.append({n: s for n, s in admitted.items() if n in certain or n == lucky})
    return list(filter(None, found))


def _is_perfect(split: Split) -> bool:
    """Pure groups leave an entropy of exactly 0, in floating point too."""
    return all(len(group) == 1 for group in split.groups)


def top_score(contest: Contest, declared: Declaration) -> float:
    return max((split.score(declared.criterion) for split in contest.values()), default=0.0)
