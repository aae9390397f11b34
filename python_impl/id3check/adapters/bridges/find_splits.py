"""Every way of seeing a split by value in what a program returned for a probe."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, permutations, product
from typing import Any

from .clock import stop_if_too_late
from .errors import BlockedError
from .layout import (
    BESIDE,
    BY_NAME,
    ORDERS,
    SORTED,
    TESTED,
    Layout,
    feature_places,
    has_no_fields,
    is_numbered,
)
from .paths import (
    BOTH,
    EITHER,
    FIRST,
    HERE,
    KEY,
    LAST_WORD,
    LONGEST_RECORD,
    MERGED,
    TESTS,
    WORD,
    cell_at,
    follow,
    is_container,
    joined,
    length,
)
from .probes import has_best_root
from .samples import Sample, general_paths, has_class, is_general
from .table import Table

_MOST_DOUBTFUL = 400
_SIDE = re.compile(
    r"left|right|true|false|yes|no$|zero|one$|neg|pos|mid|cent|^[lmr](_?child|$)", re.I
)
_WHICH_SIDE = re.compile(r"left|right|false|true|^[lr]|[01]$", re.I)
_FEATURE = re.compile(r"(att|feat|col|name|split)\w*$", re.I)
_BACKWARDS = re.compile(r"\.1,.*\.0$")
_MOST_SIDES = 4
_MOST_OTHER_KEYS = 3
# No probe's split needs nearly so many. A longer list holds a node's rows, and is slow to rule out.
_MOST_BRANCHES = 20


def split_layouts(result: Any, table: Table, easy: list[Sample]) -> Iterator[Layout]:
    """Every way of seeing one split in the result, that sees one in the other samples too."""
    doubtful = 0
    for root, node in general_paths(result, 3, table):
        if _leads_into_a_child(root, easy):
            continue
        for branches, items in _branch_places(node, table):
            values = list(_value_places(node, follow(node, branches), items, table))
            if _BACKWARDS.search(branches):
                values = list(filter(_may_run_backwards, values))
            holder = branches.partition(",")[0].rpartition(".")[0] or HERE
            if root != HERE and branches == HERE:  # it may be the children of the real root
                holder = FIRST
            if not values or _leads_into_a_child(joined(root, holder), easy):
                continue
            children = dict.fromkeys(path for item in items for path in _child_places(item, table))
            if "," in branches:  # what lies on a side of a side is no child, but a grandchild
                sides = branches.split(",")
                sides = [it for it in sides if not _is_the_only_side(it, sides, items)]
                children = {it: None for it in children if it.partition(".")[0] not in sides}
            places = sorted(_feature_places(node, branches, table), key=lambda it: it[1] != BY_NAME)
            is_named = False
            for (feature, by), value in product(places, values):
                stop_if_too_late()
                if is_named and by != BY_NAME:
                    break
                skip = _other_keys(follow(node, branches), table) if value == KEY else ""
                stump = Layout(root, feature, by, branches, value, skip=skip)
                if (best_roots := _best_roots(stump, easy)) is None:
                    continue
                # Where a field of its own names the best feature, no number stands for that.
                is_named |= by == BY_NAME and feature.isidentifier() and all(best_roots)
                # Any small number passes for a feature, but few follow the best one about.
                if by != BY_NAME and not all(best_roots):
                    doubtful += len(children)
                    if doubtful > _MOST_DOUBTFUL:
                        continue
                # Among codes, a branch's value would pass for the class of a leaf below it.
                yield from (replace(stump, child=child) for child in children if child != value)


def _may_run_backwards(value: str) -> bool:
    """Some list the side for 1 before that for 0. Any other such reading would undo a bug."""
    return value == SORTED or value.startswith(TESTED)


def _is_the_only_side(side: str, sides: list[str], branches: list[Any]) -> bool:
    """A branch may be a node of its own, which holds the value and has one child."""
    return all([it for it in sides if is_container(follow(one, it))] == [side] for one in branches)


def _best_roots(layout: Layout, easy: list[Sample]) -> list[bool] | None:
    """For each sample, whether its root is the best feature. None if a root cannot be read."""
    try:
        roots = [(next(layout.walk(result, table, {}))[1], table) for table, result in easy]
    except BlockedError:
        return None
    return [has_best_root(*root) for root in roots]


def _feature_places(node: Any, branches: str, table: Table) -> Iterator[tuple[str, str]]:
    # A split may have one branch only, so none but the first can be asked for the feature.
    later_branches = tuple(joined(branches, str(place)) for place in range(1, 10))
    for path, by in feature_places(node, table):
        if is_general(path, table) and not path.startswith(later_branches):
            yield path, by
            if by == BY_NAME and _ends_a_text_below(path, follow(node, branches), table):
                yield joined(path, LAST_WORD), by
    if branches.endswith(TESTS):  # the loop above gets no deeper than a name in `<tests>.0.0`
        name = joined(branches, "0.0")
        for path, by in feature_places(follow(node, name), table):
            if branches != TESTS or by != BY_NAME:
                yield joined(name, path), by
    # Some programs name a split's feature on each of its branches, and not on the split.
    if branches != HERE and isinstance(found := follow(node, branches), dict) and len(found) > 1:
        for path, _ in general_paths(follow(found, FIRST), 1, table):
            names = {str(cell_at(item, path)) for item in found.values()}
            if len(names) == 1 and names <= set(table.features):
                yield joined(joined(branches, FIRST), path), BY_NAME
    elif isinstance(found := follow(node, branches), list) and len(found) > 1:
        for path, by in feature_places(found[0], table):
            is_on_each = len({str(cell_at(item, path)) for item in found}) == 1
            # A name that lies no deeper has been found above.
            is_likely = length(path) > 1 if by == BY_NAME else _FEATURE.search(path)
            if is_likely and is_on_each and is_general(path, table):
                yield joined(joined(branches, "0"), path), by


def _ends_a_text_below(path: str, children: Any, table: Table) -> bool:
    """The root may be named "outlook", and a node below it "sunny -> wind"."""
    return isinstance(children, list) and any(
        cell not in table.features and follow(cell, LAST_WORD) in table.features
        for cell in (cell_at(child, path) for child in children)
    )


def _leads_into_a_child(path: str, easy: list[Sample]) -> bool:
    """Then a part of the tree would pass for the whole, if the whole cannot be read."""
    steps = path.split(".")
    ways = [".".join(steps[: count + 1]) or HERE for count in range(len(steps))]
    return any(_is_a_child(result, way, table) for way in ways for table, result in easy)


def _is_a_child(result: Any, path: str, table: Table) -> bool:
    """Is a node with the same fields above it a split? It is no mere holder of the root if it
    names a feature, or has another child."""
    node = follow(result, path)
    if path == HERE or not isinstance(node, dict):
        return False

    def is_alike(other: Any) -> bool:
        return other is not node and isinstance(other, dict) and other.keys() == node.keys()

    steps = path.split(".")
    above = [follow(result, ".".join(steps[:count])) for count in range(len(steps))]
    beside = above[-1].values() if isinstance(above[-1], dict) else above[-1]
    nodes_above = list(filter(is_alike, above))
    names_a_feature = any(cell in table.features for it in nodes_above for cell in it.values())
    is_in_a_list = any(isinstance(it, list) and sum(map(is_container, it)) > 1 for it in above)
    return names_a_feature or (bool(nodes_above) and (is_in_a_list or any(map(is_alike, beside))))


def _branch_places(node: Any, table: Table) -> Iterator[tuple[str, list[Any]]]:
    for path, found in general_paths(node, 2, table):
        if is_container(found) and 0 < len(found) <= _MOST_BRANCHES:
            yield path, list(found.values()) if isinstance(found, dict) else found
        if isinstance(merged := follow(found, MERGED), dict) and merged:
            yield joined(path, MERGED), list(merged.values())
        if isinstance(found, list) and len(found) == 2 and path != HERE:
            yield f"{path}.1,{path}.0", found[::-1]
    if isinstance(node, dict):
        by_value = [key for key, it in node.items() if _is_by_value(key, it, table)]
        for one, other in combinations(by_value, 2):
            if node[one].keys().isdisjoint(node[other]):
                yield f"{one}{BOTH}{other}", [*node[one].values(), *node[other].values()]
        sides = [key for key in node if isinstance(key, str) and _SIDE.search(key)]
        sides = [key for key in sides if not _holds_rows(node[key])]
        if len(sides) < 2:
            sides = _fields_with_nodes(node)
        for pair in permutations(sides, 2):
            yield ",".join(pair), [node[key] for key in pair]
        for paths in _sides_or_classes(node, table):
            yield ",".join(paths), [follow(node, path) for path in paths]
        if len(sides) > _MOST_SIDES:  # some also have a field such as left_value
            sides = [key for key in sides if is_container(node[key])]
        if 2 < len(sides) <= _MOST_SIDES:
            for three in permutations(sides, 3):
                yield ",".join(three), [node[key] for key in three]


def _sides_or_classes(node: dict[Any, Any], table: Table) -> Iterator[tuple[str, ...]]:
    """Some keep a side's class beside its empty subtree, as `left_class` beside `left`."""
    alike: dict[str, list[str]] = {}
    for key in sorted((key for key in node if isinstance(key, str)), key=str.lower):
        alike.setdefault(_WHICH_SIDE.sub("", key), []).append(key)
    pairs = [keys for keys in alike.values() if len(keys) == 2]
    for subtrees, classes in permutations(pairs, 2):
        sides = [f"{subtree}{EITHER}{label}" for subtree, label in zip(subtrees, classes)]
        found = [follow(node, side) for side in sides]
        has_a_subtree = any(isinstance(node[key], dict) for key in subtrees)
        if has_a_subtree and any(table.class_of(it) is not None for it in found):
            yield from permutations(sides)


