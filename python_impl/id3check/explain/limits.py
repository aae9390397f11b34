"""Finding criterion, min_gain and max_depth, which no single reply can show."""

from collections.abc import Callable, Iterator
from itertools import product
from math import log, sqrt
from random import Random

from id3check.explain.probes import padding, probe
from id3check.explain.trait import OTHER, UNDETERMINED, Observation, Trait
from id3check.judge.hints import roundest_between
from id3check.judge.splitting import contests_won
from id3check.spec.case import Case
from id3check.spec.declaration import UNDECLARED, Declaration
from id3check.spec.site import Site
from id3ref import Dialect
from id3ref.gain import Split
from id3ref.settings import SETTINGS

Observe = Callable[[Case], Observation | None]

PADDINGS = (0, 3, 12, 30, 60)
MAX_DEPTH_PROBED = 32
MAX_DEPTH_PROBE_ROWS = 700
# min_gain is narrowed until the interval is this small a share of it, or no table lies within.
MIN_GAIN_PRECISION = 1e-4
MAX_COUNT = 60


def root_feature(seen: Observation) -> str | None:
    """From the tree, or else from the first query, which has another class for each feature."""
    if seen.reply.tree is not None:
        return seen.reply.tree.feature
    labels = (f"P{i}" for i in range(len(seen.case.table.features)))
    return dict(zip(labels, seen.case.table.features, strict=True)).get(
        str((seen.reply.predictions or [""])[0])
    )


def _splits(seen: Observation) -> bool:
    """For a probe with one feature, whose first two queries have different majorities."""
    if seen.reply.tree is not None:
        return seen.reply.tree.feature is not None
    return (
        seen.reply.predictions is not None
        and seen.reply.predictions[0] != seen.reply.predictions[1]
    )


def strongest_probe() -> Case:
    return probe("every row in a class of its own", "a", "x P; y N" + padding(PADDINGS[-1], 1))


def never_splits(observe: Observe) -> Observation | None:
    seen = [observe(case) for case in (probe("", "a", "x P; y N"), strongest_probe())]
    return None if any(one is None or _splits(one) for one in seen) else seen[0]


def find_criterion(observe: Observe) -> Trait:
    """Each criterion prefers another feature. Least padding first, until it splits."""
    for pad in PADDINGS[1:]:
        seen = [one for case in _criterion_probes(pad) if (one := observe(case))]
        chosen = [
            (one, root) for one in seen if (root := root_feature(one)) in one.case.table.features
        ]
        if not seen or len(chosen) < len(seen):
            continue
        for criterion in SETTINGS["criterion"].values:
            declared = UNDECLARED.but(criterion=criterion)
            if all(
                contests_won(Site.root_of(one.case.table), str(root), declared)
                for one, root in chosen
            ):
                return Trait(criterion, witnesses=seen[:1])
        return Trait(OTHER, "it ranks features by none of gain, gain ratio and Gini", seen[:1])
    return Trait(UNDETERMINED, "it split none of the probes")


# Three features each, as counts of the classes K, L and M for each value. On all but the last,
# gain prefers the first feature, the gain ratio (in both readings) the second and Gini the third,
# at each of the paddings. On the last they agree, so that a fourth criterion passes for none.
_RIVALS = (
    ("103 110 120", "023 310", "002 100 231"),
    ("002 012 100 330", "003 011 430", "002 010 020 412"),
    ("020 102 201 220", "020 203 320", "001 100 141 301"),
    ("200 020 002", "110 110 002", "111 111"),
)


def _criterion_probes(pad: int) -> Iterator[Case]:
    for rivals, order in product(_RIVALS, [(0, 1, 2), (1, 2, 0), (2, 0, 1)]):
        rows = []
        for k, label in enumerate("KLM"):
            columns = [
                [
                    f"v{value}"
                    for value, counts in enumerate(rivals[i].split())
                    for _ in range(int(counts[k]))
                ]
                for i in order
            ]
            rows += [" ".join([*cells, label]) for cells in zip(*columns, strict=True)]
        yield probe("rival criteria", "abc", "; ".join(rows) + padding(pad, 3), "p0 p1 p2")


def find_min_gain(observe: Observe, criterion: str, has_trees: bool) -> Trait:
    """Bisect, with tables of one feature that are built to have a wanted score."""
    k = MAX_COUNT
    # Without a tree, a split shows only if its two branches have different majorities.
    faintest = (k - 1, k, k - 2, k - 1, 0) if has_trees else (k, k - 1, k - 1, k, 0)
    low = _score(faintest, criterion)
    if (stopped := observe(_scored_probe(faintest))) is None:
        return Trait(UNDETERMINED, "it did not answer the probe")
    if _splits(stopped):
        return Trait(None, f"it splits at a score of {low:.1g}", [stopped], (0.0, low))
    strongest = (1, 0, 0, 1, PADDINGS[-1])
    high, split = _score(strongest, criterion), observe(_scored_probe(strongest))
    if split is None or not _splits(split):
        return Trait(UNDETERMINED, "it split none of the probes")
    rng = Random(0)
    while high - low > MIN_GAIN_PRECISION * high:
        counts = _counts_between(low, high, criterion, has_trees, rng)
        if counts is None or (seen := observe(_scored_probe(counts))) is None:
            break
        if _splits(seen):
            high, split = _score(counts, criterion), seen
        else:
            low, stopped = _score(counts, criterion), seen
    value = roundest_between(low - 1e-12, high + 1e-12)
    return Trait(
        value, f"it stops at {low:.7g} and splits at {high:.7g}", [stopped, split], (low, high)
    )


