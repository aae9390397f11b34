"""Faulty ID3s in pairs and in other dialects. Run as a module, it prints the figures for the docs.

Usage: python -m tests.specimens.cause_trials TRIALS
"""

import sys
from collections import Counter
from random import Random

from tests.specimens.diagnosis import causes_of
from tests.specimens.mutants import (
    BEST,
    BRANCHES,
    FALLBACK,
    LEAF,
    MAJORITY,
    MUTANTS,
    REMAINING,
    SIMPLE,
    SPLIT,
    Mutant,
)
from tests.specimens.true_causes import named, true_among

# These two take minutes on some tables.
QUICK = [m for m in MUTANTS if m.name not in ("endless-recursion", "branch-from-table")]
LEGAL_EDITS = [
    [(BEST, "best = max(columns[::-1], key=gains.get)")],
    [(BEST, "best = max(sorted(columns, key=names.__getitem__), key=gains.get)")],
    [(REMAINING, f"if gains[best] <= 1e-12:\n        return {LEAF}\n    {REMAINING}")],
    [(MAJORITY, "max(sorted(set(labels)), key=labels.count)")],
    [(MAJORITY, "max(labels[::-1], key=Counter(labels).get)")],
    [(FALLBACK, "return None")],
    [(SPLIT, f"    branches = dict.fromkeys(groups_of(table, best), {LEAF}) | branches\n{SPLIT}")],
    [(BRANCHES, f"sorted({BRANCHES})")],
]


def touches(mutant, old):
    return any(old in edit or edit in old for edit in mutant.edits[::2])


def combined(first, edits):
    """None if an edit no longer applies, or would undo the first one's."""
    source = first.source
    for old, new in edits:
        if source.count(old) != 1 or touches(first, old):
            return None
        source = source.replace(old, new)
    return source


def pair(seed):
    rng = Random(f"pair {seed}")
    while True:
        first, second = rng.sample(QUICK, 2)
        if source := combined(first, zip(second.edits[::2], second.edits[1::2], strict=True)):
            return source, [first, second]


def in_a_dialect(seed):
    rng = Random(f"dialect {seed}")
    while True:
        mutant = rng.choice(QUICK)
        if source := combined(mutant, [edit for e in rng.sample(LEGAL_EDITS, 3) for edit in e]):
            return source, [mutant]


def legal(seed):
    rng = Random(f"legal {seed}")
    while True:
        edits = [edit for some in rng.sample(LEGAL_EDITS, 3) for edit in some]
        if source := combined(Mutant("none", "", ()), edits):
            assert source != SIMPLE
            return source


def outcome(source, mutants):
    """`false`, or how many of the mutants got their cause."""
    given = named(causes_of(source, most_cells=6_000))
    if false := given - true_among(given, *mutants):
        return f"false: {' and '.join(mutant.name for mutant in mutants)} got {sorted(false)}"
    return f"{sum(bool(true_among(given, mutant)) for mutant in mutants)} named"


if __name__ == "__main__":
    for trial in (pair, in_a_dialect):
        outcomes = Counter(outcome(*trial(seed)) for seed in range(int(sys.argv[1])))
        print(trial.__name__, *(f"{n}: {what}" for what, n in sorted(outcomes.items())), sep="\n  ")
