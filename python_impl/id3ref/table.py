"""A training table. Every cell is text, and is compared as text unless its column is numeric."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from id3ref.question import Question, number_in

Row = tuple[str, ...]


@dataclass(frozen=True)
class Table:
    """Rows of feature values, and a class label for each. `Table.of` checks its input."""

    features: tuple[str, ...]
    rows: tuple[Row, ...]
    labels: tuple[str, ...]
    target: str = "class"
    numeric: frozenset[str] = frozenset()
    """The features that are split at a threshold."""

    @classmethod
    def of(
        cls,
        features: Sequence[str],
        records: Iterable[Sequence[str]],
        target: str | None = None,
        numeric: Iterable[str] = (),
    ) -> "Table":
        """Build a table from records that hold the features in order, then the class."""
        if target is None:
            target = "class"
            while target in features:
                target += "_"
        name, uses = Counter([*features, target]).most_common(1)[0]
        if uses > 1:
            raise ValueError(f"the column name {name!r} is repeated")
        rows, labels = [], []
        for number, record in enumerate(records, 1):
            if len(record) != len(features) + 1:
                raise ValueError(f"row {number} has {len(record)} cells, not {len(features) + 1}")
            rows.append(tuple(record[:-1]))
            labels.append(record[-1])
        if not rows:
            raise ValueError("a table needs at least one row")
        table = cls(tuple(features), tuple(rows), tuple(labels), target, frozenset(numeric))
        if unknown := sorted(table.numeric.difference(features)):
            raise ValueError(f"the numeric column {unknown[0]!r} is not a feature")
        for feature in [name for name in features if name in table.numeric]:
            for number, cell in enumerate(table.columns[feature], 1):
                if number_in(cell) is None:
                    raise ValueError(
                        f"row {number} has {cell!r} for {feature!r}, not a finite number"
                    )
        return table

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def records(self) -> list[Row]:
        return [(*row, label) for row, label in zip(self.rows, self.labels, strict=True)]

    @cached_property
    def columns(self) -> dict[str, Row]:
        cells = zip(*self.rows, strict=True) if self.rows else [()] * len(self.features)
        return dict(zip(self.features, cells, strict=True))

    @cached_property
    def values(self) -> dict[str, frozenset[str]]:
        """The distinct values of each feature."""
        return {feature: frozenset(column) for feature, column in self.columns.items()}

    @cached_property
    def numbers(self) -> dict[str, list[float]]:
        """The numeric columns."""
        return {feature: list(map(float, self.columns[feature])) for feature in self.numeric}

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many rows each class has, in order of first appearance."""
        return Counter(self.labels)

    def cells_of(self, row: Sequence[str]) -> dict[str, str]:
        """A row or a query as {feature: value}."""
        return dict(zip(self.features, row, strict=True))

    def take(self, indices: Sequence[int]) -> "Table":
        rows = tuple([self.rows[index] for index in indices])
        labels = tuple([self.labels[index] for index in indices])
        return Table(self.features, rows, labels, self.target, self.numeric)

    def partition(self, question: Question) -> dict[str, "Table"]:
        """The rows that take each branch, with the branches sorted and the row order kept."""
        branches: Iterable[str] = self.columns[question.feature]
        if question.threshold is not None:
            branches = map(question.branch_for, branches)
        indices: dict[str, list[int]] = {}
        for index, branch in enumerate(branches):
            indices.setdefault(branch, []).append(index)
        return {branch: self.take(indices[branch]) for branch in sorted(indices)}
