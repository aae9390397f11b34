"""What a predict answers, and what id3check gives it, must not pass for a fault."""

from dataclasses import replace
from textwrap import dedent

import pytest

from id3check.adapters.bridges.calls import Call, Fitted, Learned
from id3check.adapters.bridges.errors import BlockedError
from id3check.adapters.bridges.layout import Layout
from id3check.adapters.bridges.table import Table
from tests.adapters.bridges.python_support import MATHS, WORDS, WORDS_TREE, reply, request_of

pytestmark = pytest.mark.more

WITH_A_PREDICT = """
    def id3(rows, labels, names):
        return grown(rows, labels, names, lambda name, kids: {"on": name, **kids}, LEAF)
    def classify(tree, row):
        while isinstance(tree, dict):
            if row[tree["on"]] not in tree:
                return FALLBACK
            tree = tree[row[tree["on"]]]
        return tree
"""


def with_a_predict(leaf="str", fallback="None"):
    return WITH_A_PREDICT.replace("LEAF", leaf).replace("FALLBACK", fallback)


def test_a_fixed_answer_is_not_taken_for_a_class_that_was_cut_short(here):
    request = request_of("x poisonous; y edible", ["a"], queries=[["x"], ["z"]])
    got = reply(here, with_a_predict(fallback="'p'"), request)
    assert got["predictions"] == ["poisonous", None]


def test_a_prediction_that_is_no_class_still_agrees_with_its_own_leaf(here):
    source = with_a_predict(leaf="lambda label: label.replace('root', 'root2')")
    got = reply(here, source, request_of("x root; y P", ["a"]))
    assert got["tree"]["branches"]["x"] == {"label": "root2"}
    assert got["predictions"] == ["root2", "P"]


def test_a_predict_may_spell_yes_as_its_leaves_do(here):
    source = with_a_predict(leaf="str.capitalize")
    got = reply(here, source, request_of("x yes; y no", ["a"]), accepts={"labels": ["yes", "no"]})
    assert got["predictions"] == ["yes", "no"]


def test_a_tree_that_its_own_predict_cannot_read_either_is_judged(here):
    got = reply(here, with_a_predict(), request_of("on P; off N", ["a"]))
    assert "tree" not in got
    assert all("KeyError" in answer["error"] for answer in got["predictions"])


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("default", "Where no branch fits, it answers the whole"),
        ("other", "Its predict is given None"),
    ],
)
def test_a_fallback_that_was_made_up_is_owned_up_to(here, name, said):
    source = with_a_predict(fallback=name).replace("(tree, row)", f"(tree, row, {name})")
    [note] = reply(here, source)["how"]["notes"]
    assert note.startswith(said)


def test_a_global_list_that_only_unseen_values_need_is_not_made_up(here):
    source = with_a_predict(fallback="mode_of_each_column[0]")
    source = source.replace("(rows, labels, names)", "(names, labels, rows)")
    source += "    mode_of_each_column = ['x', 'u', 'k']\n"
    got = reply(here, source)
    assert "program.mode_of_each_column = unknown(" in got["how"]["call"]
    assert (got["tree"], "predictions" in got) == (WORDS_TREE, False)


def test_a_port_that_may_be_half_done_is_told_what_fails_in_python_3(here):
    source = with_a_predict().replace('tree["on"]', "tree[tree.keys()[0]]")
    notes = reply(here, source)["how"]["notes"]
    assert notes[-1].startswith("If it is meant for Python 3, this is a bug: 'dict_keys'")


def test_a_class_that_is_cut_short_is_shown_on_a_row_that_it_has_not_seen(here):
    source = with_a_predict(fallback="'y' if 'x' in tree else None")
    request = request_of("x yes; y no", ["a"], queries=[["z"]])
    assert reply(here, source, request)["predictions"] == ["y"]


def test_a_fixed_answer_that_counts_as_none_is_shown(here):
    [note] = reply(here, with_a_predict(fallback="'C2'"))["how"]["notes"]
    assert note == "Where no branch fits, it says 'C2': no answer, unless that is a class."


DOWN = """
    def id3(rows, labels, names):
        return grown(rows, labels, names)
    def down(tree, row):
        while isinstance(tree, dict):
            [(name, kids)] = tree.items()
            tree = kids[row[name]]
        return tree
"""


