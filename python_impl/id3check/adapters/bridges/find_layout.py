"""Finds where a program keeps the parts of its tree, from what it returned for the probes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, permutations, product
from typing import Any, NamedTuple

from .errors import BlockedError
from .find_thresholds import threshold_layouts
from .layout import BESIDE, BY_NAME, ORDERS, Layout, feature_places, is_mark
from .paths import (
    ALL,
    FIRST,
    HERE,
    KEY,
    WORD,
    cell_at,
    follow,
    is_container,
    joined,
    length,
    paths_in,
)
from .probes import answers_of, has_best_root, is_well_formed, right_answers
from .serve import Message
from .table import Table

Sample = tuple[Table, Any]
"""A probe, and what the program made of it as plain data."""

_MOST_RANKED = 100
_MOST_MIXING = 6
_NEARLY_ALL = 0.85
_MOST_DOUBTFUL = 400
_SIDE = re.compile(r"left|right|true|false|yes|no$|zero|one$|neg|pos|mid|cent|^[lmr]_?child", re.I)
_MOST_SIDES = 4
_FALLBACK = re.compile(r"major|default|common|parent|fallback|mode", re.IGNORECASE)


class _Rank(NamedTuple):
    """How good a layout is. An earlier field outweighs all later ones.

    `share_right` comes late on purpose. If a program puts the wrong class in its leaves, and keeps
    the right one in some other field, then the layout that reads its leaves must still win.
    """

    is_varied: bool
    has_proof_of_order: bool
    answered: int
    nodes_by_words: int
    """Else a split that also holds its majority would pass for a leaf, and the tree for a stump."""
    is_leaves_own: bool
    is_no_fallback: bool
    share_right: float
    is_by_name: bool
    is_by_value: bool
    hard_ones_read: int
    shortness: int


def find_layouts(easy: list[Sample], hard: list[Sample]) -> list[Layout]:
    """The best layouts under which every easy sample is a tree. Nothing tells them apart."""
    right = [answer for table, _ in easy for answer in right_answers(table)]
    ranked: dict[Layout, _Rank] = {}
    for candidates in _candidates(easy):
        for _, equally_deep in groupby(candidates, key=lambda it: max(length(it.root), 1)):
            ranked |= _ranked(equally_deep, easy, hard, right)
            if any(rank.is_leaves_own and rank.share_right == 1 for rank in ranked.values()):
                break  # the roots that lie deeper are this tree's own nodes
        if ranked:
            break
    best = max(ranked.values(), default=None)
    return [layout for layout, rank in ranked.items() if rank == best]


def _ranked(
    layouts: Iterable[Layout], easy: list[Sample], hard: list[Sample], right: list[str]
) -> dict[Layout, _Rank]:
    """Thousands may see a stump where one sees the tree, so those that see most go first."""
    has_words = all(table.is_in_words for table, _ in easy)
    ranked: dict[Layout, _Rank] = {}
    sizes = _sizes(layouts, easy)
    fullest = _worth_ranking(sorted(sizes, key=lambda layout: -sizes[layout]), easy)
    for _, group in groupby(fullest, key=sizes.get):
        for splits in group:
            for layout, is_leaves_own in _with_labels(splits, easy, hard):
                rank = _rank(layout, is_leaves_own, easy, hard, right)
                # A row that was read as one cell has words in it too.
                if rank.share_right > _NEARLY_ALL or not layout.cuts_text:
                    ranked[layout] = rank
        for rank in ranked.values():
            is_proved = rank.share_right == 1 or (has_words and rank.is_by_value)
            if is_proved and rank.is_varied and rank.is_leaves_own:
                return ranked
    return ranked


def _worth_ranking(layouts: list[Layout], easy: list[Sample]) -> list[Layout]:
    """Codes and positions can be seen anywhere, so of those, a few that mix classes are enough."""
    has_words = all(table.is_in_words for table, _ in easy)
    kept: list[Layout] = []
    mixing = 0
    for layout in layouts:
        if (layout.is_by_position or not has_words) and _mixes_classes(layout, easy):
            mixing += 1
            if mixing > _MOST_MIXING:
                continue
        kept.append(layout)
        if len(kept) == _MOST_RANKED:
            break
    return kept


def _mixes_classes(layout: Layout, easy: list[Sample]) -> bool:
    """Do rows of different classes reach one leaf?"""
    for table, result in easy:
        tree: Message = {}
        list(layout.walk(result, table, tree))
        classes: dict[int, str] = {}
        for query, right in zip(table.queries, right_answers(table)):
            *_, leaf = table.descend(tree, query)
            if classes.setdefault(id(leaf), right) != right:
                return True
    return False


def _sizes(layouts: Iterable[Layout], easy: list[Sample]) -> dict[Layout, int]:
    """How many nodes each layout finds, if it fits every sample. Of several that find the very
    same nodes, only the plainest are kept."""
    by_nodes: dict[tuple[Any, ...], list[Layout]] = {}
    for layout in layouts:
        found = []
        try:
            for table, result in easy:
                for data, node in layout.walk(result, table, {}):
                    values = tuple(node.get("branches", ()))
                    if not table.words.issuperset(values):
                        raise BlockedError("a branch is for no value")
                    found.append((id(data), node.get("feature"), node.get("threshold"), values))
        except BlockedError:
            continue
        by_nodes.setdefault(tuple(found), []).append(layout)
    return {
        layout: len(nodes)
        for nodes, alike in by_nodes.items()
        for plainest in [max(map(_plainness, alike))]
        for layout in alike
        if _plainness(layout) == plainest
    }


def _plainness(layout: Layout) -> tuple[bool, bool, int]:
    paths = [layout.root, layout.feature, layout.branches, layout.value, layout.child]
    steps = sum(map(length, [*paths, layout.threshold, layout.below]))
    return layout.by == BY_NAME, not layout.is_by_position, -steps


def _candidates(easy: list[Sample]) -> Iterator[Iterable[Layout]]:
    """Layouts that lack only their `label`, as one sample after another suggests them."""
    of_words = [(table, result) for table, result in easy if not table.numeric]
    of_numbers = [(table, result) for table, result in easy if table.numeric]
    if not of_numbers:
        yield from (_split_layouts(result, table, of_words) for table, result in of_words)
    elif not of_words:
        yield from (threshold_layouts(result, table) for table, result in of_numbers)
    elif thresholds := find_layouts(of_numbers[:-1] or of_numbers, []):  # the last one is mixed
        yield (
            replace(words, threshold=numbers.threshold, below=numbers.below, above=numbers.above)
            for words, numbers in product(find_layouts(of_words, []), thresholds)
        )


def _paths(data: Any, longest: int, table: Table) -> Iterator[tuple[str, Any]]:
    return (place for place in paths_in(data, longest) if _is_general(place[0], table))


def _is_general(path: str, table: Table) -> bool:
    """A path that leads through one of this table's words would fit no other table."""
    return table.words.isdisjoint(step for step in path.split(".") if not step.isdecimal())


