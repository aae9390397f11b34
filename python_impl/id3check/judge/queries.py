"""One query and its answer, and what may be answered where no branch does."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from id3check.plumbing.text import clipped, listed, shown, visible
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.reply import Prediction, Refusal
from id3check.spec.site import Site
from id3ref import Table
from id3ref.table import Row


class Raised(Enum):
    """Any error, whatever its text."""

    ERROR = "error"


Answer = str | Raised | None


def answer_of(prediction: Prediction) -> Answer:
    return Raised.ERROR if isinstance(prediction, Refusal) else prediction


def in_words(prediction: Prediction) -> str:
    if isinstance(prediction, Refusal):
        return f"an error ({clipped(visible(prediction.error.strip()), 80)})"
    return shown(prediction)


@dataclass(frozen=True)
class Query:
    table: Table
    row: Row
    prediction: Prediction
    position: int

    def mark(self, findings: Iterable[Finding]) -> list[Finding]:
        return [finding.model_copy(update={"query": self.position}) for finding in findings]

    def __str__(self) -> str:
        return f"answers {in_words(self.prediction)} for [{listed(self.row, 8)}]"

    @cached_property
    def cells(self) -> dict[str, str]:
        return dict(zip(self.table.features, self.row, strict=True))

    @property
    def answer(self) -> Answer:
        return answer_of(self.prediction)

    @property
    def refuses_novel_value(self) -> bool:
        """Null or an error, for a query with a value found nowhere in its column."""
        return not isinstance(self.answer, str) and has_novel_value(self.table, self.row)


def has_novel_value(table: Table, row: Row) -> bool:
    return any(cell not in values for cell, values in zip(row, table.values.values(), strict=True))


def predict_not_a_class(root: Site, query: Query) -> Finding | None:
    if isinstance(query.answer, str) and query.answer not in query.table.counts:
        return root.finding("predict-not-a-class", f"{query}, which no training row has as class")
    return None


def check_refusal(site: Site, query: Query, declared: Declaration) -> Finding:
    """For a query that `refuses_novel_value`, though the tree might have answered."""
    what = f"{query}, which has a value found nowhere in its column"
    if declared.unseen in (None, "null" if query.answer is None else "error"):
        return site.finding("unseen", what)
    return site.broken(declared, "unseen", what)


def check_unanswered(
    site: Site, query: Query, declared: Declaration, by_first_branch: Collection[Answer]
) -> list[Finding]:
    """For a query that no branch of the split at `site` answers."""
    what = f"{query}, where no branch answers"
    if not _fits(site, query, declared, by_first_branch):
        is_tie = _fits(site, query, declared.but(majority_tie=None), by_first_branch)
        return [site.broken(declared, "majority_tie" if is_tie else "unseen", what)]
    [expected] = site.majority_classes("sorted_first")
    if query.answer == expected:
        return []
    code = "majority_tie" if declared.unseen == "majority" else "unseen"
    return [
        site.finding(code, f"{what}; the reference gives the node's majority, {shown(expected)}")
    ]


def _fits(
    site: Site, query: Query, declared: Declaration, by_first_branch: Collection[Answer]
) -> bool:
    match declared.unseen:
        case None:
            return True
        case "majority":
            return query.answer in site.majority_classes(declared.majority_tie)
        case "table_majority":
            return query.answer in Site.root_of(site.table).majority_classes(declared.majority_tie)
        case "null":
            return query.answer is None
        case "error":
            return query.answer is Raised.ERROR
        case _:
            return query.answer in by_first_branch
