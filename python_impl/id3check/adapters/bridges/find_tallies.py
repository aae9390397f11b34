"""Finds the counts or the rows from which to read leaves that have no class of their own."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any

from .leaves import COUNTED, EACH, IN_ORDER, classes_in, holder_of
from .paths import ALL, HERE, LAST, cell_at, follow, is_container, joined
from .samples import Sample, general_paths, is_general
from .table import Table

_FOR_A_CLASS = re.compile(
    r"_*(leaf|class|node)?_?(label|class|klass|cls|prediction|result|answer|decision|output)_?",
    re.IGNORECASE,
)
_THE_POSITIVE_CLASS = re.compile(r"positive|pos_?(class|label|val\w*)", re.IGNORECASE)


def tally_places(leaves: list[Sample], splits: list[Sample], places: Iterable[str]) -> list[str]:
    """None if one of `places` may be the leaves' own class: the counts would hide a wrong one."""
    tallies = dict.fromkeys(
        path
        for table, leaf in leaves
        for holder, found in general_paths(leaf, 1, table)
        if is_container(found) and found
        for path in _tallies(holder, found, leaf, table)
    )
    outside = [path for path in places if not is_inside(path, tallies)]
    outside = [path for path in outside if not _THE_POSITIVE_CLASS.fullmatch(path)]
    if any(_has_a_field_for_it(leaf) for _, leaf in leaves):
        return [] if outside else [path for path in tallies if path.endswith(ALL)]
    if not tallies or any(_may_be_its_class(path, leaves, splits) for path in outside):
        return []
    return list(tallies)


def is_inside(path: str, tallies: Iterable[str]) -> bool:
    holders = set(map(holder_of, tallies))
    return HERE in holders or any(f"{path}.".startswith(f"{holder}.") for holder in holders)


def is_sure_among_codes(tally: str, leaves: list[Sample]) -> bool:
    """A list of one class is, and so are shares. In [0.0, 1.0], the 1.0 is no class."""
    held = (follow(leaf, holder_of(tally)) for _, leaf in leaves)
    return tally.endswith(ALL) or (tally.endswith(IN_ORDER) and all(map(_are_shares, held)))


def _are_shares(found: Any) -> bool:
    are_floats = isinstance(found, list) and all(isinstance(it, float) for it in found)
    return are_floats and math.isclose(sum(found), 1)


def _tallies(holder: str, found: Any, leaf: Any, table: Table) -> Iterator[str]:
    if classes_in(leaf, joined(holder, COUNTED), table):
        yield joined(holder, COUNTED)
    elif isinstance(found, list):
        if len(found) > 2 and table.class_of(cell_at(found, ALL)) is not None:
            yield joined(holder, ALL)
        steps = list(IN_ORDER) if len(found) == len(table.classes) > 1 else []
        if len(found) > 2 and is_container(row := found[0]):
            names = [key for key in row if str(key).isidentifier()] if isinstance(row, dict) else []
            steps = [f"{EACH}.{it}" for it in ["0", LAST, *names] if is_general(it, table)]
        for path in (joined(holder, step) for step in steps):
            if len(classes_in(leaf, path, table) or ()) == 1:
                yield path


def _has_a_field_for_it(leaf: Any) -> bool:
    fields = leaf.items() if isinstance(leaf, dict) else ()
    return any(_FOR_A_CLASS.fullmatch(str(name)) and not is_container(it) for name, it in fields)


def _may_be_its_class(path: str, leaves: list[Sample], splits: list[Sample]) -> bool:
    """As against a default that every node of a tree has, or a flag or a depth among codes."""
    cells = [(table, cell_at(leaf, path)) for table, leaf in leaves]
    if not leaves[0][0].is_in_words and (
        all(cell is True for _, cell in cells)
        or any(isinstance(it, (int, float)) and not table.class_of(it) for table, it in cells)
    ):
        return False
    first: dict[int, object] = {}
    cells += [(table, cell_at(split, path)) for table, split in splits]
    return not splits or any(
        first.setdefault(id(table), table.class_of(cell)) != table.class_of(cell)
        for table, cell in cells
    )
