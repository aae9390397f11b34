"""Results and errors that are easily taken for something else."""

import pytest

from tests.adapters.bridges.python_support import WORDS, WORDS_TREE, refusal, reply, request_of

pytestmark = pytest.mark.more

CONFLICT = request_of("x P; x N; x P; y N", ["a"])


def test_a_leaf_may_keep_its_rows_under_its_class(here):
    source = """
        def id3(data, y, names):
            return grown(data, y, names, leaf=lambda label: {label: data})
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_split_may_have_several_fields_among_its_branches(here):
    source = """
        def id3(data, y, names):
            return grown(data, y, names, lambda name, kids: {name: {"n": 1, "best": "?", **kids}})
    """
    found = reply(here, source)
    assert (found["tree"], found["how"]["cells"]) == (WORDS_TREE, "text")


def test_a_result_that_cannot_be_asked_is_not_judged_and_does_not_pass_for_a_hang(here):
    source = """
        def id3(data, y, names):
            if names:
                return [lambda: grown(data, y, names)]
        def classify(tree, row):
            node = tree[0]()
            while isinstance(node, dict):
                [(name, kids)] = node.items()
                node = kids[row[name]]
            return node
    """
    found = reply(here, source, request_of("P; N", []))
    assert found["blocked"].startswith("its result here is nothing that classify(")


def test_a_predict_may_want_each_features_position(here):
    source = """
        def id3(data, y, names):
            return grown(data, y, names)
        def classify(tree, row, where):
            while isinstance(tree, dict):
                [(name, kids)] = tree.items()
                tree = kids[row[where[name]]]
            return tree
    """
    assert reply(here, source)["predictions"] == WORDS["labels"]


def test_a_split_may_have_numbers_beside_its_feature(here):
    source = """
        def id3(data, y, names):
            return grown(data, y, names, lambda name, kids: {name: kids, "gain": 0.5, "n": 9})
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_the_value_in_a_pair_says_which_side_is_which(here):
    source = """
        def split(name, kids):
            (tested, same), (_, other) = sorted(kids.items(), reverse=name != "b")
            return {"test": (name, tested), "true_side": same, "false_side": other}
        def id3(data, y, names):
            return grown(data, y, names, split)
    """
    found = reply(here, source, request_of("u P; v N", ["b"]), accepts={"values": 2})
    assert found["tree"]["branches"] == {"u": {"label": "P"}, "v": {"label": "N"}}


def test_a_predict_that_gives_a_pair_for_some_rows_only_is_not_passed(here):
    source = """
        def id3(data, y, names):
            is_mixed = len(set(zip(map(tuple, data), y))) > len(set(map(tuple, data)))
            leaf = lambda label: {"label": (label, 0.6) if is_mixed else label}
            return grown(data, y, names, lambda name, kids: {"on": name, "kids": kids}, leaf)
        def predict(tree, row):
            return predict(tree["kids"][row[tree["on"]]], row) if "on" in tree else tree["label"]
    """
    found = reply(here, source, CONFLICT)
    assert "predictions" not in found
    assert "0.6), and a bare class for other rows" in found["how"]["notes"][1]
    assert found["how"]["uncalled_predict"]


def test_a_predict_is_found_although_another_function_uses_its_parameters_name(here):
    source = """
        def id3(data, y, names):
            return grown(data, y, names)
        def predict(d, e):
            [(name, kids)] = d.items()
            kid = kids[e[name]]
            return kid if isinstance(kid, str) else predict(kid, e)
    """
    assert reply(here, source)["predictions"] == WORDS["labels"]


COUNTS_NUMBERS = """
    import numpy
    def id3(data, y, names):
        if not names:
            return numpy.bincount(numpy.array(y, dtype=KIND)).argmax()
        return grown(data, y, names)
"""


def test_an_error_that_numbers_would_not_give_is_judged_only_if_text_is_pinned(here):
    source = COUNTS_NUMBERS.replace("KIND", "object if isinstance(y[0], str) else int")
    request = request_of("P; N; P", [])
    assert "it fails on text, and not so on numbers" in reply(here, source, request)["blocked"]
    assert "Cannot cast" in reply(here, source, request, cells="text")["error"]


