"""What a program does with an argument shows what to give it, where its name does not."""

import pytest

from tests.adapters.bridges.python_support import WORDS_TREE, refusal, reply, request_of

pytestmark = pytest.mark.more


def test_a_parameter_that_gives_positions_gets_a_number_for_each_name(here):
    source = """
        class ID3:
            def train(self, data, labels, attributes, columns):
                self.columns = columns
                rows = [[row[self.columns[name]] for name in attributes.keys()] for row in data]
                self.root = grown(rows, labels, list(attributes))
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_parameter_that_is_only_tested_is_switched_off(here):
    source = """
        def id3(examples, attributes, fill_in):
            if fill_in:
                examples = [["u" if cell == "v" else cell for cell in row] for row in examples]
            return grown(examples, [row[-1] for row in examples], attributes)
    """
    found = reply(here, source)
    assert found["tree"] == WORDS_TREE
    assert found["how"]["call"] == "id3(table, features, False)"


def test_the_search_gives_a_tree_of_one_leaf_a_class(here):
    source = """
        def work(examples, label, attributes, columns, plan):
            place = columns.index("label")
            labels = [row[place] for row in examples]
            if len(set(labels)) == 1 or plan[len(attributes) - 1] is None:
                return {"is": label}
            def split(name, kids):
                return {"on": name, "kids": kids}
            tree = grown(examples, labels, list(attributes.keys()), split, lambda it: {"is": it})
            return tree
    """
    found = reply(here, source, request_of("x P; y P", ["a"]), name="work")
    assert found["tree"] == {"label": "P"}


def test_a_method_of_its_own_may_be_the_score(here):
    source = """
        class Tree:
            def gini(self, cells, labels):
                raise NotImplementedError
            def entropy(self, cells, labels):
                return disorder(cells, labels)
            def train(self, rows, labels, names, gain_method):
                gain_method(labels, labels)
                return grown(rows, labels, names)
    """
    found = reply(here, source)
    assert (found["tree"], "model.entropy" in found["how"]["call"]) == (WORDS_TREE, True)


def test_a_default_for_another_algorithm_gives_way_to_the_key_for_id3(here):
    source = """
        import enum
        class Kind(enum.Enum):
            ID3, CART = "entropy", "gini"
        class Tree:
            def __init__(self, algorithm="cart"):
                self.kind = {"id3": Kind.ID3, "cart": Kind.CART}[algorithm]
            def fit(self, rows, labels, names):
                assert self.kind is Kind.ID3
                return grown(rows, labels, names)
    """
    assert "Tree(algorithm='id3')" in reply(here, source)["how"]["call"]


NUMBERED_BRANCHES = """
    def id3(rows, labels, names, values):
        def split(name, kids):
            spare = {"label": most(labels)}
            return {"on": name, "kids": dict(enumerate(kids.get(it, spare) for it in values[name]))}
        return grown(rows, labels, names, split, lambda label: {"label": label})
    def predict(node, row, values):
        while "on" in node:
            node = node["kids"][values[node["on"]].index(row[node["on"]])]
        return node["label"]
"""


def test_a_dictionary_of_branches_may_be_keyed_by_position(here):
    found = reply(here, NUMBERED_BRANCHES, request_of("y N; x P; z Q", ["a"]))
    assert found["tree"]["branches"] == {
        v: {"label": it} for v, it in zip("yxz", "NPQ", strict=True)
    }
    assert found["predictions"] == ["N", "P", "Q"]


ROWS_IN_A_FRAME = """
    import pandas
    class Node:
        def __init__(self, df, target, value=None):
            self.data, self.target, self.value = df, target, value
            self.positive, self.kids = most(df[target]) if value is None else None, []
        def build(self):
            df, labels = self.data, self.data[self.target]
            if labels.nunique() > 1 and df.shape[1] > 1:
                self.on = min(df.columns[:-1], key=lambda name: disorder(df[name], labels))
                for value, part in df.groupby(self.on):
                    self.kids.append(Node(part.drop(columns=self.on), self.target, value))
                    self.kids[-1].positive = self.positive
                    self.kids[-1].build()
