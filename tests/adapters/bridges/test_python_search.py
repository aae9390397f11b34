"""Programs whose parameters' names are not enough. The call is searched for, or left to them."""

import pytest

from id3check.adapters.bridges.scopes import Scopes
from tests.adapters.bridges.python_support import (
    NO_PREDICT_FOUND,
    WORDS,
    WORDS_TREE,
    refusal,
    replies,
    reply,
    request_of,
)

pytestmark = pytest.mark.more

FOUND = {
    "id3(table, {name: n for n, name in enumerate(columns)}, target)": """
        def id3(examples, attributes, target):
            labels = [row[attributes[target]] for row in examples]
            return grown(examples, labels, [name for name, _ in attributes.items()][:-1])
    """,
    "id3(table, features, info_gain)": """
        def gini(cells): raise ValueError
        def info_gain(cells): return len(cells)
        def id3(data, names, chooser):
            assert chooser(data) == len(data)
            return grown(data, [row[-1] for row in data], names)
    """,
    "id3(table, features, Rule.GAIN)": """
        import enum
        class Rule(enum.Enum):
            GINI, GAIN = 1, 2
        def id3(data, names, rule):
            return grown(data, [row[-1] for row in data], names if rule.value == 2 else [])
    """,
    "baue(table, features, [])": """
        def baue(zeilen, spalten, benutzt, tiefe=0):
            frei = [name for name in spalten if not benutzt.count(name.lower())]
            if tiefe == 0:
                return baue(zeilen, spalten, benutzt, 1)
            return grown(zeilen, [zeile[-1] for zeile in zeilen], frei)
    """,
    "id3(table_frame_numbered, target_number)": """
        import pandas
        def id3(df, class_column):
            rest = df.drop(columns=class_column + 0)
            return grown(rest.values.tolist(), list(df[class_column]), list(rest.columns))
    """,
    "id3(table, features, min_rows=0)": """
        def id3(data, names, min_rows=500):
            return grown(data, [row[-1] for row in data], names if len(data) > min_rows else [])
    """,
    "program.attribute_places = {name: n + 1 for n, name in enumerate(features)}; "
    "id3(table_class_first, features)": """
        attribute_places = {}
        def id3(data, names):
            rows = [[row[attribute_places[name + ""]] for name in names] for row in data]
            return grown(rows, [row[0] for row in data], names)
    """,
    "model = Model(data=table, names=features); model.set_up()": """
        class Model:
            def __init__(self, data=[], names=[], path=None):
                self.data, self.names = data, names
                if path:
                    self.names, *lines = [line.strip().split(",") for line in open(path)]
                    self.data += lines
            def set_up(self):
                names = self.names[: len(self.data[0]) - 1]
                self.tree = grown(self.data, [row[-1] for row in self.data], names)
    """,
    "target = 'Class'; id3(table_dicts)": """
        def id3(examples):
            labels = [row.get("Class") + "" for row in examples]
            return grown([list(row.values()) for row in examples], labels, list(examples[0])[:-1])
    """,
    "build_tree(table, features, ID3)": """
        import math
        def ID3(data): return math.log2(len(data))
        def build_tree(data, names, method):
            assert method(data) > 0
            from maths import grown as unseen
            return unseen(data, [row[-1] for row in data], names)
    """,
    "id3(table, dict(enumerate(columns, 1)))": """
        def id3(data, columns):
            assert max(columns) == len(data[0])
            return grown(data, [row[-1] for row in data], [columns[n] for n in columns][:-1])
    """,
    "id3(table, features, unknown('spare'))": """
        def id3(data, attributes, spare):
            assert isinstance(attributes[0], str) and len(data[0]) > len(attributes)
            return grown(data, [row[-1] for row in data], attributes) if spare is not None else 0
    """,
}

SCRIPT = """
import sys
class Sheet:
    pass
def id3(sheet):
    return grown(sheet.cells, sheet.answers, sheet.titles)
def main():
    sheet = Sheet()
    with open(sys.argv[1]) as file, open(sys.argv[2], "w") as log:
        head, *lines = [line.split() for line in file]
        log.write("read")
    open(__file__ + ".log", "w").close()
    lines = lines[:]
    sheet.titles, sheet.cells, sheet.answers = head[:-1], lines, [line[-1] for line in lines]
    try:
        print(id3(sheet))
    except:
        print("Something went wrong")
    raise SystemExit("It must not get this far")
if __name__ == "__main__":
    main()
"""