def test_an_error_that_numbers_give_too_is_judged(here):
    source = COUNTS_NUMBERS.replace("KIND", "object")
    assert "Cannot cast" in reply(here, source, request_of("P; N; P", []))["error"]


def test_a_program_for_the_codes_0_and_1_that_only_predicts_is_told_its_limit(here):
    source = """
        class Tree:
            def fit(self, rows, labels):
                halves = [[int(cell + 0 == 1) for cell in row] for row in rows]
                tree = grown(halves, labels, range(len(rows[0])))
                self.ask = lambda row: walk(tree, row)
            def predict(self, row):
                return self.ask(row)
        def walk(tree, row):
            while isinstance(tree, dict):
                [(column, kids)] = tree.items()
                tree = kids.get(int(row[column] == 1))
            return tree
    """
    assert "add: --accepts values=2" in refusal(here, source)


@pytest.mark.parametrize(("less", "more", "side"), [("<", ">=", "above"), ("<=", ">", "below")])
def test_a_trees_keys_say_where_a_value_that_equals_the_threshold_goes(here, less, more, side):
    source = f"""
        def id3(data, y, names):
            def split(column, at, below, above):
                return {{names[column]: {{f"{less}{{at}}": below, f"{more}{{at}}": above}}}}
            return cut(data, y, split)
    """
    request = request_of("1 P; 3 N", ["a"], numeric=["a"])
    found = reply(here, source, request, accepts={"features": "numeric"})
    assert found["how"]["tree"].endswith(f"equal={side}")


def test_a_mark_for_no_answer_is_read_alike_in_its_tree_and_in_its_predictions(here):
    source = """
        def id3(data, names):
            if len({row[-1] for row in data}) > len({tuple(row[:-1]) for row in data}) == 1:
                return "?"
            return grown(data, [row[-1] for row in data], names)
        def predict(tree, row):
            while isinstance(tree, dict):
                [(name, branches)] = tree.items()
                tree = branches.get(row[name], "?")
            return tree
    """
    found = reply(here, source, request_of("x P; x N", ["a"]))
    assert (found["tree"], found["predictions"]) == ({"label": None}, [None, None])


def test_a_split_with_no_branches_is_not_taken_for_a_leaf_without_a_vote(here):
    source = """
        def id3(data, names):
            def split(name, kids):
                return {"on": name, "kids": {it: kids[it] for it in kids if it not in names}}
            return grown(data, [row[-1] for row in data], names, split, lambda it: {"class": it})
    """
    found = reply(here, source, request_of("a P; a N", ["a"]))
    assert "a split on a has no branches. That is a bug, unless" in found["blocked"]


def test_a_branch_may_be_a_node_that_holds_its_value_and_one_child(here):
    source = """
        class Node:
            def __init__(self, label, left=None, right=None):
                self.label, self.left, self.right = label, left, right
        def id3(rows, labels, names):
            def split(name, kids):
                sides = [Node(str(code), kids.get(code, Node(0))) for code in (0, 1)]
                return Node(name, *sides)
            return grown([[cell + 0 for cell in row] for row in rows], labels, names, split, Node)
    """
    accepts = {"values": 2, "classes": 2}
    found = reply(here, source, request_of("x P; y N", ["a"]), accepts=accepts)
    assert "child=left" in found["how"]["tree"]
    assert found["tree"]["branches"] == {"x": {"label": "P"}, "y": {"label": "N"}}


def test_a_tree_that_is_only_printed_comes_with_a_word_on_its_predict(here):
    source = "def id3(data, names): print(grown(data, [row[-1] for row in data], names))"
    assert reply(here, source)["how"]["notes"][-1].endswith("so no predict is judged.")


def test_a_leaf_that_keeps_its_best_feature_is_not_judged_as_a_split(here):
    source = """
        def id3(data, names):
            def leaf(label):
                return {"on": (names + [None])[0], "kids": {}, "class": label}
            if len(data) == 2 and data[0][:-1] == data[1][:-1]:
                return {"on": names[0], "kids": {}, "votes": [1, 1]}
            split = lambda name, kids: {"on": name, "kids": kids}
            return grown(data, [row[-1] for row in data], names, split, leaf)
    """
    assert "blocked" in reply(here, source, request_of("x P; x N", ["a"]))
