"""Faulty threshold trees. Each is threshold_tree.py with some text replaced."""

from pathlib import Path

from tests.specimens.inprocess import asker
from tests.specimens.mutants import Mutant

CORRECT = Path(__file__).with_name("threshold_tree.py").read_text()

VALUES = "sorted({row[column] for row in X})"
GAPS = "range(len(values) - 1)"
MIDPOINT = "(values[i] + values[i + 1]) / 2"
CANDIDATES = f"[{MIDPOINT} for i in {GAPS}]"
REMAINDER = "(len(left) * entropy(left) + len(right) * entropy(right)) / len(y)"
SCORE = "score = gain(X, y, column, threshold)"
BEST = "return best_column, best_threshold"
PURE = 'if len(set(y)) == 1:\n        return {"label": y[0]}'
NO_SPLIT = "if column is None:"
LOW = "    low = ["
NODE = '"threshold": threshold, "left": left, "right": right'
TEST = 'query[node["column"]] <= node["threshold"]'
CELLS = "[float(cell) for cell in row]"
FIT = "    tree = grow("


def asker_of(source):
    namespace = {"memory": {}}
    exec(source, namespace)
    return asker(namespace["answer"])


def mutant(name, about, *edits):
    return Mutant(name, about, edits, CORRECT)


def also_stops(condition):
    return PURE, f'if len(set(y)) == 1 or {condition}:\n        return {{"label": majority(y)}}'


