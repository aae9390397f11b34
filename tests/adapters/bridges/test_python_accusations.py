"""Programs that a plausible call, reading or leftover would accuse of a fault they do not have."""

from textwrap import dedent

import pytest

from id3check.adapters.bridges.python.obstacles import with_its_age
from tests.adapters.bridges.python_support import (
    MATHS,
    WORDS,
    WORDS_TREE,
    refusal,
    replies,
    reply,
    request_of,
)

pytestmark = [pytest.mark.more, pytest.mark.causes]


def test_a_node_for_each_branch_is_not_read_as_a_second_split(here):
    source = """
        def split(name, kids):
            branches = [{"text": f"{name} -> {v}", "kids": [kid]} for v, kid in kids.items()]
            return {"text": f"{name} 0.5", "kids": branches}
        def id3(data, names):
            leaf = lambda label: {"text": label, "kids": []}
            return grown(data, [row[-1] for row in data], names, split, leaf)
    """
    assert reply(here, source)["tree"] == WORDS_TREE


SPOILT_BY_ITS_FIRST_FIT = """
    class TreeNode:
        __module__ = "a_library"
    def id3(data, names, top=TreeNode()):
        vars(top).setdefault("first", grown(data, [row[-1] for row in data], names))
        return top.first
"""


def test_the_probes_and_the_first_request_leave_nothing_in_a_librarys_node(here):
    first = request_of("x P; y N", ["a"])
    _, second, third = replies(here, SPOILT_BY_ITS_FIRST_FIT, [first, WORDS, first])
    assert second["tree"] == third["tree"] == WORDS_TREE


def test_a_first_fit_that_spoils_all_others_is_named(here):
    source = """
        models = []
        class Tree:
            def fit(self, data, names):
                self.tree = grown(data, [row[-1] for row in data], names)
                models.append(self)
            def predict(self, row):
                node = self.tree
                assert models[0] is self and isinstance(node, dict)
                while isinstance(node, dict):
                    [(name, kids)] = node.items()
                    node = kids[row[name]]
                return node
    """
    assert reply(here, source)["predictions"] == WORDS["labels"]
    here.verdicts("run mine.py --case 'basics/*'", status=1)
    assert '"earlier-fit"' in here.read("out.json")


def test_a_positive_class_is_the_one_that_its_code_names(here):
    source = """
        def id3(data, names, positive_attr):
            return grown(data, ["Yes" if row[-1] == positive_attr else "No" for row in data], names)
    """
    said = refusal(here, source)
    assert "--accepts labels=Yes,No" in said
    assert "that is a bug" not in said  # the class is an argument
    got = reply(here, source, request_of("x No", ["a"]), accepts={"labels": ["Yes", "No"]})
    assert (got["how"]["call"], got["tree"]) == ("id3(table, features, 'Yes')", {"label": "No"})


@pytest.mark.parametrize(
    ("script", "depth"),
    [("MAX_DEPTH = len(open('a').readline())", "len(features)"), ("", "deep_enough")],
)
def test_the_depth_is_capped_only_if_its_author_caps_it(here, script, depth):
    source = f"""
        {script}
        def id3(data, names, max_depth):
            return grown(data, [row[-1] for row in data], names[:max_depth])
    """
    assert reply(here, source)["how"]["call"] == f"id3(table, features, {depth})"


def test_one_that_knows_a_pure_node_by_its_own_classes_is_advised_to_say_so(here):
    source = """
        def id3(data, names):
            tree = grown(data, [row[-1] for row in data], names)
            if not isinstance(tree, dict) and tree not in ("Yes", "No"):
                return {names[0]: {row[0]: tree for row in data}}
            return tree
    """
    assert "--accepts labels=Yes,No" in refusal(here, source)


