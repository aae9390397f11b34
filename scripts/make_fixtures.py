"""Writes the cases that come from a generating rule or from a distribution's data.

Run it from the checkout's top. It needs R and Debian's r-cran-cba, for iris and the mushrooms.
Every `expect` here follows from how the table is built, or is the article's; none is computed.
"""

import csv
import io
import subprocess
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from random import Random
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from id3check.plumbing import yaml_text

Rows = Sequence[Sequence[str]]
Tree = dict[str, Any]

MUSHROOM_CREDIT = (
    "Mushroom, Jeff Schlimmer 1987, UCI Machine Learning Repository, CC BY 4.0; with the "
    "readable names of the R package cba."
)


def leaf(label: str) -> Tree:
    return {"label": label}


def split(feature: str, **branches: str | Tree) -> Tree:
    nodes = {v: leaf(node) if isinstance(node, str) else node for v, node in branches.items()}
    return {"feature": feature, "branches": nodes}


def write(name: str, about: str, features: Sequence[str], rows: Rows, **more: Any) -> None:
    path = Path("fixtures", f"{name}.yaml")
    path.parent.mkdir(exist_ok=True)
    data: dict[str, Any] = {"about": about, "source": more.pop("source", "A generating rule.")}
    data |= {"features": tuple(features), "target": "class", "rows": rows}
    data |= more
    for key, header in (("rows", [*features, "class"]), ("queries", features)):
        if len(data.get(key, ())) > 320:
            beside = path.with_suffix(f".{key}.csv")
            with beside.open("w", newline="", encoding="utf-8") as stream:
                csv.writer(stream, lineterminator="\n").writerows([header, *data[key]])
            data[key] = beside.name
        elif key in data:
            data[key] = [tuple(row) for row in data[key]]
    path.write_text(f"# Written by scripts/make_fixtures.py.\n{yaml_text.dump(data)}", "utf-8")


def from_r(expression: str) -> list[list[str]]:
    script = (
        f"data(Mushroom, package = 'cba'); write.csv({expression}, row.names = FALSE, na = '?')"
    )
    text = subprocess.run(["Rscript", "-e", script], capture_output=True, text=True, check=True)
    return list(csv.reader(io.StringIO(text.stdout.replace('"ibrous"', '"fibrous"'))))  # cba's typo


def published_data() -> None:
    header, *rows = from_r("Mushroom[c(2:23, 1)]")
    edible, poisonous = "edible", "poisonous"
    white_spores = split(
        "habitat",
        **dict.fromkeys(["waste", "grasses", "paths"], edible),
        leaves=split("cap-color", cinnamon=edible, brown=edible, white=poisonous, yellow=poisonous),
        woods=split("cap-surface", scaly=poisonous, fibrous=poisonous, smooth=edible),
    )
    no_odor = split(
        "spore-print-color",
        **dict.fromkeys(["brown", "black", "chocolate", "orange", "yellow", "buff"], edible),
        green=poisonous,
        white=white_spores,
    )
    tree = split(
        "odor",
        **dict.fromkeys(["pungent", "foul", "creosote", "fishy", "spicy", "musty"], poisonous),
        almond=edible,
        anise=edible,
        none=no_odor,
    )
    write(
        "articles/mushroom-7000",
        "The C# article's experiment: learn from the first 7,000 mushrooms, classify the other "
        "1,124. The expected tree and the 4 errors are the article's.",
        header[:-1],
        rows[:7000],
        source=MUSHROOM_CREDIT,
        queries=[row[:-1] for row in rows[7000:]],
        expect={"tree": tree, "errors": 4, "classes": tuple(row[-1] for row in rows[7000:])},
    )
    # The ties are among the odourless mushrooms with white spores, so those are sampled densely.
    odor, spores = header.index("odor"), header.index("spore-print-color")
    is_hard = [row[odor] == "none" and row[spores] == "white" for row in rows]
    subset = [row for i, row in enumerate(rows) if i % (5 if is_hard[i] else 29) == 0]
    write(
        "articles/mushroom-subset",
        "Some hundreds of mushrooms, with tied features, the value ? and a constant column.",
        header[:-1],
        subset,
        source=MUSHROOM_CREDIT,
        expect={"root": "odor"},
    )
    header, *rows = from_r("iris")
    write(
        "articles/iris",
        "The R article's own example. Each measurement is a category; the program's chooser "
        "answers before its tree builder fails.",
        header[:-1],
        rows,
        source="Iris, Edgar Anderson 1935 and R. A. Fisher 1936, from R's datasets package.",
        expect={"entropy": 1.584963, "root": "Petal.Length"},
    )


def staircase(name: str, about: str, depth: int, labels: Sequence[str], **more: Any) -> None:
    """Feature i singles out row i, so every feature is needed and all of them tie."""
    features = [f"f{i:02}" for i in range(1, depth + 1)]
    rows = [[*("y" if i == j else "n" for j in range(depth)), labels[i]] for i in range(depth + 1)]
    tree = leaf(labels[depth])
    for feature, label in reversed(list(zip(features, labels, strict=False))):
        tree = split(feature, n=tree, y=label)
    # A constant column at either end, so that there is a wrong choice to make on every level.
    rows = [["k", *row[:-1], "k", row[-1]] for row in rows]
    write(name, about, ["first", *features, "last"], rows, expect={"tree": tree}, **more)


