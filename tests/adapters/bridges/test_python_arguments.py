"""Arguments that are made from what the program's code does with them."""

from collections import Counter
from math import log2

import pytest

from id3check.adapters.bridges.probes import close_call_probe
from id3check.adapters.bridges.python.watch import OwnCode
from tests.adapters.bridges.python_support import WORDS_TREE, refusal, replies, reply, request_of

pytestmark = pytest.mark.more

SCORES = """
def gini(data): return []
def entropy(data): return data
def tree(data, names): return grown(data, [row[-1] for row in data], names)
"""
SWITCHES = {
    "id3(table, features, 2)": """
        def id3(data, names, which):
            if which == 1:
                data = gini(data)
            elif which == 2:
                data = entropy(data)
            else:
                names = names[:1]
            return tree(data, names)
    """,
    "id3(table, features, rule='EN')": """
        def id3(data, names, rule="GI"):
            if rule == "GI":
                names = names[:2]
            if rule == "EN":
                entropy(data)
            return tree(data, names)
    """,
    "id3(table, features, 'by_bits')": """
        def id3(data, names, metric):
            return tree({"by_bits": entropy, "by_squares": gini}[metric](data), names)
    """,
    "program.metric = 'info_gain'; program.max_depth = deep_enough; id3(table, features)": """
        metric, max_depth = "", 0
        def scored(data, method):
            if method == "gini_index":
                return gini(data)
            return entropy(data) if method == "info_gain" else None
        def id3(data, names):
            return tree(scored(data, metric), names[:max_depth])
    """,
}
RECORDS = {
    "a table's description": """
        def id3(data, about):
            names = [name for name in about["columns"] if name != about["target"]]
            return grown(data, [row[-1] for row in data], names)
    """,
    "rows and columns as dictionaries": """
        def id3(examples, attributes):
            cells = [row["cells"] for row in examples]
            rows = [[row[attributes[name]["index"]] for name in attributes] for row in cells]
            return grown(rows, [row["label"] for row in examples], list(attributes))
    """,
    "rows as objects": """
        def id3(examples, names):
            return grown([row.cells for row in examples], [row.label for row in examples], names)
    """,
    "a list for each column": """
        def id3(data, names):
            assert len(data) == len(names) + 1
            return grown(list(zip(*data)), data[-1], names)
    """,
    "a global dictionary of values": """
        known_values = {}
        def id3(data, names):
            assert all(data[0][n] in known_values[name] for n, name in enumerate(names))
            return grown(data, [row[-1] for row in data], names)
    """,
}


@pytest.mark.parametrize("call", SWITCHES)
def test_of_several_scores_it_is_given_entropy(here, call):
    here.write("scores.py", f"from maths import *\n{SCORES}")
    got = reply(here, "\n        from scores import *" + SWITCHES[call])
    assert (got["how"]["call"], got["tree"]) == (call, WORDS_TREE)


@pytest.mark.parametrize("shape", RECORDS)
def test_the_table_is_given_in_the_shape_that_the_code_reads(here, shape):
    assert reply(here, RECORDS[shape])["tree"] == WORDS_TREE


def test_a_list_of_features_that_no_probe_needs_is_taken_back(here):
    source = """
        def id3(data, attrib):
            rows, names = [list(row.values()) for row in data], list(data[0])[:-1]
            return grown(rows, [row[-1] for row in rows], names) if names else attrib[0]
    """
    got = reply(here, source, request_of("P; N; P", []))
    assert got["how"]["call"] == "id3(table_dicts, unknown('attrib'))"
    assert "it uses attrib, and" in got["blocked"]


def test_an_experiment_and_a_reader_of_the_tree_are_not_taken_for_learners(here):
    source = """
        class Node:
            def __init__(self, data, names, top=True):
                self.tree = grown(data, [row[-1] for row in data], names)
                self.copy = Node(data, names, False).tree if top else None
            def size(self):
                return self.size() if self.copy is None else 1
        def classify(node, row): return None
        def confusion(data, names):
            return [classify(Node(data, names), row) for row in data]
    """
    got = reply(here, source)
    assert (got["how"]["call"], got["tree"]) == ("Node(table, features)", WORDS_TREE)


BRANCHES_ON_THE_CLASS = """
    def id3(data, names):
        data[0][0].upper(), data[0][-1].upper()
        def split(name, kids):
            is_low = all(isinstance(kid, str) for kid in kids.values()) and name not in FIRST
            return {NODE: {kid: kid for kid in kids.values()} if is_low else kids}
        return grown(data, [row[-1] for row in data], names, split)
"""


@pytest.mark.parametrize("node", ["name", "'on': name, 'kids'"])
def test_trees_that_break_below_their_roots_are_judged(here, node):
    source = BRANCHES_ON_THE_CLASS.replace("NODE", node).replace("FIRST", "['shape']")
    below = reply(here, source)["tree"]["branches"]["x"]
    assert below == {"feature": "b", "branches": {"P": {"label": "P"}, "N": {"label": "N"}}}


