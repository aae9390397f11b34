"""Does a split have the right branches? Does a branch that no row takes end in a right leaf?"""

from collections.abc import Iterator

from id3check.plumbing.text import listed, shown
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.site import Site
from id3ref import Node


def check_branches(site: Site, node: Node, declared: Declaration) -> Iterator[Finding]:
    question = node.question
    # A threshold always has its two branches, and `split-feature` reports a name that is unknown.
    if (
        question is None
        or question.threshold is not None
        or question.feature not in site.table.columns
    ):
        return
    feature = question.feature
    present = site.children(question).keys()
    what = f"splits on {shown(feature)} with"
    if missing := present - node.branches.keys():
        yield site.finding(
            "branch-missing", f"{what} no branch for {listed(sorted(missing))}, which its rows have"
        )
    elif declared.branches == "table" and (
        lacking := site.table.values[feature] - node.branches.keys()
    ):
        yield site.broken(declared, "branches", f"{what} no branch for {listed(sorted(lacking))}")
    if empty := sorted(node.branches.keys() - present):
        what += f" a branch for {listed(empty)}, which none of its rows has"
        if declared.branches == "node":
            yield site.broken(declared, "branches", what)
        else:
            yield site.finding("branches", what)
    for value in empty:
        if fault := _check_empty_branch(site, node.branches[value], declared):
            yield fault.model_copy(update={"path": (*site.path, (feature, value))})


def empty_leaf_labels(parent: Site, declared: Declaration) -> list[str | None]:
    """What a leaf without rows may say under a declaration."""
    labels: list[str | None] = []
    if declared.empty_branch in (None, "majority"):
        labels += _by_either_rule(parent, declared)
    if declared.empty_branch in (None, "table_majority"):
        labels += _by_either_rule(Site.root_of(parent.table), declared)
    if declared.empty_branch in (None, "null"):
        labels.append(None)
    return labels


def _by_either_rule(site: Site, declared: Declaration) -> list[str]:
    """A program may fill an empty branch as it does a leaf, or as it answers an unseen value."""
    rules = (declared.majority_tie, declared.tie_for_unseen)
    return [label for rule in rules for label in site.majority_classes(rule)]


def _check_empty_branch(parent: Site, node: Node, declared: Declaration) -> Finding | None:
    if node.feature is not None:
        return parent.finding("split-pure", f"splits a node with no rows, on {shown(node.feature)}")
    if node.label in empty_leaf_labels(parent, declared):
        return None
    what = f"labels a leaf without rows {shown(node.label)}"
    if node.label in empty_leaf_labels(parent, declared.but(majority_tie=None)):
        return parent.broken(declared, "majority_tie", what)
    if node.label in empty_leaf_labels(parent, declared.without_choices()):
        return parent.broken(declared, "empty_branch", what)
    return parent.finding("leaf-label", f"{what}, the majority of neither its parent nor the table")
