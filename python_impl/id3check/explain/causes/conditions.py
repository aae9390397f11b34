"""The places where failures may happen, each with the usual repair if a crash there has one."""

from collections.abc import Callable, Collection, Sequence
from math import log2

from id3check.explain.causes.telling import Condition, Size
from id3check.explain.lab import Observation
from id3check.explain.samples import Spot
from id3check.spec.site import Site
from id3ref import Node, Question, entropy

_ROUNDING = 1e-12
_WITHOUT_GAIN = (
    "make a leaf when no feature is left; and when none gains anything, make a leaf too or split "
    "only on one that has several values among the node's rows; if there is code for such a leaf, "
    "check that it works"
)
_WITHOUT_THRESHOLD = (
    "try only thresholds that have rows on both sides, and return a leaf with the commonest class "
    "when there is none, or none is chosen"
)
_WITHOUT_A_FEATURE = (
    "when no feature is left to split on, return a leaf with the commonest class; if there is "
    "code for that, check that it is reached and that it works"
)
_FOUR_VALUES = "a feature has four values or more (`--accepts values=3` leaves such tables out)"
_ONE_LEAF = "let the tree be a single leaf, in growing, printing and predicting"
_WITHOUT_ROWS = "skip a branch with no rows, or make it a leaf with its parent's commonest class"


def _some_node(test: Callable[[Site, Node], object]) -> Callable[[Observation], bool]:
    return lambda seen: any(test(site, node) for site, node in seen.case.reference_nodes)


def _gains_nothing(node: Node) -> bool:
    return (node.gain or 0) < _ROUNDING


has_a_node_without_gain = _some_node(lambda site, node: site.is_mixed and _gains_nothing(node))


def has_a_root_with_gain(seen: Observation) -> bool:
    return not _gains_nothing(seen.case.reference_tree)


def _has_rows_all_alike(site: Site) -> bool:
    """As numbers, 2 and 2.0 are alike."""
    rows = site.rows
    columns = (rows.numbers.get(name) or rows.columns[name] for name in rows.features)
    return all(len(set(column)) == 1 for column in columns)


_has_conflicting_rows = _some_node(lambda site, _: site.is_mixed and _has_rows_all_alike(site))


def _takes_the_last_feature(site: Site, node: Node) -> bool:
    """Where nothing gains, most programs go on to split on one feature after another."""
    left = len(site.available) if site.is_mixed and not site.table.numeric else 0
    return left == 1 or (left > 1 and _gains_nothing(node))


def _rounds_below_zero(site: Site, node: Node) -> bool:
    """Worked out in floats and in the usual way, does every gain come out below zero?"""
    if not (site.is_mixed and site.splits and _gains_nothing(node)):
        return False

    def in_floats(counts: Collection[int]) -> float:
        return -sum(n / sum(counts) * log2(n / sum(counts)) for n in counts if n)

    def gain(question: Question) -> float:
        parts = site.rows.partition(question).values()
        left = 0.0
        for part in parts:  # since Python 3.12, `sum` would round less than a loop does
            left += len(part) / len(site.rows) * in_floats(part.counts.values())
        return in_floats(site.rows.counts.values()) - left

    return all(gain(question) < 0 for question in site.splits)


def _best_features(site: Site) -> set[str]:
    splits = site.splits if site.is_mixed else {}
    most = max((split.gain for split in splits.values()), default=0)
    return {question.feature for question, split in splits.items() if split.gain > most - _ROUNDING}


def _a_best_feature_lacks_a_value(site: Site, node: Node) -> bool:
    """The program may break a tie otherwise than the reference, or split where that stops."""
    return any(map(site.lacks_a_value_of, _best_features(site)))


def _has_two_mixed_branches(site: Site, node: Node) -> bool:
    """Under any best feature, since the program may break a tie otherwise than the reference."""
    best = _best_features(site) if len(site.available) > 1 and not site.table.numeric else ()
    branches = (site.children(Question(feature)).values() for feature in best)
    return any(sum(branch.is_mixed for branch in some) > 1 for some in branches)


def _leaves_a_whole_bit(site: Site, node: Node) -> bool:
    if not (site.is_mixed and site.splits):
        return False
    most = max(split.gain for split in site.splits.values())
    return entropy(site.rows.counts.values()) - most > 1 - _ROUNDING


def repair_for(condition: Condition[Observation], crashed: Sequence[Observation]) -> str:
    if condition.repair_for_numbers and all(seen.case.table.numeric for seen in crashed):
        return condition.repair_for_numbers
    return condition.repair


