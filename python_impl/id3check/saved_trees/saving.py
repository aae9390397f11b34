"""Saving a model. It may have a million nodes, so they are written as text, one by one."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from id3check.plumbing import json_text
from id3check.plumbing.files import write_text
from id3check.spec.declaration import Declaration
from id3ref import Node

# Format 1 has no thresholds, and only these settings. A model that fits it is saved in it.
FORMAT_1_SETTINGS = {
    *("split_tie", "zero_gain", "constant_features", "majority_tie", "branches", "empty_branch"),
    *("unseen", "criterion", "min_gain", "max_depth", "tolerance"),
}
FORMAT_2_TIES = ("last_in_node", "last_row")


def write_model(
    path: Path,
    tree: Node,
    columns: Sequence[str],
    features: Sequence[str],
    target: str,
    dialect: Declaration,
) -> None:
    settings = dialect.as_dict()
    nodes = ", ".join(_nodes_as_json(tree))
    fits_format_1 = (
        settings.keys() <= FORMAT_1_SETTINGS
        and dialect.majority_tie not in FORMAT_2_TIES
        and '"equal": "' not in nodes  # only a threshold has this; quotes in names are escaped
    )
    head = {
        "format": 1 if fits_format_1 else 2,
        "columns": columns,
        "features": features,
        "target": target,
        "dialect": settings,
    }
    write_text(path, f'{json_text.dump(head).removesuffix("}")}, "nodes": [{nodes}]}}\n')


def _nodes_as_json(tree: Node) -> Iterator[str]:
    """In pre-order. Most nodes are small and alike, so their parts are encoded only once."""
    text = cache(json_text.dump)

    @cache
    def answer(label: str | None, *counts: tuple[str, int]) -> str:
        return f'"label": {text(label)}' + (
            f', "counts": {json_text.dump(dict(counts))}' if counts else ""
        )

    position, stack = 0, [("", tree)]
    while stack:
        place, node = stack.pop()
        own = answer(node.label, *node.counts.items())
        if node.question is None:
            yield f"{{{place}{own}}}"
        else:
            feature, threshold, equal = node.question
            cut = "" if threshold is None else f'"threshold": {threshold}, "equal": "{equal}", '
            yield f'{{{place}"feature": {text(feature)}, {cut}{own}, "gain": {node.gain}}}'
            for value, child in sorted(node.branches.items(), reverse=True):
                stack.append((f'"parent": {position}, "value": {text(value)}, ', child))
        position += 1