def _split_layouts(result: Any, table: Table, easy: list[Sample]) -> Iterator[Layout]:
    """Every way of seeing one split in the result, that sees one in the other samples too."""
    doubtful = 0
    for root, node in _paths(result, 3, table):
        steps = root.split(".")
        ways = (".".join(steps[: count + 1]) for count in range(len(steps)))
        if any(_is_a_child(result, way or HERE, table) for way in ways):
            continue
        for branches, items in _branch_places(node, table):
            values = list(_value_places(node, follow(node, branches), items, table))
            if not values or _is_a_child(node, branches.rpartition(".")[0] or HERE, table):
                continue
            children = dict.fromkeys(path for item in items for path in _child_places(item, table))
            for (feature, by), value in product(_feature_places(node, branches, table), values):
                skip = _other_keys(follow(node, branches), table) if value == KEY else ""
                stump = Layout(root, feature, by, branches, value, skip=skip)
                if (best_roots := _best_roots(stump, easy)) is None:
                    continue
                # Any small number passes for a feature, but few follow the best one about.
                if by != BY_NAME and not all(best_roots):
                    doubtful += len(children)
                    if doubtful > _MOST_DOUBTFUL:
                        continue
                yield from (replace(stump, child=child) for child in children)


def _best_roots(layout: Layout, easy: list[Sample]) -> list[bool] | None:
    """For each sample, whether its root is the best feature. None if a root cannot be read."""
    try:
        roots = [(next(layout.walk(result, table, {}))[1], table) for table, result in easy]
    except BlockedError:
        return None
    return [has_best_root(*root) for root in roots]


