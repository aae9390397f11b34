"""A tree as the HTML report takes it: a flat list of nodes, with one of them marked."""

from collections import deque
from typing import NamedTuple

from id3check.plumbing.text import branch_words, shown
from id3ref import Node
from id3ref.question import Path, Step

MAX_NODES = 1_500


class Mark(NamedTuple):
    path: Path
    words: str


def flat_tree(tree: Node, mark: Mark | None = None) -> list[dict[str, object]]:
    """The nodes nearest the root, and the marked path, each naming its parent's position."""
    nodes: list[dict[str, object]] = []
    # Each entry: a node, its parent's position, the words on its branch, and the rest of the path.
    queue: deque[tuple[Node, int | None, str, Path | None]] = deque()
    queue.append((tree, None, "", mark.path if mark else None))
    room = MAX_NODES
    while queue:
        node, parent, edge, rest = queue.popleft()
        steps = node.steps()
        onward = next((step for step, _ in steps if rest and _is_alike(step, rest[0])), None)
        entry: dict[str, object] = {
            "parent": parent,
            "text": shown(node.label if node.feature is None else node.feature),
        }
        if parent is not None:
            entry["edge"] = edge
        if node.feature is not None:
            entry["branches"] = len(steps)
        if onward:
            entry["isOnTheWay"] = True
        elif mark and rest is not None:
            # The path is one of the program's tree, so the reference's may leave it early.
            entry["mark"] = "the trees part here" if rest else mark.words
        for step, child in steps:
            if room > 0 or step == onward:
                room -= 1
                below = rest[1:] if rest and step == onward else None
                queue.append((child, len(nodes), branch_words(step), below))
        nodes.append(entry)
    return nodes


def _is_alike(step: Step, other: Step) -> bool:
    """Thresholds are alike if they are drawn alike."""
    return step[:2] == other[:2] and branch_words(step) == branch_words(other)
