"""Would an undeclared limit explain a wrong reply?"""

from collections.abc import Iterator
from decimal import ROUND_CEILING, Decimal
from itertools import product

from id3check.judge.contest import top_score
from id3check.spec.declaration import Declaration
from id3check.spec.site import Site
from id3ref import Node
from id3ref.settings import SETTINGS

# The faults that a limit can excuse.
EXCUSABLE = frozenset({"split-not-best", "stopped-early", "predict-impossible"})
_COMMON_MIN_GAINS = (0.001, 0.01, 0.05, 0.1, 0.2)


def plausible_limits(
    root: Site, tree: Node | None, declared: Declaration
) -> Iterator[dict[str, object]]:
    """Additions to a declaration that are worth trying, the simplest first."""
    candidates: list[dict[str, object]] = []
    for criterion in (
        SETTINGS["criterion"].values if declared.criterion == "gain" else [declared.criterion]
    ):
        depths: list[int] = []
        min_gains: list[float] = []
        if declared.max_depth is None:
            depths = [tree.depth] if tree else list(range(min(len(root.available), 8)))
        if declared.min_gain is None:
            scoring = declared.but(criterion=criterion)
            min_gains = _min_gains(root, tree, scoring) if tree else list(_COMMON_MIN_GAINS)
        for min_gain, depth in product([None, *min_gains], [None, *depths]):
            limits = {"criterion": criterion, "min_gain": min_gain, "max_depth": depth}
            changes = {k: v for k, v in limits.items() if v not in (None, getattr(declared, k))}
            if changes and (tree or len(changes) == 1):
                candidates.append(dict(changes))
    yield from sorted(candidates, key=len)
    yield {"tolerance": SETTINGS["tolerance"].most}


def _min_gains(root: Site, tree: Node, declared: Declaration) -> list[float]:
    """A threshold that parts the scores where the tree stops from those where it splits."""
    scores = [
        (top_score(site.splits, declared), node.feature is None)
        for site, node in root.follow(tree)
        if site.is_mixed
    ]
    lowest_split = min((score for score, is_leaf in scores if not is_leaf), default=1e3)
    stops = [score for score, is_leaf in scores if is_leaf and score < lowest_split]
    return [roundest_between(max(stops) + declared.tolerance, lowest_split)] if stops else []


def roundest_between(low: float, high: float) -> float:
    """The number with the fewest decimals from `low`, which is positive, to `high`."""
    start = Decimal(repr(low))
    for digits in range(16):
        step = Decimal(1).scaleb(start.adjusted() - digits + 1)
        if (rounded := float(start.quantize(step, ROUND_CEILING))) <= high:
            return rounded
    return high


def hint_for(changes: dict[str, object]) -> str:
    options = " ".join(f"--declare {key}={value}" for key, value in changes.items())
    return f"If that is by design, declare it: {options}"