def test_trees_that_break_at_their_roots_too_show_no_call(here):
    source = BRANCHES_ON_THE_CLASS.replace("NODE", "name").replace("FIRST", "[]")
    assert "no tree over the table's words" in refusal(here, source)


def test_slow_recursion_without_end_is_a_crash_and_no_timeout(here):
    source = """
        import time
        def id3(data, names):
            if names == ["a"]:
                time.sleep(0.002)
                return id3(data, names)
            return grown(data, [row[-1] for row in data], names)
    """
    got = reply(here, source, request_of("x P; x N", ["a"]))
    assert got["error"].startswith("RecursionError: it calls itself without end (mine.py")


def test_a_default_function_for_another_score_gives_way_to_entropy(here):
    source = """
        from scores import gini, tree
        def id3(data, names, target, purity=gini):
            purity(data[0][len(names)] + target)
            return tree(data, names)
    """
    here.write("scores.py", f"from maths import *\n{SCORES}")
    call = "from scores import entropy; id3(table, features, target, purity=entropy)"
    assert reply(here, source)["how"]["call"] == call


def test_the_probe_that_parts_the_scores_does():
    probe = close_call_probe({})

    def impurity(column, measure):
        groups = {}
        for row, label in zip(probe.rows, probe.labels, strict=True):
            groups.setdefault(row[column], Counter())[label] += 1
        return sum(measure(n, group.total()) for group in groups.values() for n in group.values())

    def best(measure):
        return probe.features[min([0, 1], key=lambda column: impurity(column, measure))]

    assert best(lambda n, size: n * log2(size / n)) == "shape"
    assert best(lambda n, size: n * (1 - n / size)) == "color"


def test_what_pandas_has_removed_is_named_in_the_refusal(here):
    source = """
        import pandas
        def id3(df):
            return pandas.DataFrame(df).ix[:, -1]
    """
    assert "works in an older library only" in refusal(here, source).splitlines()[0]


def test_classes_may_be_those_of_the_rows(here):
    source = "def make_tree(data, classes, names): return grown(data, classes, names)"
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_class_that_could_not_be_defined_is_the_reason(here):
    source = """
        class Tree:
            names = open("tennis.csv").readline()
    """
    assert "Tree could not be defined" in refusal(here, source).splitlines()[0]


def test_a_step_that_belongs_to_no_line_is_recorded_at_its_functions_first(tmp_path):
    names = {}
    exec(compile("def id3():\n    return 1", str(tmp_path / "mine.py"), "exec"), names)
    # One entry for each step, and no more: Python trusts the table's length.
    no_lines = b"\xf8" * (len(names["id3"].__code__.co_code) // 2)
    names["id3"].__code__ = names["id3"].__code__.replace(co_linetable=no_lines)
    with OwnCode(tmp_path).recording_lines(None) as recording:
        names["id3"]()
    assert {line for _, line in recording.lines} == {1}


@pytest.mark.more
def test_the_other_key_of_a_record_with_a_class_holds_the_row(here):
    source = """
        def learn(samples):
            names = list(samples[0]["thing"].keys())
            rows = [[sample["thing"][name] for name in names] for sample in samples]
            return grown(rows, [sample["answer"] for sample in samples], names)
    """
    assert reply(here, source)["tree"] == WORDS_TREE


@pytest.mark.more
def test_a_parameter_for_the_kinds_of_the_features_is_told_that_they_are_categories(here):
    source = """
        def id3(rows, labels, names, feature_types):
            assert all(feature_types[name] != "numeric" for name in names)
            return grown(rows, labels, names)
    """
    call = "id3(rows, labels, features, dict.fromkeys(features, 'categorical'))"
    assert reply(here, source)["how"]["call"] == call


@pytest.mark.more
def test_only_a_recursion_that_was_endless_before_is_ended_early(here):
    source = """
        import time
        def descend(levels):
            time.sleep(0.003)
            return levels and descend(levels - 1)
        def id3(data, names):
            descend({"deep": 150, "endless": -1}.get(names[0], 0) if names else 0)
            return grown(data, [row[-1] for row in data], names)
    """
    requests = [request_of("x P; y N", [name]) for name in ("deep", "endless", "deep", "flat")]
    assert ["error" in got for got in replies(here, source, requests)] == [False, True, True, False]


@pytest.mark.parametrize(
    ("defaults", "said"),
    [
        ("max_depth=5, epsilon=0.1, verbose=3", "max_depth=5, epsilon=0.1"),
        ("levels=3, purity=0.9", "levels=3, purity=0.9"),
        ("threshold=0.8", "threshold=0.8"),
        ("min_samples_split=2, min_samples_leaf=2", "min_samples_leaf=2"),
        ("max_depth=None, depth=1, min_gain=0, eps=1e-12, max_level=-1", None),
    ],
)
def test_a_limit_that_is_left_at_its_default_is_pointed_out(here, defaults, said):
    source = f"""
        class Tree:
            def __init__(self, {defaults}):
                pass
            def fit(self, X, y, names):
                self.root = grown(X, y, names)
    """
    notes = [note for note in reply(here, source)["how"]["notes"] if "its default" in note]
    assert [note.partition(": ")[2] for note in notes] == ([said] if said else [])
