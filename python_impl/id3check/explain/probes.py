"""Tables that each ask one question, in a way that rounding cannot decide.

A limit could hide the answers by stopping early. So a probe can be padded with rows that have
values and a class of their own, which raises every score and leaves the question as it was.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations

from id3check.spec.case import Case
from id3ref import Table

Probes = Callable[[int], Iterator[Case]]
"""From an amount of padding to probes. A probe's `about` names the situation that it sets up."""


def probe(
    about: str, features: Sequence[str], rows: str | Sequence[Sequence[str]], queries: str = ""
) -> Case:
    """Rows and queries may be written as `x u P; y v N`."""
    records = [row.split() for row in rows.split(";")] if isinstance(rows, str) else rows
    asked = [tuple(row.split()) for row in queries.split(";") if row]
    table = Table.of(features, records)
    return Case("probe", table, tuple(dict.fromkeys(asked or table.rows)), about)


def padding(rows: int, columns: int) -> str:
    return "".join(f"; {f'p{i} ' * columns}P{i}" for i in range(rows))


def split_tie(pad: int) -> Iterator[Case]:
    for names in permutations("abc"):
        rows = "x x x P; y y y N" + padding(pad, 3)
        yield probe("at a positive gain", names, rows, "x y y; y x y; y y x")
        rows = "x x x P; x x x N; y y y P; y y y N"
        yield probe("at zero gain", names, rows)
    for order in ("edcba", "caebd"):
        rows = "x x x x x P; y y y y y N" + padding(pad, 5)
        yield probe("at a positive gain", order, rows, "x y y y y; y y x y y; y y y y x")


def zero_gain(_pad: int) -> Iterator[Case]:
    # With counts that are powers of two, the gain is exactly zero in floating point too.
    for rows in ("x u N; x v P; y u P; y v N", "y v P; y u N; x v N; x u P"):
        yield probe("at the root", "ab", rows)


def constant_features(_pad: int) -> Iterator[Case]:
    yield probe("when only they remain", "ab", "x u P; x u N; x u P")
    yield probe("when only they remain", "a", "x N; x P")


def majority_tie(pad: int) -> Iterator[Case]:
    for index, order in enumerate(permutations("KLMN")):
        if index % 3 == 1:
            # A tied class other than the node's first leads the table.
            node = "; ".join(f"x {label}" for label in order)
            yield probe(
                "among four classes",
                "a",
                f"y {order[index % 2 + 1]}; {node}" + padding(pad, 1),
                "x",
            )
            yield probe("among four classes", "a", node, "x")
    for first, second in ("NP", "PN"):
        rows = f"y {second}; y {second}; x {first}; x {second}" + padding(pad, 1)
        yield probe("between two classes", "a", rows, "x")


def absent_value(pad: int) -> Iterator[Case]:
    """Under a=x, b lacks the value w; first branch, node and table each favour another class."""
    inner = "".join(f"; x z{i} Q{i}" for i in range(pad))
    outer = "".join(f"; p{i} v P{i}" for i in range(pad * pad // 4))
    for first, most in ("FM", "MF"):
        rows = f"x u {first}; x v {most}; x v {most}; y u T; y v T; y w T; y v T{inner}{outer}"
        yield probe("for a value absent from the node", "ab", rows, "x w")


def unseen(pad: int) -> Iterator[Case]:
    for case in absent_value(pad):
        yield case
        yield probe("for a new value", "ab", case.table.records, "x new")
    for first, most in ("KL", "LK"):
        rows = f"a {first}; a {first}; a {most}; y {most}; y {most}" + padding(pad, 1)
        yield probe("for a new value", "a", rows, "new")


PROBES: dict[str, Probes] = {
    "zero_gain": zero_gain,
    "constant_features": constant_features,
    "split_tie": split_tie,
    "majority_tie": majority_tie,
    "unseen": unseen,
    "branches": absent_value,
    "empty_branch": absent_value,
}
"""In the order in which they are settled, since one choice can hide a later one."""