THRESHOLD_MUTANTS = [
    # Which thresholds are tried
    mutant("skips-first-gap", "Never tries the lowest gap.", GAPS, "range(1, len(values) - 1)"),
    mutant("skips-last-gap", "Never tries the highest gap.", GAPS, "range(len(values) - 2)"),
    mutant(
        "every-other-gap",
        "Steps through the values in pairs.",
        GAPS,
        "range(0, len(values) - 1, 2)",
    ),
    mutant("past-the-end", "Reads one value past the end.", GAPS, "range(len(values))"),
    mutant(
        "unsorted",
        "Takes the midpoints of neighbouring rows without sorting them.",
        VALUES,
        "[row[column] for row in X]",
    ),
    mutant(
        "sorted-as-text",
        "Sorts the values as text before it takes their midpoints.",
        VALUES,
        "sorted({row[column] for row in X}, key=str)",
    ),
    mutant(
        "mean-only",
        "Tries only the column's mean.",
        CANDIDATES,
        "[sum(row[column] for row in X) / len(X)]",
    ),
    mutant(
        "median-only",
        "Tries only the column's median.",
        "from math import log2",
        "from math import log2\nfrom statistics import median",
        CANDIDATES,
        "[median(row[column] for row in X)]",
    ),
    mutant(
        "ten-steps",
        "Tries ten evenly spaced thresholds between the least value and the greatest.",
        CANDIDATES,
        "[values[0] + (values[-1] - values[0]) * step / 10 for step in range(10)]",
    ),
    mutant(
        "percentiles",
        "Tries at most about 20 gaps, evenly spread over the values.",
        GAPS,
        "range(0, len(values) - 1, max(1, len(values) // 20))",
    ),
    mutant(
        "class-changes-only",
        "Tries a gap only if the two sorted rows beside it differ in class, which repeats defeat.",
        f"return {CANDIDATES}",
        "rows = sorted(zip([row[column] for row in X], y), key=lambda pair: pair[0])\n"
        "    pairs = zip(rows, rows[1:])\n"
        "    return [(a + b) / 2 for (a, p), (b, q) in pairs if a != b and p != q]",
    ),
    mutant("missing-brackets", "Computes a + b / 2.", MIDPOINT, "values[i] + values[i + 1] / 2"),
    mutant("half-the-gap", "Computes (b - a) / 2.", MIDPOINT, "(values[i + 1] - values[i]) / 2"),
    mutant(
        "integer-midpoint",
        "Halves by integer division.",
        MIDPOINT,
        "(values[i] + values[i + 1]) // 2",
    ),
    mutant(
        "first-peak",
        "Leaves a column as soon as its gain falls.",
        "        for threshold in",
        "        previous = -1\n        for threshold in",
        SCORE,
        f"{SCORE}\n            if score < previous:\n                break\n"
        "            previous = score",
    ),
    mutant(
        "skips-last-column",
        "Takes the last feature for the class, and never tries it.",
        "for column in columns:",
        "for column in columns[:-1]:",
    ),
    # How a threshold is scored
    mutant(
        "unweighted",
        "Averages the two sides' entropies without weights.",
        REMAINDER,
        "(entropy(left) + entropy(right)) / 2",
    ),
    mutant(
        "swapped-weights",
        "Weights each side by the size of the other.",
        REMAINDER,
        "(len(right) * entropy(left) + len(left) * entropy(right)) / len(y)",
    ),
    mutant(
        "left-side-only",
        "Leaves the upper side out of the gain.",
        REMAINDER,
        "len(left) * entropy(left) / len(y)",
    ),
    mutant(
        "least-gain",
        "Takes the cut that leaves the most entropy.",
        "return entropy(y) - remainder",
        "return remainder",
    ),
    mutant(
        "classes-left-unsorted",
        "Sorts a column without its classes.",
        SCORE,
        "score = gain(sorted(X, key=lambda row: row[column]), y, column, threshold)",
    ),
    mutant(
        "cuts-inside-repeats",
        "Scores a cut after every sorted row, even between two equal values.",
        "        for threshold in candidates(X, y, column):",
        "        rows = sorted(zip([row[column] for row in X], y), key=lambda pair: pair[0])\n"
        "        places, labels = [[i] for i in range(len(y))], [label for _, label in rows]\n"
        "        for i in range(len(y) - 1):\n"
        "            threshold = (rows[i][0] + rows[i + 1][0]) / 2",
        SCORE,
        "score = gain(places, labels, 0, i)",
    ),
    mutant(
        "drops-repeated-rows",
        "Counts equal rows once.",
        FIT,
        '    pairs = dict.fromkeys(zip(map(tuple, X), request["labels"]))\n'
        f'    X, request["labels"] = zip(*pairs)\n{FIT}',
    ),
    mutant(
        "best-forgotten",
        "Forgets the best gain at each new column, so the last column that has a gap wins.",
        "    for column in columns:",
        "    for column in columns:\n        best_gain = -1",
    ),
    # Which threshold is kept
    mutant(
        "last-threshold-tried",
        "Returns the best column with the last threshold that it tried in it.",
        BEST,
        "return best_column, best_gain > -1 and candidates(X, y, best_column)[-1]",
    ),
    mutant(
        "threshold-of-last-column",
        "Returns the best column with the best threshold of the last column.",
        BEST,
        "last = best_split(X, y, columns[-1:])[1] if len(columns) > 1 else None\n"
        "    return best_column, best_threshold if last is None else last",
    ),
    mutant(
        "rounded-threshold",
        "Stores the threshold rounded to two decimals.",
        NODE,
        '"threshold": round(threshold, 2), "left": left, "right": right',
    ),
    mutant(
        "thresholds-kept",
        "Keeps a column's thresholds from the first table that it meets.",
        f"return {CANDIDATES}",
        f"return memory.setdefault(column, {CANDIDATES})",
    ),
    mutant(
        "truncated-cells", "Reads the cells as integers.", CELLS, "[int(float(c)) for c in row]"
    ),
    # Growing
    mutant(
        "no-reuse",
        "Drops a column once it is cut, as ID3 drops a category.",
        LOW,
        f"    columns = [other for other in columns if other != column]\n{LOW}",
    ),
    mutant(
        "shared-columns",
        "Removes a cut column from a list that all branches share.",
        LOW,
        f"    columns.remove(column)\n{LOW}",
    ),
    mutant(
        "zero-threshold-is-none",
        "Takes a threshold of 0 for no threshold.",
        NO_SPLIT,
        "if not threshold:",
    ),
    mutant("first-column-is-none", "Takes column 0 for no column.", NO_SPLIT, "if not column:"),
    mutant(
        "swapped-children",
        "Stores the upper side as the lower.",
        NODE,
        '"threshold": threshold, "left": right, "right": left',
    ),
    mutant(
        "loses-equal-rows",
        "Cuts on a value, and passes the rows that have it to neither side.",
        MIDPOINT,
        "values[i]",
        "if row[column] <= threshold]",
        "if row[column] < threshold]",
    ),
    mutant(
        "no-purity-test", "Goes on cutting rows of one class.", "len(set(y)) == 1", "len(y) == 1"
    ),
    mutant(
        "first-label",
        "Where no cut is left, takes the first row's class.",
        "Counter(labels).most_common(1)[0][0]",
        "labels[0]",
    ),
    mutant("no-gap-crash", "Expects that some column has a gap.", NO_SPLIT, "if False:"),
    mutant("depth-10", "Stops at depth 10 without saying so.", *also_stops("depth >= 10")),
    mutant("three-rows", "Does not split two rows.", *also_stops("len(y) <= 2")),
    # Predicting
    mutant(
        "strict-prediction",
        "Grows with <= and predicts with <.",
        TEST,
        'query[node["column"]] < node["threshold"]',
    ),
    mutant(
        "reversed-prediction",
        "Sends a query to the wrong side.",
        TEST,
        'query[node["column"]] > node["threshold"]',
    ),
    mutant(
        "text-prediction",
        "Compares a query with the threshold as text.",
        TEST,
        'str(query[node["column"]]) <= str(node["threshold"])',
    ),
    mutant(
        "truncated-queries",
        "Reads a query's cells as integers.",
        "[float(cell) for cell in query]",
        "[int(float(cell)) for cell in query]",
    ),
]

LEGAL_VARIANTS = [
    mutant("as-written", "Midpoints, and x <= t."),
    mutant(
        "on-the-lower-value", "The threshold is the value below the gap.", MIDPOINT, "values[i]"
    ),
    mutant("last-of-ties", "Takes the last of equally good cuts.", "score > best", "score >= best"),
    mutant(
        "stops-at-zero-gain", "Needs a positive gain.", "= -1, None, None", "= 1e-12, None, None"
    ),
    mutant(
        "a-third-of-the-way",
        "The threshold is neither a value nor a midpoint.",
        MIDPOINT,
        "(2 * values[i] + values[i + 1]) / 3",
    ),
]
