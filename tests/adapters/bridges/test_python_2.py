"""Python 2 is converted in memory, and must compute as it did."""

import json
import sys

import numpy
import pytest

from id3check.adapters.bridges.python.python_2 import BUILT_INS, converted
from tests.adapters.bridges.python_support import (
    WORDS,
    WORDS_TREE,
    refusal,
    reply,
    request_of,
    start,
)

OLD = """
def id3(data, names):
    print 'growing on', len(data)
    if len(names) > 2:
\treturn grown(data, map(lambda row: row[-1], data), names)
    return grown(data, [data[i][-1] for i in xrange(len(data))], names)
"""


def test_it_is_judged_and_the_run_says_how(here):
    got = reply(here, OLD)
    assert got["tree"] == WORDS_TREE
    assert "It is run as Python 2" in got["how"]["notes"][0]


def test_it_is_known_by_its_names_alone(here):
    source = OLD.replace("print 'growing on', len(data)", "{}.has_key(1)").replace("\t", " " * 8)
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_file_that_is_opened_with_an_encoding_is_no_python_2():
    texts = ["open('a')", "open('a', encoding='utf-8')"]
    assert [it is None for it in converted(texts, "a.py", sys.executable)] == [False, True]


def test_two_kinds_of_leftover_and_no_port_begun_make_it_python_2(here):
    source = """
        def id3(data, names):
            if "noise" in names:
                {}.iteritems()
            return grown(data, [row[-1] for row in data], names)
        def root_of(tree):
            return tree.keys()[0]
        """
    got = reply(here, source)
    assert got["tree"] == WORDS_TREE
    assert got["how"]["notes"][-1].endswith("a bug: 'dict' object has no attribute 'iteritems'")


def test_a_rare_old_name_in_python_3_is_a_crash(here):
    source = """
        def id3(data, names):
            if "noise" in names:
                {}.iteritems()
            return grown(data, [row[-1] for row in data], names)
        """
    error = reply(here, source)["error"]
    assert "no attribute 'iteritems'" in error
    assert error.endswith("that works in Python 2 only")


def test_a_predict_that_only_python_2_can_run_settles_it(here):
    source = """
        def id3(data, names):
            if "noise" in names:
                {}.iteritems()
            return grown(data, [row[-1] for row in data], names)
        def classify(tree, row):
            while isinstance(tree, dict):
                tree = tree.values()[0][row[tree.keys()[0]]]
            return tree
        """
    got = reply(here, source)
    assert (got["tree"], got["predictions"]) == (WORDS_TREE, WORDS["labels"])


@pytest.mark.more
def test_a_base_case_that_is_only_outdated_is_not_said_to_be_missing(here):
    source = """
        def id3(data, names):
            if len({tuple(row) for row in data}) > len({tuple(row[:-1]) for row in data}):
                {}.iteritems()
            return grown(data, [row[-1] for row in data], names)
        """
    reply(here, source)
    here.verdicts("run mine.py --case 'basics/*'", status=1)
    assert "Python 2 only" in here.read("out.json")
    assert "usual repair: when no feature is left" not in here.read("out.json")


def test_a_module_of_python_2_settles_it(here):
    source = """
        import cPickle
        def id3(data, names):
            if "noise" in names:
                {}.iteritems()
            return grown(data, [row[-1] for row in data], names)
        """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_slip_in_python_3_is_not_taken_for_python_2(here):
    assert refusal(here, OLD + "name = f'{id3}'").startswith("SyntaxError")


@pytest.mark.parametrize(
    ("line", "key"),
    [("[][0]", "error"), ("sorted([1, 'a'])", "blocked"), ("u'a'.encode() + 'b'", "blocked")],
)
def test_an_error_that_python_2_might_not_give_is_no_crash(here, line, key):
    source = OLD.replace("    if len", f"    if 'noise' in names: {line}\n    if len")
    got = json.loads(start(here, source, [WORDS]).stdout)
    assert got[key].endswith("(mine.py, line 5, in id3)")