@pytest.mark.parametrize("said", ['return f"play = {found}"', 'print("The class:", found)'])
def test_a_class_is_read_after_a_heading(here, said):
    source = f"""
    def classify(tree, row):
        found = down(tree, row)
        {said}
    """
    classes = ["b", "a=b", " b", "two\nlines", "x: b", ""]
    request = {**request_of("p 1; q 2; r 3; s 4; t 5; u 6", ["a"]), "labels": classes}
    assert reply(here, DOWN + source, request)["predictions"] == classes


def test_a_predict_gets_the_features_as_the_learner_did(here):
    source = """
        def id3(rows, labels, attributes):
            places = [attributes[name] + 0 for name in attributes]
            return grown(rows, labels, sorted(attributes, key=attributes.get))
        def classify(tree, row, attributes):
            while isinstance(tree, dict):
                [(name, kids)] = tree.items()
                tree = kids[row[attributes[name] + 0]]
            return tree
    """
    assert reply(here, source)["predictions"] == WORDS["labels"]


def test_where_two_layouts_read_a_tree_differently_its_predictions_alone_are_judged():
    table = Table(["a", "b"], "y", [["x", "x"], ["y", "x"]], ["P", "N"], [["x", "x"]])
    fitted = Fitted([0, {"x": [0, {"x": "P"}], "y": "N"}], {"its own": lambda: ["P"]})
    texts = [f"feature=0 branches=1 by={by}-from-0" for by in ("column", "remaining")]
    learned = Learned(Call("fit()", lambda _: fitted), list(map(Layout.parse, texts)))
    with pytest.raises(BlockedError, match="it is another tree"):
        learned.reply(fitted, table)
    assert replace(learned, predict="its own").reply(fitted, table) == {"predictions": ["P"]}


def test_a_class_that_is_printed_in_a_list_of_one_is_read(here):
    source = with_a_predict().replace("return tree\n", 'print("For", row, "it is:", [tree])\n')
    got = reply(here, source, request_of("x it's; y P", ["a"]))
    assert got["predictions"] == ["it's", "P"]


@pytest.mark.parametrize("beside", ["0.5", "[row]"])
def test_a_class_is_read_from_before_what_is_returned_beside_it(here, beside):
    source = with_a_predict().replace("return tree\n", f"return tree, {beside}\n")
    assert reply(here, source)["predictions"] == WORDS["labels"]


def test_a_predict_that_reads_a_global_tree_gets_the_new_one(here):
    source = with_a_predict().replace("classify(tree, row):", "classify(row):\n        tree = TREE")
    got = reply(here, source + "    TREE = 'the class of an earlier tree'")
    assert got["how"]["predict"] == "program.TREE = result; classify(query_dict)"
    assert got["predictions"] == WORDS["labels"]


@pytest.mark.parametrize(
    ("files", "is_its_own"),
    [
        ({"use.py": "import mine\n"}, True),
        ({"use.py": "", "main.py": "import mine, use\n"}, True),
        ({"use.py": ""}, False),
        ({"use.py": "import mine\nopen('ran', 'w')\n"}, False),
    ],
)
def test_a_predict_in_another_file_is_taken_only_if_that_belongs_with_it(here, files, is_its_own):
    learner, predict = with_a_predict().split("    def classify")
    for name, text in files.items():
        here.write(name, text + (dedent(f"    def classify{predict}") if name == "use.py" else ""))
    assert reply(here, learner).get("predictions") == (WORDS["labels"] if is_its_own else None)


def test_a_predict_of_another_name_is_found_although_some_leaves_have_no_class(here):
    source = """
        def id3(rows, labels, names):
            if len(set(labels)) > 1 and len(names) == 1:
                parts = {row[0]: [l for r, l in zip(rows, labels) if r == row] for row in rows}
                kids = {v: part[0] if len(set(part)) == 1 else None for v, part in parts.items()}
                return {"on": names[0], **kids}
            return grown(rows, labels, names, lambda name, kids: {"on": name, **kids})
        def evaluation(tree, row):
            return tree if isinstance(tree, str) else evaluation(tree[row[tree["on"]]], row)
    """
    assert reply(here, source)["predictions"] == WORDS["labels"]


