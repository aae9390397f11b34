"""Seeded tables of words that a careless program confuses, or passes over.

They have two classes, so that a program written for two meets every trap.
"""

from collections.abc import Sequence
from random import Random

# A word, then two that a careless program takes for it, or fails to count.
FAMILIES = (
    ("ice", "ice ", " ice"),
    ("red", "Red", "RED"),
    ("1", "01", "10"),
    ("2", "2.0", "2e0"),
    ("caf\u00e9", "cafe\u0301", "cafe"),
    ("male", "female", "males"),
    ("aa", "a*", "a."),
    ("b", "b,c", '"b"'),
    ("known", "", "?"),
    ("nan", "NaN", "NA"),
    ("nil", "None", "null"),
    ("yes", "true", "false"),
    ("twig", "leaf", "label"),
    ("bush", "tree", "feature"),
)
SHARED_NAMES = ("a", "b", "ab")


def lookalike_words(rng: Random) -> list[list[str]]:
    """Each of six features takes its values from one family, and the classes come from one too."""
    usual, *odd = rng.choice(FAMILIES)
    return _noise(rng.sample(FAMILIES, 6), [usual, rng.choice(odd)], rng)


def lookalike_names(rng: Random) -> list[str]:
    """Names for those six features."""
    # A feature needs a name, so another sign of missing data stands in for the empty one.
    return [word or "N/A" for family in rng.sample(FAMILIES, 2) for word in family]


def shared_words(rng: Random) -> list[list[str]]:
    """Values and classes that are spelt like the features, or like two of them joined."""
    columns = [rng.sample([*SHARED_NAMES, "bb", "class"], 2) for _ in SHARED_NAMES]
    return _noise(columns, rng.sample(SHARED_NAMES, 2), rng)


def _noise(
    columns: Sequence[Sequence[str]], classes: Sequence[str], rng: Random
) -> list[list[str]]:
    """Gains lie close, so a miscount changes the tree. Rows repeat, so some leaves stay mixed."""
    rows = [[rng.choice(values) for values in columns] for _ in range(rng.randint(12, 24))]
    return [[*row, rng.choice(classes)] for row in rows for _ in range(rng.choice([1, 1, 3]))]