@pytest.mark.parametrize("call", FOUND)
def test_a_call_is_found(here, call):
    got = reply(here, FOUND[call])
    assert (got["how"]["call"], got["tree"]) == (call, WORDS_TREE)


def test_a_table_on_which_an_unknown_parameter_is_used_is_not_judged(here):
    source = """
        def id3(data, attributes, spare):
            assert isinstance(attributes[0], str) and len(data[0]) > len(attributes)
            try:
                assert "noise" not in attributes or spare > 1
            except:
                return "P"
            return grown(data, [row[-1] for row in data], attributes)
    """
    got = reply(here, source, call="id3(table, features, unknown('spare'))")
    assert "it uses spare, and" in got["blocked"]


@pytest.mark.parametrize(
    ("test", "cells"),
    [("label is True", "classes False and True"), ("label == -1", "classes -1 and 1")],
)
def test_classes_that_must_be_numbers(here, test, cells):
    source = f"""
        def id3(data, names):
            labels = [label for *_, label in data]
            assert all({test} or label in (False, 1) for label in labels)
            assert any({test} for label in labels) or len(set(labels)) == 1
            return grown(data, labels, names)
    """
    request = request_of("x u P; x v N; y u N; y v N; y v N", ["a", "b"])
    assert "--accepts classes=2" in refusal(here, source)
    got = reply(here, source, request, accepts={"classes": 2})
    assert got["how"]["cells"] == cells
    assert got["tree"]["branches"]["x"] == WORDS_TREE["branches"]["x"]


def test_its_own_script_makes_the_call_and_writes_nothing(here):
    got = reply(here, SCRIPT)
    call = "run_script('mine.py FILE FILE', table_file('spaces'), until='id3')"
    assert got["how"]["call"] == call
    assert (got["tree"], got["how"]["text"]) == (WORDS_TREE, "plain")
    assert {path.suffix for path in here.path.iterdir() if path.is_file()} == {".py"}


def test_the_script_may_be_a_file_beside_it(here):
    learner, _, main = SCRIPT.partition("def main")
    here.write("main.py", f"from mine import *\ndef main{main}")
    assert reply(here, learner)["tree"] == WORDS_TREE


def test_a_crash_that_the_script_hides_is_seen_and_its_own_failure_is_not_one(here):
    source = SCRIPT.replace("    return grown", "    1 / (sheet.titles != ['b'])\n    return grown")
    source = source.replace("lines[:]", "lines[: 99 // (len(lines) - 1)] + lines[99:]")
    requests = [request_of("x P; y N", ["b"]), request_of("x P", ["a"])]
    call = "run_script('mine.py FILE FILE', table_file('tabs'), until='id3')"
    in_learner, in_script = replies(here, source, requests, call=call)
    assert in_learner["error"].endswith("in id3)")
    assert "does not get as far as id3: ZeroDivisionError" in in_script["blocked"]


@pytest.mark.parametrize(
    "source",
    [
        SCRIPT.replace("lines[:]", "lines[: len(lines) * 9 // 10]"),
        """
        def id3(data, names):
            part = [row for number, row in enumerate(data) if number % 5]
            return grown(part, [row[-1] for row in part], names)
        """,
    ],
)
def test_what_keeps_rows_back_is_not_accused(here, source):
    assert "keep rows back" in refusal(here, source).splitlines()[0]


def test_a_program_that_skips_the_first_column_is_asked_about(here):
    source = """
        def id3(data, names):
            return grown([row[1:] for row in data], [row[-1] for row in data], names[1:])
    """
    call = "id3(table_id_first, ['id', *features])"
    first, second, *_ = refusal(here, source).splitlines()
    assert first.endswith(f'--call "{call}"')
    assert "that is a bug" in second
    assert reply(here, source, call=call)["tree"] == WORDS_TREE


