"""A tree as a picture: Graphviz source, or SVG that needs no Graphviz."""

from dataclasses import dataclass

from rich.cells import cell_len

from id3check.plumbing.text import branch_words, shown, tally
from id3check.reports.pages import render
from id3ref import Node

# In pixels, for a 13-pixel monospaced font.
CHARACTER = 8
PADDING = 10
BOX_HEIGHT = 40
ROW = 50


def _title(node: Node) -> str:
    return shown(node.label) if node.feature is None else f"{shown(node.feature)}?"


def _detail(node: Node) -> str:
    gain = "" if node.gain is None else f"gain {node.gain:.3f}; "
    return gain + (tally(node.counts) or "no rows")


def dot(tree: Node) -> str:
    def quoted(*lines: str) -> str:
        escaped = (
            line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines
        )
        return '"' + "\\n".join(escaped) + '"'

    lines = ["digraph tree {"]
    ancestors: list[int] = []
    for number, (depth, step, node) in enumerate(tree.walk()):
        ancestors[depth:] = [number]
        shape = "ellipse" if node.feature is None else "box"
        lines.append(f"  n{number} [shape={shape}, label={quoted(_title(node), _detail(node))}];")
        if step:
            edge = quoted(branch_words(step))
            lines.append(f"  n{ancestors[depth - 1]} -> n{number} [label={edge}];")
    return "\n".join([*lines, "}", ""])


@dataclass
class _Box:
    title: str
    detail: str
    edge: str
    is_leaf: bool
    depth: int
    parent: "_Box | None"
    x: int = 0
    y: float = 0

    @property
    def width(self) -> int:
        return CHARACTER * max(cell_len(self.title), cell_len(self.detail)) + 2 * PADDING


def svg(tree: Node) -> str:
    """Left to right, a leaf to a row, so that long labels never collide."""
    boxes: list[_Box] = []
    ancestors: list[_Box] = []
    for depth, step, node in tree.walk():
        parent = ancestors[depth - 1] if depth else None
        edge = branch_words(step) if step else ""
        boxes.append(_Box(_title(node), _detail(node), edge, not node.branches, depth, parent))
        ancestors[depth:] = boxes[-1:]

    leaves = [box for box in boxes if box.is_leaf]
    for row, leaf in enumerate(leaves):
        leaf.y = PADDING + ROW * (row + 0.5)
    children: dict[int, list[float]] = {}
    for box in reversed(boxes):
        if spread := children.get(id(box)):
            box.y = (spread[0] + spread[-1]) / 2
        children.setdefault(id(box.parent), []).append(box.y)

    edge_room: dict[int, int] = {}
    for box in boxes[1:]:
        room = CHARACTER * cell_len(box.edge) + 4 * PADDING
        edge_room[id(box.parent)] = max(room, edge_room.get(id(box.parent), 0))
    for box in boxes:
        box.x = (
            box.parent.x + box.parent.width + edge_room[id(box.parent)] if box.parent else PADDING
        )
    width = max(box.x + box.width for box in boxes) + PADDING
    height = ROW * len(leaves) + 2 * PADDING
    return render(
        "tree.svg", boxes=boxes, width=width, height=height, box_height=BOX_HEIGHT, pad=PADDING
    )