def of_tables(survivors: Sequence[Observation]) -> list[Condition[Observation]]:
    """The queries can be to blame only if the program predicts."""
    predicts = any(seen.reply.predictions for seen in survivors)
    return [condition for condition in OF_TABLES if predicts or condition.holds != _meets_no_branch]


def rare_condition(
    crashed: Sequence[Observation], survived: Sequence[Observation]
) -> Condition[Observation] | None:
    """Hardly any table meets one of these, so even one crash is telling."""
    if all(map(WITHOUT_FEATURES.holds, crashed)):
        return WITHOUT_FEATURES
    if all(map(_BELOW_ZERO.holds, crashed)) and any(map(has_a_node_without_gain, survived)):
        return _BELOW_ZERO
    return None


def _meets_no_branch(seen: Observation) -> bool:
    case = seen.case
    ends = (case.reference_tree.descend(case.table.cells_of(row))[1] for row in case.queries)
    return any(end.question for end in ends)


WITHOUT_FEATURES: Condition[Observation] = Condition(
    "the table has no feature",
    lambda seen: not seen.case.table.features,
    "no-features",
    "return the commonest class when there is no feature, and let all other code allow for none",
)
_BELOW_ZERO: Condition[Observation] = Condition(
    "every gain at some node is zero, and rounding takes it just below",
    _some_node(_rounds_below_zero),
    "negative-zero-gain",
    "start the best gain at minus infinity and not at 0, or make a leaf where no feature is chosen",
)
WITH_A_FORK: Condition[Observation] = Condition(
    "two branches of one node both have to be split",
    _some_node(_has_two_mixed_branches),
    "shared-feature-list",
    "give each recursive call its own copy of the list of features, and of all else it changes",
    is_for_crashes=True,
)
OF_TABLES: list[Condition[Observation]] = [
    WITHOUT_FEATURES,
    Condition(
        "all rows have one class",
        lambda seen: not seen.case.root.is_mixed,
        "one-class",
        _ONE_LEAF,
    ),
    Condition(
        "all rows have one class, or the table has no feature",
        lambda seen: not (seen.case.root.is_mixed and seen.case.table.features),
        "one-leaf",
        _ONE_LEAF,
    ),
    Condition(
        "the tree is a single leaf",
        lambda seen: seen.case.reference_tree.question is None,
        "one-leaf",
        _ONE_LEAF,
    ),
    Condition(
        "no feature gains anything at the root",
        lambda seen: _gains_nothing(seen.case.reference_tree),
        "one-leaf",
        _ONE_LEAF,
    ),
    Condition(
        "some rows agree on every feature but differ in class",
        _has_conflicting_rows,
        "no-base-case",
        _WITHOUT_A_FEATURE,
        repair_for_numbers=_WITHOUT_THRESHOLD,
    ),
    Condition(
        "some rows agree on every feature but differ in class, or all rows agree",
        lambda seen: _has_conflicting_rows(seen) or _has_rows_all_alike(seen.case.root),
        "no-base-case",
        _WITHOUT_A_FEATURE,
        repair_for_numbers=_WITHOUT_THRESHOLD,
    ),
    Condition(
        "at some node with several classes no feature gains anything",
        has_a_node_without_gain,
        "no-best-feature",
        _WITHOUT_GAIN,
        repair_for_numbers=_WITHOUT_THRESHOLD,
    ),
    Condition(
        "at some node features are left but none gains anything",
        _some_node(lambda site, node: site.is_mixed and site.available and _gains_nothing(node)),
        "no-best-feature",
        _WITHOUT_GAIN,
        repair_for_numbers=_WITHOUT_THRESHOLD,
    ),
    Condition(
        "no feature gains anything at some node with several classes, or all rows have one class",
        lambda seen: has_a_node_without_gain(seen) or not seen.case.root.is_mixed,
        "no-best-feature",
        _WITHOUT_GAIN,
        repair_for_numbers=_WITHOUT_THRESHOLD,
    ),
    Condition(
        "at some node every split leaves an entropy of 1 bit or more",
        _some_node(_leaves_a_whole_bit),
        "least-entropy-starts-at-1",
        "start the least entropy at infinity and not at 1",
        is_for_crashes=True,
    ),
    WITH_A_FORK,
    Condition(
        "a split takes the last feature that is left",
        _some_node(_takes_the_last_feature),
        "last-feature",
        "allow for a table that has only its class column left; in R, index it with drop = FALSE",
        is_for_crashes=True,
    ),
    Condition(
        "a split's rows lack one of the column's values",
        _some_node(lambda site, node: site.lacks_a_value_of(node.feature)),
        "empty-subset",
        _WITHOUT_ROWS,
    ),
    Condition(
        "a node's rows lack one of the values of a best feature",
        _some_node(_a_best_feature_lacks_a_value),
        "empty-subset",
        _WITHOUT_ROWS,
    ),
    Condition(
        "several features are best at some node",
        _some_node(lambda site, _: len(_best_features(site)) > 1),
        "tied-features",
        "take just one of the best, such as the first",
    ),
    Condition(
        "a feature has a single value at some node with several classes",
        _some_node(
            lambda site, _: site.is_mixed and any(s.is_constant for s in site.splits.values())
        ),
        "constant-feature",
        "allow for a feature with one value, whose gain and split information are zero",
    ),
    Condition(
        "a row to be predicted meets no branch",
        _meets_no_branch,
        "no-fallback",
        "answer with the node's commonest class there",
    ),
    Condition(
        "the table has three classes or more",
        lambda seen: len(seen.case.table.counts) > 2,
        "many-classes",
        "allow for any number, and for a class that a node lacks (0 times log 0 is NaN or an "
        "error); or, if it is meant for two, add --accepts classes=2",
    ),
    Condition(
        "a node that could be split lacks one of the table's classes",
        _some_node(
            lambda site, _: site.available and 1 < len(site.rows.counts) < len(site.table.counts)
        ),
        "absent-class",
        "allow for a class with no rows; in the entropy, 0 times log 0 is NaN or an error",
        is_for_crashes=True,
    ),
    Condition(
        "a feature has three values or more",
        lambda seen: any(len(values) > 2 for values in seen.case.table.values.values()),
        "many-values",
        "allow for any number; or, if it is meant for two, add --accepts values=2",
    ),
    Condition(_FOUR_VALUES, lambda seen: _most_values(seen) > 3),
    Condition(
        "a column, or the class, has just one value in the whole table",
        lambda seen: min(map(len, [seen.case.table.counts, *seen.case.table.values.values()])) == 1,
    ),
    Condition("the table has one row", lambda seen: len(seen.case.table) == 1),
    Condition("the table has one feature", lambda seen: len(seen.case.table.features) == 1),
    Condition(
        "the table has a feature and several classes",
        lambda seen: seen.case.table.features and seen.case.root.is_mixed,
    ),
    Condition("the root has to be split", lambda seen: seen.case.reference_tree.question),
    Condition("the tree needs two levels or more", lambda seen: seen.case.reference_tree.depth > 1),
]

