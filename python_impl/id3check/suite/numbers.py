"""Turns a generated table's categories into numbers, of the kinds that trip threshold code."""

from random import Random

from id3ref import Table

# Every one is exact in 32-bit floats, and so are the midpoints.
SCALES = (
    [str(number) for number in range(80)],
    [str(number) for number in range(5, 165, 2)],  # 9 and 11 sort otherwise as text
    [str(number) for number in range(-30, 50)],
    [str(number / 8) for number in range(-20, 60)],
    [str(number**2) for number in range(80)],
)


def with_numbers(table: Table, rng: Random, is_mixed: bool) -> Table:
    """In a mixed table, about half of the features stay categories."""
    numeric = [name for name in table.features if not is_mixed or rng.random() < 0.5]
    columns = [
        _numbers_for(cells, rng) if name in numeric else cells
        for name, cells in table.columns.items()
    ]
    return Table.of(table.features, zip(*columns, table.labels, strict=True), table.target, numeric)


def _numbers_for(cells: tuple[str, ...], rng: Random) -> tuple[str, ...]:
    """A value becomes one number, which keeps the table's ties, or else a run of neighbours."""
    values = sorted(set(cells))
    spread = rng.choice([1, 3]) if len(values) < 12 else 1
    scale = rng.choice(SCALES)
    window = 2 * spread * len(values)
    start = rng.randint(0, max(0, min(len(scale) - window, 30)))
    numbers = sorted(rng.sample(scale[start : start + window], spread * len(values)), key=float)
    first = {value: spread * rank for rank, value in enumerate(values)}
    return tuple(numbers[first[cell] + rng.randrange(spread)] for cell in cells)
