"""Seeded tables, aimed at where ID3s break."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise, product
from random import Random

from id3check.spec.case import Case
from id3check.spec.scope import Scope
from id3check.suite.lookalikes import SHARED_NAMES, lookalike_names, lookalike_words, shared_words
from id3check.suite.numbers import with_numbers
from id3ref import Table
from id3ref.gain import Split

Records = list[list[str]]
"""Rows, with the class last."""

VALUES = "xyzuvw"
CLASSES = "PNKLMQ"
AWKWARD = (
    *("", " ", "a", "A", "a ", "0", "1", "01", "1.0", "-1", "1e3", "10", "2", "?", "NA", "NaN"),
    *("None", "null", "true", "no", "it's", '"', "\\", "a,b", "a|b", "a=b", "%s", "{0}", "<b>"),
    *("é", "è", "e\u0301", "天气", "晴", "🌧", "a\nb", "class", "label", "root", "__proto__"),
)


def plain(rng: Random, most_rows: int = 14, most_features: int = 4) -> Records:
    widths = [rng.randint(1, 4) for _ in range(rng.randint(1, most_features))]
    classes = CLASSES[: rng.choice([2, 2, 3, 4])]
    return [
        [*(rng.choice(VALUES[:width]) for width in widths), rng.choice(classes)]
        for _ in range(rng.randint(2, most_rows))
    ]


def larger(rng: Random) -> Records:
    return plain(rng, most_rows=70, most_features=7)


def exact_ties(rng: Random) -> Records:
    """One column is a copy of another, or is shuffled within each class, which keeps its gain."""
    records = plain(rng)
    source = rng.randrange(len(records[0]) - 1)
    by_class: dict[str, list[str]] = {}
    for row in records:
        by_class.setdefault(row[-1], []).append(row[source])
    if rng.random() < 0.7:
        for cells in by_class.values():
            rng.shuffle(cells)
    position = rng.randrange(len(records[0]))
    return [[*row[:position], by_class[row[-1]].pop(0), *row[position:]] for row in records]


def near_ties(rng: Random) -> Records:
    """Two features whose gains are the closest, but not equal, among 40 random ones."""
    sizes = rng.randint(5, 30), rng.randint(5, 30)
    ways = {}
    for _ in range(40):
        with_x = [rng.randrange(1, size) for size in sizes]
        rest = [size - taken for size, taken in zip(sizes, with_x, strict=True)]
        ways[round(Split.of(sizes, [with_x, rest]).gain, 12)] = with_x
    closest = min(pairwise(sorted(ways)), key=lambda pair: pair[1] - pair[0])
    columns = [ways[gain] for gain in rng.sample(closest, 2)]
    return [
        [*("x" if i < with_x[k] else "y" for with_x in columns), CLASSES[k]]
        for k in range(2)
        for i in range(sizes[k])
    ]


def zero_gain(rng: Random) -> Records:
    """Parity, or every value with the same mix of classes; sometimes with a constant column."""
    base = rng.randint(2, 3)
    if rng.random() < 0.5:
        digits = product(range(base), repeat=rng.randint(2, 5 - base + 1))
        records = [[*(VALUES[d] for d in row), CLASSES[sum(row) % base]] for row in digits]
    else:
        mix = [label for label in CLASSES[:base] for _ in range(rng.randint(1, 3))]
        values = [value for value in VALUES[: rng.randint(2, 5)] for _ in range(rng.randint(1, 2))]
        records = [[value, label] for value in values for label in mix]
    if rng.random() < 0.5:
        position = rng.randrange(len(records[0]))
        records = [[*row[:position], "k", *row[position:]] for row in records]
    return records


def faint_gain(rng: Random) -> Records:
    k = rng.randint(2, 25)
    counts = {("x", "P"): k, ("x", "N"): k + 1, ("y", "P"): k - rng.randint(0, 1), ("y", "N"): k}
    return [list(row) for row, times in counts.items() for _ in range(times)]


def conflicting_rows(rng: Random) -> Records:
    rows = plain(rng, most_rows=4, most_features=3)
    classes = CLASSES[: rng.randint(2, 5)]
    return [[*row[:-1], rng.choice(classes)] for row in rows for _ in range(rng.randint(1, 6))]


def mixed_leaves(rng: Random) -> Records:
    """One feature, so that each value is a leaf. One class leads it by a row or two."""
    classes = CLASSES[: rng.choice([2, 2, 3, 4, 6])]
    records = []
    for value in VALUES[: rng.randint(1, 6)]:
        most = rng.choice([1, 2, 3, 10])
        counts = {label: rng.randint(0, most) for label in classes}
        counts[rng.choice(classes)] = max(counts.values()) + rng.randint(1, 2)
        for label, times in counts.items():
            records += [[value, label] for _ in range(times)]
    return records


def many_values(rng: Random) -> Records:
    """Two wide columns, so that neither wins by its width alone."""
    width = rng.choice([5, 6, 8, 12, 20, 40])
    return [
        [f"v{rng.randrange(width)}", f"w{rng.randrange(width)}", *row]
        for row in plain(rng, 4 * width, 1)
    ]


def many_classes(rng: Random) -> Records:
    classes = rng.randint(5, 30)
    return [[*row[:-1], f"K{rng.randrange(classes)}"] for row in plain(rng, 2 * classes)]


def many_columns(rng: Random) -> Records:
    return plain(rng, most_rows=10, most_features=24)


def deep(rng: Random) -> Records:
    """Each feature singles out one row."""
    depth = rng.randint(4, 16)
    is_binary = rng.random() < 0.5
    labels = ["P"] * depth + ["N"] if is_binary else [f"K{row}" for row in range(depth + 1)]
    return [
        [*("y" if column == row else "x" for column in range(depth)), label]
        for row, label in enumerate(labels)
    ]


def degenerate(rng: Random) -> Records:
    """One row, one class, or no feature."""
    records = plain(rng, most_rows=5)
    return rng.choice(
        [records[:1], [[*row[:-1], "P"] for row in records], [r[-1:] for r in records]]
    )


def awkward_text(rng: Random) -> Records:
    return _respelled(plain(rng, 8, 3), rng, AWKWARD)


def digits(rng: Random) -> Records:
    return _respelled(plain(rng), rng, [str(number) for number in range(12)])


def _respelled(records: Records, rng: Random, words: Sequence[str]) -> Records:
    spellings = [
        dict(zip(values := sorted(set(column)), rng.sample(words, len(values)), strict=True))
        for column in zip(*records, strict=True)
    ]
    return [[words[cell] for words, cell in zip(spellings, row, strict=True)] for row in records]


SHAPES: tuple[Callable[[Random], Records], ...] = (
    plain,
    exact_ties,
    zero_gain,
    conflicting_rows,
    near_ties,
    larger,
    many_values,
    many_classes,
    many_columns,
    faint_gain,
    deep,
    mixed_leaves,
)
GENERATORS = (
    *SHAPES,
    degenerate,
    digits,
    awkward_text,
    shared_words,
    # A triple share, since a table has room for only one of the many pairs of classes.
    *[lookalike_words] * 3,
)
ABOUT_SPELLING = (digits, awkward_text, shared_words, lookalike_words)


def generate(
    seed: int | str, index: int, generators: Sequence[Callable[[Random], Records]] = GENERATORS
) -> Case:
    """Table number `index` of a seed. It does not depend on the tables before it."""
    rng = Random(f"{seed}:{index}")
    generator = generators[index % len(generators)]
    records = generator(rng)
    rng.shuffle(records)
    names = _names(generator, len(records[0]) - 1, rng)
    rng.shuffle(names)
    return Case(f"{generator.__name__}-{index}", Table.of(names, records))


def _names(generator: Callable[[Random], Records], count: int, rng: Random) -> list[str]:
    if generator is lookalike_words:
        return lookalike_names(rng)
    if generator is shared_words:
        return list(SHARED_NAMES)
    if generator is awkward_text and rng.random() < 0.5:
        return rng.sample([word for word in AWKWARD if word.strip() and word != "class"], count)
    return [chr(ord("a") + i) for i in range(count)]


def relabelled(case: Case, seed: int | str) -> Case:
    """The same cells and queries with the classes moved, which a stale cache would not notice."""
    table = case.table
    labels = Random(f"{seed}:{case.id}").sample(table.labels, len(table))
    return Case(f"{case.id}-again", replace(table, labels=tuple(labels)), case.queries)


def generate_within(
    scope: Scope,
    seed: int | str,
    index: int,
    generators: Sequence[Callable[[Random], Records]] = GENERATORS,
) -> Case:
    """As `generate`, but a table that the scope accepts."""
    if scope.text == "plain" or scope.features == "numeric":
        generators = [generator for generator in generators if generator not in ABOUT_SPELLING]
    if scope.features == "numeric":
        generators = [generator for generator in generators if generator is not degenerate]
    case = generate(seed, index, generators)
    rng = Random(f"{seed}:{index}:numbers")
    table = case.table
    if scope.features == "numeric" or (scope.features == "both" and rng.random() < 0.6):
        table = with_numbers(table, rng, is_mixed=scope.features == "both")
    return replace(case, table=_merged_into(scope, table))


def _merged_into(scope: Scope, table: Table) -> Table:
    """Values and classes beyond the scope's number take the names of earlier ones."""

    def merged(cells: Sequence[str], most: int | None) -> list[str]:
        words = sorted(set(cells))
        kept = {word: words[rank % (most or len(words))] for rank, word in enumerate(words)}
        return [kept[cell] for cell in cells]

    columns = [
        merged(cells, None if name in table.numeric else scope.values)
        for name, cells in table.columns.items()
    ]
    records = zip(*columns, merged(table.labels, scope.most_classes), strict=True)
    return Table.of(table.features, records, table.target, table.numeric)
