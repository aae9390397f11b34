"""Programs that lean on other files, on constants or on a run as a script."""

import json
from textwrap import dedent

import pytest

from tests.adapters.bridges.python_support import (
    MATHS,
    WORDS,
    WORDS_TREE,
    refusal,
    replies,
    reply,
    request_of,
)

SHAPES = {
    "id3(table, row_numbers, features)": """
        def id3(data, indices, names):
            rows = [data[i + 0] for i in indices]
            return grown(rows, [row[-1] for row in rows], names)
    """,
    "program.made = 0; program.CLASS_INDEX = target_number; id3(table, features)": """
        CLASS_INDEX = 9

        def id3(data, names):
            global made
            made += 1
            return grown(data, [row[CLASS_INDEX] for row in data], names)

        if __name__ == "__main__":
            made = 0
    """,
}


@pytest.mark.parametrize("call", SHAPES)
def test_a_shape_is_called(here, call):
    found = reply(here, SHAPES[call])
    assert (found["how"]["call"], found["tree"]) == (call, WORDS_TREE)


def test_a_table_type_in_a_file_that_is_not_imported(here):
    here.write(
        "store.py",
        "class Dataset:\n"
        "    def __init__(self, columns): self.names, self.all = columns[:-1], []\n"
        "    def add(self, row, label): self.all.append((row, label))\n"
        "    def parts(self): return (*zip(*self.all), self.names)\n",
    )
    assert reply(here, "def id3(data): return grown(*data.parts())")["tree"] == WORDS_TREE


def test_modules_that_import_each_other(here):
    here.write("first.py", "import second\nclass Thing: pass\n")
    here.write("second.py", "from first import Thing\ndef same(x: Thing): return x\n")
    source = """
        import first, second
        def id3(rows, labels, features): return second.same(grown(rows, labels, features))
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_the_class_of_a_mixed_leaf_is_left_to_the_program(here):
    source = """
        def id3(X, y, names):
            split = lambda name, kids: {"test": names.index(name), "kids": kids}
            if len(names) == 1:
                return {"seen": list(y)}
            return grown(X, y, names, split, lambda label: {"seen": [label] * 3})

        def predict(tree, row):
            return max(tree["seen"]) if "seen" in tree else predict(
                tree["kids"][row[tree["test"]]], row)
    """
    pure, mixed = replies(here, source, [WORDS, request_of("x N; x N; x P", ["a"])])
    assert pure["tree"] == WORDS_TREE
    assert "tree" not in mixed
    assert mixed["predictions"] == ["P"] * 3


def test_a_wrong_tree_from_a_file_is_judged_if_its_roots_are_right(here):
    source = """
        def id3(path):
            names, *rows = [line.strip().split(",") for line in open(path)]
            labels = [row[-1] for row in rows]
            wrong = lambda label: min(set(labels) - {label}, default=label)
            return grown(rows, labels, names[:-1], leaf=wrong)
    """
    assert reply(here, source)["tree"]["branches"]["z"] == {"label": "P"}


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("def id3(): return id3()", "none of its parameters seems to take a table"),
        ("def id3(data, names): return None", "it returned no tree"),
        ("def id3(data, names): return absent.tree(data)", "add: --python PATH"),
    ],
)
def test_the_first_line_of_a_refusal_is_its_reason(here, source, reason):
    text = refusal(here, f"import absent\n{source}")
    assert reason in text.splitlines()[0]
    assert text.splitlines()[-1].startswith("Passed over mine.py, line 2")
    assert ("--python" in text) == ("--python" in reason)


def test_a_program_that_imports_by_way_of_its_own_folder(here):
    here.write("project/src/helpers.py", "from maths import *")
    source = """
        from src.helpers import grown as helper
        def id3(data, names):
            return helper(data, [row[-1] for row in data], names)
    """
    assert reply(here, source, file="project/src/mine.py")["tree"] == WORDS_TREE


@pytest.mark.more
def test_a_module_that_no_guess_came_to_is_still_advised(here):
    source = "import absent\ndef id3(data): return data.own_field + absent.gain(data)"
    assert refusal(here, source).splitlines()[-1].endswith("--python PATH")


@pytest.mark.more
def test_a_script_beside_it_that_is_no_python_3_is_passed_over(here):
    here.write("main.py", "import mine\nprint 'done'")
    text = refusal(here, "def id3(sheet): return sheet.own_field")
    assert "own_field" in text.splitlines()[0]


def test_a_folder_that_only_begins_like_a_module_is_not_put_on_the_path(here):
    here.write("work/mat/mine.py", "from maths import *\nimport outside\ndef id3(data): pass")
    here.write("work/outside.py", "raise SystemExit('it was imported')")
    got = reply(here, None, file="work/mat/mine.py", call="None")
    assert "No module named 'outside'" in got["how"]["notes"][0]


@pytest.mark.more
def test_a_notebook_whose_learner_is_python_2_need_not_say_so(here):
    learner = "def id3(data, names):\n    print 'growing'\n"
    learner += "    return grown(data, [row[-1] for row in data], names)"
    cells = [{"cell_type": "code", "source": text} for text in ("from maths import *", learner)]
    here.write("mine.ipynb", json.dumps({"cells": cells}))
    assert reply(here, None, file="mine.ipynb")["tree"] == WORDS_TREE


@pytest.mark.more
def test_a_file_whose_name_differs_in_capitals_is_named(here):
    here.write("Node.py", "class Node: pass")
    text = refusal(here, "from node import Node\ndef id3(data): return Node()")
    assert "the file's name is Node.py" in text
    assert "--python" not in text


@pytest.mark.more
@pytest.mark.parametrize(
    ("folder", "entry"),
    [("work", "os.path.abspath('../lib')"), ("a/" * 20, repr("../" * 20 + "lib"))],
    ids=["made absolute", "from deeper than the scratch folder"],
)
def test_a_folder_that_it_adds_to_the_path_is_looked_for_from_its_own(here, folder, entry):
    here.write("lib/growing.py", MATHS)
    source = f"""
        import os, sys
        sys.path.append({entry})
        import growing

        def id3(rows, labels, names):
            return growing.grown(rows, labels, names)
    """
    here.write(f"{folder}/mine.py", dedent(source))
    assert reply(here, None, file=f"{folder}/mine.py")["tree"] == WORDS_TREE


def test_a_package_needs_no_init_file_for_its_relative_imports(here):
    here.write("common/votes.py", "from maths import grown")
    here.write("trees/nodes.py", "def leaf(label): return label")
    source = """
        from common.votes import grown as grow
        from .nodes import leaf
        def id3(rows, labels, names):
            return grow(rows, labels, names, leaf=leaf)
    """
    assert reply(here, source, file="trees/mine.py")["tree"] == WORDS_TREE


@pytest.mark.more
def test_a_learner_that_is_defined_again_is_pointed_out(here):
    source = """
        def id3(data, names, is_root=True):
            return id3(data, names, False) if is_root else grown(data, data[-1], names)
        def id3(data, names):
            grown(data, [row[-1] for row in data], names)
    """
    assert "It defines id3 again, and the last is used (mine.py, line 5)." in refusal(here, source)