def test_it_computes_as_it_did():
    expected = {
        "x = 7 / 2, -7 / 2, 7 / 2.0": (3, -4, 3.5),
        "x = [7]; x[0] /= 2": [3],
        "from __future__ import division\nx = 7 / 2": 3.5,
        "import numpy\nx = list(numpy.array([7]) / 2)": [3],
        "x = None < -1, 0 > None, 5 < 'a', None >= None, cmp(1, 2)": (True, True, True, True, -1),
        "x = round(2.5), round(-0.5), round(0.125, 2), round(1.4)": (3.0, -1.0, 0.13, 1.0),
        "x = {'a': 1}.keys()[0], range(2) + [2]": ("a", [0, 1, 2]),
    }
    for (text, value), module in zip(
        expected.items(), converted(list(expected), "old", sys.executable), strict=True
    ):
        names = dict(BUILT_INS)
        exec(compile(module, "old", "exec"), names)
        assert names["x"] == value, text


def test_a_field_called_next_keeps_its_name():
    source = (
        "print 1\nclass Node: pass\nnode = Node()\nnode.next = iter([7]).next()\nfound = node.next"
    )
    [module] = converted([source], "old.py", sys.executable)
    names = dict(BUILT_INS)
    exec(compile(module, "old.py", "exec"), names)
    assert names["found"] == 7


def test_a_pinned_call_is_converted_too(here):
    source = """
        def id3(data, names):
            return grown(data, [data[n][-1] for n in xrange(len(data))], names)
    """
    assert reply(here, source, call="id3(table, features)")["tree"] == WORDS_TREE


@pytest.mark.more
def test_a_module_in_a_package_finds_the_one_beside_it(here):
    here.write("parts/__init__.py", "")
    here.write("parts/base.py", "from maths import grown\n")
    here.write("parts/growing.py", "from base import grown as grow\n")
    source = """
        from parts.growing import grow
        print "loaded"
        def id3(data, names):
            return grow(data, [row[-1] for row in data], names)
        """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_an_integer_of_numpy_is_an_int():
    is_instance = BUILT_INS["isinstance"]
    assert is_instance(numpy.int64(1), int)
    assert is_instance(numpy.int64(1), (str, int))
    assert not is_instance(numpy.int64(1), dict)
    assert not is_instance(numpy.float64(1), int)


def test_an_error_that_a_wrong_argument_may_give_does_not_make_it_python_2(here):
    source = """
        def id3(data, names):
            range(len(data)).remove(0)
            raise ValueError(id3)
    """
    assert "It is run as Python 2" not in refusal(here, source)


@pytest.mark.more
@pytest.mark.parametrize("pins", [{}, {"call": "id3(table, features)"}])
def test_a_ported_learner_that_needs_the_new_division_is_not_converted(here, pins):
    source = """
        def id3(data, names):
            log2(1 / len(data))
            return grown(data, [row[-1] for row in data], names)
        def classify(tree, row):
            name = tree.keys()[0]
            below = tree[name][row[name]]
            return classify(below, row) if isinstance(below, dict) else below
        """
    got = reply(here, source, **pins)
    assert got["tree"] == WORDS_TREE
    assert any(note.endswith("that works in Python 2 only") for note in got["how"]["notes"])


@pytest.mark.more
def test_a_pinned_predict_does_not_excuse_a_leftover_in_the_learner(here):
    source = """
        def id3(data, names):
            if len(set(map(tuple, data))) > len({tuple(row[:-1]) for row in data}):
                {}.iteritems()
            return grown(data, [row[-1] for row in data], names)
        """
    got = reply(here, source, request_of("x P; x N", ["a"]), predict="labels[0]")
    assert got["error"].endswith("that works in Python 2 only")


@pytest.mark.more
@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("class_cuont", "error"),
        ("set([names])", "error"),
        ("[it for it in names]; it", "unsupported"),
    ],
)
def test_an_error_is_excused_only_if_python_2_might_not_have_raised_it(here, line, outcome):
    rare = f"    if 'noise' in names:\n        {line}\n    print"
    here.write("mine.py", "from maths import grown\n" + OLD.replace("    print", rare))
    got = reply(here, None)
    assert got.keys() & {"error", "unsupported"} == {outcome}


@pytest.mark.more
@pytest.mark.parametrize(("first_line", "is_converted"), [("# coding: utf-8", True), ("", False)])
def test_a_file_that_python_2_could_not_have_read_is_not_converted(here, first_line, is_converted):
    lines = [
        first_line,
        "from maths import *  # für die Übung",
        "def id3(data, names):",
        "    return grown(data, [row[-1] for row in data], names)",
        "def classify(tree, row):",
        "    name = tree.keys()[0]",
        "    below = tree[name][row[name]]",
        "    return classify(below, row) if isinstance(below, dict) else below",
    ]
    here.write("mine.py", "\n".join(lines))
    assert ("predictions" in reply(here, None)) == is_converted