def test_a_predict_is_found_by_its_way_down_the_tree(here):
    got = reply(here, DOWN)
    assert got["how"]["predict"] == "down(result, query_dict)"
    assert got["predictions"] == WORDS["labels"]


@pytest.mark.parametrize("last_line", ["return len(tree)", "return open('ran', 'w') and tree"])
def test_a_function_that_goes_down_the_tree_for_another_purpose_is_no_predict(here, last_line):
    got = reply(here, DOWN.replace("return tree", last_line.replace("ran", str(here.path / "ran"))))
    assert (got["tree"], "predictions" in got) == (WORDS_TREE, False)
    assert not (here.path / "ran").exists()


def test_a_predict_gets_the_features_under_a_name_that_says_nothing(here):
    source = """
    def classify(tree, description, sample):
        return down(tree, dict(zip(description + [], sample + [])))
    """
    got = reply(here, "    import numpy, pandas" + DOWN + source)
    assert got["how"]["predict"] == "classify(result, features, query)"


ENDLESS = DOWN.replace("def down", "def classify").replace(
    "tree = kids[row[name]]",
    """try:
                tree = kids[row[name]]
            except Exception:
                pass""",
)


@pytest.mark.causes
def test_a_predict_that_never_ends_where_no_branch_fits_is_a_bug(here):
    here.write("maths.py", MATHS)
    here.write("mine.py", f"from maths import *\n{dedent(ENDLESS)}")
    assert here.verdicts("run mine.py --case golf", status=1) == {"golf": "wrong"}
    found = here.json("out.json")
    assert [cause["name"] for cause in found["causes"]] == ["endless-where-no-branch-fits"]
    assert found["results"][0]["same_on_known"]


def test_a_slow_way_to_a_known_row_is_not_taken_for_endless(here):
    source = ENDLESS.replace("        while", "        for _ in range(9999): pass\n        while")
    got = reply(here, source, request_of("x P; y N", ["a"], queries=[["x"], ["z"]]))
    assert got["predictions"][0] == "P"
    assert got["predictions"][1]["endless"]


def test_a_predict_for_many_rows_is_not_blamed_for_a_single_one_that_it_was_not_asked(here):
    source = """
    def predict(tree, rows):
        return [down(tree, row) for row in rows] if len(rows) > 1 else 1 / 0
    """
    request = request_of("x P; y N", ["a"], queries=[["x"], ["z"]])
    known, unseen = reply(here, DOWN + source, request)["predictions"]
    assert (known, unseen["error"][:8]) == ("P", "KeyError")
    [alone] = reply(here, DOWN + source, {**request, "queries": [["x"]]})["predictions"]
    assert "ZeroDivisionError" in alone["error"]


def test_a_predict_may_add_the_classes_to_its_frame(here):
    source = """
    import pandas
    def predict(tree, frame):
        return frame.assign(play=[down(tree, row) for _, row in frame.iterrows()])
    """
    got = reply(here, DOWN + source, call="target = 'play'; id3(rows, labels, features)")
    assert got["predictions"] == WORDS["labels"]


def test_a_pinned_predict_may_call_a_function_named_test(here):
    got = reply(here, DOWN + "    test = down", predict="test(result, query_dict)")
    assert got["predictions"] == WORDS["labels"]


def test_a_predict_gets_a_depth_that_limits_nothing(here):
    source = """
    def classify(tree, row, depth):
        return down(tree, row) if depth > 3 else None
    """
    got = reply(here, DOWN + source)
    assert got["how"]["predict"] == "classify(result, query_dict, deep_enough)"


def test_a_predict_may_take_a_frame_of_one_row(here):
    source = """
    import pandas
    def predict(tree, frame):
        return down(tree, {name: frame[name].item() for name in frame.columns})
    """
    assert reply(here, DOWN + source)["predictions"] == WORDS["labels"]


def test_the_classes_that_id3check_put_in_a_frame_are_no_predictions(here):
    source = """
    import pandas
    def predict(tree, frame):
        return frame.assign(said=[down(tree, row) for _, row in frame.iterrows()])
    """
    assert reply(here, DOWN + source).get("predictions", WORDS["labels"]) == WORDS["labels"]