def _feature_places(node: Any, branches: str, table: Table) -> Iterator[tuple[str, str]]:
    yield from (place for place in feature_places(node, table) if _is_general(place[0], table))
    # Some programs name a split's feature on each of its branches, and not on the split.
    if branches != HERE and isinstance(found := follow(node, branches), dict) and len(found) > 1:
        for path, _ in _paths(follow(found, FIRST), 1, table):
            names = {str(cell_at(item, path)) for item in found.values()}
            if len(names) == 1 and names <= set(table.features):
                yield joined(joined(branches, FIRST), path), BY_NAME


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
    return names_a_feature or (bool(nodes_above) and any(map(is_alike, beside)))


def _branch_places(node: Any, table: Table) -> Iterator[tuple[str, list[Any]]]:
    for path, found in _paths(node, 2, table):
        if is_container(found) and found:
            yield path, list(found.values()) if isinstance(found, dict) else found
        if isinstance(found, list) and len(found) == 2 and path != HERE:
            yield f"{path}.1,{path}.0", found[::-1]
    if isinstance(node, dict):
        sides = [key for key in node if isinstance(key, str) and _SIDE.search(key)]
        for pair in permutations(sides, 2):
            yield ",".join(pair), [node[key] for key in pair]
        if len(sides) > _MOST_SIDES:  # some also have a field such as left_value
            sides = [key for key in sides if is_container(node[key])]
        if 2 < len(sides) <= _MOST_SIDES:
            for three in permutations(sides, 3):
                yield ",".join(three), [node[key] for key in three]


def _value_places(node: Any, branches: Any, items: list[Any], table: Table) -> Iterator[str]:
    if isinstance(branches, dict):
        if any(_is_value(key, table) for key in branches):
            yield KEY
        return
    for path, _ in _paths(items[0], 2, table):
        if path != KEY and all(_is_value(cell_at(item, path), table) for item in items):
            yield path
    for path, found in _paths(node, 2, table):
        if isinstance(found, list) and found and all(_is_value(cell, table) for cell in found):
            yield BESIDE + path
    if len(items) in map(len, table.values):
        yield from ORDERS


def _child_places(branch: Any, table: Table) -> Iterator[str]:
    yield HERE
    for path, found in _paths(branch, 2, table):
        # The only key of a split with one branch would pass for a leaf's class.
        is_leaf = WORD not in path and KEY not in path and _has_class(found, table)
        if is_leaf or (is_container(found) and found):
            yield path


def _has_class(cell: object, table: Table) -> bool:
    """Is it a class, or a text such as "leaf: yes"?"""
    return any(table.class_of(found) is not None for _, found in paths_in(cell, 0))


def _other_keys(branches: dict[Any, Any], table: Table) -> str:
    words = [*table.features, table.target, *table.classes]
    others = [key for key in branches if not _is_value(key, table) and key not in words]
    return ",".join(map(str, others)) if len(others) == 1 else ""


def _is_value(cell: object, table: Table) -> bool:
    return any(table.value_of(column, cell) is not None for column in range(len(table.features)))


