"""An ID3 that reads a file and prints its tree. Usage: FILE STYLE [HABIT ...]

A leaf is its class or None, and a split is a pair: its feature, and its children by value.
"""

import sys
from collections import Counter
from itertools import count
from math import log2


def grow(rows, features, habits=()):
    """A row is a dictionary, with its class under `class`."""

    def disorder(feature):
        sizes = Counter(row[feature] for row in rows)
        cells = Counter((row[feature], row["class"]) for row in rows)
        if "yes-no-scores" in habits:
            cells = {cell: n for cell, n in cells.items() if cell[1] in ("yes", "no")}
        weights = {
            value: 1 / size if "unweighted" in habits else 1 for value, size in sizes.items()
        }
        return sum(weights[v] * n * log2(sizes[v] / n) for (v, _), n in cells.items())

    classes = Counter(sorted(row["class"] for row in rows))
    if len(classes) > 1 and not features and "no-base-case" in habits:
        return min(features)
    if len(classes) == 1 or not features:
        return classes.most_common(1)[0][0]
    best = min(features, key=lambda feature: round(disorder(feature), 10))
    rest = [feature for feature in features if feature != best]
    values = sorted({row[best] for row in rows})
    if "loses-a-branch" in habits and len(values) > 2:
        values.pop()
    return best, {v: grow([row for row in rows if row[best] == v], rest, habits) for v in values}


def is_leaf(node):
    return not isinstance(node, tuple)


def branches(node, path=()):
    """Every branch from the top down, as its path of (feature, value) and its child."""
    if not is_leaf(node):
        for value, child in node[1].items():
            yield (*path, (node[0], value)), child
            yield from branches(child, (*path, (node[0], value)))


def bars(tree, deepest=None):
    if is_leaf(tree):
        return f": {tree}"
    return "\n".join(
        "|  " * len(path[1:deepest]) + " = ".join(path[-1]) + (f": {node}" if is_leaf(node) else "")
        for path, node in branches(tree)
    )


def leaf_below(node, indent=""):
    if is_leaf(node):
        return f"{indent}{node}"
    return "\n".join(
        f"{indent}{node[0]}={value}\n{leaf_below(child, indent + '  ')}"
        for value, child in node[1].items()
    )


def values_below(node, indent="", remark=lambda node: ""):
    if is_leaf(node):
        return f"{indent}Answer: {node} (12/3)"
    lines = [f"{indent}<{node[0]}> gain 0.25{remark(node)}"]
    for value, child in node[1].items():
        lines += [f"{indent}\t{value}", values_below(child, indent + "\t\t", remark)]
    return "\n".join(lines)


def first_class(node):
    return node if is_leaf(node) else first_class(next(iter(node[1].values())))


def boxes(node, indent="", value=""):
    lines = [f"{indent}└── \x1b[1m{value}\x1b[0m───{node if is_leaf(node) else node[0]}".upper()]
    if not is_leaf(node):
        lines += [boxes(child, indent + "│   ", value) for value, child in node[1].items()]
    return "\n".join(lines)


def rules(tree, form="IF {tests} THEN {leaf}"):
    paths = [((), tree), *branches(tree)]
    lines = [
        form.format(tests=" AND ".join(map(" is ".join, path)), leaf=node)
        for path, node in paths
        if is_leaf(node)
    ]
    return "\n".join(sorted(lines, key=len))


def nested(node):
    return node if is_leaf(node) else {node[0]: {v: nested(child) for v, child in node[1].items()}}


def lists(node):
    return node if is_leaf(node) else [node[0], *([v, lists(c)] for v, c in node[1].items())]


def records(node):
    if is_leaf(node):
        return {"answer": node}
    edges = [{"to": records(child), "when": value} for value, child in node[1].items()]
    return {"default": first_class(node), "edges": edges, "test": node[0]}


def as_json(tree):
    import json

    return json.dumps(records(tree), indent=2)