def _holds_rows(field: object) -> bool:
    """As `left_rows` does, beside `left_child`."""
    return isinstance(field, list) and len(field) > LONGEST_RECORD


def _is_by_value(field: object, held: object, table: Table) -> bool:
    """Some keep the branches that end in a leaf apart from those that do not."""
    if not (isinstance(field, str) and is_general(field, table) and isinstance(held, dict)):
        return False
    return field.isidentifier() and bool(held) and all(_is_value(key, table) for key in held)


def _fields_with_nodes(node: dict[Any, Any]) -> list[str]:
    """Whatever their names. But a parent has this node among its own fields."""
    return [
        key
        for key, other in node.items()
        if isinstance(key, str) and key.isidentifier() and isinstance(other, dict)
        if len(other.keys() & node.keys()) > 2 and all(it is not node for it in other.values())
    ][:_MOST_SIDES]


def _value_places(node: Any, branches: Any, items: list[Any], table: Table) -> Iterator[str]:
    if isinstance(branches, dict):
        if any(_is_value(key, table) for key in branches):
            yield KEY
        elif is_numbered(branches) and len(items) in map(len, table.values):
            yield from ORDERS
        if has_no_fields(branches) and table.first_code is None:
            yield from _places_on_each(items, table)
        return
    yield from _places_on_each(items, table)
    for path, found in general_paths(node, 2, table):
        is_as_long = isinstance(found, list) and len(found) == len(items)
        if is_as_long and all(_is_value(cell, table) for cell in found):
            yield BESIDE + path
        if len(items) == 2 and table.first_code is None and _is_a_tested_value(path, found, table):
            yield TESTED + path
    if len(items) in map(len, table.values):
        yield from ORDERS


