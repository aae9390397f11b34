"""The working at each split, as a textbook sets it out."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from id3check.plumbing.text import count, place, shown, tally
from id3check.spec.site import Site
from id3ref import Node, Table, entropy

MAX_TERMS = 8


def working_lines(table: Table, tree: Node, criterion: str) -> Iterator[str]:
    for site, node in Site.root_of(table).follow(tree):
        if not site.is_mixed or not site.available:
            continue
        size, bits = len(site.rows), entropy(site.rows.counts.values())
        rows = f"{count(size, 'row')} ({tally(site.rows.counts)})"
        yield f"At {place(site.path)}: {rows}, entropy {bits:.3f}"
        width = max(cell_len(shown(feature)) for feature in site.available)
        for feature, split in site.splits.items():
            parts = site.rows.partition(feature).values() if len(split.groups) <= MAX_TERMS else ()
            terms = " + ".join(f"{len(p)}/{size} x {entropy(p.counts.values()):.3f}" for p in parts)
            remainder = f"({terms})" if terms else f"{bits - split.gain:.3f}"
            name = set_cell_size(shown(feature), width)
            line = f"  gain {name} = {split.gain:.3f} = {bits:.3f} - {remainder}"
            if criterion != "gain":
                line += f"; {criterion} {split.score(criterion):.3f}"
            yield f"{line}  <-- chosen" if feature == node.feature else line
        if node.feature is None:
            yield f"  no split: a leaf, {shown(node.label)}"
        yield ""
