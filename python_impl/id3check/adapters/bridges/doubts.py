"""Further probes, for a call that may work only in part, or for a program that may be no ID3."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from .calls import Learned
from .errors import BlockedError, ProgramError
from .in_two import splits_in_two
from .layout import BY_NAME, SORTED, Layout, nodes_of
from .leaves import is_a_tally, truth
from .paths import ALL, KEY, cell_at, follow, is_container, paths_in
from .probes import (
    easy_probes,
    every_row_probe,
    has_best_root,
    in_other_words,
    kind_of_features,
    lone_row_probes,
    many_ways_probe,
    rare_class_probes,
    right_answers,
    stump_probes,
    with_doses_mirrored,
)
from .runs import (
    Runs,
    answered,
    depth_of,
    is_all_right,
    predicted,
    run_probes,
    tree_as_read,
    tree_of,
)
from .serve import Message
from .table import Table

# The steps from a branch to its own list of branches, one of those, its list, a leaf and a class.
_TO_A_LOWER_LEAF = 5
_OTHER_CLASS_CODES = (7, 8)


def fits_stumps(learned: Learned, accepts: Message) -> bool:
    """Does it find the one feature that settles the class, in whichever column that stands?"""
    if kind_of_features(accepts) != "categorical":
        return False
    probes = stump_probes(accepts)
    runs, _ = run_probes(learned.call, probes, patience=1)
    has_roots = all(has_best_root(tree_of(learned, *run), run[0]) for run in runs)
    return len(runs) == len(probes) and has_roots and is_all_right(learned, runs)


def makes_only_stumps(learned: Learned, accepts: Message) -> bool:
    """Then it may be one step of a learner, which calls it once for each level."""
    runs, _ = run_probes(learned.call, easy_probes(accepts), patience=1)
    return max((depth_of(tree_as_read(learned, *run)) for run in runs), default=0) == 1


def has_seen_every_row(learned: Learned, accepts: Message) -> bool:
    """Does its tree have a way for each row of a table in which no two rows are alike?"""
    runs, _ = run_probes(learned.call, [every_row_probe(accepts)], patience=1)
    answers = [answer for run in runs for answer in answered(learned, *run)]
    return bool(answers) and None not in answers


def leaves_out_rows(learned: Learned, accepts: Message, is_faulty: bool) -> bool:
    """Code that keeps rows back for testing passes only a part on. The learner is not to blame."""
    call = learned.call
    if call.trust == "certain":
        return False
    if kind_of_features(accepts) == "numeric":
        return call.reads_a_file and _loses_the_first_row(learned, accepts)
    runs, _ = run_probes(call, [every_row_probe(accepts)], patience=1)
    # It may have failed, or left no tree, on the few rows that it drew.
    if call.draws_lots and not (runs and answered(learned, *runs[0]) == runs[0][0].labels):
        return True
    for table, fitted in runs:
        answers = answered(learned, table, fitted)
        if len(set(answers) - {None}) < 2:
            continue
        # A learner's own slip loses one row, or nearly all. A reader's may be no slip.
        if (1 if call.reads_a_file else 2) <= answers.count(None) <= len(answers) * 0.7:
            return True
        if call.reads_a_file and not is_faulty and answers != table.labels:
            return True
    return call.reads_a_file and _loses_one_end(learned, accepts)


def _loses_one_end(learned: Learned, accepts: Message) -> bool:
    """Its branches may come from the whole table, and hide that its splits come from a part."""
    splits = [_splits(learned, probe) for probe in rare_class_probes(accepts)]
    return splits in ([False, True, True], [True, True, False])


def _loses_the_first_row(learned: Learned, accepts: Message) -> bool:
    """Its reader may take that for a second line of headings."""
    return [_splits(learned, probe) for probe in lone_row_probes(accepts)] == [False, True]


def _splits(learned: Learned, probe: Table) -> bool:
    runs, _ = run_probes(learned.call, [probe], patience=1)
    return any(depth_of(tree_as_read(learned, *run)) for run in runs)


def takes_the_header_for_a_row(learned: Learned, probe: Table) -> bool:
    """For a program that only predicts. Then a row of the features' names has a class."""
    runs, _ = run_probes(learned.call, [replace(probe, queries=[probe.features])], patience=1)
    for _, fitted in runs:
        with suppress(ProgramError, BlockedError, KeyError):
            return list(fitted.predicts[learned.predict]()) == [probe.target]
    return False


def overlooks_branches(learned: Learned, easy: Runs) -> bool:
    """As it is read, does a split lack a branch that the program's node has, or a lower split?"""
    for table, fitted in easy:
        if learned.layouts and table.is_in_words:
            layout = learned.layouts[0]
            with suppress(BlockedError):
                splits = [it for it in layout.walk(fitted.data, table, {}) if "branches" in it[1]]
                if any(
                    _has_an_unread_branch(data, node, table)
                    or _has_an_unread_split(data, node, table, layout)
                    for data, node in splits
                ):
                    return True
    return False


def repeats_the_feature_above(learned: Learned, easy: Runs) -> bool:
    """If every lower split does, its node holds the feature of the branch that leads to it."""
    if not learned.layouts:
        return False
    splits = [node for run in easy for node in nodes_of(tree_as_read(learned, *run))]
    repeats = [
        child["feature"] == node["feature"]
        for node in splits
        for child in node.get("branches", {}).values()
        if len(child.get("branches", ())) > 1
    ]
    return len(repeats) > 1 and all(repeats)