def test_a_predict_gets_what_the_learner_got_under_the_same_name(here):
    source = """
        def id3(examples, goal, attributes):
            rows = [[row[name] for name in attributes] for row in examples]
            return grown(rows, [row[goal] for row in examples], attributes)
        def classify(tree, example, goal):
            assert goal.islower() and goal not in tree
            while isinstance(tree, dict):
                [(name, kids)] = tree.items()
                tree = kids[example[name]]
            return tree
    """
    assert reply(here, source)["how"]["predict"] == "classify(result, query_dict, target)"


WITH_A_THIRD = with_a_predict(fallback="{'y': 'P', 'verdict': 'keep'}[third]")


def test_a_predict_gets_the_name_of_the_class_if_it_asks_for_that(here):
    source = WITH_A_THIRD.replace("(tree, row)", "(tree, row, third)").replace("third", "target")
    got = reply(here, source, request_of("x P; y N", ["a"], queries=[["z"]]))
    assert got["predictions"] == ["P"]


def test_a_predict_that_fails_over_a_made_up_none_is_not_judged(here):
    got = reply(here, WITH_A_THIRD.replace("(tree, row)", "(tree, row, third)"))
    assert "predictions" not in got
    assert "gave: KeyError: None" in got["how"]["notes"][-1]


def test_classes_are_numbers_if_only_its_predict_needs_that(here):
    got = reply(here, with_a_predict().replace("return tree", "return int(tree)"))
    assert (got["how"]["cells"], got["predictions"]) == ("classes from 0", WORDS["labels"])


def test_a_predict_under_another_name_shows_the_side_for_an_equal_number(here):
    source = """
        def id3(rows, labels):
            return cut(rows, labels, lambda on, at, low, high: dict(on=on, at=at, a=low, b=high))
        def get_class(tree, row):
            while isinstance(tree, dict):
                tree = tree["a" if row[tree["on"]] < tree["at"] else "b"]
            return tree
    """
    request = request_of("1 P; 3 N", ["a"], numeric=["a"], queries=[["2"]])
    got = reply(here, source, request, accepts={"features": "numeric"})
    assert (got["tree"]["equal"], got["predictions"]) == ("above", ["N"])


def test_a_function_that_nearly_predicts_is_pointed_out(here):
    source = with_a_predict().replace("classify", "antwort")
    source = source.replace("        while", "        assert 'wear' in row\n        while")
    notes = reply(here, source)["how"]["notes"]
    assert notes[0] == "Its predict is not judged."
    assert notes[1].endswith("--predict 'antwort(result, query_dict)'")


@pytest.mark.parametrize("pins", [{}, {"predict": "predict(result, query_dict)"}], ids=str)
def test_classes_are_numbers_for_a_predict_beside_a_tree_as_documented(here, pins):
    source = DOWN.replace("def down", "def predict").replace("return tree", "return int(tree)")
    got = reply(here, source, **pins)
    assert (got["tree"], got["predictions"]) == (WORDS_TREE, WORDS["labels"])


def test_the_training_rows_are_not_made_again_for_each_query(here):
    source = (
        with_a_predict()
        + """
    given = []
    def answer(tree, row, table):
        given.append(table)
        assert len(table) != 10 or given[0] is table
        return classify(tree, row)
    """
    )
    got = reply(here, source, predict="answer(result, query_dict, table)")
    assert got["predictions"] == WORDS["labels"]


def test_a_predict_gets_the_training_table_for_its_fallback(here):
    source = with_a_predict(fallback="most([it[-1] for it in data])")
    source = source.replace("(tree, row)", "(tree, row, data)")
    source = source.replace("id3(rows, labels, names)", "id3(table, names)")
    source = source.replace("grown(rows, labels,", "grown(table, [row[-1] for row in table],")
    got = reply(here, source, request_of("x P; y N; y N", ["a"], queries=[["z"]]))
    assert got["predictions"] == ["N"]