def test_a_predict_that_never_ends_does_not_cost_the_tree(here):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
        def predict(tree, row):
            while isinstance(tree, dict):
                [(name, kids)] = tree.items()
                tree = kids.get(row[name], tree)
            return tree
    """
    got = reply(here, source, {**WORDS, "queries": [["k", "new", "u"]]})
    assert got["tree"] == WORDS_TREE
    assert got["predictions"][0]["endless"]


def test_a_made_up_call_that_goes_wrong_is_not_offered_ready_to_use(here):
    source = """
        def id3(things, data):
            names = [name.lower() for name in things]
            return grown(data, [row[-1] for row in data], names[:1])
    """
    said = refusal(here, source)
    assert "--call 'THE CALL'" in said
    assert "it got an easy table wrong" in said
    assert "Check each argument" not in said


def test_a_count_beside_the_branches_of_lower_splits(here):
    source = """
        def split(name, kids):
            return {"on": name, **{value: {**kid, "count": 1} for value, kid in kids.items()}}
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names, split, lambda it: {"says": it})
    """
    assert reply(here, source)["tree"] == WORDS_TREE


COUNTS_THE_GIVEN_CLASSES = """
    import maths
    def tree_for(data, names, known):
        def disorder(cells, labels):
            sizes, pairs = Counter(cells), Counter(zip(cells, labels))
            counts = [(sizes[cell], pairs[cell, it]) for cell in sizes for it in known]
            return sum(n * log2(size / n) for size, n in counts if n)
        maths.disorder = disorder
        return grown(data, [row[-1] for row in data], names)
"""


TAKES_ITS_CLASSES = {
    "id3(table, features, classes)": """
    def id3(data, names, vals):
        return tree_for(data, names, vals)
    """,
    "program.labels = classes; id3(table, features)": """
    labels = ["good", "bad"]
    def id3(data, names):
        return tree_for(data, names, labels)
    """,
}


@pytest.mark.parametrize("call", TAKES_ITS_CLASSES)
def test_a_list_of_classes_is_not_filled_with_what_spoils_the_gains(here, call):
    got = reply(here, COUNTS_THE_GIVEN_CLASSES + TAKES_ITS_CLASSES[call], name="id3")
    assert (got["how"]["call"], got["tree"]) == (call, WORDS_TREE)


def test_a_split_on_the_class_is_no_leaf_where_other_leaves_are_bare(here):
    source = """
        class Tree:
            def fit(self, data, names):
                tree = grown(data, [row[-1] for row in data], names)
                self.tree = tree if isinstance(tree, dict) else {"verdict": {tree: tree}}
    """
    request = request_of("x P; y P", ["a"], target="verdict")
    assert "a split's feature is 'verdict'" in reply(here, source, request)["blocked"]


def test_a_tie_that_is_settled_with_a_code_is_no_crash(here):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names) if names else 1
    """
    assert "--cells 'codes from 0'" in reply(here, source, request_of("P; N", []))["blocked"]


