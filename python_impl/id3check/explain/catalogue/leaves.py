"""Ways of stopping too early, and of giving a leaf the wrong class."""

from collections import Counter
from collections.abc import Callable, Collection
from fractions import Fraction
from itertools import groupby, pairwise, product, starmap
from math import ceil, floor
from operator import ge, gt

from id3check.explain.catalogue.forms import commonest, labelling, stopping, stopping_if_best
from id3check.explain.mechanism import Mechanism
from id3check.explain.samples import Spot
from id3check.spec.site import Site
from id3ref import Question
from id3ref.table import Row

# Some test each child before they recur, and so never the root.
_FIRST_TESTED_DEPTHS = (0, 1)
_COUNT = "count every row of each class, repeated ones too, and take the class with the most"
_BY_COUNT = "choose by the counts, and not by the classes' names or codes"
_ONE_TOO_FEW = (
    "stop only when no feature is left, and check whether the class is counted as a column; "
    "in R, a frame of one column needs drop = FALSE"
)


def _voting(
    name: str, takes: str, vote: Callable[[Row], Collection[str | None]], repair: str = _COUNT
) -> Mechanism[Spot]:
    """`vote` goes from the leaf's classes, in the order of its rows, to those that may win."""
    does = f"gives a leaf with several classes {takes}"

    def labels(spot: Spot) -> Collection[str | None] | None:
        return vote(spot.site.rows.labels) if spot.site.is_mixed else None

    return labelling(name, does, repair, labels)


def _by_bins(spot: Spot) -> set[str] | None:
    """As MATLAB's `hist(codes, n)` counts. A code on the edge of two bins may go into either."""
    counts, of_the_table = spot.site.rows.counts, sorted(spot.site.table.counts)
    if len(counts) < 2:
        return None
    labels = sorted(counts)
    codes = [of_the_table.index(label) for label in labels]
    places = [Fraction((code - codes[0]) * len(codes), codes[-1] - codes[0]) for code in codes]
    winners: set[str] = set()
    for bins in ([floor(it) for it in places], [ceil(it) - 1 for it in places]):
        named = [labels[min(max(number, 0), len(labels) - 1)] for number in bins]
        rows = [
            name for name, label in zip(named, labels, strict=True) for _ in range(counts[label])
        ]
        winners.update(commonest(rows))
    return winners


def _parents_class(spot: Spot) -> list[str] | None:
    return commonest(spot.parent.site.rows.labels) if spot.parent else None


def _lacks_a_parents_class(spot: Spot) -> bool:
    """A root with no feature has no parent to take a class from."""
    return not spot.parent and not spot.site.available and spot.node.label is None


def _parents_class_where_it_stops(spot: Spot) -> Collection[str | None] | None:
    """Through another bug, or a limit, the program may have no feature left where the table has."""
    if _lacks_a_parents_class(spot):
        return [None]
    classes = _parents_class(spot)
    if not spot.site.available:
        return classes
    if spot.node.label not in (classes or ()):
        return None
    is_early = any(fault.rule == "stopped-early" for fault in spot.faults)
    tested = {node.feature for _, _, node in spot.seen.tree.walk()} if spot.seen.tree else set()
    is_used_up = tested.issuperset(spot.site.available)  # if all branches share one list
    has_stopped = is_early or is_used_up or spot.depth == spot.seen.declared.max_depth
    return classes if has_stopped else None


def _takes_one_row_for_none(spot: Spot) -> bool | None:
    if spot.parent is None or len(spot.site.rows) > 1:
        return None
    return spot.node.label in commonest(spot.parent.site.rows.labels)


def _has_no_leaf_with_a_class(spot: Spot) -> bool | None:
    """Those below a fault count too."""
    if not spot.is_leaf or spot.seen.tree is None:
        return None
    return all(node.label is None for _, _, node in spot.seen.tree.walk() if not node.question)


def _parents_name(end: str, pick: Callable[[Row], str]) -> Mechanism[Spot]:
    def labels(spot: Spot) -> Collection[str | None] | None:
        if _lacks_a_parents_class(spot):
            return [None]
        if spot.site.available or not spot.parent:
            return None
        return [pick(spot.parent.site.rows.labels)]

    return labelling(
        f"parents-{end}-name",
        f"gives a leaf where no feature is left the class that sorts {end} among its parent's rows",
        f"count the leaf's own rows, and {_BY_COUNT}",
        labels,
    )


def _one_class_at_the_end(pick: Callable[[Collection[str]], str]) -> Mechanism[Spot]:
    def fits(spot: Spot) -> bool | None:
        if spot.site.available or not spot.parent:
            return None
        return spot.node.label == pick(spot.site.table.counts)

    return Mechanism(
        "one-class-at-the-end",
        "gives every leaf where no feature is left the same class, even if all its rows have "
        "another",
        "give it its rows' commonest class, and do not take rows that have no columns left for no "
        "rows, as isempty does in MATLAB",
        ["leaf-label", "majority_tie"],
        fits,
    )