"""


def test_a_leaf_may_show_its_class_only_by_the_rows_of_a_frame(here):
    assert reply(here, ROWS_IN_A_FRAME)["tree"] == WORDS_TREE


def test_such_a_leaf_is_not_read_if_its_rows_differ_in_class(here):
    found = reply(here, ROWS_IN_A_FRAME, request_of("x P; x N; y N", ["a"]))
    assert "several classes" in found["blocked"]


def test_the_rows_of_a_frame_do_not_hide_a_wrong_class(here):
    source = ROWS_IN_A_FRAME.replace(
        "            if labels.nunique() > 1",
        "            self.label = 'N' if labels.iloc[0] == 'Q' else labels.iloc[0]\n"
        "            if labels.nunique() > 1",
    )
    assert reply(here, source)["tree"]["branches"]["y"] == {"label": "N"}


def test_numbers_after_a_first_column_of_named_classes_get_the_options_that_fit(here):
    source = """
        class Tree:
            def __init__(self, M=1):
                self.M = M
            def build(self, data):
                labels = ["B" if row[0] == "B" else "M" for row in data]
                rows = [[row[c] for c in range(1, len(row))] for row in data]
                def split(column, at, low, high):
                    return {"column": column, "at": at, "low": low, "high": high}
                return cut(rows, labels, split)
    """
    assert "--accepts features=numeric --accepts labels=B,M" in refusal(here, source)


def test_a_script_that_relies_on_its_limit_of_depth_comes_to_an_end(here):
    source = """
        import sys
        def id3(part, depth):
            labels = [row[len(names) - 1] for row in part]
            if len(set(labels)) == 1 or depth == deepest:
                return most(labels)
            best = min(range(len(names) - 1), key=lambda c: disorder([r[c] for r in part], labels))
            parts = {it[best]: [row for row in part if row[best] == it[best]] for it in part}
            return {names[best]: {value: id3(it, depth + 1) for value, it in parts.items()}}
        if __name__ == "__main__":
            names, *cells = [line.strip().split(",") for line in open(sys.argv[1])]
            deepest = int(sys.argv[2])
            id3(cells, 0)
    """
    call = "run_script('mine.py FILE DEPTH', table_csv, until='id3')"
    found = reply(here, source, request_of("x P; x N; y N", ["a"]), call=call)
    assert found["tree"]["branches"]["x"]["feature"] == "a"


def test_a_parameter_whose_items_are_looped_over_gets_each_features_values(here):
    source = """
        def make_tree(data, answers, features, labels):
            for place in range(len(labels)):
                for value in features[place]:
                    assert any(row[place] == value for row in data)
            return grown(data, answers, labels)
    """
    call = "make_tree(rows, labels, list(values.values()), features)"
    assert reply(here, source)["how"]["call"] == call


def test_thresholds_that_fit_only_two_codes_are_not_taken_for_two_values(here):
    source = """
        def id3(rows, labels):
            if any(len(set(column)) == 3 and max(column) - 2 == 0 for column in zip(*rows)):
                raise IndexError
            def split(column, at, low, high):
                return {"column": column, "at": at, "left": low, "right": high}
            return cut(rows, [label + 0 for label in labels], split)
    """
    assert "--accepts features=numeric" in refusal(here, source).partition("\n")[0]


def test_a_refusal_names_the_option_for_a_program_that_compares_cells_with_thresholds(here):
    source = """
        def id3(rows, labels):
            threshold = {float: 0.5}[type(rows[0][0])]
            return [row for row in rows if row[0] <= threshold]
    """
    assert "--accepts features=numeric" in refusal(here, source).splitlines()[1]


def test_a_flag_is_given_no_table_whatever_its_name(here):
    source = """
        import csv
        class Tree:
            def __init__(self, path=None, csv_has_header=False):
                self.lines = list(csv.reader(open(path)))
                self.names = self.lines.pop(0)[:-1] if csv_has_header else None
            def train(self):
                self.root = grown(self.lines, [line[-1] for line in self.lines], self.names)
    """
    assert "Tree(path=table_csv, csv_has_header=True)" in reply(here, source)["how"]["call"]


def test_a_table_of_its_own_gets_its_own_word_for_a_category(here):
    source = """
        class Data:
            def __init__(self, X, y, feature_types):
                self.X, self.y, self.feature_types = X, y, feature_types
        def id3(data):
            assert all(kind == "NOM" for kind in data.feature_types.values())
            return grown(data.X, data.y, list(data.feature_types))
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_switch_is_set_for_a_function_whose_name_ends_in_info_gain(here):
    source = """
        def compute_info_gain(): return True
        def compute_gain_ratio(): return False
        def id3(data, names, kind):
            if kind == "7":
                is_id3 = compute_info_gain()
            elif kind == "8":
                is_id3 = compute_gain_ratio()
            return grown(data, [row[-1] for row in data], names if is_id3 else [])
    """
    assert reply(here, source)["how"]["call"] == "id3(table, features, '7')"


def test_a_name_for_each_rows_class_is_not_taken_for_the_positive_one(here):
    source = """
        def id3(rows, names, positive_or_negative):
            return grown(rows, positive_or_negative[:], names)
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_constructor_is_not_given_a_method_of_the_object_that_it_is_to_make(here):
    source = """
        class Tree:
            def __init__(self, gain_method):
                raise ValueError(gain_method)
            def entropy(self, cells, labels):
                return disorder(cells, labels)
            def train(self, rows, labels, names):
                return grown(rows, labels, names)
    """
    assert "model.entropy" not in refusal(here, source)


def test_a_default_that_is_held_against_the_number_of_rows_is_pointed_out(here):
    source = """
        def id3(data, names, k=4, width=9):
            labels = [row[-1] for row in data]
            return most(labels) if len(data) < k else grown(data, labels, names[:width])
    """
    assert "may stop a tree early: k=4" in reply(here, source)["how"]["notes"][0]