def _places_on_each(branches: list[Any], table: Table) -> Iterator[str]:
    for path, _ in general_paths(branches[0], 2, table):
        if path != KEY and all(_is_value(cell_at(it, path), table) for it in branches):
            yield path


def _is_a_tested_value(path: str, found: Any, table: Table) -> bool:
    """A field such as `question.value`, or the second of a pair such as `(column, value)`.

    Rows, and the node's sides, hold values too.
    """
    steps = path.removesuffix(".1").split(".")
    is_a_field = all(step.isidentifier() and not _SIDE.search(step) for step in steps)
    return is_a_field and isinstance(found, str) and _is_value(found, table)


def _child_places(branch: Any, table: Table) -> Iterator[str]:
    yield HERE
    for path, found in general_paths(branch, 2, table):
        # The only key of a split with one branch would pass for a leaf's class.
        is_leaf = WORD not in path and KEY not in path and has_class(found, table)
        if is_leaf or (is_container(found) and found):
            yield path


def _other_keys(branches: dict[Any, Any], table: Table) -> str:
    words = [*table.features, table.target, *table.classes]
    others = [key for key in branches if not _is_value(key, table) and key not in words]
    are_fields = all(isinstance(key, str) and key.isidentifier() for key in others)
    if len(others) != 1 and not (are_fields and 1 < len(others) <= _MOST_OTHER_KEYS):
        return ""
    # A split below the root may have one more, such as its count of rows.
    splits = [it for it in branches.values() if isinstance(it, dict) and others[0] in it]
    others += [key for it in splits for key in it if not (_is_value(key, table) or key in words)]
    return ",".join(map(str, dict.fromkeys(others)))


def _is_value(cell: object, table: Table) -> bool:
    return any(table.value_of(column, cell) is not None for column in range(len(table.features)))
