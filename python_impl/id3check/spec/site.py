"""A place in a tree, with the rows that really reach it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from id3check.plumbing.text import shown
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3ref import Node, Table
from id3ref.gain import Split, splits
from id3ref.grow import choose_feature
from id3ref.table import Row
from id3ref.ties import majority, most_frequent
from id3ref.tree import Path


@dataclass(frozen=True, eq=False)
class Site:
    table: Table
    rows: Table
    available: tuple[str, ...]
    path: Path = ()

    @classmethod
    def root_of(cls, table: Table) -> Self:
        return cls(table, table, table.features)

    @property
    def is_mixed(self) -> bool:
        return len(self.rows.counts) > 1

    @cached_property
    def distinct_rows(self) -> frozenset[Row]:
        return frozenset(self.rows.rows)

    @cached_property
    def splits(self) -> dict[str, Split]:
        return splits(self.rows, self.available)

    @cached_property
    def reference_feature(self) -> str | None:
        """What the reference would split on here, given these rows."""
        return choose_feature(self.splits)

    def majority_classes(self, rule: str | None) -> list[str]:
        """The classes that count as this node's majority under a declared rule, or under none."""
        if rule is None or rule == "random":
            return most_frequent(self.rows)
        return [majority(self.rows, self.table, rule)]

    def children(self, feature: str) -> "dict[str, Site]":
        """The site below each value that the feature has among these rows."""
        if feature not in self._children:
            remaining = tuple(other for other in self.available if other != feature)
            self._children[feature] = {
                value: Site(self.table, rows, remaining, (*self.path, (feature, value)))
                for value, rows in self.rows.partition(feature).items()
            }
        return self._children[feature]

    @cached_property
    def _children(self) -> "dict[str, dict[str, Site]]":
        return {}

    def at(self, path: Path) -> "Site":
        """Follow a path for as long as rows do."""
        site = self
        for feature, value in path:
            if feature not in self.table.features or value not in site.children(feature):
                break
            site = site.children(feature)[value]
        return site

    def follow(self, tree: Node) -> "Iterator[tuple[Site, Node]]":
        """Every node of a tree that rows reach, with its site, the shallowest first."""
        level = [(self, tree)]
        while level:
            yield from level
            level = [
                (child, node.branches[value])
                for site, node in level
                if node.feature in self.table.columns and site.is_mixed
                for value, child in site.children(node.feature).items()
                if value in node.branches
            ]

    def finding(self, code: str, message: str, choice: str | None = None) -> Finding:
        return Finding(code=code, path=self.path, message=message, choice=choice)

    def broken(self, declared: Declaration, key: str, what_happens: str) -> Finding:
        """The finding for a departure from the declared dialect."""
        message = f"declares {key}={getattr(declared, key)}, but {what_happens}"
        return self.finding("declared-choice", message, key)

    def scored(self, feature: str, declared: Declaration, digits: int = 6) -> str:
        score = self.splits[feature].score(declared.criterion)
        return f"{shown(feature)} ({declared.criterion.replace('_', ' ')} {score:.{digits}g})"
