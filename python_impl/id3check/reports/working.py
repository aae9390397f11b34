"""The working of gains, in lines of text."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len, set_cell_size

from id3check.explain.working import NodeWorking, Working
from id3check.plumbing.text import count, place, shown, tally


def working_lines(nodes: Iterable[NodeWorking], criterion: str) -> Iterator[str]:
    """A line for each feature at each node."""
    for at in nodes:
        first = next(iter(at.workings.values()))
        rows = f"{count(sum(at.counts.values()), 'row')} ({tally(at.counts)})"
        yield f"At {place(at.path)}: {rows}, {first.measure} {first.before:.3f}"
        width = max(cell_len(working.question) for working in at.workings.values())
        for feature, working in at.workings.items():
            name = set_cell_size(working.question, width)
            sum_ = arithmetic(working, sum(at.counts.values()))
            line = f"  {criterion} {name} = {working.score:.3f} = {sum_}"
            yield f"{line}  <-- chosen" if feature == at.node.feature else line
        if at.node.feature is None:
            yield f"  no split: a leaf, {shown(at.node.label)}"
        yield ""


def arithmetic(working: Working, rows: int) -> str:
    """Such as `0.940 - (5/14 x 0.971 + 4/14 x 0.000 + 5/14 x 0.971)`."""
    terms = " + ".join(
        f"{sum(branch.counts.values())}/{rows} x {branch.impurity:.3f}"
        for branch in working.branches
    )
    after = f"{working.after:.3f}" if working.more_branches else f"({terms})"
    if working.split_information:
        return f"({working.before:.3f} - {after}) / {working.split_information:.3f}"
    return f"{working.before:.3f} - {after}"