OF_NODES: list[Condition[Spot]] = [
    Condition("the node is the root", lambda spot: spot.depth == 0),
    Condition("no feature is left", lambda spot: not spot.site.available),
    Condition("one feature is left", lambda spot: len(spot.site.available) == 1),
    Condition("no feature gains anything", lambda spot: spot.site.is_mixed and not spot.has_gain),
    Condition("the node's rows have one class", lambda spot: not spot.site.is_mixed),
    Condition("the node has three classes or more", lambda spot: len(spot.site.rows.counts) > 2),
    Condition("the table has three classes or more", lambda spot: len(spot.site.table.counts) > 2),
    Condition("the node's rows have several classes", lambda spot: spot.site.is_mixed),
    Condition("the node is below the root", lambda spot: spot.depth > 0),
    Condition(
        "a feature has three values or more",
        lambda spot: any(len(split.groups) > 2 for split in spot.candidates.values()),
    ),
    Condition(
        _FOUR_VALUES, lambda spot: any(len(split.groups) > 3 for split in spot.candidates.values())
    ),
    Condition(
        "a numeric feature has a repeated value",
        lambda spot: any(len(set(c)) < len(c) for c in spot.site.rows.numbers.values()),
    ),
    Condition(
        "a numeric feature has a negative value",
        lambda spot: any(min(column) < 0 for column in spot.site.rows.numbers.values()),
    ),
]


def _most_values(seen: Observation) -> int:
    table = seen.case.table
    categories = (name for name in table.features if name not in table.numeric)
    return max((len(table.values[name]) for name in categories), default=0)


SIZES_OF_TABLES: list[Size[Observation]] = [
    Size("the table has {} rows or more", lambda seen: len(seen.case.table)),
    Size("the table has {} features or more", lambda seen: len(seen.case.table.features)),
    Size(
        "a feature has {} values or more (`--accepts values=N` leaves such tables out)",
        _most_values,
        large=8,
    ),
    Size("the tree needs {} levels or more", lambda seen: seen.case.reference_tree.depth),
]
SIZES_OF_NODES: list[Size[Spot]] = [
    Size("the node has {} rows or more", lambda spot: len(spot.site.rows)),
    Size("{} features or more are left", lambda spot: len(spot.site.available)),
    Size("the node is at depth {} or more", lambda spot: spot.depth),
]
