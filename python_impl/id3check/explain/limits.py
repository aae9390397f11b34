"""A probe for each limit. What it finds is a guess until `proof.py` has tried it."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal

from id3check.explain import scored_tables
from id3check.explain.lab import Lab, Observation
from id3check.explain.probes import PADDINGS, enlarged, padding, paddings_within, probe, repeated
from id3check.explain.trait import OTHER, UNDETERMINED, Trait
from id3check.judge.contest import contests_won
from id3check.spec.case import Case
from id3check.spec.declaration import UNDECLARED, Declaration
from id3ref.gain import Split
from id3ref.settings import SETTINGS

# No least number of rows above this is looked for.
MANY_ROWS = 32
MAX_STAIRCASE_ROWS = 700
MOST_DIGITS = 6
# Without a tree, judging a staircase takes twice as long for each step.
DEEPEST_UNSEEN = 9

_NO_ANSWER = Trait(UNDETERMINED, "it did not answer the probe")


@dataclass
class Prober:
    """What is known so far. Each probe is built so that the limits before it have no say."""

    lab: Lab
    pad: int
    """Enough padding that it splits at all."""
    has_trees: bool
    deepest: int
    known: Declaration = UNDECLARED

    def ask(self, case: Case) -> Observation | None:
        return self.lab.probe(enlarged(case, self.known))

    @property
    def paddings(self) -> Sequence[int]:
        return paddings_within(self.lab.scope)

    @property
    def can_pad(self) -> bool:
        return len(self.paddings) > 1


def find_limits(lab: Lab, deepest: int = 32) -> dict[str, Trait]:
    """Nothing, if it builds no model at all. No max_depth from `deepest` up is looked for."""
    first = None
    for pad in PADDINGS:
        seen = lab.probe(repeated(probe("a clear split", "a", _clear(pad), "x; y"), MANY_ROWS))
        first = first or seen
        if seen and is_split(seen):
            prober = Prober(
                lab, pad, seen.tree is not None, deepest if seen.tree else DEEPEST_UNSEEN
            )
            break
    else:
        hidden = dict.fromkeys(FINDERS, Trait(UNDETERMINED, "it never splits"))
        return hidden | {"max_depth": Trait(0, "it never splits", [first])} if first else {}
    traits = {}
    for key, finder in FINDERS.items():
        traits[key] = finder(prober)
        if traits[key].is_known:
            prober.known = prober.known.but(**{key: traits[key].value})
    return traits


def _clear(pad: int) -> str:
    return "x P; y N" + padding(pad, 1)


def is_split(seen: Observation) -> bool:
    """For a probe whose first two queries have different majorities."""
    if seen.tree is not None:
        return seen.tree.feature is not None
    return len(set(map(str, (seen.reply.predictions or [])[:2]))) == 2


def root_feature(seen: Observation) -> str | None:
    """From the tree, or else from the first query, which has another class for each feature."""
    if seen.tree is not None:
        return seen.tree.feature
    by_class = {f"P{i}": name for i, name in enumerate(seen.case.table.features)}
    return by_class.get(str((seen.reply.predictions or [""])[0]))


def first_split(
    count: int, ask: Callable[[int], Observation | None]
) -> tuple[int, list[Observation]] | None:
    """The first of `count` ever clearer tables that it splits, with the replies on either side."""
    replies: dict[int, Observation | None] = {}

    def splits(step: int) -> bool:
        seen = replies[step] = ask(step)
        return seen is None or is_split(seen)

    step = 0 if splits(0) else bisect_left(range(count), True, 1, key=splits)
    if step == count or None in replies.values():
        return None
    return step, list(filter(None, [replies.get(step - 1), replies[step]]))


def _least_rows(found: tuple[int, list[Observation]] | None, fewest: int, note: str) -> Trait:
    if found is None:
        return _NO_ANSWER
    step, witnesses = found
    return Trait(fewest + step if step else None, note.format(fewest + step), witnesses)


def min_samples_leaf(prober: Prober) -> Trait:
    def ask(step: int) -> Observation | None:
        others = "; x P" + padding(prober.pad, 1)
        if prober.can_pad:
            others += "; z N"  # which keeps the gain high, however few rows y has
        rows = "; ".join(["y N"] * (step + 1)) + others * MANY_ROWS
        return prober.lab.probe(probe("a small branch", "a", rows, "x; y"))

    return _least_rows(first_split(MANY_ROWS, ask), 1, "it makes a branch for {} of the rows")


def min_samples_split(prober: Prober) -> Trait:
    least = prober.known.min_samples_leaf or 1

    def ask(step: int) -> Observation | None:
        size = 2 * least + step
        groups = _clear(min(prober.pad, size // least - 2)).split("; ")
        rows = "; ".join(groups[row % len(groups)] for row in range(size))
        return prober.lab.probe(probe("a small node", "a", rows, "x; y"))

    def ask_constant(step: int) -> Observation | None:
        return prober.lab.probe(probe("a small node", "a", "x P" + "; x N" * (least + step - 1)))

    found, fewest = first_split(2 * MANY_ROWS, ask), 2 * least
    # Below two branches' worth of rows, only a split into one branch can show a limit.
    if found and found[0] == 0 and least > 1 and (below := first_split(least + 1, ask_constant)):
        found, fewest = below, least
    return _least_rows(found, fewest, "it splits a node of {} rows")


def criterion(prober: Prober) -> Trait:
    """Each criterion prefers another feature. Least padding first, until it splits."""
    scope = prober.lab.scope
    values = 2 if scope.features == "numeric" else min(scope.values or 4, 4)
    for pad in prober.paddings:
        cases = scored_tables.rival_criteria(pad, min(scope.most_classes or 3, 3), values)
        seen = list(filter(None, map(prober.ask, cases)))
        if not seen or any(root_feature(one) not in one.case.table.features for one in seen):
            continue
        for digits in (None, 3, 2):
            fitting = [
                name
                for name in SETTINGS["criterion"].values
                if not _mistakes(seen, UNDECLARED.but(criterion=name, gain_digits=digits))
            ]
            if len(fitting) == 1:
                return Trait(fitting[0], witnesses=seen[:1])
        return Trait(OTHER, "it ranks features by none of gain, gain ratio and Gini", seen[:1])
    return Trait(UNDETERMINED, "it split none of the probes")


def _mistakes(replies: Sequence[Observation], declared: Declaration) -> list[Observation]:
    """Those whose root is split on a feature that is not the best."""
    return [
        seen
        for seen in replies
        for question in seen.case.root.splits
        if question.feature == root_feature(seen)
        and not contests_won(seen.case.root, question, declared)
    ]


def gain_digits(prober: Prober) -> Trait:
    """The fewest decimals at which it takes the worse of two features that round alike."""
    if not prober.has_trees:
        return Trait(UNDETERMINED, "only a tree would show this")
    name, least = prober.known.criterion, (prober.known.min_gain or 0.0) + 0.06

    def mistakes(digits: int, is_tie: bool = True) -> list[Observation]:
        replies = map(prober.ask, scored_tables.near_ties(name, digits, least, is_tie))
        return _mistakes(list(filter(None, replies)), UNDECLARED.but(criterion=name))

    if not any(map(mistakes, (MOST_DIGITS, 4, 2))):
        return Trait(None, "it tells close scores apart")
    for digits in range(1, MOST_DIGITS + 1):
        if witnesses := mistakes(digits):
            if mistakes(digits, is_tie=False):
                break
            return Trait(digits, "it takes a worse feature whose score rounds alike", witnesses)
    return Trait(OTHER, "it confuses close scores, but not as rounding would")


def min_gain(prober: Prober) -> Trait:
    name = prober.known.criterion
    scores, counts = scored_tables.ladder(name, prober.has_trees, prober.paddings[-1])
    found = first_split(len(scores), lambda step: prober.ask(scored_tables.rung(counts[step])))
    if found is None:
        return _NO_ANSWER
    step, witnesses = found
    high = float(scores[step])
    if step == 0:
        return Trait(None, f"it splits at a score of {high:.1g}", witnesses, (0.0, high))
    low = float(scores[step - 1])
    note = f"it stops at {low:.7g} and splits at {high:.7g}"
    return Trait(roundest_between(low - 1e-12, high + 1e-12), note, witnesses, (low, high))


def roundest_between(low: float, high: float) -> float:
    """The number with the fewest decimals from `low`, which is positive, to `high`."""
    start = Decimal(repr(low))
    for digits in range(16):
        step = Decimal(1).scaleb(start.adjusted() - digits + 1)
        if (rounded := float(start.quantize(step, ROUND_CEILING))) <= high:
            return rounded
    return high


def max_depth(prober: Prober) -> Trait:
    case = _staircase(prober)
    depth = len(case.table.features)
    if (seen := prober.ask(case)) is None:
        return _NO_ANSWER
    if seen.tree is not None:
        reached = seen.tree.depth
    else:
        # A step was split off if all of its rows get their own class.
        classes = dict(zip(seen.case.table.rows, seen.case.table.labels, strict=True))
        answers = zip(seen.case.queries, seen.reply.predictions or (), strict=False)
        missed = {row.index(max(row)) for row, answer in answers if answer != classes[row]}
        reached = depth - len(missed)
    if reached >= depth:
        return Trait(None, f"none up to depth {depth}", [seen])
    return Trait(reached, f"it stops at depth {reached} of {depth}", [seen])


def _staircase(prober: Prober) -> Case:
    """Each feature splits off one step of rows, large enough to clear min_gain."""
    steps: list[int] = []
    size = 2  # the last rows share a class, which is the majority of every node above them
    while len(steps) < prober.deepest:
        sizes = range(1, MAX_STAIRCASE_ROWS - size if prober.can_pad else 2)
        step = next((step for step in sizes if _is_strong(step, size, prober)), None)
        if step is None:
            break
        steps.insert(0, step)
        size += step
    depth = len(steps)
    rows = [
        [f"v{i}" if column == level else "on" for column in range(depth)]
        + [f"K{level}x{i}" if prober.can_pad else "K"]
        for level, step in enumerate(steps)
        for i in range(step)
    ]
    rows += [[*["on"] * depth, "P"]] * 2
    return probe("a staircase", [f"f{level:03}" for level in range(depth)], rows)


def _is_strong(step: int, rest: int, prober: Prober) -> bool:
    if prober.can_pad:
        below = [2, *[1] * (rest - 2)]
        split = Split.of([*below, *[1] * step], [below, *[[1]] * step])
    else:
        split = Split.of([2, rest - 1], [filter(None, [2, rest - 2]), [1]])
    known = prober.known
    rounding = 0 if known.gain_digits is None else 10**-known.gain_digits
    return bool(split.score(known.criterion) > (known.min_gain or 0) * 1.001 + rounding)


def reuse(prober: Prober) -> Trait:
    seen = prober.ask(probe("two cuts", "a", "1 P; 2 N; 2 N; 3 P", "1; 2; 3", is_numeric=True))
    if seen is None or not is_split(seen) or prober.known.max_depth == 1:
        return _NO_ANSWER
    is_reused = seen.tree.depth > 1 if seen.tree else seen.reply.predictions == list("PNP")
    return Trait("yes" if is_reused else "no", witnesses=[seen])


FINDERS: dict[str, Callable[[Prober], Trait]] = {
    "min_samples_leaf": min_samples_leaf,
    "min_samples_split": min_samples_split,
    "criterion": criterion,
    "min_gain": min_gain,
    "gain_digits": gain_digits,
    "max_depth": max_depth,
    "reuse": reuse,
}
