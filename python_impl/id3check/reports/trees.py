"""A tree as lines of text."""

from collections.abc import Iterator

from id3check.plumbing.text import shown, tally
from id3ref import Node
from id3ref.tree import Path

MARK = "  <-- here"
# Deeper than this, the guide lines would fill the screen.
MAX_GUIDES = 30


def caption(node: Node) -> str:
    """A split's question or a leaf's answer, with its counts and gain where it has them."""
    text = shown(node.label) if node.feature is None else f"{shown(node.feature)}?"
    details = [f"gain {node.gain:.3f}"] if node.gain is not None else []
    details += [tally(node.counts)] if node.counts else []
    return f"{text}  ({'; '.join(details)})" if details else text


def tree_lines(tree: Node, marked: Path | None = None, most: int | None = None) -> Iterator[str]:
    """With `most`, a larger tree is folded except along the marked path."""
    is_folded = most is not None and sum(1 for _ in tree.walk()) > most
    # Each entry: a node, the text before it, the guides for its children, the marked path's rest.
    stack: list[tuple[Node | str, str, str, Path | None]] = [(tree, "", "", marked)]
    while stack:
        node, lead, guides, rest = stack.pop()
        if isinstance(node, str):
            yield lead + node
            continue
        if is_folded and node.branches and rest is None and node is not tree:
            yield f"{lead}{caption(node)} … {sum(1 for _ in node.walk()) - 1:,} nodes folded"
            continue
        onward = rest[0][1] if rest and rest[0][0] == node.feature else None
        is_marked = rest is not None and onward not in node.branches
        yield lead + caption(node) + (MARK if is_marked else "")
        values = sorted(node.branches)
        kept = [v for i, v in enumerate(values) if i < 10 or v == onward or not is_folded]
        children: list[tuple[Node | str, str, Path | None]] = [
            (node.branches[v], f"{shown(v)}: ", rest[1:] if rest and v == onward else None)
            for v in kept
        ]
        if len(kept) < len(values):
            children.append((f"… {len(values) - len(kept):,} more branches", "", None))
        if len(guides) > 3 * MAX_GUIDES:
            guides = "…  " + guides[6:]
        for index, (child, edge, remaining) in enumerate(reversed(children)):
            corner, guide = ("├─ ", "│  ") if index else ("└─ ", "   ")
            stack.append((child, guides + corner + edge, guides + guide, remaining))