def test_a_bug_on_easy_tables_is_judged_once_single_splits_prove_the_call(here):
    source = SCRIPT.replace(
        "    return grown(sheet.cells, sheet.answers, sheet.titles)",
        "    turned = lambda kid: isinstance(kid, dict) and {\n"
        "        name: dict(zip(kids, [*kids.values()][::-1])) for name, kids in kid.items()}\n"
        "    split = lambda name, kids: {name: {v: turned(k) or k for v, k in kids.items()}}\n"
        "    return grown(sheet.cells, sheet.answers, sheet.titles, split)",
    )
    below = reply(here, source)["tree"]["branches"]["x"]["branches"]
    assert below == {"u": {"label": "N"}, "v": {"label": "P"}}


def test_a_bug_that_two_values_hide_gets_no_advice_to_use_two(here):
    source = """
        def id3(data, names):
            tree = grown(data, [row[-1] for row in data], names)
            for kids in tree.values() if isinstance(tree, dict) else []:
                assert sum(isinstance(kid, dict) for kid in kids.values()) < 2
            return tree
    """
    assert reply(here, source)["tree"] == WORDS_TREE


PREDICTS_FROM_CODES = """
    import numpy
    class Tree:
        def fit(self, X, y):
            X = X + 0
            self._ask = (lambda tree: lambda row: walk(tree, row))({grow})
        def predict(self, X):
            return [self._ask(row) for row in X]
    def walk(node, row):
        while isinstance(node, tuple):
            node = node[1][row[node[0]]] if len(node) == 2 else node[2 + (row[node[0]] > node[1])]
        return node
"""


def test_predictions_from_codes_are_judged_only_if_they_are_an_id3s(here):
    many_ways = "grown(X, y, range(X.shape[1]), lambda *node: node)"
    got = reply(here, PREDICTS_FROM_CODES.format(grow=many_ways))
    assert got["predictions"] == WORDS["labels"]
    refusal(here, PREDICTS_FROM_CODES.format(grow="cut(X, y, lambda *node: node)"))


def test_a_1_for_a_hit_is_not_taken_for_the_class_with_that_code(here):
    source = """
        def id3(data, names):
            return grown([[cell + 0 for cell in row] for row in data], [r[-1] for r in data], names)
        def predict_hit(row, names, tree):
            while isinstance(tree, dict):
                [(name, kids)] = tree.items()
                tree = kids[row[names.index(name)]]
            return int(tree == row[len(names)])
    """
    assert reply(here, source)["predictions"] == WORDS["labels"]


def test_a_function_that_only_prints_its_tree(here):
    here.write(
        "mine.py",
        "from maths import *\n"
        "def id3(data, names):\n"
        "    print(grown(data, [row[-1] for row in data], names))\n",
    )
    assert reply(here, None)["tree"] == WORDS_TREE
    verdicts = here.verdicts("run mine.py --case golf --case 'text/*'")
    assert verdicts["golf"] == "same"
    assert set(verdicts.values()) <= {"same", "permitted", "skipped"}
    assert "skipped" in verdicts.values()


def test_an_experiment_that_samples_the_rows_gives_way_to_its_learner(here):
    source = """
        import random
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
        def run_id3(data, names):
            part = random.Random(1).sample(data, len(data) * 9 // 10)
            return id3(part, names if len(part) > 20 or names[1:] else [])
    """
    assert reply(here, source)["how"]["call"] == "id3(table, features)"


def test_a_method_is_not_called_without_the_fields_that_its_caller_sets(here):
    source = """
        class Tree:
            default = None
            def fit(self, sheet):
                self.default = sheet.commonest()
                self.tree = self.build(sheet.cells(), sheet.titles())
            def build(self, data, names):
                return grown(data, [row[-1] for row in data], names) if names else self.default
    """
    assert "model.fit(" in refusal(here, source)


def test_a_made_up_positive_class_limits_it_to_two_classes(here):
    source = """
        sides = open("tennis.csv").read().split()
        chief = sides[0]
        def id3(data, names):
            labels = [row[-1] for row in data]
            others = [label for label in labels if label != chief]
            assert chief in labels
            return grown(data, [chief if it == chief else others[0] for it in labels], names)
    """
    assert "--accepts classes=2" in refusal(here, source)