def large_tables() -> None:
    staircase(
        "scale/deep-12",
        "Twelve levels, each with a large gain. Catches a silent limit on depth.",
        12,
        [f"K{i:02}" for i in range(13)],
        shows=("max_depth",),
    )
    staircase("scale/deep-70", "Seventy levels, each with a small gain.", 70, ["P"] * 70 + ["N"])
    bits = list(product("ny", repeat=6))
    write(
        "scale/parity-6",
        "Parity of six bits: zero gain on five levels, then a full tree of 127 nodes.",
        list("abcdef"),
        [[*row, "odd" if row.count("y") % 2 else "even"] for row in bits],
        expect={"entropy": 1, "gains": dict.fromkeys("abcdef", 0), "root": "a"},
    )
    write(
        "scale/full-tree",
        "The class spells out seven bits, so each of 127 splits gains a whole bit.",
        list("abcdefg"),
        [[*row, "".join(row)] for row in product("uv", repeat=7)],
        expect={"entropy": 7, "gains": dict.fromkeys("abcdefg", 1), "root": "a"},
    )
    values = {f"v{i:03}": "NP"[i % 3 == 0] for i in range(300)}
    write(
        "scale/many-values",
        "A split with 300 branches, more than a byte can number, beside a weak binary feature.",
        ["weak", "wide"],
        [["xy"[i % 6 == 0], value, label] for i, (value, label) in enumerate(values.items())],
        expect={"tree": split("wide", **values)},
    )
    write(
        "scale/many-classes",
        "289 classes, one for each pair of values.",
        ["a", "b"],
        [[f"a{i}", f"b{j}", f"K{i}-{j}"] for i, j in product(range(17), repeat=2)],
        expect={"entropy": 8.174926, "gains": {"a": 4.087463, "b": 4.087463}, "root": "a"},
    )
    write(
        "scale/many-columns",
        "Of 300 columns, the root needs the last and the node below it the first.",
        [f"f{i:03}" for i in range(1, 301)],
        [["uv"[i == 1], *["st"[i == 3]] * 298, "xy"[i // 2], "KLMM"[i]] for i in range(4)],
        expect={"tree": split("f300", x=split("f001", u="K", v="L"), y="M")},
    )
    write(
        "scale/one-in-3000",
        "Only the last of 3,000 rows has the other class. Catches sampling, and 'nearly pure'.",
        ["a"],
        [["x", "N"]] * 2999 + [["y", "P"]],
        expect={"tree": split("a", x="N", y="P")},
    )
    write(
        "scale/narrow-majority",
        "1,024 rows against 1,023 in one leaf. Catches counters that wrap and rounded shares.",
        ["a"],
        [["x", "N"]] * 1023 + [["x", "P"]] * 1024 + [["y", "N"]] * 300,
        expect={"tree": split("a", x="P", y="N")},
    )
    for seed, (size, widths, classes) in enumerate(
        [
            (40, [2] * 6, 2),
            (60, [2, 3, 4, 5, 6], 3),
            (90, [7, 3, 5, 2, 9], 6),
            (120, [12, 20, 17, 3], 12),
            (50, [2] * 14, 3),
        ],
        1,
    ):
        rng = Random(seed)
        write(
            f"scale/noise-{seed}",
            f"Random cells and {classes} random classes: many nodes, for faults that need luck.",
            list(ascii_lowercase[: len(widths)]),
            [
                [
                    *(ascii_lowercase[int(rng.random() * width)] for width in widths),
                    ascii_uppercase[int(rng.random() * classes)],
                ]
                for _ in range(size)
            ],
        )


def near_tie(
    name: str, gap: str, sizes: tuple[int, int], worse: tuple[int, int], better: tuple[int, int]
) -> None:
    """`sizes` counts the rows of P and of N; the others, how many of each have the value x."""
    rows = [
        [*("xy"[i >= with_x[k]] for with_x in (worse, better, worse)), label]
        for k, label in enumerate("PN")
        for i in range(sizes[k])
    ]
    about = f"b is better than a and c by {gap} bits, so a rounded gain picks the wrong one."
    write(f"arithmetic/{name}", about, list("abc"), rows, expect={"root": "b"})


def faint_gain(name: str, gain: str, k: int, **more: Any) -> None:
    """Counts of k : k + 1 against k - 1 : k are as nearly independent as integers allow."""
    counts = {("x", "P"): k, ("x", "N"): k + 1, ("y", "P"): k - 1, ("y", "N"): k}
    rows = [row for row, times in counts.items() for _ in range(times)]
    about = f"A gain of {gain} bits is still positive. Catches an undeclared threshold."
    write(
        f"arithmetic/{name}", about, ["a"], rows, expect={"tree": split("a", x="N", y="N")}, **more
    )


def fine_margins() -> None:
    near_tie("near-tie-1e-3", "7e-4", (7, 9), (5, 2), (4, 1))
    near_tie("near-tie-1e-6", "1.6e-6", (37, 44), (26, 9), (36, 25))
    near_tie("near-tie-1e-9", "3.2e-9", (39, 64), (18, 2), (34, 22))
    faint_gain("faint-gain-1e-4", "6e-4", 3)
    faint_gain("faint-gain-1e-9", "3.5e-9", 60, shows=("min_gain",))


if __name__ == "__main__":
    published_data()
    large_tables()
    fine_margins()
