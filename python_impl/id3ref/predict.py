"""Classifying a row with a grown tree."""

from collections.abc import Mapping

from id3ref.settings import REFERENCE, Dialect
from id3ref.tree import Node


class UnseenValueError(LookupError):
    """No branch answers for a value, and the dialect says `unseen: error`."""


def predict(tree: Node, row: Mapping[str, str], dialect: Dialect = REFERENCE) -> str | None:
    """The class of a row, which is given as {feature: value}."""
    node = tree
    while True:
        path, end = node.descend(row)
        if end.question is None and (end.label is not None or not path):
            return end.label
        # The row met no branch, or one whose leaf has no class. `split` is where that happened.
        split = end if end.question else node.at(path[:-1])
        value = row[str(split.feature)]
        match dialect.unseen:
            case "majority":
                return split.label
            case "table_majority":
                return tree.label
            case "null":
                return None
            case "error":
                raise UnseenValueError(f"no answer for {split.feature} = {value!r}")
            case _:  # first_branch
                node = next(filter(_answers, split.branches.values()), Node())


def _answers(node: Node) -> bool:
    return node.feature is not None or node.label is not None
