"""Ways of splitting what should be a leaf, and of getting a split's name or branches wrong."""

from dataclasses import replace

from id3check.explain.catalogue.forms import best
from id3check.explain.mechanism import Mechanism
from id3check.explain.samples import Spot
from id3check.judge.verdict import check_node
from id3check.spec.finding import RULES, has_fault
from id3ref import Question
from id3ref.candidates import splits


def _splits_when_pure(spot: Spot) -> bool | None:
    return None if spot.site.is_mixed or not spot.site.splits else not spot.is_leaf


def _splits_any_pure_node(spot: Spot) -> bool | None:
    """Rows that are all alike may become a leaf for that reason."""
    are_alike = len(set(spot.site.rows.rows)) == 1
    return None if are_alike and spot.is_leaf else _splits_when_pure(spot)


def _splits_a_pure_root(spot: Spot) -> bool | None:
    """A table with one feature, or with a constant one, may become a leaf for that reason."""
    sizes = [len(values) for values in spot.site.table.values.values()]
    has_a_choice = len(sizes) > 1 and min(sizes) > 1
    return None if spot.depth or (spot.is_leaf and not has_a_choice) else _splits_when_pure(spot)


def _is_on_the_class(spot: Spot) -> bool:
    """Under the last feature's name, as the index -1 has it."""
    return spot.has_its_classes_as_branches and spot.node.feature == spot.site.available[-1]


def _always_branches_on_the_class(spot: Spot) -> bool | None:
    if not spot.candidates or spot.site.table.numeric:
        return None
    return _is_on_the_class(spot) if spot.has_gain else _is_on_the_class(spot) or None


def _branches_on_the_class(spot: Spot) -> bool | None:
    if spot.has_gain or not spot.candidates or spot.site.table.numeric:
        return None
    if _is_on_the_class(spot):
        return True
    # Unless the columns are constant, rounding may have made a gain positive.
    return False if all(split.is_constant for split in spot.candidates.values()) else None


def _named_by_place(spot: Spot) -> bool | None:
    if spot.is_leaf or not spot.candidates:
        return None
    winners = best({question: spot.score(question) for question in spot.candidates})
    places = [spot.site.available.index(question.feature) for question in winners]
    names = {spot.site.table.features[place] for place in places}
    if spot.node.feature in names and names == {question.feature for question in winners}:
        return None  # here the two lists agree, so a fault has another cause
    return spot.node.feature in names


def _splits_on_a_used_feature(spot: Spot) -> bool | None:
    """If its branches are another column's values, then only the split's name is wrong."""
    feature, table = spot.node.feature, spot.site.table
    if feature is None or feature not in spot.site.tested - table.numeric:
        return None
    return spot.node.branches.keys() <= set(table.values[feature]) or None


def _branches_of_another_column(spot: Spot) -> bool | None:
    site, feature = spot.site, spot.node.feature
    if spot.chosen is None or site.table.numeric:
        return None
    columns = site.table.features[: len(site.available)]
    other = columns[site.available.index(feature)]
    if other != feature:
        return spot.node.branches.keys() == set(site.rows.columns[other])
    if not spot.node.branches.keys() >= set(site.rows.columns[feature]):
        return None  # a branch is missing for another reason
    # It has the right column for this name, but may have weighed others in place of its rivals.
    return spot.chosen in best({q: it.gain for q, it in splits(site.rows, columns).items()}) or None


def _keeps_branches(most: int) -> Mechanism[Spot]:
    def fits(spot: Spot) -> bool | None:
        if spot.chosen is None or len(spot.candidates[spot.chosen].groups) <= most:
            return None
        return len(spot.node.branches) == most

    if most == 1:
        does = "builds only one branch of each split"
        repair = "return after the loop over the values, not inside it"
    else:
        does = f"builds at most {most} branches at a split"
        repair = f"loop over all values; or, if that is meant, add --accepts values={most}"
    return Mechanism("branches-cut-short", does, repair, ["branch-missing"], fits)


def _has_a_split_without_rows(spot: Spot, chosen: Question) -> bool:
    taken = spot.site.children(chosen)
    return any(it.question for value, it in spot.node.branches.items() if value not in taken)


def _branches_by_place(spot: Spot) -> bool | None:
    """Codes number a column's values in sorted order."""
    if spot.chosen is None or spot.site.table.numeric:
        return None
    in_node = spot.site.children(spot.chosen).keys()
    first_codes = set(sorted(spot.site.table.values[spot.chosen.feature])[: len(in_node)])
    return None if first_codes == in_node else spot.node.branches.keys() == first_codes


