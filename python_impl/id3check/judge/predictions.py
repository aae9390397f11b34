"""Does a prediction follow the implementation's own tree?"""

from id3check.judge.queries import Answer, Query, check_refusal, check_unanswered
from id3check.plumbing.text import shown
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.site import Site
from id3ref import Dialect, Node, predict
from id3ref.tree import Path

_FIRST_BRANCH = Dialect(unseen="first_branch")


def predict_mismatch(root: Site, tree: Node, query: Query, declared: Declaration) -> list[Finding]:
    node = parent = tree
    path: Path = ()
    while node.feature is not None:
        if node.feature not in query.cells:
            return []  # `split-feature` has said all there is to say
        value = query.cells[node.feature]
        if value not in node.branches:
            return check_unanswered(root.at(path), query, declared, _first_branch(node, query))
        path += ((node.feature, value),)
        parent, node = node, node.branches[value]
    if node.label is None:
        # A null leaf is itself a branch, so a program that takes the first one may well say null.
        answers = {None, *_first_branch(parent, query)}
        return check_unanswered(root.at(path[:-1]), query, declared, answers)
    if query.answer == node.label:
        return []
    if query.refuses_novel_value:
        return [check_refusal(root.at(path), query, declared)]
    message = f"{query}, which reaches the leaf {shown(node.label)} of its own tree"
    return [Finding(code="predict-mismatch", path=path, message=message)]


def _first_branch(node: Node, query: Query) -> set[Answer]:
    """The answers of going on by the first branch: the very first, or the first that answers."""
    try:
        answers: set[Answer] = {predict(node, query.cells, _FIRST_BRANCH)}
        while node.feature is not None and node.branches:
            first = next(iter(node.branches.values()))
            node = node.branches.get(query.cells[node.feature], first)
    except KeyError:  # a split on an unknown name, which `split-feature` reports
        return {query.answer}
    return answers | {node.label}