def _filling_empty_branches(takes: str, label: Callable[[Site], str]) -> Mechanism[Spot]:
    """`label` goes from the split to the class of each of its branches that no row takes."""

    def fits(spot: Spot) -> bool | None:
        if spot.chosen is None or spot.chosen.threshold is not None:
            return None
        taken = spot.site.children(spot.chosen)
        empty = [child for value, child in spot.node.branches.items() if value not in taken]
        return all(child.label == label(spot.site) for child in empty) if empty else None

    return Mechanism(
        "empty-branch-class",
        f"gives a branch that no row takes {takes}",
        "give it the commonest class of its parent's rows",
        ["leaf-label"],
        fits,
    )


def _has_one_feature_left(spot: Spot) -> bool:
    """Not a numeric one that was cut above, since the program may take that for used."""
    return len(spot.site.available) == 1 and spot.site.available[0] not in spot.site.tested


def _gets_no_more_right(spot: Spot, question: Question) -> bool:
    split = spot.candidates[question]
    return sum(map(max, split.groups)) == max(split.classes)


def _has_no_class_as_label(spot: Spot) -> bool | None:
    if not spot.is_leaf or not spot.site.is_mixed:
        return None
    if spot.node.label in spot.site.table.features:
        return None  # it is a split that has lost its branches
    return spot.node.label not in (None, *spot.site.table.counts)


def _rarest(labels: Row) -> list[str]:
    counts = Counter(labels)
    return [label for label in counts if counts[label] == min(counts.values())]


def _longest_run(labels: Row) -> list[str]:
    runs = [(len(list(run)), label) for label, run in groupby(labels)]
    return [label for length, label in runs if length == max(runs)[0]]


def _beats_its_neighbour(labels: Row) -> list[str]:
    counts = Counter(labels)
    winner = labels[0]
    for before, label in pairwise(counts):
        if counts[label] > counts[before]:
            winner = label
    return [winner]


def _row_at_its_place(labels: Row) -> list[str]:
    counts = list(Counter(labels).values())
    return [labels[counts.index(max(counts))]]


def _largest_as_text(labels: Row) -> list[str]:
    counts = {label: str(count) for label, count in Counter(labels).items()}
    return [label for label in counts if counts[label] == max(counts.values())]


def _over_half_or_first(labels: Row) -> list[str]:
    return [label for label, n in Counter(labels).items() if 2 * n >= len(labels)] or [labels[0]]


def _stops_one_level_early(from_depth: int) -> Mechanism[Spot]:
    def stops(spot: Spot) -> bool:
        branches = [group for groups in spot.groups.values() for group in groups]
        return spot.depth >= from_depth and {len(group) for group in branches} == {1}

    return stopping(
        "pure-one-level-early",
        "makes a leaf where every feature that is left would part the classes completely",
        "test the classes of the node's own rows, and not the entropy that each split would leave",
        stops,
    )


def _stops_when_nearly_pure(
    percent: int, reaches: Callable[[int, int], bool], from_depth: int
) -> Mechanism[Spot]:
    def stops(spot: Spot) -> bool:
        rows = spot.site.rows
        is_enough = reaches(100 * max(rows.counts.values()), percent * len(rows))
        return spot.depth >= from_depth and is_enough

    return stopping(
        "nearly-pure",
        "makes a leaf where one class has a large share of the rows, which is early pruning",
        "stop only where one class has them all; or declare pruned=yes",
        stops,
    )