def _has_an_unread_branch(data: object, node: Message, table: Table) -> bool:
    """`data` is the program's node, and `node` what was read from it."""
    lacking = table.values[table.features.index(node["feature"])].keys() - node["branches"]
    holders = (found for _, found in paths_in(data, 2) if isinstance(found, dict))
    return any(isinstance(it.get(value), (dict, str)) for it in holders for value in lacking)


def _has_an_unread_split(data: object, node: Message, table: Table, layout: Layout) -> bool:
    branches = follow(data, layout.branches)
    if not is_container(branches):
        return False
    items = branches.values() if isinstance(branches, dict) else branches
    held = sum(_holds_a_split(item, table, layout) for item in items)
    return held > sum("feature" in child for child in node["branches"].values())


def _holds_a_split(branch: object, table: Table, layout: Layout) -> bool:
    """It has several classes, and the values of just one feature. Rows would lack its name."""
    words = {found for _, found in paths_in(branch, _TO_A_LOWER_LEAF) if isinstance(found, str)}
    varied = [name for name, it in zip(table.features, table.values) if len(words & it.keys()) > 1]
    if len(words & table.classes.keys()) < 2 or len(varied) != 1:
        return False
    return varied[0] in words or layout.by != BY_NAME


def rests_on_a_sets_order(learned: Learned, easy: Runs) -> bool:
    """Branches in the order of a set of words may pass for sorted ones, by chance."""
    probe = easy[0][0]
    if not learned.is_by_position or probe.first_code is not None or probe.numeric:
        return False
    if not is_all_right(learned, easy[:1]):
        return False  # then a wrong answer in other words would show nothing
    runs, _ = run_probes(learned.call, in_other_words(probe), patience=1)
    return not is_all_right(learned, runs)


def has_sides_that_change_places(learned: Learned, easy: Runs) -> bool:
    """A program that lists its leaves first seems to list the lower side first, on the probes."""
    is_in_a_list = any(layout.below[-1:].isdecimal() for layout in learned.layouts or ())
    if not (is_in_a_list and is_all_right(learned, easy)):
        return False
    numeric = [probe for probe, _ in easy if probe.numeric]
    runs, _ = run_probes(learned.call, list(map(with_doses_mirrored, numeric[:1])), patience=1)
    return not is_all_right(learned, runs)


def misreads_codes(learned: Learned, hard: Runs) -> bool:
    """A branch's place passes for its value's code, until a node lacks one of the values."""
    if not (learned.layouts and learned.predict) or learned.call.first_code is None:
        return False
    return any(
        predicted(learned.predict, table, fitted) == right_answers(table) != answers
        for table, fitted in hard
        if len(table.features) > 1 and (answers := answered(learned, table, fitted))
    )


def takes_places_for_codes(learned: Learned, hard: Runs) -> bool:
    """The same, where it has no predict: are the keys 0, 1 and so on whichever values there are?"""
    if learned.predict or learned.call.first_code is None:
        return False
    if not learned.layouts or learned.layouts[0].value != KEY:
        return False
    by_place = replace(learned, layouts=[replace(learned.layouts[0], value=SORTED)])
    return any(is_all_right(by_place, [run]) and not is_all_right(learned, [run]) for run in hard)


def is_in_two(learned: Learned, easy: Runs, accepts: Message) -> bool:
    """Its predictions must not be judged as an ID3's. With two values, it is one."""
    if accepts.get("values") == 2 or learned.layouts is None:
        return False
    if learned.layouts and is_all_right(learned, easy):
        return False
    return any(splits_in_two(fitted.data, table) for table, fitted in easy if not table.numeric)


def predicts_as_id3(learned: Learned, accepts: Message) -> bool:
    """For a program that only predicts from codes. It may as well split them at thresholds."""
    if accepts.get("values") == 2 or not learned.predict:
        return bool(learned.predict)
    probe, answer = many_ways_probe(accepts)
    runs, _ = run_probes(learned.call, [probe], patience=1)
    return [predicted(learned.predict, *run) for run in runs] == [[answer]]


def takes_blanks_for_a_class(learned: Learned, probe: Table) -> bool:
    """A program may fill a table with 0, and never put the rows in. With other codes for the
    classes, its rows then reach both real classes and 0."""
    if not learned.layouts or 0 not in learned.call.coded(probe).classes.values():
        return False
    layout, call = learned.layouts[0], replace(learned.call, class_codes=_OTHER_CLASS_CODES)
    for table, fitted in run_probes(call, [probe], patience=1)[0]:
        tree: Message = {}
        try:
            nodes = {id(ours): theirs for theirs, ours in layout.walk(fitted.data, table, tree)}
        except BlockedError:
            return False
        leaves = (nodes.get(id([*table.descend(tree, row)][-1])) for row in table.rows)
        cells = [cell_at(it, layout.label) if is_container(it) else it for it in leaves]
        return 0 in cells and any(table.class_of(it) is not None for it in cells)
    return False


def overlooks_its_own_words(learned: Learned, easy: Runs) -> bool:
    """Are its leaves read by their rows, although each says yes or no where a split has its
    feature? The rows would hide a leaf that says the wrong one."""
    for layout in (learned.layouts or [])[:1]:
        if layout.label.endswith(ALL) or is_a_tally(layout.label):
            table, fitted = easy[0]
            nodes, field = layout.walk(fitted.data, table, {}), layout.feature.partition(".")[0]
            cells = [cell_at(data, field) for data, node in nodes if "feature" not in node]
            return all(isinstance(cell, str) and truth(cell) is not None for cell in cells)
    return False
