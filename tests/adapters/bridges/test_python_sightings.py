"""Programs whose call is learned by watching their script run on its own data."""

import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from id3check.adapters.bridges.python.likeness import Likeness
from id3check.adapters.bridges.python.seen_table import table_among
from id3check.adapters.bridges.python.sighting import Sighting
from tests.adapters.bridges.python_support import WORDS_TREE, refusal, reply, request_of

pytestmark = pytest.mark.more

OWN_FILE = """\
sky,wind,ground,road,trip
clear,calm,dry,open,go
clear,gusty,dry,open,go
dull,calm,wet,shut,stay
dull,gusty,dry,open,stay
dull,calm,dry,shut,go
misty,gusty,wet,open,stay
misty,calm,dry,open,go
"""
READING = """
        def read():
            header, *lines = [line.split(",") for line in open("C:/work/trips.csv").read().split()]
            return header[:-1], [line[:-1] for line in lines], [line[-1] for line in lines]
"""

SEEN = {
    "grow([(row, label) for row, label in zip(rows, labels)], {name: 1 for name in values})": """
        def grow(p, q):
            assert set(q.values()) == {1}
            return grown([x for x, _ in p], [y for _, y in p], list(q))
        if __name__ == "__main__":
            names, xs, ys = read()
            grow(list(zip(xs, ys)), dict.fromkeys(names, 1))
    """,
    "grow(rows_transposed, labels, features)": """
        def grow(attributes, class_attribute, titles):
            assert len(attributes) == len(titles)
            return grown(list(zip(*attributes)), class_attribute, titles)
        names, xs, ys = read()
        grow([list(column) for column in zip(*xs)], ys, names)
    """,
    "grow(Sheet(both=[rows, labels]), features, "
    "{label: labels.count(label) for label in classes})": """
        class Sheet:
            def __init__(self, both):
                self.both = both
        def grow(p, q, r):
            assert sum(r.values()) == len(p.both[0])
            return grown(*p.both, q)
        def main():
            names, xs, ys = read()
            grow(Sheet([xs, ys]), names, Counter(ys))
        if __name__ == "__main__":
            main()
    """,
    "grow(table, [(name, set(its_values)) for name, its_values in values.items()])": """
        def grow(p, q):
            assert all({row[n] for row in p} - q[n][1] == set() for n in range(len(q)))
            return grown(p, [row[-1] for row in p], [name for name, _ in q])
        names, xs, ys = read()
        grow([[*x, y] for x, y in zip(xs, ys)], list(zip(names, map(set, zip(*xs)))))
    """,
}


@pytest.mark.parametrize("call", SEEN)
def test_the_arguments_are_made_as_the_script_makes_them(here, call):
    here.write("data/trips.csv", OWN_FILE)
    got = reply(here, READING + SEEN[call])
    assert (got["how"]["call"], got["tree"]) == (call, WORDS_TREE)


def test_a_script_whose_file_is_missing_gets_a_probe_instead(here):
    [call, *_] = SEEN
    # It keeps half of the rows back, so the script itself cannot be judged.
    source = SEEN[call].replace("list(zip(xs, ys))", "list(zip(xs, ys))[::2]")
    got = reply(here, READING + source)
    assert (got["how"]["call"], got["tree"]) == (call, WORDS_TREE)


@pytest.mark.parametrize(
    "spoiling",
    [
        "open(__file__.replace('mine.py', 'trips.csv'), 'w').write(OWN_FILE * 2)",
        "with open('trips.csv', 'r+') as file: file.write('spoilt')",
        "import os, sys; os.remove(sys.argv[1])",
    ],
)
def test_watching_a_script_leaves_its_data_as_it_was(here, spoiling):
    [call, *_] = SEEN
    here.write("trips.csv", OWN_FILE)
    script = f"""
        OWN_FILE = {OWN_FILE!r}
        if __name__ == "__main__":
            {spoiling}
    """
    assert reply(here, READING + script + SEEN[call])["how"]["call"] == call
    assert here.read("trips.csv") == OWN_FILE


@pytest.mark.parametrize("limit", [12, 5])  # its table has five columns
def test_a_limit_that_the_script_gives_is_not_copied(here, limit):
    source = """
        def grow(p, q, k):
            assert set(q.values()) == {1}
            return grown([x for x, _ in p], [y for _, y in p], list(q) if len(p) > k else [])
        names, xs, ys = read()
        grow(list(zip(xs, ys)), dict.fromkeys(names, 1), LIMIT)
    """
    here.write("trips.csv", OWN_FILE)
    got = reply(here, READING + source.replace("LIMIT", str(limit)), request_of("u P; v N", ["a"]))
    assert got["tree"]["feature"] == "a"


def test_an_argument_that_cannot_be_looked_into_leaves_the_search_its_turn(here):
    source = """
        class Sealed(list):
            def __iter__(self):
                raise OSError("sealed")
        def grow(p, q):
            return grown([x for x, _ in p], [y for _, y in p], [q[n] for n in sorted(q)])
        grow(Sealed(), {})
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_cells_that_must_be_true_or_false(here):
    source = """
        def grow(p, q):
            rows = [[cell is True for cell in row] for row, _ in p]
            return grown(rows, [label is True for _, label in p], list(q))
        bits = [[bool(n & bit) for bit in (1, 2, 4)] for n in range(8)]
        grow([(row, row[0] and row[1]) for row in bits], dict.fromkeys("abc", 1))
    """
    request = request_of("u k N; u l N; v k N; v l P", ["a", "b"])
    got = reply(here, source, request, accepts={"values": 2, "classes": 2})
    below = {"feature": "b", "branches": {"k": {"label": "N"}, "l": {"label": "P"}}}
    assert got["how"]["cells"] == "False and True"
    assert got["tree"] == {"feature": "a", "branches": {"u": {"label": "N"}, "v": below}}


def test_thresholds_and_its_own_classes_are_advised_together(here):
    source = """
        def grow(rows, labels):
            known = [label if label in ("low", "mid", "top") else "low" for label in labels]
            split = lambda column, at, a, b: {"column": column, "at": at + 0, "left": a, "right": b}
            return cut(rows, known, split)
    """
    assert "--accepts features=numeric --accepts labels=low,mid,top" in refusal(here, source)


CELLS = st.sampled_from([None, True, 0, 1, 2, 2.5, "", "a", "b", "it's", "a\nb"])
THINGS = st.recursive(
    CELLS | st.sets(CELLS),
    lambda parts: st.lists(parts) | st.lists(parts).map(tuple) | st.dictionaries(CELLS, parts),
    max_leaves=12,
)
TABLES = st.integers(2, 4).flatmap(
    lambda width: st.lists(st.lists(CELLS, min_size=width, max_size=width), min_size=5)
)


@settings(max_examples=300)
@given(TABLES, st.lists(THINGS, max_size=3))
def test_whatever_a_script_gives_its_learner_becomes_python_or_nothing(rows, others):
    if table := table_among([rows, *others], Sighting()):
        for thing in [rows, *others]:
            for option in Likeness(table, Sighting(), None).of(thing):
                ast.parse(option.text, mode="eval")