def test_a_predict_that_never_ends_only_among_splits_is_stopped_there(here):
    source = """
    def classify(tree, row):
        while isinstance(tree, dict):
            [(name, kids)] = tree.items()
            leaves = [kid for kid in kids.values() if isinstance(kid, str)]
            tree = kids.get(row[name], leaves[0] if leaves else tree)
        return tree
    """
    rows = "x u P; x u P; x v N; y u N; y v P; y v P; y v P"
    got = reply(here, DOWN + source, request_of(rows, ["a", "b"], queries=[["new", "new"]]))
    assert got["predictions"][0]["endless"]


def test_an_argument_is_not_blamed_for_a_fallback_that_ignores_it(here):
    source = with_a_predict(fallback="classify(list(tree.values())[-1], row, default)")
    got = reply(here, source.replace("(tree, row)", "(tree, row, default)"))
    assert ("majority" in got["how"]["predict"], got["how"].get("notes")) == (True, None)


def test_a_predict_that_is_right_for_the_deepest_leaves_alone_is_judged(here):
    source = """
    def id3(rows, labels, names):
        return grown(rows, labels, names)
    def predict(tree, row):
        for _ in row.keys():
            [(name, kids)] = tree.items()
            tree = kids[row[name]]
        return tree
    """
    got = reply(here, source, request_of("x u P; x v N; y u N; y v N", ["a", "b"]))
    assert got["predictions"][:2] == ["P", "N"]
    assert "AttributeError" in got["predictions"][2]["error"]


def test_a_run_counts_the_cases_whose_trees_could_not_be_read(here):
    source = with_a_predict().replace('"on": name,', '"on": name[:5],')
    here.write("maths.py", MATHS)
    here.write("mine.py", f"from maths import *\n{dedent(source)}")
    here.write("long.yaml", "features: [temperature]\nrows: [[x, P], [y, N]]")
    text = here.cli("run mine.py --fixtures long.yaml", status=1).text
    assert "1 case judged by predictions alone, such as long" in text
    assert "feature is 'tempe'" in here.cli("explain mine.py long.yaml", status=1).text


@pytest.mark.parametrize("fallback", ['tree["on"]', "list(tree)[-1]"])
def test_a_name_or_a_value_in_place_of_a_class_is_not_taken_for_no_answer(here, fallback):
    request = request_of("x P; y N", ["a"], queries=[["new"]])
    got = reply(here, with_a_predict(fallback=fallback), request)
    assert got["predictions"] == ["a" if "on" in fallback else "y"]
    assert "notes" not in got["how"]


def test_a_fixed_answer_is_no_answer_although_a_feature_has_such_a_value(here):
    request = request_of("maybe P; y N", ["a"], queries=[["new"]])
    assert reply(here, with_a_predict(fallback="'maybe'"), request)["predictions"] == [None]


def test_a_predict_that_skips_a_row_does_not_cost_the_tree(here):
    source = """
    def predict(tree, rows):
        [(name, kids)] = tree.items()
        return [down(tree, row) for row in rows if row[name] in kids]
    """
    got = reply(here, DOWN + source, {**WORDS, "queries": [["k", "new", "u"]]})
    assert (got["tree"], "predictions" in got) == (WORDS_TREE, False)
    assert "those of later rows move up" in got["how"]["notes"][-1]


def test_a_row_of_the_table_that_a_predict_leaves_out_has_no_answer(here):
    source = """
    def predict(tree, rows):
        return [down(tree, row) for row in rows if "gap" not in row.values()]
    """
    got = reply(here, DOWN + source, request_of("x P; gap N; y N", ["a"]))
    assert got["predictions"] == ["P", None, "N"]


def test_a_predict_that_fails_below_the_root_over_our_argument_is_not_accused(here):
    source = """
    def predict(tree, row, helper):
        [(name, kids)] = tree.items()
        kid = kids[row[name]]
        return kid if isinstance(kid, str) else helper.go_on(kid, row)
    """
    assert "predictions" not in reply(here, DOWN + source)


@pytest.mark.parametrize(("values", "verdict"), [(2, "permitted"), (3, "wrong")])
def test_an_endless_predict_is_no_bug_on_a_value_beyond_its_scope(here, values, verdict):
    here.write("maths.py", MATHS)
    here.write("mine.py", "from maths import *\n" + dedent(ENDLESS))
    command = f"run mine.py --case one-split --accepts values={values}"
    assert here.verdicts(command, status=int(verdict == "wrong")) == {"one-split": verdict}


