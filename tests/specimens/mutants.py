"""Faulty ID3s. Each is simple_id3.py with some text replaced."""

from dataclasses import dataclass
from pathlib import Path

SIMPLE = Path(__file__).with_name("simple_id3.py").read_text()
PRELUDE = "import fnmatch, itertools, math, re, struct, unicodedata\n"

STOP = "len(set(labels)) == 1 or not columns"
GAINS = "gain(rows, column) for column in columns"
BEST = "best = max(columns, key=gains.get)"
REMAINING = "remaining = [column for column in columns if column != best]"
BRANCHES = "groups_of(rows, best).items()"
SPLIT = '    return {"feature"'
LEAF = '{"label": majority(labels)}'
WEIGHT = "len(part) / len(rows) * entropy(part)"
SHARES = "for count in Counter(labels).values()"
TERM = "share * log2(share)"
GAIN = "entropy([row[-1] for row in rows]) - remainder"
KEY = "groups.setdefault(row[column], [])"
MAJORITY = "Counter(labels).most_common(1)[0][0]"
TABLE = "    tree = grow("
GROW = "grow(table, list(range(len(features))), names, table)"
CELL = 'query[names.index(node["feature"])]'
FALLBACK = 'return node["default"]'
ANSWER = 'return node["label"]'
PARTS = "[[row[-1] for row in part] for part in groups_of(rows, column).values()]"
WALK = 'while "feature" in node'

# These leave the trees right, and show only in a reported entropy.
ONLY_IN_THE_FIGURES = {"natural-log", "epsilon-in-log"}


@dataclass(frozen=True)
class Mutant:
    name: str
    about: str
    edits: tuple[str, ...]
    """Old text, new text, old text, new text, ..."""
    original: str = SIMPLE

    @property
    def source(self):
        source = self.original
        for old, new in zip(self.edits[::2], self.edits[1::2], strict=True):
            assert source.count(old) == 1, f"{self.name}: {old!r} is not there exactly once"
            source = source.replace(old, new)
        return PRELUDE + source


def mutant(name, about, *edits):
    return Mutant(name, about, edits)


def stops(name, about, condition):
    return mutant(name, about, BEST, f"{BEST}\n    if {condition}:\n        return {LEAF}")


def scores(name, about, expression):
    return mutant(name, about, GAINS, f"{expression} for column in columns")


def reads(name, about, expression):
    return mutant(name, about, TABLE, f"    table = {expression}\n{TABLE}")


def cells(name, about, expression):
    return reads(name, about, f"[[{expression} for cell in row] for row in table]")


def votes(name, about, expression):
    return mutant(name, about, MAJORITY, expression)


def gain_reads(name, about, expression):
    """`expression` respells a feature's `cell`, for the gain alone."""
    respelled = f"[[*({expression} for cell in row[:-1]), row[-1]] for row in rows]"
    return scores(name, about, f"gain({respelled}, column)")


def gain_matches(name, about, condition):
    """`condition` says whether the gain counts a `cell` under a `value`."""
    part = f"[row[-1] for row in rows for cell in [row[column]] if {condition}]"
    return mutant(name, about, PARTS, f"[{part} for value in groups_of(rows, column)]")


def removes(name, about, condition):
    """`condition` says whether a `name` is removed along with the `used` one."""
    pairs = "for name, used in [(names[column], names[best])]"
    return mutant(name, about, "if column != best", f"{pairs} if not ({condition})")


