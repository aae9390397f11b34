"""Finds where a program keeps the parts of its tree, from what it returned for the probes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice, product
from typing import Any, NamedTuple

from .clock import stop_if_too_late
from .errors import BlockedError
from .find_labels import with_labels
from .find_splits import split_layouts
from .find_thresholds import threshold_layouts
from .layout import BY_NAME, ORDERS, Layout
from .paths import HERE, length
from .probes import answers_of, right_answers
from .samples import Sample, fingerprint, tree_or_none
from .serve import Message

# Nodes with many links to each other give millions. Real layouts come early, being short.
_MOST_CANDIDATES = 20_000
_MOST_RANKED = 100
_MOST_MIXING = 6
_NEARLY_ALL = 0.85
_FALLBACK = re.compile(r"major|default|common|parent|fallback|mode", re.IGNORECASE)
_FOUND: dict[object, list[Layout]] = {}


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
    needs_no_order: bool
    """The value that a node tests may happen to sort first in every probe."""
    hard_ones_read: int
    shortness: int


def find_layouts(easy: list[Sample], hard: list[Sample]) -> list[Layout]:
    """The best layouts under which every easy sample is a tree. Nothing tells them apart."""
    # Many calls give the very same results, and a search may take a second.
    key = fingerprint(easy), fingerprint(hard)
    if key not in _FOUND:
        _FOUND[key] = _best_layouts(easy, hard)
    return _FOUND[key]


def find_right_layouts(samples: list[Sample]) -> list[Layout]:
    """The first under which the trees give each row its class, if there is one.

    This only screens a call. With codes, one table is too little to rank layouts by: some other
    field that holds 0 and 1 may pass for the value, or for the class.
    """
    key = fingerprint(samples)
    if key not in _FOUND:
        _FOUND[key] = list(islice(_right_layouts(samples), 1))
    return _FOUND[key]


def _while_there_is_time(layouts: Iterable[Layout]) -> Iterator[Layout]:
    for layout in islice(layouts, _MOST_CANDIDATES):
        stop_if_too_late()
        yield layout


def _right_layouts(samples: list[Sample]) -> Iterator[Layout]:
    right = [right_answers(table) for table, _ in samples]
    for candidates in _candidates(samples):
        for splits in _while_there_is_time(candidates):
            try:
                if _mixes_classes(splits, samples):
                    continue
            except BlockedError:
                continue
            for layout, _ in with_labels(splits, samples, []):
                if [answers_of(layout.read(data, it), it) for it, data in samples] == right:
                    yield layout


def _best_layouts(easy: list[Sample], hard: list[Sample]) -> list[Layout]:
    right = [answer for table, _ in easy for answer in right_answers(table)]
    ranked: dict[Layout, _Rank] = {}
    for candidates in _candidates(easy):
        for _, equally_deep in groupby(
            _while_there_is_time(candidates), key=lambda it: max(length(it.root), 1)
        ):
            ranked |= _ranked(equally_deep, easy, hard, right)
            if any(rank.is_leaves_own and rank.share_right == 1 for rank in ranked.values()):
                break  # the roots that lie deeper are this tree's own nodes
        if ranked:
            break
    best = max(ranked.values(), default=None)
    return [_strictest(layout, easy) for layout, rank in ranked.items() if rank == best]


def _strictest(layout: Layout, easy: list[Sample]) -> Layout:
    strict = replace(layout, has_leaves_as_splits=False)
    reads_the_same = all(tree_or_none(strict, it) == tree_or_none(layout, it) for it in easy)
    return strict if reads_the_same else layout


def _ranked(
    layouts: Iterable[Layout], easy: list[Sample], hard: list[Sample], right: list[str]
) -> dict[Layout, _Rank]:
    """Thousands may see a stump where one sees the tree, so those that see most go first."""
    has_words = all(table.is_in_words for table, _ in easy)
    ranked: dict[Layout, _Rank] = {}
    sizes = _sizes(layouts, easy)
    fullest = _worth_ranking(sorted(sizes, key=lambda layout: -sizes[layout]), easy)
    for _, group in groupby(fullest, key=sizes.get):
        for splits in _while_there_is_time(group):
            for layout, is_leaves_own in with_labels(splits, easy, hard):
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
    splits: dict[Layout, list[Any]] = {}
    for layout in layouts:
        found = []
        try:
            for table, result in easy:
                for data, node in layout.walk(result, table, {}):
                    values = tuple(node.get("branches", ()))
                    if not table.words.issuperset(values):
                        raise BlockedError("a branch is for no value")
                    # A node for a branch, such as "wind -> weak", names the feature as well.
                    if layout.is_by_position and len(values) == 1:
                        raise BlockedError("a split has one branch")
                    found.append((id(data), node.get("feature"), node.get("threshold"), values))
        except BlockedError:
            continue
        splits[layout] = [node for node in found if node[1]]
        # Such a `child` only leads into the leaves, perhaps to the first of several classes.
        is_idle = layout.child != HERE and splits[layout] == splits.get(replace(layout, child=HERE))
        if is_idle and len(splits[layout]) > len(easy):
            continue
        by_nodes.setdefault(tuple(found), []).append(layout)
    return {
        layout: len(nodes)
        for nodes, alike in by_nodes.items()
        for plainest in [max(map(_plainness, alike))]
        for layout in alike
        if _plainness(layout) == plainest
    }


def _plainness(layout: Layout) -> tuple[bool, bool, bool, int]:
    paths = [layout.root, layout.feature, layout.branches, layout.value, layout.child]
    steps = sum(map(length, [*paths, layout.threshold, layout.below]))
    return layout.by == BY_NAME, not layout.is_by_position, layout.value not in ORDERS, -steps


def _candidates(easy: list[Sample]) -> Iterator[Iterable[Layout]]:
    """Layouts that lack only their `label`, as one sample after another suggests them."""
    of_words = [(table, result) for table, result in easy if not table.numeric]
    of_numbers = [(table, result) for table, result in easy if table.numeric]
    if not of_numbers:
        yield from (split_layouts(result, table, of_words) for table, result in of_words)
    elif not of_words:
        yield from (threshold_layouts(result, table) for table, result in of_numbers)
    elif thresholds := find_layouts(of_numbers[:-1] or of_numbers, []):  # the last one is mixed
        yield (
            replace(words, threshold=numbers.threshold, below=numbers.below, above=numbers.above)
            for words, numbers in product(find_layouts(of_words, []), thresholds)
        )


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
    is_by_name, is_by_value, needs_no_order, shortness = _plainness(layout)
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
        needs_no_order=needs_no_order,
        hard_ones_read=sum(tree_or_none(layout, sample) is not None for sample in hard),
        shortness=shortness - sum(map(length, layout.label.split(","))),
    )