def test_a_class_that_is_cut_short_reaches_the_judge(here):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names, lambda *node: node)
        def predict(tree, row):
            while not isinstance(tree, str):
                tree = tree[1].get(row[tree[0]], "none")
            return tree[:4]
    """
    request = request_of("x maybe; y no", ["a"], queries=[["x"], ["y"], ["z"]])
    assert reply(here, source, request)["predictions"] == ["mayb", "no", None]


def test_classes_of_one_letter_are_not_blamed_on_their_capitals(here):
    source = """
        def id3(data, names):
            assert len(data[0][-1]) > 1
            return grown(data, [row[-1] for row in data], names)
    """
    reply(here, source)
    here.verdicts("run mine.py --case 'basics/*'", status=1)
    assert "It goes wrong with classes of one letter" in here.read("out.json")
    assert "capital" not in here.read("out.json")


@pytest.mark.parametrize("pinned", [{}, {"call": "id3(table, features)"}])
def test_a_list_beside_the_tree_is_no_predictions_unless_they_were_asked_for(here, pinned):
    source = """
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names), names[:1]
    """
    got = reply(here, source, **pinned)
    assert (got["tree"], got.get("predictions")) == (WORDS_TREE, None)


def test_row_numbers_are_not_given_the_name_of_a_feature(here):
    source = """
        def id3(data, names):
            assert len(set(names)) == len(names)
            return grown([row[1:] for row in data], [row[-1] for row in data], names[1:])
    """
    call = "id3(table_id_first, ['id', *features])"
    assert "row numbers" in reply(here, source, request_of("x P", ["id"]), call=call)["blocked"]


def test_a_key_that_a_program_keeps_for_weights_is_no_probes_feature(here):
    source = """
        def id3(examples, target):
            assert sum(float(row.get("weight", 1)) for row in examples) == len(examples)
            rows = [list(row.values()) for row in examples]
            return grown(rows, [row[target] for row in examples], list(examples[0])[:-1])
    """
    assert reply(here, source)["how"]["cells"] == "text"


def test_features_that_must_end_with_the_class_are_tried_among_many_other_guesses(here):
    source = """
        def entropy(data): return log2(len(data))
        def gain(data, name, target): return entropy(data)
        def create_tree(examples, attributes, target_attribute, heuristic_function):
            heuristic_function(examples, attributes[0], target_attribute)
            def grow(part, left):
                labels = [row[target_attribute] for row in part]
                if len(set(labels)) == 1 or len(left) - 1 <= 0:
                    return most(labels)
                names = [name for name in left if name != target_attribute]
                best = min(names, key=lambda name: disorder([row[name] for row in part], labels))
                rest = [name for name in left if name != best]
                values = {row[best] for row in part}
                return {best: {v: grow([r for r in part if r[best] == v], rest) for v in values}}
            return grow(examples, attributes)
    """
    got = reply(here, source, request_of("x P; y N", ["a"]))
    assert got["how"]["call"] == "create_tree(table_dicts, columns, target, gain)"
    assert got["tree"]["feature"] == "a"


def test_joined_branches_are_not_taken_for_a_wrong_value(here):
    source = """
        def split(name, kids):
            return {"name": name, "values": list(kids), "kids": list(kids.values())}
        def id3(data, names):
            tree = grown(data, [row[-1] for row in data], names, split)
            if names == ["joined"]:
                tree["values"], tree["kids"] = ["x or y", "z"], tree["kids"][1:]
            return tree
    """
    got = reply(here, source, request_of("x P; y P; z N", ["joined"]))
    assert "one branch is for several values, 'x or y'" in got["blocked"]


@pytest.mark.parametrize("feature", ["name", "NAMES.index(name)"])
def test_a_child_is_not_read_as_the_root_where_the_root_cannot_be_read(here, feature):
    source = f"""
        def id3(data, NAMES):
            def split(name, kids):
                *joined, last = kids
                values = [" or ".join(joined), last] if joined else [last]
                return {{"name": {feature}, "values": values, "kids": list(kids.values())[-2:]}}
            return grown(data, [row[-1] for row in data], NAMES, split, lambda it: {{"leaf": it}})
    """
    assert "--accepts values=2" in refusal(here, source)


def test_branches_that_are_kept_in_two_fields_are_all_read(here):
    source = """
        def split(name, kids):
            ends = {value: kid for value, kid in kids.items() if isinstance(kid, str)}
            others = {value: kid for value, kid in kids.items() if value not in ends}
            return {"name": name, "decisions": ends, "children": others}
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names, split)
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_the_first_of_several_classes_in_a_leaf_is_not_taken_for_its_class(here):
    source = """
        def id3(data, names):
            classes = [row[-1] for row in data]
            if len(names) == 1 and len(set(classes)) > 1:  # it lists them, and makes no choice
                leaves = {r[0]: sorted({s[-1] for s in data if s[0] == r[0]}) for r in data}
                kids = {value: {"says": listed} for value, listed in leaves.items()}
                return {"name": names[0], "kids": kids}
            split = lambda name, kids: {"name": name, "kids": kids}
            return grown(data, classes, names, split, lambda label: {"says": label})
    """
    assert "blocked" in reply(here, source, request_of("x P; x P; x N; y N", ["a"]))


def test_a_list_of_all_rows_that_only_its_script_fills_is_given_the_table(here):
    source = """
        all_data = []
        def id3(data, names):
            default = most([row[-1] for row in all_data] or ["N"])
            return grown(data, [row[-1] for row in data], names) if names else default
    """
    assert reply(here, source, request_of("P; P; N", []))["tree"] == {"label": "P"}


def test_a_variable_that_the_learner_sets_for_itself_is_left_alone(here):
    source = """
        y = None
        def id3(data, names):
            global y
            if y is None:
                y = "class"
            assert len(data) > 9 or y == "class"
            return grown(data, [row[-1] for row in data], names)
    """
    assert reply(here, source, request_of("x P; y N", ["a"]))["tree"]["feature"] == "a"


