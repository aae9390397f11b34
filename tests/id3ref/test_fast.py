"""The fast grower gives the plain definition's tree."""

from itertools import pairwise
from math import log2
from random import Random

import pytest

from id3check.judge.verdict import judge
from id3check.spec.reply import Reply
from id3check.suite.generators import generate
from id3check.suite.loading import shipped_case, shipped_files
from id3ref import Dialect, Table, fit, grow
from id3ref.fast import choose, grower, scores
from id3ref.fit import grow_fast
from id3ref.gain import MARGIN
from tests.specimens.inprocess import declared, random_dialect


def assert_same_tree(table, dialect):
    plain, fast = grow(table, dialect), grow_fast(table, dialect)
    assert fast == plain
    for (_, _, a), (_, _, b) in zip(plain.walk(), fast.walk(), strict=True):
        assert (a.counts, a.label, list(a.branches)) == (b.counts, b.label, list(b.branches))
        assert a.question == b.question
        assert a.gain == b.gain or a.gain == pytest.approx(b.gain, abs=1e-9)


def test_on_generated_tables_in_every_dialect():
    for index in range(1200):
        assert_same_tree(generate("fast", index).table, random_dialect(Random(index), chance=False))


def numeric_table(rng):
    """Mixed columns, with few values and repeated rows, so that cuts often tie in large nodes."""
    pools = [
        ["0", "1"],
        ["-1", "0", "-0", "9", "10", "1e1"],
        ["0.1", "0.2", "0.3", "0.30000000000000004", "1e308", "-1e308", "5e-324"],
        [str(number / 4) for number in range(40)],
    ]
    columns = [rng.choice(pools) for _ in range(rng.randint(1, 4))]
    classes = "PNMQ"[: rng.randint(2, 4)]
    records = [[*map(rng.choice, columns), rng.choice(classes)] for _ in range(rng.randint(1, 30))]
    features = "dbca"[: len(columns)]
    numeric = [feature for feature in features if rng.random() < 0.7]
    return Table.of(features, records * rng.choice([1, 1, 9]), numeric=numeric)


def test_with_thresholds_in_every_dialect(monkeypatch):
    for index in range(600):
        rng = Random(index)
        monkeypatch.setattr(grower, "MAX_BATCH_NODES", rng.choice([2, 1000]))
        assert_same_tree(numeric_table(rng), random_dialect(rng, chance=False))


def test_random_cuts_are_among_the_best():
    table = Table.of("a", [["1", "P"], ["2", "N"], ["3", "N"], ["4", "P"]], numeric="a")
    for rows in (table, table.take([0, 1, 2, 3] * 9)):
        trees = [grow_fast(rows, Dialect(cut_tie="random"), Random(seed)) for seed in range(20)]
        assert {tree.question.threshold for tree in trees} == {1.5, 3.5}


def test_where_ties_fall_in_large_nodes():
    for index in range(200):
        table = generate("large", index).table
        repeated = table.take(list(range(len(table))) * 13)
        assert_same_tree(repeated, random_dialect(Random(index), chance=False))


def test_when_nodes_and_features_come_in_many_batches(monkeypatch):
    monkeypatch.setattr(grower, "MAX_BATCH_NODES", 3)
    monkeypatch.setattr(scores, "BLOCK_CELLS", 16)
    for index in range(200):
        assert_same_tree(
            generate("batches", index).table, random_dialect(Random(index), chance=False)
        )


def test_when_features_are_counted_jointly(monkeypatch):
    monkeypatch.setattr(scores, "BLOCK_CELLS", 8)
    monkeypatch.setattr(scores, "ROWS_PER_JOINT_CELL", 0.01)
    for index in range(150):
        rng = Random(index)
        table = numeric_table(rng) if index % 3 else generate("joint", index).table
        assert_same_tree(table, random_dialect(rng, chance=False))


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini"])
def test_with_too_many_values_and_classes_to_count_densely(criterion):
    rng = Random(0)
    records = [[str(rng.randrange(width)) for width in (300, 3, 400, 2, 200)] for _ in range(600)]
    assert_same_tree(
        Table.of("abcd", records), Dialect(criterion=criterion, majority_tie="first_in_node")
    )


def test_on_the_shipped_cases():
    for name in shipped_files():
        assert_same_tree(shipped_case(name).table, Dialect())


def test_random_ties_are_legal_and_seeded():
    dialect = Dialect(split_tie="random", majority_tie="random")
    for index in range(100):
        case = generate("chance", index)
        tree = grow_fast(case.table, dialect, Random(1))
        assert tree == grow_fast(case.table, dialect, Random(1))
        assert judge(case, Reply(id=0, tree=tree), declared(dialect)).verdict in (
            "same",
            "permitted",
        )
    twins = shipped_case("split-tie").table
    assert {grow_fast(twins, dialect, Random(seed)).feature for seed in range(30)} == set("abc")


def test_large_tables_go_to_the_fast_grower(monkeypatch):
    table = shipped_case("mushroom-7000").table
    monkeypatch.setattr("id3ref.gain.Split.of", lambda *_: pytest.fail("the plain grower ran"))
    assert fit(table, Dialect(max_depth=1)).feature == "odor"


def test_in_small_nodes_unequal_gains_are_far_apart():
    """What lets floats decide ties in nodes of up to SMALL_NODE rows: every value, enumerated."""

    def sums(parts_of, size):
        reachable = [{0: 0.0}]
        for total in range(1, size + 1):
            level = {}
            for first in range(1, total + 1):
                for key, value in parts_of(first).items():
                    for rest_key, rest in reachable[total - first].items():
                        level[key + rest_key] = value + rest
            reachable.append(level)
        return reachable

    def exact(count):
        """c log c, as the exponents of its primes packed into one integer."""
        key, rest = 0, count
        for place, prime in enumerate([2, 3, 5, 7, 11, 13, 17, 19, 23]):
            while rest % prime == 0:
                key, rest = key + (count << 16 * place), rest // prime
        assert rest == 1
        return key

    size = choose.SMALL_NODE
    by_class = sums(lambda count: {exact(count): count * log2(count)}, size)
    groups = {
        n: {exact(n) - k: n * log2(n) - v for k, v in by_class[n].items()}
        for n in range(1, size + 1)
    }
    # Smaller nodes are among these: a pure group of one row adds nothing.
    remainders = sorted(sums(groups.get, size)[size].values())
    assert min(b - a for a, b in pairwise(remainders)) / size > 100 * MARGIN
