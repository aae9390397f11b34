"""R programs, as they were written."""

from pathlib import Path

import pytest

from tests.adapters.bridges.r_matlab import survey as given
from tests.support import built_in

SHAPES = {
    "nested": ("nested(data, target)", "text"),
    "own_fields": ("own_fields(names, data, target, 0, 1)", "text"),
    "for_factors": ("for_factors(data)", "factors"),
    "takes_a_list": ("takes_a_list(list(), data, seq_len(nrow(data)))", "text"),
    "linked": ("linked(data)", "text"),
    "own_default": ("own_default(data, target = target)", "text"),
    "for_one_run": ("{.GlobalEnv$fits <- 0; for_one_run(data)}", "text"),
    "needs_a_neighbour": ("needs_a_neighbour(data)", "text"),
    "by_formula": ("by_formula(formula, data)", "text"),
    "label_in_splits": ("label_in_splits(data)", "text"),
    "predictions_in_splits": ("predictions_in_splits(data)", "text"),
}
REFUSED = {
    "no_tree": "cannot tell how to call it",
    "blind_argument": "--call 'blind_argument(data, VALUE)'",
    "needs_a_package": '(absentpackage). In R, run install.packages("absentpackage")',
    "misspelt call": "R cannot make the call: object 'dta' not found",
    "unfinished call": "R cannot make the call",
}
SPECS = {
    **{name: {} for name in [*SHAPES, *REFUSED, "worst_first", "one_leaf", "deep", "whole_reply"]},
    **{name: {"ask": ["conflict"]} for name in ("no_base_case", "endless", "other_shape_later")},
    "warns_after_an_error": {"ask": ["conflict", "usual"]},
    "own_fields": {"ask": ["usual", "unseen"]},
    "misspelt call": {"call": "nested(dta, target)"},
    "unfinished call": {"call": "nested(data,"},
    "pinned": {
        "call": "whole_reply(data, queries)",
        "tree": "as documented",
        "cells": "codes-from-0",
    },
    "at_a_threshold": {"accepts": {"features": "numeric"}, "ask": ["numbers"]},
}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    built_in("r")
    unseen = {**given.TWO_LEVELS, "queries": [["é", "p"], ["z", "p"]]}
    return given.survey("shapes.R", SPECS, tmp_path_factory.mktemp("r"), unseen=unseen)


def line_of(text):
    lines = Path(given.__file__).with_name("shapes.R").read_text().splitlines()
    [number] = [number for number, line in enumerate(lines, 1) if text in line]
    return number


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_called_and_read(found, name):
    reply = found[name]["usual"]
    assert (reply["how"]["call"], reply["how"]["cells"]) == SHAPES[name]
    assert reply["tree"] == given.ITS_TREE


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_told_is_refused(found, name):
    assert REFUSED[name] in found[name]["refusal"]


def test_a_wrong_tree_reaches_the_judge(found):
    assert found["worst_first"]["usual"]["tree"]["feature"] == "g"
    assert found["one_leaf"]["usual"]["tree"] == {"label": "N"}


def test_a_split_of_another_shape_does_not_pass_for_a_leaf(found):
    assert "blocked" in found["other_shape_later"]["conflict"]


def test_an_error_does_not_spoil_the_next_case(found):
    assert "error" in found["warns_after_an_error"]["conflict"]
    assert found["warns_after_an_error"]["usual"]["tree"] == given.ITS_TREE


def test_the_outer_predict_is_used(found):
    assert found["own_fields"]["unseen"]["predictions"] == ["Y", "N"]


def test_an_error_says_where(found):
    assert found["no_base_case"]["conflict"]["error"] == (
        f"no feature is left (shapes.R, line {line_of('no feature is')}, in no_base_case)"
    )
    assert found["endless"]["conflict"]["error"].endswith(
        f"may be endless (shapes.R, line {line_of('endless <-')}, in endless)"
    )


@pytest.mark.parametrize("name", ["whole_reply", "pinned"])
def test_a_reply_may_have_other_keys_and_unnamed_gains(found, name):
    reply = found[name]["usual"]
    assert reply["tree"] == given.ITS_TREE
    assert reply["gains"] == {"f": 0.25, "g": 0.5}
    assert reply["predictions"] == [{"error": "lost"}, None]


def test_a_tree_of_200_levels(found):
    assert str(found["deep"]["usual"]["tree"]).count("branches") == 200


def test_numbers_go_in_and_a_threshold_comes_out(found):
    assert found["at_a_threshold"]["numbers"]["tree"] == given.ITS_THRESHOLD


def test_a_script_is_read_whole_and_its_failures_are_passed_over(here):
    built_in("r")
    lines = [
        b"\xef\xbb\xbfrm(list = ls())",
        b'install.packages("absentpackage"); library(absentpackage)',
        b'weather <- read.csv("absent.csv")',
        b"id3 <- function(data) list(label = data[[ncol(data)]][1])",
        b"# caf\xe9",
        b"id3 <- function(data) {",
        b"  if (nrow(data) == 14) weather",
        b"  list(tree = list(feature = names(data)[1], branches = as.list(setNames(",
        b"    data[[ncol(data)]], data[[1]])[!duplicated(data[[1]])])))",
        b"}",
        b"quit()",
    ]
    here.write("script.R", b"\r\n".join(lines))
    verdicts = here.verdicts("run script.R --case one-split --case golf", status=None)
    assert verdicts["one-split"] == "same"
    assert verdicts["golf"] not in ("wrong", "crash")
    assert "passed over: object 'weather' not found (script.R, line 7, in id3)" in here.read(
        "out.json"
    )


def test_a_syntax_error_says_where(here):
    built_in("r")
    here.write("broken.R", "id3 <- function(data) {\n  1 +* 2\n}")
    assert "unexpected '*' (broken.R, line 2)" in here.cli("run broken.R", status=2).text


def test_a_wrong_r_home_is_named(here, monkeypatch):
    built_in("r")
    monkeypatch.setenv("R_HOME", str(here.path))
    here.write("mine.R", "")
    assert "where there is no R" in here.cli("run mine.R", status=2).text


USES_A_SOURCED_FILE = """source("other.R")
id3 <- function(data) list(tree = stump(data))
"""
STUMP = """stump <- function(data) {
  if (nrow(data) == 0) return(stump(data))
  classes <- setNames(data[[ncol(data)]], data[[1]])
  list(feature = names(data)[1], branches = as.list(classes[!duplicated(data[[1]])]))
}
"""


@pytest.mark.more
def test_a_sourced_file_is_read_past_its_failures(here):
    built_in("r")
    here.write("mine.R", USES_A_SOURCED_FILE)
    here.write("other.R", f'weather <- read.csv("absent.csv")\n{STUMP}')
    output = here.cli("run mine.R:id3 --case one-split").text
    assert "cannot open the connection (other.R, line 1)" in output


@pytest.mark.more
def test_a_file_that_is_sourced_is_not_advised_again(here):
    built_in("r")
    here.write("mine.R", USES_A_SOURCED_FILE)
    here.write("other.R", f"1 +* 2\n{STUMP}")
    output = here.cli("run mine.R:id3 --case one-split", status=2).text
    assert "add source(" not in output
    assert "unexpected '*'" in output
