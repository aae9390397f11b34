"""Where a program keeps the parts of its tree, and reading a tree from there."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

from .errors import BlockedError, CannotTellError
from .paths import HERE, KEY, MISSING, cell_at, follow, is_container
from .serve import Message
from .table import Table, whole_number

# How a feature may be given: the number of the first column, and whether used ones still count.
NUMBERINGS = {
    "column-from-0": (0, True),
    "column-from-1": (1, True),
    "remaining-from-0": (0, False),
    "remaining-from-1": (1, False),
}
BY_NAME = "name"
SORTED = "<sorted>"
BESIDE = "node."


@dataclass(frozen=True)
class Layout:
    """Each field is a path (see paths.py) unless it says otherwise."""

    root: str = HERE
    """From what the program returned to the root."""
    feature: str = HERE
    by: str = BY_NAME
    """Not a path: `name`, or one of NUMBERINGS."""
    branches: str = HERE
    """From a node to its dictionary or list of branches; or to each branch, as `left,right`."""
    value: str = KEY
    """From a branch to its value. `<key>` is its key, `node.PATH` a list beside the branches, and
    `<sorted>` means one branch for each of the feature's values, in sorted order."""
    child: str = HERE
    """From a branch to the next node. A branch that has nothing there is a leaf itself."""
    label: str = HERE
    """From a leaf to its class; with commas, the first that is set. A bare cell is its class."""
    skip: str = ""
    """Not a path: the keys among the branches that are no values, such as `default`."""

    def __str__(self) -> str:
        parts = {field.name: getattr(self, field.name) for field in fields(self)}
        usual = {"root": HERE, "by": BY_NAME, "child": HERE, "skip": ""}
        return " ".join(f"{name}={text}" for name, text in parts.items() if usual.get(name) != text)

    @classmethod
    def parse(cls, text: str) -> Layout:
        names = [field.name for field in fields(cls)]
        parts = dict(part.partition("=")[::2] for part in text.split())
        if not set(parts) <= set(names) or parts.get("by", BY_NAME) not in [BY_NAME, *NUMBERINGS]:
            raise CannotTellError(
                f"The tree cannot be read as `{text}`. Write PART=PLACE for any of "
                f"{', '.join(names)}; `by` is one of {', '.join([BY_NAME, *NUMBERINGS])}."
            )
        return cls(**parts)

    def read(self, result: Any, table: Table) -> Message:
        """The tree of the protocol. Raises BlockedError if the result is not laid out like this."""
        tree: Message = {}
        for data, node in self.walk(result, table, tree):
            if "feature" not in node:
                node["label"] = self._label(data, table)
        return tree

    def walk(self, result: Any, table: Table, tree: Message) -> Iterator[tuple[Any, Message]]:
        """Fill `tree` with the splits. Yields each of the program's nodes beside ours."""
        root = follow(result, self.root) if is_container(result) else result
        stack: list[tuple[Any, Message, list[int], set[int]]] = [(root, tree, [], set())]
        while stack:
            data, node, used, above = stack.pop()
            if id(data) in above:
                raise BlockedError("a node of the tree lies below itself")
            if branches := self._branches(data, table):
                column = self._column(data, table, used)
                node.update(feature=table.features[column], branches={})
                for value, branch in self._by_value(data, branches, table, column).items():
                    below: Message = {}
                    node["branches"][value] = below
                    stack.append((self._child(branch), below, [*used, column], above | {id(data)}))
            yield data, node

    def _branches(self, data: Any, table: Table) -> list[tuple[Any, Any]]:
        """Each branch with its key; none for a leaf."""
        if "," in self.branches:
            sides = [follow(data, path) for path in self.branches.split(",")]
            return [] if all(map(_is_unset, sides)) else list(enumerate(sides))
        found = follow(data, self.branches)
        if not is_container(found) or cell_at(data, self.feature) is MISSING:
            return []
        if len(found) == 1 and cell_at(data, self.feature) == table.target:
            return []  # some programs write a leaf as a split on the class, with one branch
        if isinstance(found, list):
            return list(enumerate(found)) if any(branch is not None for branch in found) else []
        if self.value == KEY:
            return list(found.items())
        return [(0, found)] if found else []  # MATLAB cannot tell one struct from a list of one

    def _column(self, data: Any, table: Table, used: list[int]) -> int:
        cell = cell_at(data, self.feature)
        if self.by == BY_NAME:
            if cell in table.features:
                return table.features.index(cell)
        elif (number := whole_number(cell)) is not None:
            first, used_count = NUMBERINGS[self.by]
            columns = [c for c in range(len(table.features)) if used_count or c not in used]
            if 0 <= number - first < len(columns):
                return columns[number - first]
        raise BlockedError(f"a split's feature is {_shown(cell)}, which is none of the table's")

    def _by_value(
        self, data: Any, branches: list[tuple[Any, Any]], table: Table, column: int
    ) -> dict[str, Any]:
        found = {}
        for cell, (_, branch) in zip(self._value_cells(data, branches, table, column), branches):
            value = table.value_of(column, cell)
            if value is None and str(cell) in self.skip.split(",") and self.skip:
                continue
            if value is None and table.first_code is None and isinstance(cell, str):
                value = cell  # it is plainly what the program says, so the judge should see it
            if value is None or value in found:
                raise BlockedError(
                    f"a split on {table.features[column]} has a branch for {_shown(cell)}, which "
                    "is none of its values or has a branch already"
                )
            found[value] = branch
        return found

    def _value_cells(
        self, data: Any, branches: list[tuple[Any, Any]], table: Table, column: int
    ) -> list[Any]:
        if self.value == KEY:
            return [key for key, _ in branches]
        if self.value == SORTED:
            cells = [table.values[column][text] for text in sorted({r[column] for r in table.rows})]
        elif self.value.startswith(BESIDE):
            beside = follow(data, self.value.removeprefix(BESIDE))
            cells = beside if isinstance(beside, list) else [beside]
        else:
            cells = [cell_at(branch, self.value) for _, branch in branches]
        if len(cells) != len(branches):
            raise BlockedError(f"a split has {len(branches)} branches for {len(cells)} values")
        return cells

    def _child(self, branch: Any) -> Any:
        child = follow(branch, self.child)
        is_leaf_itself = child is MISSING or (_is_unset(child) and isinstance(branch, dict))
        return branch if is_leaf_itself else child

    def _label(self, leaf: Any, table: Table) -> str | None:
        cells = [cell_at(leaf, HERE)]
        if is_container(cells[0]) and cells[0]:
            cells = [cell_at(leaf, path) for path in self.label.split(",")]
        for cell in cells:
            if (label := table.class_of(cell)) is not None:
                return label
        for cell in cells:
            if isinstance(cell, str) and cell and table.first_code is None:
                return cell
        if any(cell is not MISSING and _is_unset(cell) for cell in cells):
            return None
        raise BlockedError(f"a leaf's class is {_shown(cells[0])}, which is none of the table's")


def _is_unset(data: object) -> bool:
    if isinstance(data, float):
        return math.isnan(data)
    return data is None or data is MISSING or data in ("", [], {})


def _shown(cell: object) -> str:
    if cell is MISSING:
        return "missing"
    return "a list or a record" if is_container(cell) else repr(cell)