def _with_labels(
    layout: Layout, easy: list[Sample], hard: list[Sample]
) -> Iterator[tuple[Layout, bool]]:
    """The layout with each place for a class, and whether that place is set in leaves alone."""
    leaves: list[Sample] = []
    splits: list[Sample] = []
    for table, result in easy + hard:
        try:
            nodes = list(layout.walk(result, table, {}))
        except BlockedError:
            continue  # a hard one
        for data, node in nodes:
            cell = cell_at(data, HERE)
            if is_container(cell) or (table.class_of(cell) is None and _has_class(cell, table)):
                (splits if "feature" in node else leaves).append((table, data))

    places = _class_places(leaves, 2) or _class_places(leaves, 3)
    # Leaves with no class of their own may list the classes of their rows.
    if lists := _lists_of_classes(leaves):
        places = places if any(_is_own_class(path, lists) for path in places) else lists
    holders = {path: {n for n, leaf in enumerate(leaves) if _holds(*leaf, path)} for path in places}
    of_leaves_alone = [
        path
        for path in places
        if path in (layout.feature, layout.threshold)
        or not any(_holds(*split, path) for split in splits)
    ]
    shared = (layout.feature, layout.threshold)  # a feature may be named like a class
    for first in places or [HERE]:
        # Some programs keep the class elsewhere in one kind of leaf.
        paths, covered = [first], set(holders.get(first, ()))
        for other in of_leaves_alone:
            if not holders[other] & covered:
                paths.append(other)
                covered |= holders[other]
        marks = _leaf_marks([p for p in paths if p not in shared], leaves, splits)
        candidate = replace(layout, label=",".join(paths), leaf_marks=marks)
        if all(_tree(candidate, sample) for sample in easy):
            yield candidate, first in of_leaves_alone or not places


def _class_places(leaves: list[Sample], longest: int) -> dict[str, None]:
    return dict.fromkeys(
        path
        for table, leaf in leaves
        for path, _ in _paths(leaf, longest, table)
        if _holds(table, leaf, path)
    )


def _lists_of_classes(leaves: list[Sample]) -> dict[str, None]:
    return dict.fromkeys(
        f"{path}.{ALL}".lstrip(".")
        for table, leaf in leaves
        for path, found in _paths(leaf, 1, table)
        if isinstance(found, list) and len(found) > 2 and _holds(table, found, ALL)
    )


def _is_own_class(path: str, lists: Iterable[str]) -> bool:
    """As against one of those lists, or an item of it."""
    return not {f"{path}.{ALL}".lstrip("."), re.sub(r"\d+$", ALL, path)} & set(lists)


def _leaf_marks(labels: list[str], leaves: list[Sample], splits: list[Sample]) -> tuple[str, ...]:
    """Of the places for a class, and of flags such as `is_leaf`, those that no split has set."""
    flags = [path for _, leaf in leaves[:1] for path, cell in paths_in(leaf, 1) if cell is True]
    return tuple(
        path
        for path in [*labels, *flags]
        if not any(is_mark(cell_at(node, path), table) for table, node in splits)
    )


def _holds(table: Table, node: Any, path: str) -> bool:
    return table.class_of(cell_at(node, path)) is not None


def _tree(layout: Layout, sample: Sample) -> Message | None:
    table, result = sample
    try:
        tree = layout.read(result, table)
    except BlockedError:
        return None
    return tree if is_well_formed(tree, table) else None


def _nodes_by_words(layout: Layout, easy: list[Sample]) -> int:
    """Only words and thresholds prove a split. Codes and positions can be seen anywhere."""
    is_proved = not layout.is_by_position and all(table.first_code is None for table, _ in easy)
    if not (is_proved or layout.threshold):
        return 0
    return sum(1 for table, result in easy for _ in layout.walk(result, table, {}))


def _rank(
    layout: Layout, is_leaves_own: bool, easy: list[Sample], hard: list[Sample], right: list[str]
) -> _Rank:
    answers = [
        answer for table, result in easy for answer in answers_of(layout.read(result, table), table)
    ]
    is_by_name, is_by_value, shortness = _plainness(layout)
    return _Rank(
        is_varied=len(set(answers) - {None}) > 1,
        has_proof_of_order=is_by_value or answers == right,
        answered=len(answers) - answers.count(None),
        nodes_by_words=_nodes_by_words(layout, easy),
        is_leaves_own=is_leaves_own,
        is_no_fallback=not _FALLBACK.search(layout.label),
        share_right=sum(answer == label for answer, label in zip(answers, right)) / len(right),
        is_by_name=is_by_name,
        is_by_value=is_by_value,
        hard_ones_read=sum(_tree(layout, sample) is not None for sample in hard),
        shortness=shortness - sum(map(length, layout.label.split(","))),
    )