ONLY_TESTS_A_ROW = """
    def id3(data, names):
        return grown(data, [row[-1] for row in data], names)
    def {name}(row, names, tree):
        while isinstance(tree, dict):
            [(name, kids)] = tree.items()
            tree = kids[row[names.index(name)]]
        return tree {test} row[-1]
"""


@pytest.mark.more
@pytest.mark.parametrize("name", ["predict_hit", "test_row"])
def test_a_function_that_says_whether_a_row_is_right_is_asked_about_each_class(here, name):
    found = reply(here, ONLY_TESTS_A_ROW.format(name=name, test="=="))
    assert found["how"]["predict"].startswith(f"[label for label in classes if {name}([*query,")
    assert found["predictions"] == WORDS["labels"]


@pytest.mark.more
def test_a_function_that_says_whether_a_row_is_wrong_is_not_blamed(here):
    found = reply(here, ONLY_TESTS_A_ROW.format(name="predict_miss", test="!="))
    assert "predictions" not in found
    assert found["how"]["uncalled_predict"]


@pytest.mark.more
def test_a_pinned_predict_may_use_its_query_inside_a_loop(here):
    way = "next(c for c in classes if check([*query, c], features, result))"
    found = reply(here, ONLY_TESTS_A_ROW.format(name="check", test="=="), predict=way)
    assert found["predictions"] == WORDS["labels"]


@pytest.mark.more
def test_a_predict_that_is_defined_again_is_pointed_out(here):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
        def predict(row, tree):
            return tree
        def predict(row, node):
            return node.label
    """
    assert "It defines predict again" in " ".join(reply(here, source)["how"]["notes"])


@pytest.mark.more
def test_a_predict_that_loads_its_tree_gets_it_saved_first(here):
    source = """
        import pickle
        class ID3:
            def __init__(self, data, names):
                self.data, self.names = data, names
            def grow(self):
                return grown(self.data, [row[-1] for row in self.data], self.names)
            def train(self):
                with open("tree.pkl", "wb") as file:
                    pickle.dump(self.grow(), file)
            def predict(self, row):
                with open("tree.pkl", "rb") as file:
                    tree = pickle.load(file)
                while isinstance(tree, dict):
                    [(name, kids)] = tree.items()
                    tree = kids[row[name]]
                return tree
    """
    found = reply(here, source)
    assert found["how"]["predict"] == "model.train(); model.predict(query_dict)"
    assert (found["tree"], found["predictions"]) == (WORDS_TREE, WORDS["labels"])


@pytest.mark.more
def test_a_function_that_decides_on_a_feature_is_no_predict(here):
    source = """
        def decide_feature(cells, labels):
            return disorder(cells, labels)
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
    """
    assert "uncalled_predict" not in reply(here, source)["how"]


@pytest.mark.more
@pytest.mark.parametrize(("fallback", "is_said"), [("default", True), ("most(labels)", False)])
def test_an_argument_is_named_only_if_the_tables_majority_is_the_answer(here, fallback, is_said):
    source = f"""
        def id3(data, names, default):
            tree = grown(data, [row[-1] for row in data], names)
            return {{"tree": tree, "data": data, "default": default}}
        def predict(model, row, names):
            tree, data, default = model["tree"], model["data"], model["default"]
            while isinstance(tree, dict):
                [(name, kids)] = tree.items()
                labels, at = [it[-1] for it in data], names.index(name)
                tree = kids.get(row[at], {fallback})
                data = [it for it in data if it[at] == row[at]]
            return tree
    """
    how = reply(here, source)["how"]
    assert how["predict"]
    assert ("`majority`" in " ".join(how.get("notes", []))) == is_said


def test_a_known_row_that_a_broken_tree_leaves_in_the_loop_does_not_cost_the_tree(here):
    source = ENDLESS.replace("kids[row[name]]", "kids[row[name].replace('x', 'lost')]")
    got = reply(here, source, request_of("x P; y N", ["a"]))
    assert got["tree"]["feature"] == "a"
    assert (got["predictions"][0]["endless"], got["predictions"][1]) == (True, "N")