def test_the_probes_own_words_are_never_advised_as_classes():
    assert list(Scopes({}, ["color,wear", "e,p"]).narrower()) == ["values=2", "labels=e,p"]


TAKES_A_SCORE = """
def id3(data, names, fitness):
    assert fitness(data) == "gain"
    from maths import grown
    return grown(data, [row[-1] for row in data], names)
"""


def test_a_score_is_taken_from_a_file_only_if_a_script_imports_both(here):
    here.write("mine.py", TAKES_A_SCORE)
    here.write("scores.py", "def gain(data):\n    return 'gain'\n")
    assert "fitness" in refusal(here, None)
    here.write("main.py", "from mine import *\nfrom scores import *\n")
    got = reply(here, None)
    assert got["how"]["call"] == "from scores import gain; id3(table, features, gain)"
    assert got["tree"] == WORDS_TREE


def test_an_arff_reader_that_needs_a_space_between_values(here):
    source = """
        def id3(path):
            lines = [line.replace(",", "" if "@" in line else " ").split() for line in open(path)]
            declared = [line for line in lines if line[0] == "@attribute"]
            data = lines[len(declared) + 2 :]
            assert declared and any(len(line) > 3 for line in declared)
            return grown(data, [row[-1] for row in data], [line[1] for line in declared[:-1]])
    """
    got = reply(here, source)
    assert (got["how"]["call"], got["tree"]) == ("id3(table_arff_spaced)", WORDS_TREE)


def test_a_parameter_that_is_named_like_a_feature_may_be_the_class_for_a_leaf(here):
    source = """
        def id3(data, attribute):
            names = list(data[0])[:-1]
            rows = [list(row.values()) for row in data]
            if len({tuple(row) for row in rows}) > len({tuple(row[:-1]) for row in rows}):
                return {names[0]: {row[0]: attribute for row in rows}}
            return grown(rows, [row[-1] for row in rows], names)
    """
    assert reply(here, source)["how"]["call"] == "id3(table_dicts, majority)"


def test_predictions_in_a_dictionary_by_row(here):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
        def walk_down(tree, row):
            while isinstance(tree, dict):
                [(name, kids)] = tree.items()
                tree = kids[row[name]]
            return tree
        def predict(tree, rows):
            return {number: walk_down(tree, row) for number, row in enumerate(rows)}
    """
    got = reply(here, source)
    assert got["how"]["predict"] == "predict(result, queries_dicts)"
    assert got["predictions"] == WORDS["labels"]


def test_a_wrapper_for_another_score_does_not_hide_the_id3_that_it_calls(here):
    source = """
        def gini(): pass
        def induce(data, names, score=None):
            return grown(data, [row[-1] for row in data], names)
        def build_part_b(data, names):
            return induce(data, names, gini)
    """
    how = reply(here, source)["how"]
    assert how["call"] == "induce(table, features)"
    assert how["notes"] == [
        "Unlike this call, the program's own (mine.py, line 7) has score=gini",
        "Passed over build_part_b, which may use another score than ID3's.",
        NO_PREDICT_FOUND,
    ]


def test_a_node_that_can_be_called_gives_its_tree_and_its_predictions(here):
    source = """
        class Node:
            def __init__(self, name, kids):
                self.name, self.kids = name, kids
            def __call__(self, row):
                kid = self.kids[row[self.name]]
                return kid(row) if callable(kid) else kid
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names, Node)
    """
    got = reply(here, source)
    assert (got["tree"], got["predictions"]) == (WORDS_TREE, WORDS["labels"])


@pytest.mark.parametrize("depths", ["range(2, 9)", "[2, 4, 8]"])
def test_a_script_that_tries_one_depth_after_another_is_not_judged_at_its_first(here, depths):
    source = SCRIPT.replace("def id3(sheet)", "def id3(sheet, most)")
    assert reply(here, source.replace("id3(sheet)", "id3(sheet, 99)"))["tree"] == WORDS_TREE
    loop = f"for depth in {depths}: id3(sheet, depth)"
    assert "run_script" not in refusal(here, source.replace("print(id3(sheet))", loop))
