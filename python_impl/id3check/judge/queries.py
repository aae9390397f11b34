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
        """The findings, each with this query's position."""
        return [finding.model_copy(update={"query": self.position}) for finding in findings]

    def __str__(self) -> str:
        return f"answers {in_words(self.prediction)} for [{listed(self.row, 8)}]"

    @cached_property
    def cells(self) -> dict[str, str]:
        return self.table.cells_of(self.row)

    @property
    def answer(self) -> Answer:
        return answer_of(self.prediction)

    @property
    def refuses_novel_value(self) -> bool:
        """Null or an error, for a query with a value found nowhere in its column."""
        return not isinstance(self.answer, str) and has_novel_value(self.table, self.row)


def has_novel_value(table: Table, row: Row) -> bool:
    """Any number counts as known in a numeric column."""
    return any(
        cell not in table.values[feature] and feature not in table.numeric
        for feature, cell in zip(table.features, row, strict=True)
    )


def predict_not_a_class(root: Site, query: Query) -> Finding | None:
    if isinstance(query.answer, str) and query.answer not in query.table.counts:
        return root.finding("predict-not-a-class", f"{query}, which no training row has as class")
    return None


def predict_endless(root: Site, query: Query) -> Finding | None:
    if isinstance(query.prediction, Refusal) and query.prediction.endless:
        why = clipped(visible(query.prediction.error), 200)
        return root.finding(
            "predict-endless", f"gives no answer for [{listed(query.row, 8)}]: {why}"
        )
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
    tie_rule = "majority_tie" if declared.unseen_tie in (None, "like_leaves") else "unseen_tie"
    if not _is_as_declared(site, query, declared, by_first_branch):
        is_tie = _is_as_declared(
            site, query, declared.but(**{tie_rule: None, "majority_tie": None}), by_first_branch
        )
        return [site.broken(declared, tie_rule if is_tie else "unseen", what)]
    [expected] = site.majority_classes("sorted_first")
    if query.answer == expected:
        return []
    code = tie_rule if declared.unseen == "majority" else "unseen"
    return [
        site.finding(code, f"{what}; the reference gives the node's majority, {shown(expected)}")
    ]


def _is_as_declared(
    site: Site, query: Query, declared: Declaration, by_first_branch: Collection[Answer]
) -> bool:
    match declared.unseen:
        case None:
            return True
        case "majority":
            return query.answer in site.majority_classes(declared.tie_for_unseen)
        case "table_majority":
            return query.answer in Site.root_of(site.table).majority_classes(
                declared.tie_for_unseen
            )
        case "null":
            return query.answer is None
        case "error":
            return query.answer is Raised.ERROR
        case _:
            return query.answer in by_first_branch