def test_a_least_size_of_0_does_not_make_it_split_one_row(here):
    source = """
        def id3(data, names, min_size):
            assert len(data) <= min_size or len(data) > 1
            return grown(data, [row[-1] for row in data], names)
    """
    assert reply(here, source, request_of("x P", ["a"]))["tree"] == {"label": "P"}


def test_a_program_for_three_coded_classes_is_told_so(here):
    source = """
        def id3(data, names):
            counts = [0, 0, 0]
            for row in data:
                counts[row[-1]] += 1
            return grown(data, [row[-1] for row in data], names)
    """
    assert "--accepts classes=3" in refusal(here, source)


def test_a_reading_that_its_own_printer_contradicts_is_dropped(here):
    source = """
        def split(name, kids):
            *others, last = kids
            return {"name": name, "kids": {v: kids[v] for v in others}, "rest": (last, kids[last])}
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names, split)
        def print_tree(tree, indent=""):
            for value, kid in [*tree["kids"].items(), tree["rest"]]:
                print(f"{indent}{tree['name']} = {value}" + f": {kid}" * isinstance(kid, str))
                isinstance(kid, str) or print_tree(kid, indent + "|  ")
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_true_and_false_are_renamed_for_a_program_that_reads_a_file(here):
    source = """
        import pandas
        def id3(path):
            names, *cells = pandas.read_csv(path).astype(str).T.reset_index().T.values.tolist()
            return grown(cells, [row[-1] for row in cells], names[:-1])
    """
    reply(here, source)
    assert here.verdicts("run mine.py --case golf") == {"golf": "same"}


def test_a_program_that_crashes_on_every_fit_but_its_first_is_told_why(here):
    source = """
        seen = []
        def id3(data, names):
            seen.extend(data)
            assert len(seen) == len(data)
            return grown(data, [row[-1] for row in data], names)
    """
    reply(here, source)
    assert "depends on an earlier fit" in here.cli("run mine.py --case 'basics/*'", status=1).text


@pytest.mark.parametrize(("text", "label"), [("unable to say", None), ("Yes", "Yes")])
def test_a_leaf_may_say_that_it_has_no_answer(here, text, label):
    source = f"""
        def id3(data, names):
            spare = {{"z": {{"says": {text!r}}}}} if names == ["a"] else {{}}
            split = lambda name, kids: {{"name": name, "kids": kids | spare}}
            return grown(data, [row[-1] for row in data], names, split, lambda it: {{"says": it}})
    """
    got = reply(here, source, request_of("x P; y N", ["a"]))
    assert got["tree"]["branches"]["z"] == {"label": label}


def test_a_list_with_a_dictionary_for_each_branch_is_read_whole(here):
    source = """
        def id3(data, names):
            split = lambda name, kids: {name: [{value: kid} for value, kid in kids.items()]}
            return grown(data, [row[-1] for row in data], names, split)
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_branches_that_cannot_all_be_read_are_not_said_to_be_missing(here):
    source = """
        def split(name, kids):
            first, *others = kids
            rest = {"of": {value: kids[value] for value in others}}
            return {"name": name, "kids": {first: kids[first]}, "rest": rest}
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names, split)
    """
    assert "more branches than id3check can read" in refusal(here, source)


MISREADABLE = """
    class Tree:
        def fit(self, data, names):
            dict(**dict.fromkeys(row[-1] for row in data))  # only text will do
            self.names = names
            tree = grown(data, [row[-1] for row in data], names)
            self.sealed = lambda: tree
            [(name, kids)] = tree.items() if isinstance(tree, dict) else [(names[0], {})]
            classes = sorted({row[-1] for row in data})
            self.sketch = {name: {v: classes[n % len(classes)] for n, v in enumerate(kids)}}
        def predict(self, row):
            tree = self.sealed()
            while isinstance(tree, dict):
                [(name, kids)] = tree.items()
                tree = kids.get(row[self.names.index(name)])
            return tree
"""


