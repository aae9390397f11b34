"""Classifying a row with a grown tree."""

from collections.abc import Mapping

from id3ref.settings import REFERENCE, Dialect
from id3ref.tree import Node


class UnseenValueError(LookupError):
    """No branch answers for a value, and the dialect says `unseen: error`."""


def predict(tree: Node, row: Mapping[str, str], dialect: Dialect = REFERENCE) -> str | None:
    """The class of a row, which is given as {feature: value}."""
    node = tree
    while node.feature is not None:
        child = node.branches.get(row[node.feature])
        if child is None or not _answers(child):
            match dialect.unseen:
                case "majority":
                    return node.label
                case "table_majority":
                    return tree.label
                case "null":
                    return None
                case "error":
                    raise UnseenValueError(f"no answer for {node.feature} = {row[node.feature]!r}")
                case _:
                    child = next(filter(_answers, node.branches.values()), Node())
        node = child
    return node.label


def _answers(node: Node) -> bool:
    return node.feature is not None or node.label is not None
