"""Two implementations against each other."""

from xml.etree import ElementTree

import pytest

from tests.support import REFERENCE_COMMAND


def compare(here, dialect, cases, status=1):
    return here.cli(
        f"compare python {cases} --command", f"{REFERENCE_COMMAND} {dialect}", status=status
    ).text


def test_twins(here):
    assert "predict alike on every input" in compare(here, "", "golf", status=0)
    assert "every way through both trees" in compare(here, "", "mushroom-subset", status=0)


def test_a_convention_with_a_row_that_shows_it(here):
    text = compare(here, "split_tie=last", "split-tie")
    assert "the trees part by a convention (split_tie)" in text
    assert "For b=x, a=y, c=y: python says P, command says N" in text


def test_other_trees_may_predict_alike(here):
    text = compare(here, "constant_features=allow", "constant-columns")
    assert "Yet they predict alike on every input" in text


def test_the_same_tree_may_predict_differently(here):
    assert "the same tree, but other predictions for a new value" in compare(
        here, "unseen=null", "golf"
    )


def test_a_row_outside_the_queries_is_found_in_a_wide_table(here):
    text = compare(here, "split_tie=last", "mushroom-7000")
    assert "1 of 1 predict differently" in text
    assert "that the table lacks" not in text


def test_a_bug_is_called_one(here):
    assert "by a bug (stopped-early)" in compare(here, "max_depth=1", "golf")


def test_a_crash_is_not_agreement(here):
    crashing = here.adapter("reply['error'] = 'boom'")
    assert (
        "gave no model"
        in here.cli("compare golf", "--command", crashing, "--command", crashing, status=1).text
    )


RAISES = "del reply['tree']; reply['predictions'] = [{'error': 'E'} for _ in request['queries']]"
CONSTANT = "del reply['tree']; reply['predictions'] = ['P' for _ in request['queries']]"
DEAD_END = "del reply['predictions']; reply['tree'] = {'feature': 'windy', 'branches': {}}"


def between(here, first, second, words="golf", status=1):
    commands = [here.adapter(body, name=f"{n}.py") for n, body in enumerate((first, second))]
    words = f"compare {words} --command"
    return here.cli(words, commands[0], "--command", commands[1], status=status).text


@pytest.mark.parametrize("bodies", [(RAISES, RAISES), (CONSTANT, DEAD_END), (DEAD_END, DEAD_END)])
def test_comparing_no_class_is_not_agreement(here, bodies):
    assert "predict alike" not in between(here, *bodies)


def test_a_habit_that_both_sides_share_is_not_named(here):
    first, second = (
        f"{REFERENCE_COMMAND} zero_gain=stop majority_tie=sorted_{end}" for end in ("first", "last")
    )
    text = here.cli("compare zero-gain --command", first, "--command", second, status=1).text
    assert "by a convention (majority_tie)" in text


def test_json_and_junit(here):
    compare(here, "split_tie=last", "golf split-tie --json c.json --junit c.xml")
    data = here.json("c.json")
    assert [(case["case"], case["alike"]) for case in data["cases"]] == [
        ("golf", True),
        ("split-tie", False),
    ]
    report = ElementTree.fromstring(here.read("c.xml"))
    assert (data["alike"], report.get("tests"), report.get("failures")) == (False, "2", "1")
    assert "split_tie" in report.find(".//failure").get("message")
