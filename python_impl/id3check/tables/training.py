"""Which of a sheet's columns are the features, and which is the class."""

from dataclasses import dataclass

from id3check.plumbing.errors import UserError
from id3check.plumbing.text import count, shown, tally
from id3check.tables.cautions import cautions
from id3check.tables.columns import Block, Column
from id3check.tables.options import TableOptions
from id3check.tables.sheet import Sheet
from id3ref import Dialect, Node, Table, grow
from id3ref.fast.coding import Coded, CodedTable
from id3ref.fit import is_small


@dataclass(frozen=True)
class Training:
    """A table to learn from, still coded as it was read."""

    columns: dict[str, Column]
    """By feature."""
    numbers: dict[str, Coded]
    """The numeric features again, as numbers."""
    target: str
    labels: Column

    def table(self) -> Table:
        cells = [column.cells() for column in self.columns.values()]
        rows = tuple(zip(*cells, strict=True)) or ((),) * len(self.labels)
        labels = tuple(self.labels.cells())
        return Table(tuple(self.columns), rows, labels, self.target, frozenset(self.numbers))

    def fit(self, dialect: Dialect) -> Node:
        """As `id3ref.fit` does, but a large table never becomes rows of text."""
        if is_small(len(self.labels), len(self.columns), len(self.numbers)):
            return grow(self.table(), dialect)
        from id3ref.fast.grower import grow_flat

        columns = list((self.columns | self.numbers).values())
        coded = CodedTable.of(list(self.columns), columns, self.labels, self.numbers)
        return grow_flat(coded, dialect).to_node(dialect)


def training_of(sheet: Sheet, options: TableOptions) -> Training:
    """It tells the user what was read and what was assumed."""
    features, target = _roles(sheet, options)
    labels = sheet.body.columns[target]
    if len(unlabelled := labels.rows_with(sheet.missing_class)):
        raise sheet.error(
            unlabelled[0],
            f"this row has no class ({sheet.names[target]} is {sheet.missing_class or 'empty'}). "
            "Fill it in or remove the row; if the class is another column, name it with --target",
        )
    notes = []
    named = _named_as_numeric(sheet, options, features)
    is_all_numeric = "all" in options.numeric and "all" not in sheet.names
    if sheet.has_row_names and len(features) > 1 and features[0] == 0 and 0 not in named:
        del features[0]
        notes.append("the first column holds row names, so it is left out; a name would keep it")
    columns = {sheet.names[index]: sheet.body.columns[index] for index in features}
    numbers = {
        sheet.names[index]: Coded(sheet.numbers(index), sheet.body.columns[index].codes)
        for index in features
        if is_all_numeric or index in named or sheet.names[index] in sheet.numeric
    }
    options.tell(sheet.summary())
    numeric = f" ({len(numbers):,} numeric)" if numbers else ""
    options.tell(
        f"{count(len(features), 'feature')}{numeric}; target {shown(sheet.names[target])} with "
        f"{count(len(labels.values), 'class', 'classes')} ({tally(labels.counts, 10)})"
    )
    categories = {name: column.values for name, column in columns.items() if name not in numbers}
    for note in [*notes, *cautions(categories, sheet.names[target], labels.values, len(labels))]:
        options.tell(f"note: {note}")
    return Training(columns, numbers, sheet.names[target], labels)


def sheet_of(name: str, table: Table) -> Sheet:
    """A case's table, so that its columns can be given other roles."""
    body = Block.of(table.records, range(1, len(table) + 1))
    return Sheet(name, [*table.features, table.target], body, numeric=table.numeric)


def _roles(sheet: Sheet, options: TableOptions) -> tuple[list[int], int]:
    dropped = {sheet.column(reference, "--drop") for reference in options.drop}
    kept = [index for index in range(len(sheet.names)) if index not in dropped]
    if not kept:
        raise UserError(f"--drop leaves {sheet.file} no column")
    target = kept[-1] if options.target is None else sheet.column(options.target, "--target")
    if target in dropped:
        raise UserError(f"--drop and --target both name the column {sheet.names[target]}")
    if len(sheet.names) == 1:
        raise UserError(f"{sheet.file}: has one column only; if it has more, give --delimiter")
    kept.remove(target)
    return kept, target


def _named_as_numeric(sheet: Sheet, options: TableOptions, features: list[int]) -> set[int]:
    references = [word for word in options.numeric if word != "all" or word in sheet.names]
    named = {sheet.column(reference, "--numeric") for reference in references}
    if others := named.difference(features):
        raise UserError(f"--numeric: the column {shown(sheet.names[min(others)])} is not a feature")
    return named