MUTANTS = [
    # Stopping
    mutant(
        "endless-recursion",
        "Keeps a used feature, so zero gain never ends.",
        REMAINING,
        "remaining = columns",
    ),
    mutant("one-feature-early", "Stops with one feature left.", "not columns", "len(columns) <= 1"),
    mutant(
        "one-early-below-root",
        "The same, but only below the root.",
        "not columns",
        "len(columns) <= (depth > 1)",
    ),
    mutant(
        "splits-pure-root",
        "Tests purity only below the root.",
        STOP,
        "(depth and len(set(labels)) == 1) or not columns",
    ),
    mutant(
        "pure-by-ends",
        "Takes a node as pure if its first and last classes agree.",
        "len(set(labels)) == 1",
        "labels[0] == labels[-1]",
    ),
    stops("depth-5", "A silent depth limit of 5.", "depth >= 5"),
    stops("depth-10", "A silent depth limit of 10.", "depth >= 10"),
    stops("depth-64", "A silent depth limit of 64.", "depth >= 64"),
    stops("min-gain-0.01", "A silent threshold of 0.01 bits.", "gains[best] < 0.01"),
    stops("min-gain-1e-8", "An epsilon of 1e-8 for zero gain.", "gains[best] < 1e-8"),
    stops("min-rows-3", "Does not split two rows.", "len(rows) < 3"),
    stops(
        "nearly-pure", "Takes 99.9% as pure.", "labels.count(majority(labels)) > 0.999 * len(rows)"
    ),
    stops(
        "constant-stops",
        "Stops if any feature is constant.",
        "any(len(groups_of(rows, c)) == 1 for c in columns)",
    ),
    stops(
        "first-rows-equal",
        "Stops if the first two rows have equal features.",
        "rows[0][:-1] == rows[1][:-1]",
    ),
    mutant(
        "prunes",
        "Merges leaves that agree.",
        SPLIT,
        f"    if all(b == {LEAF} for b in branches.values()):\n        return {LEAF}\n{SPLIT}",
    ),
    mutant(
        "node-budget",
        "Stops after 100 splits.",
        STOP,
        f"{STOP} or not memory['left']",
        BEST,
        f"{BEST}; memory['left'] -= 1",
        TABLE,
        f"    memory['left'] = 100\n{TABLE}",
    ),
    mutant("no-base-case", "Does not stop when the features run out.", " or not columns", ""),
    # Choosing
    mutant(
        "best-index-unset",
        "The best index starts at -1, and stays there at zero gain.",
        BEST,
        f"{BEST}\n    if gains[best] < 1e-12:\n"
        "        leaves = {label: {'label': label} for label in labels}\n"
        "        return {'feature': names[columns[-1]], 'branches': leaves, 'default': labels[0]}",
    ),
    scores(
        "own-entropy",
        "Takes the entropy of the wrong column.",
        "entropy([r[column] for r in rows])",
    ),
    mutant(
        "class-as-feature",
        "May split on the class column.",
        "range(len(features))",
        "range(len(names))",
        CELL,
        "(query + [''])[names.index(node['feature'])]",
    ),
    mutant(
        "ignores-last-column",
        "Never weighs the last column.",
        BEST,
        "best = max(columns[:-1] or columns, key=gains.get)",
    ),
    mutant(
        "ignores-first-column",
        "Never weighs the first column.",
        BEST,
        "best = max(columns[1:] or columns, key=gains.get)",
    ),
    mutant(
        "first-64-columns",
        "Weighs 64 columns only.",
        BEST,
        "best = max(columns[:64], key=gains.get)",
    ),
    mutant("lowest-gain", "Takes the lowest gain.", BEST, "best = min(columns, key=gains.get)"),
    mutant(
        "first-positive",
        "Takes the first feature that gains anything.",
        BEST,
        "best = next((c for c in columns if gains[c] > 1e-12), columns[0])",
    ),
    mutant(
        "beats-neighbour",
        "Compares each feature with the one before, not with the best.",
        BEST,
        "best = max([columns[0], *(b for a, b in zip(columns, columns[1:]) "
        "if gains[b] > gains[a])])",
    ),
    mutant(
        "shared-feature-list",
        "Siblings share one list of features.",
        REMAINING,
        "columns.remove(best); remaining = columns",
    ),
    mutant(
        "names-out-of-step",
        "Names a feature by its place among those that remain.",
        '"feature": names[best]',
        '"feature": names[columns.index(best)]',
    ),
    mutant(
        "columns-out-of-step",
        "Takes a feature's column by its place among those that remain.",
        GAINS,
        "gain(rows, columns.index(column)) for column in columns",
        BRANCHES,
        "groups_of(rows, columns.index(best)).items()",
    ),
    mutant(
        "negative-zero-gain",
        "Starts the best gain at 0, so a zero that rounds below it leaves no feature.",
        BEST,
        "best = max((column for column in columns if gains[column] >= 0), key=gains.get)",
    ),
    mutant(
        "drops-earlier-columns",
        "Forgets the columns left of the chosen one.",
        "column != best",
        "column > best",
    ),
    mutant(
        "drops-useless-columns",
        "Forgets features that gained nothing above.",
        "column != best",
        "column != best and gains[column] > 1e-12",
    ),
    scores("global-gains", "Ranks features once, on the whole table.", "gain(table, column)"),
    scores("rounded-2", "Rounds gains to 2 digits.", "round(gain(rows, column), 2)"),
    scores("rounded-4", "Rounds gains to 4 digits.", "round(gain(rows, column), 4)"),
    scores("rounded-7", "Rounds gains to 7 digits.", "round(gain(rows, column), 7)"),
    scores(
        "single-precision",
        "Keeps gains as 32-bit floats.",
        "struct.unpack('f', struct.pack('f', gain(rows, column)))[0]",
    ),
    scores("gain-capped", "Assumes that no gain exceeds one bit.", "min(1, gain(rows, column))"),
    scores(
        "gain-ratio",
        "Uses the gain ratio without saying so.",
        "gain(rows, column) / (entropy([r[column] for r in rows]) or 1)",
    ),
    scores(
        "constant-crashes",
        "Divides by zero on a constant column.",
        "gain(rows, column) + 0 / entropy([r[column] for r in rows])",
    ),
    scores(
        "skips-id-columns",
        "Shuns a column with a value for each of many rows.",
        "-1 if 4 < len(groups_of(rows, column)) == len(rows) else gain(rows, column)",
    ),
    scores(
        "distinct-rows", "Counts repeated rows once.", "gain(list(set(map(tuple, rows))), column)"
    ),
    scores(
        "gain-of-100-rows", "Estimates gains from the first 100 rows.", "gain(rows[:100], column)"
    ),
    scores(
        "gain-skips-last-row", "Leaves the last row out of the gains.", "gain(rows[:-1], column)"
    ),
    # Arithmetic
    mutant("natural-log", "Reports entropy in nats.", "log2(share)", "math.log(share)"),
    mutant(
        "zero-log-zero",
        "0 x log 0 gives NaN.",
        "for share in shares)",
        "for share in shares) + (math.nan if len(shares) == 1 else 0)",
    ),
    mutant(
        "epsilon-in-log", "Guards the logarithm with 1e-5.", "log2(share)", "log2(share + 1e-5)"
    ),
    mutant(
        "gini",
        "Uses Gini impurity without saying so.",
        "* entropy(part)",
        "* impurity(part)",
        "entropy([row[-1] for row in rows])",
        "1",
        "def groups_of",
        "def impurity(part):\n    return 1 - sum((n / len(part)) ** 2 "
        "for n in Counter(part).values())\ndef groups_of",
    ),
    mutant(
        "error-rate",
        "Counts misclassified rows.",
        WEIGHT,
        "(len(part) - part.count(majority(part))) / len(rows)",
    ),
    mutant(
        "unweighted", "Averages the branches without weights.", WEIGHT, "entropy(part) / len(parts)"
    ),
    mutant(
        "two-classes-only",
        "Entropy of the first two classes only.",
        WEIGHT,
        "len(part) / len(rows) * entropy([c for c in part if c in list(dict.fromkeys(part))[:2]])",
    ),
    mutant(
        "base-by-classes",
        "Takes logarithms to the base of a branch's number of classes.",
        WEIGHT,
        f"{WEIGHT} / log2(max(2, len(set(part))))",
    ),
    mutant(
        "even-counts-one-bit",
        "Takes the entropy to be 1 wherever the classes are equally frequent.",
        WEIGHT,
        "len(part) / len(rows) * "
        "(min(1, entropy(part)) if len(set(Counter(part).values())) == 1 else entropy(part))",
    ),
    mutant(
        "weights-by-size",
        "Weights the branches by their sizes, largest first, whichever branch is which.",
        f"{WEIGHT} for part in parts",
        "n / len(rows) * entropy(part) for n, part in zip(sorted(map(len, parts))[::-1], parts)",
    ),
    mutant(
        "absent-class-is-pure",
        "Takes a branch that lacks any of its node's classes for pure.",
        WEIGHT,
        f"{WEIGHT} * (set(part) == {{row[-1] for row in rows}})",
    ),
    mutant(
        "four-values-only",
        "Weighs the first four values only.",
        "for part in parts)",
        "for part in parts[:4])",
    ),
    mutant(
        "equal-parts-merged",
        "Counts branches with equal classes once.",
        "for part in parts)",
        "for part in set(map(tuple, parts)))",
    ),
    mutant(
        "equal-counts-merged",
        "Counts classes of equal size once.",
        WEIGHT,
        "len(part) / len(rows) * -sum(n / len(part) * log2(n / len(part)) "
        "for n in set(Counter(part).values()))",
    ),
    # Branches and leaves
    mutant("return-in-loop", "Returns inside the branch loop.", BRANCHES, f"list({BRANCHES})[:1]"),
    mutant(
        "drops-value-like-name",
        "A value spelt like its column's name gets no branch.",
        BRANCHES,
        f"[(v, p) for v, p in {BRANCHES} if v != names[best]]",
    ),
    mutant(
        "parent-label",
        "A leaf with no feature left takes its parent's class.",
        "grow(part, remaining, names, table, depth + 1)",
        "grow(part, remaining, names, table, depth + 1) "
        f"if remaining or len({{r[-1] for r in part}}) == 1 else {LEAF}",
    ),
    mutant(
        "parent-last-name",
        "A leaf with no feature left takes the class that sorts last at its parent.",
        "grow(part, remaining, names, table, depth + 1)",
        "grow(part, remaining, names, table, depth + 1) "
        'if remaining or len({r[-1] for r in part}) == 1 else {"label": max(labels)}',
    ),
    mutant(
        "empty-branch-returns",
        "Returns a leaf for the whole node if one of the column's values has no rows.",
        "    branches = {}",
        "    if len(groups_of(rows, best)) < len(groups_of(table, best)):\n"
        f"        return {LEAF}\n"
        "    branches = {}",
    ),
    mutant("two-branches", "Keeps two branches.", BRANCHES, f"list({BRANCHES})[:2]"),
    mutant("255-branches", "Keeps 255 branches.", BRANCHES, f"list({BRANCHES})[:255]"),
    mutant(
        "drops-rare-values",
        "Drops one-row branches of large nodes.",
        BRANCHES,
        f"[(v, p) for v, p in {BRANCHES} if len(p) > 1 or len(rows) < 50]",
    ),
    mutant(
        "branch-from-table",
        "Takes a branch's rows from the whole table.",
        BRANCHES,
        "[(v, groups_of(table, best)[v]) for v in groups_of(rows, best)]",
    ),
    mutant("first-label", "A leaf takes its first row's class.", LEAF, '{"label": labels[0]}'),
    mutant(
        "last-label-at-zero-gain",
        "Where features vary but gain nothing, a leaf takes its last row's class.",
        BEST,
        f"{BEST}\n    if gains[best] < 1e-12 and len({{tuple(row[:-1]) for row in rows}}) > 1:\n"
        "        return {'label': labels[-1]}",
    ),
    mutant("largest-label", "A leaf takes the last class in order.", MAJORITY, "max(labels)"),
    mutant(
        "minority",
        "A leaf takes its rarest class.",
        MAJORITY,
        "Counter(labels).most_common()[-1][0]",
    ),
    mutant(
        "table-majority",
        "A mixed leaf takes the table's majority.",
        LEAF,
        '{"label": majority(labels if len(set(labels)) == 1 else [r[-1] for r in table])}',
    ),
    mutant(
        "absolute-majority",
        "Needs half of the rows, else takes the first class.",
        MAJORITY,
        "next((c for c in labels if 2 * labels.count(c) >= len(labels)), labels[0])",
    ),
    mutant(
        "byte-counters",
        "Class counts wrap at 256.",
        MAJORITY,
        "max(Counter(labels).items(), key=lambda item: item[1] % 256)[0]",
    ),
    mutant(
        "counts-as-text",
        "Compares counts as text.",
        MAJORITY,
        "max(Counter(labels).items(), key=lambda item: str(item[1]))[0]",
    ),
    mutant(
        "one-class-type",
        "One class gives a bare label, which predict cannot walk.",
        TABLE + GROW[5:],
        f"    tree = {GROW} if len(set(labels)) > 1 else labels[0]",
    ),
    mutant(
        "digit-regression",
        "Averages classes that are digits.",
        MAJORITY,
        f"str(round(sum(map(int, labels)) / len(labels))) if all(map(str.isdigit, labels)) "
        f"and len(set(labels)) > 1 else {MAJORITY}",
    ),
    votes("median-label", "A leaf takes the median class.", "sorted(labels)[len(labels) // 2]"),
    votes("middle-row", "A leaf takes its middle row's class.", "labels[len(labels) // 2]"),
    votes(
        "first-two-classes",
        "A leaf takes the commoner of the first two classes seen.",
        "max(list(Counter(labels))[:2], key=labels.count)",
    ),
    votes(
        "last-two-classes",
        "A leaf takes the commoner of the last two classes seen.",
        "max(list(Counter(labels))[-2:], key=labels.count)",
    ),
    votes(
        "first-or-last-class",
        "A leaf weighs only the first and the last class in order.",
        "max(min(labels), max(labels), key=labels.count)",
    ),
    votes(
        "longest-run",
        "Counts runs of equal classes without sorting first.",
        "max((list(run) for _, run in itertools.groupby(labels)), key=len)[0]",
    ),
    votes(
        "place-among-rows",
        "Looks up the largest count's place among the rows, not among the classes.",
        "labels[[*dict.fromkeys(labels)].index(max(labels, key=labels.count))]",
    ),
    votes(
        "first-repeat",
        "A leaf takes the first class that it sees twice.",
        "next((c for i, c in enumerate(labels) if c in labels[:i]), labels[0])",
    ),
    votes(
        "vote-skips-first-row",
        "Leaves a leaf's first row out of the vote.",
        "Counter(labels[1:] or labels).most_common(1)[0][0]",
    ),
    votes(
        "vote-skips-last-row",
        "Leaves a leaf's last row out of the vote.",
        "Counter(labels[:-1] or labels).most_common(1)[0][0]",
    ),
    votes(
        "vote-beats-neighbour",
        "Compares each class's count with the one before, not with the best.",
        "[labels[0], *(b for a, b in itertools.pairwise(Counter(labels)) "
        "if labels.count(b) > labels.count(a))][-1]",
    ),
    votes(
        "vote-above-average",
        "A leaf takes the first class with an average count or more.",
        "next(c for c in labels if labels.count(c) * len(set(labels)) >= len(labels))",
    ),
    mutant(
        "vote-by-cancelling",
        "Cancels unlike rows in pairs, which finds only an absolute majority.",
        f"    return {MAJORITY}",
        "    lead = 0\n"
        "    for label in labels:\n"
        "        winner = winner if lead else label\n"
        "        lead += 1 if label == winner else -1\n"
        "    return winner",
    ),
    # Text that goes wrong in one step only. text_slips.py has every such slip in every step.
    gain_reads("gain-trims", "Trims values, in the gain only.", "cell.strip()"),
    gain_reads("gain-lowercases", "Folds the case of values, in the gain only.", "cell.lower()"),
    gain_reads("gain-strips-zeros", "Drops leading zeros, in the gain only.", "cell.lstrip('0')"),
    gain_reads(
        "gain-normalises",
        "Normalises Unicode, in the gain only.",
        "unicodedata.normalize('NFC', cell)",
    ),
    gain_matches("gain-by-substring", "The gain matches values by substring.", "value in cell"),
    gain_matches("gain-by-prefix", "The gain matches values by prefix.", "cell.startswith(value)"),
    gain_matches(
        "gain-by-wildcard",
        "The gain takes values for wildcards.",
        "cell == value or fnmatch.fnmatchcase(cell, value)",
    ),
    gain_matches("gain-skips-empty", "The gain leaves out empty cells.", "cell == value != ''"),
    gain_matches("gain-skips-na", "The gain leaves out the value NA.", "cell == value != 'NA'"),
    removes("removes-contained", "Also removes names that the used one contains.", "name in used"),
    removes("removes-containing", "Also removes names that contain the used one.", "used in name"),
    removes(
        "removes-any-case",
        "Also removes names that differ from the used one in case.",
        "name.lower() == used.lower()",
    ),
    mutant(
        "two-class-lowercases",
        "Merges red and Red, on tables of two classes only.",
        TABLE,
        "    if len(set(labels)) <= 2:\n"
        "        first = {cell.lower(): cell for row in rows[::-1] for cell in row}\n"
        "        table = [[*(first[c.lower()] for c in row[:-1]), row[-1]] for row in table]\n"
        f"{TABLE}",
    ),
    mutant(
        "feature-true-is-a-leaf",
        "Takes a split on a feature called true for a leaf.",
        WALK,
        'while node.get("feature", "true") != "true"',
        ANSWER,
        'return node.get("label", node.get("default"))',
    ),
    mutant(
        "feature-leaf-is-a-leaf",
        "Takes a split on a feature called leaf for a leaf.",
        WALK,
        'while node.get("feature", "leaf") != "leaf"',
        ANSWER,
        'return node.get("label", node.get("default"))',
    ),
    votes(
        "vote-skips-nan",
        "Leaves the class NaN out of a majority.",
        "Counter([c for c in labels if c != 'NaN'] or labels).most_common(1)[0][0]",
    ),
    votes(
        "vote-by-substring",
        "Counts a class wherever it is part of another.",
        "max(labels, key=' '.join(labels).count)",
    ),
    # Reading
    reads("skips-first-row", "Takes the first row for a header.", "table[1:] or table"),
    reads("first-1000-rows", "Reads 1,000 rows.", "table[:1000]"),
    reads(
        "drops-missing", "Drops rows with a ?.", "[row for row in table if '?' not in row] or table"
    ),
    cells("lowercases", "Folds case, in values only.", "cell if cell is row[-1] else cell.lower()"),
    cells("strips", "Trims spaces.", "cell.strip()"),
    cells("parses-numbers", "Reads 01 as 1.", "str(int(cell)) if cell.isdigit() else cell"),
    cells("normalises", "Normalises Unicode.", "unicodedata.normalize('NFC', cell)"),
    cells("ascii-only", "Loses what is not ASCII.", "cell.encode('ascii', 'replace').decode()"),
    cells("truncates", "Cuts cells at 255 characters.", "cell[:255]"),
    mutant(
        "substring-match",
        "Matches values by substring.",
        BRANCHES,
        "[(v, [r for r in rows if v in r[best]]) for v in groups_of(rows, best)]",
    ),
    mutant(
        "skips-empty-value",
        "The empty value gets no branch.",
        BRANCHES,
        f"[(v, p) for v, p in {BRANCHES} if v]",
    ),
    # Predicting
    mutant(
        "predicts-by-place",
        "Indexes the whole row by a place among the remaining columns.",
        '"default": majority(labels)',
        '"default": majority(labels), "place": columns.index(best)',
        CELL,
        'query[node["place"]]',
    ),
    mutant(
        "leaf-cannot-predict",
        "Predicts null if the tree is one leaf.",
        "[classify(tree, query, names) for",
        "[classify(tree, query, names) if 'feature' in tree else None for",
    ),
    mutant(
        "predicts-by-depth",
        "Looks at the query's columns in order.",
        "    while ",
        "    place = -1\n    while ",
        CELL,
        "query[(place := place + 1)]",
    ),
    mutant(
        "predicts-one-level",
        "Walks one level only.",
        '    while "feature"',
        '    if "feature"',
        ANSWER,
        'return node.get("label", node.get("default"))',
    ),
    mutant(
        "predicts-20-levels",
        "Walks 20 levels only.",
        '    while "feature" in node:',
        '    for _ in range(20):\n        if "feature" not in node:\n            break',
        ANSWER,
        'return node.get("label", node.get("default"))',
    ),
    mutant(
        "predicts-any-column",
        "Follows a branch whose value is anywhere in the query.",
        CELL,
        'next((v for v in node["branches"] if v in query), None)',
    ),
    mutant("fallback-is-a-value", "Answers with the unseen value itself.", FALLBACK, "return cell"),
    mutant(
        "fallback-is-a-branch",
        "Answers with a branch's value.",
        FALLBACK,
        'return next(iter(node["branches"]))',
    ),
    mutant(
        "falsy-class",
        "The classes 0 and empty become null.",
        ANSWER,
        'return None if node["label"] in ("", "0") else node["label"]',
    ),
    mutant(
        "class-like-feature",
        "Takes a class spelt like a feature for a split.",
        ANSWER,
        'return None if node["label"] in names[:-1] else node["label"]',
    ),
    mutant(
        "sorts-queries",
        "Answers the queries in sorted order.",
        "for query in queries",
        "for query in sorted(queries)",
    ),
    # State
    mutant(
        "stale-model",
        "Returns the previous tree for a table of the same shape.",
        f"tree = {GROW}",
        f"tree = memory.setdefault((*names, len(table)), {GROW})",
    ),
    mutant(
        "stale-by-cells",
        "Caches trees by the cells, without the classes.",
        f"tree = {GROW}",
        f"tree = memory.setdefault(repr((names, rows)), {GROW})",
    ),
    mutant(
        "used-features-linger",
        "Features used in one fit stay used.",
        "list(range(len(features)))",
        "[c for c in range(len(features)) if names[c] not in memory]",
        BEST,
        f"{BEST}; memory[names[best]] = 1",
    ),
    mutant(
        "gain-cache",
        "Caches gains by column and node size within a fit.",
        GAINS,
        "memory.setdefault((column, len(rows)), gain(rows, column)) for column in columns",
        TABLE,
        f"    memory.clear()\n{TABLE}",
    ),
    mutant(
        "prediction-cache",
        "Caches predictions by the query's joined cells.",
        "classify(tree, query, names) for",
        "memory.setdefault(''.join(query), classify(tree, query, names)) for",
        TABLE,
        f"    memory.clear()\n{TABLE}",
    ),
]
