"""One way in which a reply departs from the reference, and the codes that name such ways."""

from id3check.plumbing.schema import Model
from id3ref.question import Path
from id3ref.settings import DIALECT_KEYS, SETTINGS

RULES = {
    "split-feature": "A split tests a feature: not the class, no unknown name, no category "
    "already tested above it. It has a threshold if the feature is numeric, and only then.",
    "threshold-empty": "A threshold leaves rows on both sides.",
    "split-not-best": "No split that is still available has a higher gain than the one chosen.",
    "branch-missing": "Every value among the node's rows has a branch.",
    "split-pure": "A node whose rows have one class, or that has no rows, is a leaf.",
    "stopped-early": "A mixed node is a leaf only if no available feature has positive gain, or "
    "a declared limit applies.",
    "leaf-label": "A leaf has a most frequent class of its rows. One with no rows has null, or a "
    "most frequent class of its parent or of the table.",
    "predict-mismatch": "A query that reaches a labelled leaf of the implementation's own tree "
    "gets that label. Only a query with a value found nowhere in its column may get null or an "
    "error instead.",
    "predict-impossible": "With no tree given, each prediction is one that some permitted tree "
    "gives.",
    "predict-not-a-class": "A prediction is a training class, null or an error.",
    "predict-endless": "A prediction comes to an end.",
    "gain-value": "An entropy or gain that the implementation reports is right, in bits, to 1e-6.",
    "declared-choice": "The implementation does what it declares. With `max_depth: 3`, splitting "
    "at depth 3 is wrong too.",
}

CONVENTIONS = {key: SETTINGS[key].question for key in [*DIALECT_KEYS, "pruned"]} | {
    "rounding": "Scores within the tolerance of each other may be ranked either way."
}

MEANINGS = RULES | CONVENTIONS


class Finding(Model):
    code: str
    """A rule's code, a choice's or limit's name, or `rounding`."""
    path: Path
    """The way to the node, in the implementation's own tree."""
    message: str
    choice: str | None = None
    """For `declared-choice` and `rounding`, the part of the dialect concerned."""
    query: int | None = None
    """If it is about a prediction, the position of that query, from 0."""

    @property
    def is_fault(self) -> bool:
        return self.code in RULES


def has_fault(findings: list[Finding]) -> bool:
    return any(finding.is_fault for finding in findings)