@pytest.mark.parametrize("pins", [{}, {"call": "model = Tree(); model.fit(table, features)"}])
def test_only_predictions_are_judged_where_the_tree_is_misread(here, pins):
    got = reply(here, MISREADABLE, **pins)
    assert "tree" not in got
    assert got["predictions"] == WORDS["labels"]


def test_a_root_that_cannot_be_read_is_not_a_function_that_returned_nothing(here):
    source = "def grow(node, data): node.append(object())"
    assert "no tree" in refusal(here, source, call="root = []; grow(root, table)")


def test_a_global_list_of_classes_is_not_given_the_class_of_each_row(here):
    source = """
        def id3(data, names):
            classes = [row[-1] for row in data]
            assert set(classes) <= set(labels)
            return grown(data, classes, names if len(data) > 20 or len(labels) < 9 else [])
        if __name__ == "__main__":
            labels = ["go", "stay"]
    """
    got = reply(here, source)
    assert got["how"]["call"].startswith("program.labels = classes; ")
    assert got["tree"] == WORDS_TREE


def test_a_bug_in_wide_trees_is_not_taken_for_a_limit_of_three_classes(here):
    source = """
        def id3(data, names):
            assert sum(row[-1] for row in data) >= 0
            tree = grown(data, [row[-1] for row in data], names)
            if len(data) < 20 and len({row[-1] for row in data}) > 2:
                kids = next(iter(tree.values()))
                if all(isinstance(kid, dict) for kid in kids.values()):
                    kids[max(kids)] = 0
            return tree
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_places_are_not_taken_for_codes(here):
    source = """
        class Node:
            def __init__(self, name=None, kids=(), label=None):
                self.name, self.label = name, label
                self.children = dict(enumerate(kids[value] for value in kids))
                self.place_of = lambda value: list(kids).index(value)
        def id3(data, names):
            return grown(data, [row[-1] + 0 for row in data], names, Node, lambda c: Node(label=c))
        def predict(node, row):
            while node.children:
                node = node.children[node.place_of(row[node.name])]
            return node.label
    """
    got = reply(here, source)
    assert "tree" not in got
    assert got["predictions"] == WORDS["labels"]


def test_recursion_is_reported_although_its_error_was_swallowed(here):
    source = """
        from time import sleep
        def endless():
            sleep(0.0005)
            endless()
        def id3(data, names):
            if len(data) == 10:
                try:
                    endless()
                except RecursionError:
                    pass
                return [][0]
            return grown(data, [row[-1] for row in data], names)
    """
    assert reply(here, source)["error"].startswith("RecursionError: it calls itself without end")


def test_questions_with_two_answers_are_no_id3(here):
    source = """
        def id3(data, names):
            def question(name, kids):
                (value, first), *rest = kids.items()
                return {f"{name} = {value}": [first, question(name, dict(rest))]} if rest else first
            return grown(data, [row[-1] for row in data], names, question)
        def predict(tree, row):
            while isinstance(tree, dict):
                [(text, (if_so, if_not))] = tree.items()
                name, value = text.split(" = ")
                tree = if_so if row[name] == value else if_not
            return tree
    """
    assert "as CART does" in refusal(here, source)


def test_a_driver_that_cannot_draw_from_a_small_table_gives_way_to_its_learner(here):
    source = """
        from random import Random
        def grow(data, names):
            return grown(data, [row[-1] for row in data], names)
        def train(data, names):
            assert len(set(map(tuple, data))) < len(data)
            return grow(Random(1).sample(data, len(data) - 1), names)
    """
    assert reply(here, source)["how"]["call"] == "grow(table, features)"


NO_FEATURES = request_of("N; P; P", [], queries=[[]])


def test_a_class_that_is_the_key_of_nothing_is_a_leaf(here):
    source = """
        def id3(data, names):
            tree = grown(data, [row[-1] for row in data], names)
            return tree if isinstance(tree, dict) else {tree: {}}
    """
    assert reply(here, source, NO_FEATURES)["tree"] == {"label": "P"}


@pytest.mark.parametrize(
    ("first_step", "is_right"), [("row[0]", True), ("next(iter(tree.items()))", False)]
)
def test_a_predict_is_not_blamed_for_being_given_an_empty_row(here, first_step, is_right):
    source = f"""
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names)
        def classify(tree, names, row):
            {first_step}
            if not isinstance(tree, dict):
                return tree
            [(name, kids)] = tree.items()
            below = kids[row[names.index(name)]]
            return classify(below, names, row) if isinstance(below, dict) else below
    """
    assert (reply(here, source, NO_FEATURES)["predictions"] == ["P"]) == is_right


def test_a_number_is_never_opened_as_a_file(here):
    source = """
        def id3(data, names):
            for number in range(5 if "shape" in names else 0):  # as a wrong guess would, on a probe
                try:
                    open(number).close()
                except TypeError:
                    pass
            return grown(data, [row[-1] for row in data], names)
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_learner_that_draws_its_tree_does_not_need_dot(here):
    here.write("graphviz.py", "class Digraph:\n    def render(self, file): raise RuntimeError")
    source = """
        from graphviz import Digraph
        def id3(data, names):
            Digraph().render("tree")
            return grown(data, [row[-1] for row in data], names)
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_learner_that_saves_a_plot_of_its_tree_draws_nothing(here):
    here.write("matplotlib/__init__.py", "")
    here.write("matplotlib/pyplot.py", "get_fignums = list\ndef savefig(file): raise RuntimeError")
    source = """
        import matplotlib.pyplot as plt
        def id3(data, names):
            plt.savefig("tree")
            return grown(data, [row[-1] for row in data], names)
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_the_roots_predict_is_judged_if_the_model_has_none(here):
    source = """
        class Node:
            def __init__(self, name=None, kids=None, label=None):
                self.name, self.kids, self.label = name, kids, label
            def predict(self, row):
                return self.label or self.kids[row[self.name]].predict(row)
        class Learner:
            def fit(self, rows, labels, features):
                self.root = grown(rows, labels, features, Node, lambda label: Node(label=label))
    """
    answer = reply(here, source)
    assert answer["how"]["predict"] == "model.root.predict(query_dict)"
    assert answer["predictions"] == WORDS["labels"]