def _gives_up_at_an_empty_branch(spot: Spot) -> bool | None:
    """Only if that value's turn comes last are all the branches with rows there."""
    if not spot.faults:
        return None
    if spot.chosen:
        if _has_a_split_without_rows(spot, spot.chosen):
            return False
        return spot.site.lacks_a_value_of(spot.node.feature) or None
    winners = best({question: spot.score(question) for question in spot.candidates})
    return any(spot.site.lacks_a_value_of(question.feature) for question in winners) or None


def _rows_from_the_whole_table(spot: Spot) -> bool | None:
    if spot.depth != 2 or spot.parent is None or spot.parent.node.question is None:
        return None
    rows = spot.site.table.partition(spot.parent.node.question)[spot.site.path[-1][1]]
    site = replace(spot.site, rows=rows, _children={})
    return not has_fault(list(check_node(site, spot.node, spot.seen.declared.without_choices())))


MECHANISMS: list[Mechanism[Spot]] = [
    Mechanism(
        "pure-root-split",
        "splits the root even if all rows have one class",
        "test for a single class at the top of the recursive function, not just before calling it",
        ["split-pure"],
        _splits_a_pure_root,
    ),
    Mechanism(
        "pure-node-split",
        "goes on splitting a node whose rows all have one class",
        "return a leaf as soon as the rows have one class",
        ["split-pure"],
        _splits_any_pure_node,
    ),
    Mechanism(
        "best-index-unset",
        "branches on the class itself, under the last feature's name, where no feature gains "
        "anything",
        "the best feature's index stays at -1 there, so start the best gain below zero or "
        "make a leaf",
        ["branch-missing", *RULES, "branches"],
        _branches_on_the_class,
    ),
    Mechanism(
        "no-feature-wins",
        "branches on the class itself, under the last feature's name, even where a feature gains",
        "the best feature's index stays at -1, so check the sign of the entropy and of the gain, "
        "and which way a gain is compared with the best so far",
        ["branch-missing", *RULES, "branches"],
        _always_branches_on_the_class,
    ),
    Mechanism(
        "class-as-feature",
        "splits on the class column as if it were a feature",
        "leave the class out of the features that compete; or, if the best feature's index starts "
        "at -1, start the best gain at minus infinity, and make a leaf where no feature is left",
        ["split-feature"],
        lambda spot: spot.node.feature == spot.site.table.target or None,
    ),
    Mechanism(
        "names-out-of-step",
        "names a split by the feature's place among those that are left, but looks that place "
        "up in the full list of names",
        "remove a used feature's name together with its column",
        ["split-feature", *RULES, "branches"],
        _named_by_place,
    ),
    Mechanism(
        "columns-out-of-step",
        "takes a feature's column by its place among the names that are left, though the rows "
        "still have every column",
        "remove a used feature's column together with its name, or keep both",
        ["branch-missing", *RULES, "branches"],
        _branches_of_another_column,
    ),
    Mechanism(
        "feature-used-twice",
        "splits again on a feature that was tested further up",
        "remove the chosen feature before recursing, and make a leaf where none is chosen",
        ["split-feature"],
        _splits_on_a_used_feature,
    ),
    Mechanism(
        "constant-feature-split",
        "splits on a feature that has one value among the node's rows, though it declares that "
        "it stops at so low a score",
        "leave such features out, since their gain ratio is 0 / 0, and NaN is below nothing",
        ["min_gain", "zero_gain"],
        lambda spot: (spot.chosen and spot.candidates[spot.chosen].is_constant) or None,
    ),
    Mechanism(
        "returns-at-empty-branch",
        "gives up on a split when it comes to a value that none of the node's rows has",
        "make only that branch a leaf, and go on with the other values rather than return",
        ["branch-missing", "stopped-early"],
        _gives_up_at_an_empty_branch,
    ),
    Mechanism(
        "branches-by-place",
        "stores a split's branches under 0, 1, 2 and so on, whichever values its rows have",
        "store each branch under its value, not under its place in the loop",
        ["branch-missing", "split-pure", "leaf-label"],
        _branches_by_place,
    ),
    *map(_keeps_branches, (1, 2, 3)),
    Mechanism(
        "rows-from-whole-table",
        "takes a branch's rows from the whole table, not from the node's rows",
        "filter the rows that were passed in",
        ["split-pure", *RULES],
        _rows_from_the_whole_table,
    ),
]
