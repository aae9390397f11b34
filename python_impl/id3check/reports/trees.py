"""A tree as lines of text."""

from collections.abc import Iterator
from itertools import islice

from id3check.plumbing.text import branch_words, shown, tally
from id3ref import Node
from id3ref.question import Path

MARK = "  <-- here"
# Deeper than this, the guide lines would fill the screen.
MAX_GUIDES = 30
MAX_FOLDED_BRANCHES = 10
MAX_FOLDED_LINES = 100


def caption(node: Node) -> str:
    """A split's question or a leaf's answer, with its counts and gain where it has them."""
    text = shown(node.label) if node.feature is None else f"{shown(node.feature)}?"
    details = [f"gain {node.gain:.3f}"] if node.gain is not None else []
    details += [tally(node.counts)] if node.counts else []
    return f"{text}  ({'; '.join(details)})" if details else text


def has_more_nodes(tree: Node, most: int) -> bool:
    return any(islice(_nodes(tree), most, None))


def top_lines(tree: Node) -> list[str]:
    """As many whole levels as fit on a few screens, with the rest folded."""
    levels, level, lines = 0, [tree], 1
    while level and lines <= MAX_FOLDED_LINES:
        level = [child for node in level for _, child in node.steps()[:MAX_FOLDED_BRANCHES]]
        levels, lines = levels + 1, lines + len(level)
    return list(tree_lines(tree, most=0, levels=levels - 1))


def tree_lines(
    tree: Node, marked: Path | None = None, most: int | None = None, levels: int = 1
) -> Iterator[str]:
    """With `most`, a larger tree is folded, except for its top levels and the marked path."""
    is_folded = most is not None and has_more_nodes(tree, most)
    # Each entry: a node, its depth, the text before it, the guides for its children, and the rest
    # of the marked path.
    stack: list[tuple[Node | str, int, str, str, Path | None]] = [(tree, 0, "", "", marked)]
    while stack:
        node, depth, lead, guides, rest = stack.pop()
        if isinstance(node, str):
            yield lead + node
            continue
        if is_folded and node.branches and rest is None and depth >= levels:
            yield f"{lead}{caption(node)} … {sum(1 for _ in _nodes(node)) - 1:,} nodes folded"
            continue
        onward = rest[0][1] if rest and rest[0][0] == node.feature else None
        is_marked = rest is not None and onward not in node.branches
        yield lead + caption(node) + (MARK if is_marked else "")
        values = sorted(node.branches)
        edges = {step[1]: branch_words(step) for step, _ in node.steps()}
        kept = [
            v
            for i, v in enumerate(values)
            if i < MAX_FOLDED_BRANCHES or v == onward or not is_folded
        ]
        children: list[tuple[Node | str, str, Path | None]] = [
            (node.branches[v], f"{edges[v]}: ", rest[1:] if rest and v == onward else None)
            for v in kept
        ]
        if len(kept) < len(values):
            children.append((f"… {len(values) - len(kept):,} more branches", "", None))
        if len(guides) > 3 * MAX_GUIDES:
            guides = "…  " + guides[6:]
        for index, (child, edge, remaining) in enumerate(reversed(children)):
            is_last = index == 0  # they are pushed in reverse
            corner, guide = ("└─ ", "   ") if is_last else ("├─ ", "│  ")
            stack.append((child, depth + 1, guides + corner + edge, guides + guide, remaining))


def _nodes(tree: Node) -> Iterator[Node]:
    """In any order, which is much quicker than `Node.walk`."""
    nodes = [tree]
    for node in nodes:
        yield node
        nodes += node.branches.values()