def test_the_headline_counts_the_cases_that_could_not_be_judged(here):
    here.write("maths.py", MATHS)
    source = """
        from maths import grown
        def id3(data, names):
            return grown(data, [row[-1] for row in data], names) if names else open("lost.csv")
    """
    here.write("mine.py", dedent(source))
    text = here.cli("run mine.py --case golf --case no-features", status=2).text
    assert "no bug found, but 1 case could not be judged" in text


def test_an_arff_file_declares_two_classes_even_if_its_rows_have_one(here):
    source = """
        def id3(path):
            declared = open(path).read().split("{")[-1].partition("}")[0]
            first, second = declared.split(",")
            return first
    """
    answer = reply(here, source, request_of("x P; y P", ["a"]), call="id3(table_arff)")
    assert answer["tree"] == {"label": "P"}


def test_a_node_that_gets_a_class_halfway_through_its_split_is_not_read_as_a_split(here):
    source = """
        class Node:
            def __init__(self):
                self.feature, self.kids, self.label = None, {}, None
        def id3(rows, labels, names):
            def grow(part, left):
                node, classes = Node(), [labels[i] for i in part]
                if len(set(classes)) == 1 or not left:
                    node.label = most(classes)
                    return node
                best = min(left, key=lambda c: disorder([rows[i][c] for i in part], classes))
                node.feature = names[best]
                for value in sorted({row[best] for row in rows}, reverse=True):
                    subset = [i for i in part if rows[i][best] == value]
                    if not subset:
                        node.label = most(classes)
                        return node
                    node.kids[value] = grow(subset, [c for c in left if c != best])
                return node
            return grow(range(len(rows)), list(range(len(names))))
    """
    request = request_of("x v P; x w N; x w N; y u P; y v P; y w P; y w P; y w P", ["a", "b"])
    assert "has branches, and a leaf's" in reply(here, source, request, cells="text")["blocked"]


def test_codes_that_it_splits_as_numbers_are_not_judged_as_categories(here):
    source = """
        def id3(rows, labels, names):
            def split(column, at, below, above):
                return {"on": names[column], "kids": [[f"<{at}", below], [f">={at}", above]]}
            return cut([[cell + 0 for cell in row] for row in rows], labels, split)
    """
    assert "takes the codes for numbers" in refusal(here, source, accepts={"values": 2})


