"""A correct ID3 of any dialect, in floating point, with several ways of rounding."""

from collections import Counter
from itertools import pairwise
from math import log, log2


def entropy(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())


def entropy_by_counts(labels):
    return (
        log(len(labels)) - sum(n * log(n) for n in Counter(labels).values()) / len(labels)
    ) / log(2)


def gini(labels):
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())


class FloatId3:
    def __init__(self, dialect, rng):
        self.dialect, self.rng = dialect, rng
        self.entropy = rng.choice([entropy, entropy_by_counts])
        self.unseen_tie = None if dialect.unseen_tie == "like_leaves" else dialect.unseen_tie
        self.subtracts_in_turn = rng.random() < 0.5
        self.quinlan = rng.choice([None, "average of all", "average of varying"])

    def parts(self, rows, option):
        """An option is a column and, if that is numeric, the two values between which to cut."""
        column, gap = option
        parts = {}
        for row in rows:
            parts.setdefault(float(row[column]) > gap[0] if gap else row[column], []).append(row)
        return parts

    def options(self, rows, columns):
        for column in columns:
            if self.names[column] in self.numeric:
                values = sorted({float(row[column]) for row in rows})
                yield from ((column, gap) for gap in pairwise(values))
            else:
                yield column, None

    def decrease(self, rows, parts, impurity):
        total = impurity([row[-1] for row in rows])
        terms = [len(part) / len(rows) * impurity([row[-1] for row in part]) for part in parts]
        if not self.subtracts_in_turn:
            return total - sum(terms)
        for term in terms:
            total -= term
        return total

    def scores(self, rows, parts, varying):
        impurity = gini if self.dialect.criterion == "gini" else self.entropy
        gains = {option: self.decrease(rows, parts[option], impurity) for option in parts}
        if self.dialect.criterion != "gain_ratio":
            return gains
        if self.quinlan:
            counted = parts if self.quinlan == "average of all" else varying or parts
            average = sum(gains[option] for option in counted) / len(counted)
            gains = {o: g for o, g in gains.items() if g >= min(average, max(gains.values()))}
        return {
            option: gain / self.entropy([i for i, part in enumerate(parts[option]) for _ in part])
            if option in varying
            else 0
            for option, gain in gains.items()
        }

    def majority(self, rows, rule=None):
        counts = Counter(row[-1] for row in rows)
        tied = [label for label in counts if counts[label] == max(counts.values())]
        return {
            "sorted_first": min(tied),
            "sorted_last": max(tied),
            "first_in_node": tied[0],
            "last_in_node": tied[-1],
            "last_row": next(row[-1] for row in rows[::-1] if row[-1] in tied),
            "first_in_table": next(row[-1] for row in self.table if row[-1] in tied),
            "random": self.rng.choice(tied),
        }[rule or self.dialect.majority_tie]

    def choose(self, rows, columns):
        dialect = self.dialect
        parts = {o: list(self.parts(rows, o).values()) for o in self.options(rows, columns)}
        fewest = dialect.min_samples_leaf or 1
        parts = {option: some for option, some in parts.items() if min(map(len, some)) >= fewest}
        varying = [option for option in parts if len(parts[option]) > 1]
        candidates = varying if dialect.constant_features == "skip" else list(parts)
        if not candidates:
            return None
        scores = self.scores(rows, parts, varying)
        scores = {option: scores[option] for option in candidates if option in scores}
        if not scores:  # rounding left only constant columns above an average of zero
            scores = dict.fromkeys(candidates, 0)
        if dialect.gain_digits is not None:
            scores = {option: round(s, dialect.gain_digits) for option, s in scores.items()}
        top = max(scores.values())
        if dialect.zero_gain == "stop" and top <= 0:
            return None
        if dialect.min_gain is not None and top < dialect.min_gain:
            return None
        tied = [option for option in scores if scores[option] == top]
        column, _ = {
            "first": tied[0],
            "last": tied[-1],
            "name": min(tied, key=lambda option: self.names[option[0]]),
            "random": self.rng.choice(tied),
        }[dialect.split_tie]
        cuts = [option for option in tied if option[0] == column]
        return {"lowest": cuts[0], "highest": cuts[-1], "random": self.rng.choice(cuts)}[
            dialect.cut_tie
        ]

    def grow(self, rows, columns, depth):
        dialect, label = self.dialect, self.majority(rows)
        is_done = len({row[-1] for row in rows}) == 1 or depth == dialect.max_depth
        is_small = len(rows) < (dialect.min_samples_split or 0)
        if is_done or is_small or (best := self.choose(rows, columns)) is None:
            return {"label": label}
        (column, gap), parts = best, self.parts(rows, best)
        rest = [c for c in columns if c != column or (gap and dialect.reuse == "yes")]
        children = {key: self.grow(part, rest, depth + 1) for key, part in parts.items()}
        if gap:
            threshold, equal = {
                "midpoint": (sum(gap) / 2, dialect.equal_goes),
                "lower": (gap[0], "below"),
                "upper": (gap[1], "above"),
            }[dialect.threshold_at]
            question = {"feature": self.names[column], "threshold": threshold, "equal": equal}
            return question | {"below": children[False], "above": children[True]}
        empty = {"majority": label, "table_majority": self.majority(self.table), "null": None}
        branches = {
            row[column]: children.get(row[column], {"label": empty[dialect.empty_branch]})
            for row in (self.table if dialect.branches == "table" else rows)
        }
        default = self.majority(rows, self.unseen_tie)
        return {"feature": self.names[column], "branches": branches, "default": default}

    def classify(self, node, query):
        while "feature" in node:
            cell = query[self.names.index(node["feature"])]
            if "threshold" in node:
                side = "below" if float(cell) < node["threshold"] else "above"
                node = node[node["equal"] if float(cell) == node["threshold"] else side]
                continue
            child = node["branches"].get(cell)
            if child in (None, {"label": None}):
                if self.dialect.unseen != "first_branch":
                    return {
                        "majority": node["default"],
                        "table_majority": self.majority(self.table, self.unseen_tie),
                        "null": None,
                        "error": {"error": "KeyError"},
                    }[self.dialect.unseen]
                child = next(iter(node["branches"].values()))
            node = child
        return node["label"]

    def answer(self, request):
        self.names, self.numeric = request["features"], request.get("numeric", [])
        pairs = zip(request["rows"], request["labels"], strict=True)
        self.table = [[*row, label] for row, label in pairs]
        tree = self.grow(self.table, list(range(len(self.names))), 0)
        return {"tree": tree, "predictions": [self.classify(tree, q) for q in request["queries"]]}
