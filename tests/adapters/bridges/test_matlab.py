"""MATLAB programs, as they were written."""

from pathlib import Path

import pytest

from id3check.adapters.bridges.matlab.source import nested_in, pieces_of
from tests.adapters.bridges.r_matlab import survey as given
from tests.support import built_in

SHAPES = {
    "inMaps": ("set_global('fits', 0); tree = inMaps(data, names);", "codes-from-1"),
    "ofText": ("ofText(data, names)", "text"),
    "inFields": ("inFields(X, y, 1:numel(names))", "codes-from-1"),
    "fromZero": ("fromZero(data)", "codes-from-0"),
    "columnsFromZero": ("columnsFromZero(X, y)", "codes-from-1"),
}
FAILURES = {
    # the first feature's name: the key of the reply, its words, and the code at fault
    "lacks": ("blocked", "Octave has no function toolboxOnly", "toolboxOnly(y)"),
    "string": ("blocked", "Octave is not MATLAB", '"yes"'),
    "unset": ("error", "'total' undefined", "total + 1"),
    "index": ("error", "out of bound", "y(99)"),
    "lines": ("error", "one two", "error('one"),
}
SPECS = {
    **{name: {} for name in [*SHAPES, "alwaysLacks"]},
    "fromZero": {"accepts": {"classes": 2}},
    "forBits": {"accepts": {"values": 2, "classes": 2}},
    "failsLater": {"ask": [*FAILURES, "empty"]},
    "misspelt call": {"call": "inMaps(dta, names)", "cells": "text"},
    "inTables": {
        "call": "atAThreshold(table2array(X), y)",
        "cells": "table-of-codes",
        "accepts": {"features": "numeric"},
        "ask": ["numbers"],
    },
    "atAThreshold": {"accepts": {"features": "numeric"}, "ask": ["numbers"]},
}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    built_in("matlab")
    requests = {name: given.request_of("x Y", [name]) for name in [*FAILURES, "empty"]}
    return given.survey("shapes.m", SPECS, tmp_path_factory.mktemp("matlab"), **requests)


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_called_and_read(found, name):
    reply = found[name]["usual"]
    assert (reply["how"]["call"], reply["how"]["cells"]) == SHAPES[name]
    assert reply["tree"] == given.ITS_TREE


def test_a_program_for_two_values_gets_0_and_1(found):
    assert found["forBits"]["usual"]["how"]["cells"] == "codes-from-0"
    assert found["forBits"]["usual"]["tree"] == given.ITS_TREE


def test_its_own_predict_is_used(found):
    assert found["inFields"]["usual"]["predictions"] == ["Y", "N"]


def test_what_cannot_be_called_is_refused(found):
    assert found["alwaysLacks"]["refusal"].startswith("Octave has no function toolboxOnly")
    assert "Octave cannot make the call: 'dta' undefined" in found["misspelt call"]["refusal"]


@pytest.mark.parametrize("name", FAILURES)
def test_a_failure_says_whose_it_is_and_where(found, name):
    key, words, code = FAILURES[name]
    lines = Path(given.__file__).with_name("shapes.m").read_text().splitlines()
    [number] = [number for number, line in enumerate(lines, 1) if code in line]
    text = found["failsLater"][name][key]
    assert words in text
    assert text.endswith(f"(shapes.m, line {number}, in failsLater)")


def test_what_only_some_octaves_can_do_is_never_a_crash(found):
    reply = found["failsLater"]["empty"]
    assert "Octave's own functions" in reply.get("blocked", "") or reply["tree"] == {"label": None}


def test_numbers_go_in_and_a_threshold_comes_out(found):
    for name in ("atAThreshold", "inTables"):
        assert found[name]["numbers"]["tree"] == given.ITS_THRESHOLD


def test_a_script_that_is_named_after_its_function_and_never_ends(here):
    built_in("matlab")
    here.write(
        "stump.m",
        b"clear all % caf\xe9\r\nwhile true, end\r\n"
        b"function reply = stump(X, y)\r\n"
        b"[values, rows] = unique(X(:, 1));\r\n"
        b"reply.tree = struct('feature', 1, 'values', values, 'children', {num2cell(y(rows))});\r\n"
        b"end\r\n",
    )
    assert here.verdicts("run stump.m --case one-split") == {"one-split": "same"}


@pytest.mark.parametrize(
    ("text", "first_lines"),
    [
        ("x = a'; % it's the end\ny = x(end)';\nfunction f\nend", [1, 2, 3]),
        ("x = [1\n2];\ny = ...\n 'if';\nif x\nend", [1, 3, 5]),
        ("function f\nif 1\nend\nfunction g\n", [1, 4]),
        ("function f(x)\narguments\nx\nend\nend\n%{\nfor\n%}\ny = 1", [1, 9]),
        ("classdef A\nmethods\nfunction f\nend\nend\nend", []),
    ],
)
def test_a_file_is_cut_into_functions_and_statements(here, text, first_lines):
    assert [piece.line for piece in pieces_of(here.write("a.m", text))] == first_lines


@pytest.mark.parametrize(("used", "first_lines"), [("rows", [3]), ("data", [])])
def test_a_nested_function_is_taken_out_unless_it_shares_a_variable(here, used, first_lines):
    text = f"function main\ndata = 1;\nfunction tree = id3(rows)\ntree = {used};\nend\nend\n"
    [main] = pieces_of(here.write("main.m", text))
    assert [piece.line for piece in nested_in(main)] == first_lines