@pytest.mark.parametrize(
    "error",
    [
        "TypeError: Support for text was deprecated in SciPy 1.9.0 and removed in SciPy 1.11.0.",
        "ValueError: None cannot be a node",
    ],
)
def test_what_a_library_has_removed_is_named_as_that(error):
    assert "works in an older library only" in with_its_age(error, Exception())


def test_a_function_that_adds_noise_is_not_taken_for_the_learner(here):
    source = """
        import random
        def grow(data, names):
            assert max_nodes > 100
            return grown(data, [row[-1] for row in data], names)
        def with_noise(data, names):
            global max_nodes
            max_nodes = 1700
            for _ in range(len(data) // 100):
                random.choice(data)[-1] = data[0][-1]
            return grow(data, names)
    """
    got = reply(here, source)
    assert got["how"]["call"] == "program.max_nodes = 1000000; grow(table, features)"
    assert got["tree"] == WORDS_TREE


def test_the_classes_of_its_own_table_do_not_stay_in_a_global_list(here):
    source = """
        def id3(data, spec):
            counted = [row for row in data if row[-1] in target_values]
            return grown(counted, [row[-1] for row in counted], spec["titles"])
        own = [["a", "u", "k", "P"], ["b", "v", "l", "N"], ["a", "v", "m", "N"]] * 4
        target_values = [0, 1, 2]
        id3([*own], {"titles": ["p", "q", "r"]}) if __name__ == "__main__" else None
    """
    got = reply(here, source)
    assert "program.target_values = classes" in got["how"]["call"]
    assert (got["how"]["cells"], got["tree"]) == ("text", WORDS_TREE)


def test_a_leaf_with_no_vote_is_pointed_to(here):
    source = """
        def id3(data, names):
            labels = [row[-1] for row in data]
            if len(set(labels)) > 1 and len({tuple(row[:-1]) for row in data}) == 1:
                return {"on": None, "kids": {}, "class": [[0], [1]]}
            split = lambda name, kids: {"on": name, "kids": kids}
            return grown(data, labels, names, split, lambda it: {"kids": {}, "class": it})
    """
    got = reply(here, source, request_of("x P; x N", ["a"]))
    assert got["blocked"].endswith("no feature is left, and wherever none is chosen")


def test_own_classes_are_advised_although_a_second_bug_spoils_the_probes(here):
    source = """
        def id3(data, names):
            labels = [row[-1] for row in data]
            if len(set(labels)) == 1 or len(names) < 2:
                return most(labels)
            known = [label if label in ("Yes", "No") else None for label in labels]
            at = min(range(len(names)), key=lambda c: disorder([row[c] for row in data], known))
            parts = {}
            for row in data:
                parts.setdefault(row[at], []).append(row[:at] + row[at + 1 :])
            rest = names[:at] + names[at + 1 :]
            return {names[at]: {value: id3(part, rest) for value, part in parts.items()}}
        def train(path):
            names, *lines = (line.strip().split(",") for line in open(path))
            return id3(lines, names[:-1])
    """
    assert "--accepts labels=" in refusal(here, source, name="train")


def test_a_global_list_of_its_own_names_does_not_end_a_wider_table(here):
    source = """
        attr = ["outlook", "wind", "humidity", "play"]
        def id3(data, names):
            print([attr[column] for column in range(len(names))])
            return grown(data, [row[-1] for row in data], names)
    """
    assert reply(here, source, request_of("x x x x x P", list("abcde")))["tree"] == {"label": "P"}


def test_an_earlier_attempt_is_not_judged_for_the_learner_that_the_script_calls(here):
    source = """
        def create_tree(data, names):
            return grown(data, [row[-1] for row in data], names)
        class ID3:
            def fit(self, data, names):
                features = [name for name, place in names.items() if place + 1 < len(names)]
                self.tree = grown(data, [row[-1] for row in data], features)
        def main(data, names):
            ID3().fit(data, names)
    """
    assert "Name one: mine.py:ID3 or mine.py:create_tree" in refusal(here, source)
