"""Classifying the rows of a table with a saved model."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass

from id3check.plumbing.errors import UserError
from id3check.plumbing.text import count, listed
from id3check.saved_trees.model_file import SavedModel
from id3check.tables.read import Sheet
from id3ref import UnseenValueError, predict

# A spreadsheet runs such a cell as a formula. A number, or a sign on its own, is harmless.
_FORMULA = re.compile(r"(?![-+](\d+([.,]\d+)?([eE][-+]?\d+)?)?\Z)[-+=@\t\r]")


@dataclass(frozen=True)
class Classified:
    columns: list[str]
    rows: list[list[str]]
    predictions: list[str | None]
    confusion: Counter[tuple[str, str | None]]
    """(true class, prediction) for the rows that have a class."""

    def as_csv(self) -> str:
        name = "predicted"
        while name in self.columns:
            name += "_"
        rows = [
            [*row, answer or ""] for row, answer in zip(self.rows, self.predictions, strict=True)
        ]
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(
            [f"'{cell}" if _FORMULA.match(cell) else cell for cell in row]
            for row in [[*self.columns, name], *rows]
        )
        return text.getvalue()


def classify(model: SavedModel, sheet: Sheet) -> Classified:
    columns = sheet.names if sheet.has_header else _by_position(model, sheet)
    needed = {node.feature for node in model.nodes}
    if missing := [name for name in model.features if name in needed and name not in columns]:
        raise UserError(
            f"{sheet.grid.name}: the model needs the columns {listed(missing)}; "
            f"it has {listed(columns)}"
        )
    tree, dialect = model.tree(), model.dialect.to_dialect()
    predictions = []
    confusion: Counter[tuple[str, str | None]] = Counter()
    for line, row in zip(sheet.grid.lines, sheet.grid.rows, strict=True):
        cells = dict(zip(columns, row, strict=True))
        try:
            predictions.append(predict(tree, cells, dialect))
        except UnseenValueError as error:
            raise sheet.grid.error(line, f"{error}, and the model has unseen=error") from None
        if true_class := cells.get(model.target):
            confusion[true_class, predictions[-1]] += 1
    return Classified(columns, sheet.grid.rows, predictions, confusion)


def _by_position(model: SavedModel, sheet: Sheet) -> list[str]:
    """With no names to go by, the layout must be the training file's, with or without the class."""
    for columns in (model.columns, [name for name in model.columns if name != model.target]):
        if len(columns) == len(sheet.names):
            return columns
    raise UserError(
        f"{sheet.grid.name}: has no header and {count(len(sheet.names), 'column')}, so it "
        f"cannot be matched with the {len(model.columns)} of the training file; add a header"
    )