def graphviz(tree, name_of=lambda node, number: f"n{number}"):
    numbers = count()

    def lines(node):
        name = name_of(node, next(numbers))
        yield f'{name} [shape=box, label="{node if is_leaf(node) else node[0]}\\nrows = 4"];'
        for value, child in {} if is_leaf(node) else node[1].items():
            below = list(lines(child))
            yield from below
            yield f'{name} -> {below[0].split()[0]} [label="{value}"];'

    return "\n".join(["digraph Tree {", "node [fontname=helvetica];", *lines(tree), "}"])


STYLES = {
    "bars": bars,
    "indentation-stops": lambda tree: bars(tree, deepest=2),
    "leaf-below": leaf_below,
    "values-below": values_below,
    "majorities": lambda tree: values_below(tree, "", lambda n: f" [mostly {first_class(n)}]"),
    "boxes": boxes,
    "rules": rules,
    "class-first-rules": lambda tree: rules(tree, "{leaf} <= {tests}"),
    "two-line-rules": lambda tree: rules(tree, "if {tests}\n  then {leaf}"),
    "dictionary": lambda tree: f"Tree: {nested(tree)}",
    "java-map": lambda tree: str(nested(tree)).replace("'", "").replace(": ", "="),
    "lists": lambda tree: str(lists(tree)),
    "json-records": as_json,
    "graphviz": graphviz,
    "twice": lambda tree: f"{nested(tree)}\n{leaf_below(tree)}",
}


def with_chatter(text, rows, features):
    """As programs surround a tree: a menu, the data, gains, predictions, a confusion matrix."""
    classes = sorted({row["class"] for row in rows})
    lines = ["1) train  2) quit", f"Read {len(rows)} rows of {features}"]
    lines += [",".join(row.values()) for row in rows]
    lines += [f"Gain({feature}) = 0.{len(rows)}" for feature in features]
    lines += [f"Commonest class: {classes[0]}", text]
    lines += [f"predicted {row['class']}" for row in rows]
    lines += [f" 3 0 | {letter} = {label}" for letter, label in zip("abcdefgh", classes)]  # noqa: B905
    return "\n".join([*lines, "Accuracy: 100.0%"])


def with_every_value(node, rows):
    """Adds a branch for each value that the split lacks, as many programs do."""
    if is_leaf(node):
        return node
    children = dict.fromkeys(sorted({row[node[0]] for row in rows}), first_class(node))
    return node[0], children | {v: with_every_value(child, rows) for v, child in node[1].items()}


def read_table(path, habits):
    with open(path) as file:  # noqa: PTH123
        lines = file.read().splitlines()
    if "quoted-arff" in habits:
        names = [line.split("'")[1] for line in lines if line.startswith("@attribute")]
        lines = [",".join(names), *(line for line in lines if not line.startswith("@"))]
    return [line.split() if "spaces" in habits else line.split(",") for line in lines]


def main(path, style, *habits):
    table = read_table(path, habits)
    names = [f"column {n}" for n in range(len(table[0]))] if "no-header" in habits else table.pop(0)
    names[0 if "class-first" in habits else -1] = "class"
    if "numbers" in habits:
        table = [[str(int(cell)) for cell in cells] for cells in table]
    rows = [dict(zip(names, cells, strict=True)) for cells in table]
    features = [name for name in names if name != "class"]
    if "id-first" in habits:
        del features[0]
    all_rows = rows
    if "holds-back" in habits:
        rows = rows[: len(rows) * 4 // 5]
    if "yes-no" in habits:
        rows = [row | {"class": "Yes" if row["class"] == "Yes" else "No"} for row in rows]
    if "binary" in habits and any(len({row[f] for row in rows}) > 2 for f in features):
        sys.exit("too many values")
    tree = grow(rows, features, habits)
    text = STYLES[style](with_every_value(tree, all_rows) if "every-value" in habits else tree)
    if "hides-last-branch" in habits:
        text = text.rpartition("\n")[0]
    print(with_chatter(text, rows, features) if "chatter" in habits else text)
    if "menu" in habits:
        input("Another file? ")


if __name__ == "__main__":
    main(*sys.argv[1:])