Counts = tuple[int, ...]
"""Rows of x P, x N, y P and y N, and then the padding."""


def _score(counts: Counts, criterion: str) -> float:
    a, b, c, d, pad = counts
    groups = [filter(None, (a, b)), filter(None, (c, d)), *[[1]] * pad]
    return Split.of([a + c, b + d, *[1] * pad], groups).score(criterion)


def _scored_probe(counts: Counts) -> Case:
    rows = "; ".join(
        row for row, n in zip(("x P", "x N", "y P", "y N"), counts, strict=False) for _ in range(n)
    )
    return probe("a known score", "a", rows + padding(counts[-1], 1), "x; y")


def _counts_between(
    low: float, high: float, criterion: str, has_trees: bool, rng: Random
) -> Counts | None:
    """Climb from random counts towards the middle of the interval."""
    middle = sqrt(low * high)

    def distance(counts: Counts) -> float:
        a, b, c, d, pad = counts
        is_valid = (
            min(counts) >= 0 and max(counts) <= MAX_COUNT and min(a + b, c + d, a + c, b + d) > 0
        )
        if not is_valid or not (has_trees or (a > b and c < d)) or (pad and middle < 0.2):
            return float("inf")
        return abs(log(max(_score(counts, criterion), 1e-300) / middle))

    best: Counts = (2, 1, 1, 2, 0)
    # Climbing seldom reaches counts that are nearly independent, so those are built directly.
    is_faint = middle < 3e-3
    for _ in range(3_000 if is_faint else 250):
        size = rng.randint(2, MAX_COUNT)
        here = (
            *(rng.randint(0, size) for _ in range(4)),
            rng.choice([0, rng.randint(0, MAX_COUNT)]),
        )
        if is_faint and has_trees:
            here = (*here[:3], round(here[1] * here[2] / max(1, here[0])), 0)
        elif is_faint:
            here = (here[1] + rng.randint(1, 6), here[1], here[2], here[2] + rng.randint(1, 6), 0)
        for _ in range(0 if is_faint else 60):
            step = tuple(count + rng.choice([-4, -1, 0, 0, 0, 1, 4]) for count in here)
            here = min(here, step, key=distance)
        best = min(best, here, key=distance)
        if distance(best) < log(high / low) / 4:
            break
    return best if low + 1e-12 < _score(best, criterion) < high - 1e-12 else None


def find_max_depth(observe: Observe, limits: Declaration) -> Trait:
    case, depth = _deep_probe(limits.to_dialect())
    if (seen := observe(case)) is None:
        return Trait(UNDETERMINED, "it did not answer the probe")
    if seen.reply.tree is not None:
        reached = seen.reply.tree.depth
    else:
        # A step was split off if all of its rows get their own class.
        missed = {
            row.index(cell)
            for row, label, answer in zip(
                case.table.rows, case.table.labels, seen.reply.predictions or (), strict=False
            )
            for cell in row
            if cell != "on" and answer != label
        }
        reached = depth - len(missed)
    if reached >= depth:
        return Trait(None, f"none up to depth {depth}", [seen])
    return Trait(reached, f"it stops at depth {reached} of {depth}", [seen])


def _deep_probe(dialect: Dialect) -> tuple[Case, int]:
    """A staircase: each feature splits off one step of rows, large enough to clear min_gain."""
    steps: list[int] = []
    size = 2  # the last rows share a class, which is the majority of every node above them
    while len(steps) < MAX_DEPTH_PROBED:
        step = 1
        while step + size <= MAX_DEPTH_PROBE_ROWS and _is_too_weak(step, size, dialect):
            step += 1
        if step + size > MAX_DEPTH_PROBE_ROWS:
            break
        steps.insert(0, step)
        size += step
    depth = len(steps)
    rows = [
        [*(f"v{i}" if column == level else "on" for column in range(depth)), f"K{level}x{i}"]
        for level, step in enumerate(steps)
        for i in range(step)
    ]
    rows += [[*["on"] * depth, "P"]] * 2
    return probe("a staircase", [f"f{level:02}" for level in range(depth)], rows), depth


def _is_too_weak(step: int, rest: int, dialect: Dialect) -> bool:
    below = [2, *[1] * (rest - 2)]
    split = Split.of([*below, *[1] * step], [below, *[[1]] * step])
    return split.score(dialect.criterion) < (dialect.min_gain or 0) * (1 + 2 * MIN_GAIN_PRECISION)