MECHANISMS = [
    stopping(
        "never-splits",
        "makes a leaf of every node at which a split would gain, even of the root",
        "check the tests for stopping, that a gain above zero is ever worked out, and which way "
        "the gains are compared",
        lambda spot: spot.has_gain,
    ),
    stopping(
        "one-feature-early",
        "makes a leaf while one feature is still left",
        _ONE_TOO_FEW,
        _has_one_feature_left,
    ),
    stopping(
        "one-feature-early",
        "makes a leaf below the root while one feature is still left",
        _ONE_TOO_FEW,
        lambda spot: _has_one_feature_left(spot) and spot.depth > 0,
    ),
    stopping(
        "one-feature-early",
        "makes a leaf of a table that has just one feature",
        _ONE_TOO_FEW,
        lambda spot: len(spot.site.table.features) == 1 and not spot.site.table.numeric,
    ),
    stopping(
        "pure-by-two-rows",
        "takes a node for pure if its first and last rows have the same class",
        "compare the classes of all rows",
        lambda spot: spot.site.rows.labels[0] == spot.site.rows.labels[-1],
    ),
    stopping(
        "pure-by-two-rows",
        "takes a node for pure if its first two rows have the same class",
        "compare the classes of all rows",
        lambda spot: spot.site.rows.labels[0] == spot.site.rows.labels[1],
    ),
    stopping(
        "alike-by-two-rows",
        "makes a leaf if the node's first two rows agree on every feature",
        "compare all rows",
        lambda spot: spot.site.rows.rows[0] == spot.site.rows.rows[1],
    ),
    stopping(
        "constant-stops",
        "makes a leaf as soon as any one feature has a single value among the node's rows",
        "pass over that feature, and stop only if all are so",
        lambda spot: any(len(spot.site.rows.values[name]) == 1 for name in spot.site.available),
    ),
    *map(_stops_one_level_early, _FIRST_TESTED_DEPTHS),
    *starmap(_stops_when_nearly_pure, product(range(70, 100, 5), (gt, ge), _FIRST_TESTED_DEPTHS)),
    *map(_one_class_at_the_end, (min, max)),
    stopping_if_best(
        "column-zero-is-none",
        "makes a leaf where the best feature is the table's first",
        "test the best column with `is None`, since column 0 counts as false",
        lambda spot, question: question.feature == spot.site.table.features[0],
    ),
    stopping_if_best(
        "stops-unless-more-right",
        "makes a leaf where the best split would get no more rows right, which is early pruning",
        "split whenever a feature gains, since later splits may help; or declare pruned=yes",
        _gets_no_more_right,
    ),
    labelling(
        "parents-class",
        "gives a leaf its parent's commonest class where no feature is left",
        "take the commonest class of the leaf's own rows; the parent's is for a branch with none",
        _parents_class_where_it_stops,
    ),
    Mechanism(
        "one-row-as-none",
        "gives a branch of one row its parent's commonest class, as if it had no rows",
        "take a small branch's class from its own rows, and the parent's only if it has none",
        ["leaf-label"],
        _takes_one_row_for_none,
    ),
    _parents_name("last", max),
    _parents_name("first", min),
    labelling(
        "tables-class",
        "gives a leaf with several classes the commonest class of the whole table",
        "count only the leaf's own rows",
        lambda spot: commonest(spot.site.table.labels),
    ),
    _filling_empty_branches(
        "the class of its parent's first row", lambda site: site.rows.labels[0]
    ),
    _filling_empty_branches(
        "one fixed class, the one that sorts first", lambda site: min(site.table.counts)
    ),
    _filling_empty_branches(
        "one fixed class, the one that sorts last", lambda site: max(site.table.counts)
    ),
    Mechanism(
        "leaves-without-class",
        "gives no leaf a class",
        "store the class in the leaf, or return it",
        ["leaf-label"],
        _has_no_leaf_with_a_class,
    ),
    Mechanism(
        "label-is-no-class",
        "gives a leaf with several classes something that is no class",
        "return the commonest class itself, not its count or its place",
        ["leaf-label"],
        _has_no_class_as_label,
    ),
    _voting(
        "no-class",
        "no class at all",
        lambda _: [None],
        "where the rows cannot be split, return their commonest class",
    ),
    _voting("first-row", "the class of its first row", lambda labels: labels[:1]),
    _voting("last-row", "the class of its last row", lambda labels: labels[-1:]),
    _voting("middle-row", "the class of its middle row", lambda labels: [labels[len(labels) // 2]]),
    _voting(
        "first-name", "the class whose name sorts first", lambda labels: [min(labels)], _BY_COUNT
    ),
    _voting(
        "last-name", "the class whose name sorts last", lambda labels: [max(labels)], _BY_COUNT
    ),
    _voting("rarest-class", "its rarest class", _rarest),
    _voting("median-class", "the median class", lambda labels: [sorted(labels)[len(labels) // 2]]),
    _voting(
        "place-among-rows",
        "the class of row n, where n is the commonest class's place in the list of classes",
        _row_at_its_place,
        "look that place up in the list of distinct classes, not in the column of classes",
    ),
    labelling(
        "vote-by-bins",
        "counts a leaf's classes in bins of equal width, so that two codes may share one",
        "count each class, as hist(y, unique(y)) or mode(y) does, and not with hist(y, n)",
        _by_bins,
    ),
    _voting("longest-run", "the class with the longest unbroken run of rows", _longest_run),
    _voting(
        "two-classes-vote",
        "the commoner of the first two classes that it meets",
        lambda labels: commonest(labels, list(Counter(labels))[:2]),
    ),
    _voting(
        "two-classes-vote",
        "the commoner of the last two classes that it meets",
        lambda labels: commonest(labels, list(Counter(labels))[-2:]),
    ),
    _voting(
        "two-classes-vote",
        "the commoner of the classes that sort first and last",
        lambda labels: commonest(labels, [min(labels), max(labels)]),
    ),
    _voting(
        "vote-skips-a-row",
        "the commonest class without counting its first row",
        lambda labels: commonest(labels[1:] or labels),
    ),
    _voting(
        "vote-skips-a-row",
        "the commonest class without counting its last row",
        lambda labels: commonest(labels[:-1] or labels),
    ),
    _voting(
        "vote-beats-its-neighbour",
        "the last class that has more rows than the one before it",
        _beats_its_neighbour,
    ),
    _voting("counts-as-text", "the class whose count sorts last as text", _largest_as_text),
    _voting(
        "needs-half",
        "its first row's class unless one class has half of the rows",
        _over_half_or_first,
    ),
]
