"""--command 'CMD {csv}', from the command line."""

import re
import shlex
from pathlib import Path

import pytest

from tests.support import PYTHON, ROOT, built_in

SPECIMEN = f"{PYTHON} -S {shlex.quote(str(Path(__file__).with_name('printing_id3.py')))}"
SOME = "--case golf --case one-class --case conflicting-rows --case branch-weights"
PASSING = {"same", "permitted"}


def command(words):
    return f"--command={SPECIMEN} {{csv}} {words}"


def verdicts(here, words, options="", status=0):
    return here.verdicts(f"run {SOME} {options}", command(words), status=status)


def refusal(here, *words):
    return here.cli("run --case golf", *words, status=2).text


@pytest.mark.parametrize(
    "words",
    ["boxes chatter", "rules no-header", "graphviz spaces", "json-records class-first"],
)
def test_the_file_and_the_form_are_learned(here, words):
    assert set(verdicts(here, words).values()) == {"same"}


def test_a_program_that_wants_numbers(here):
    found = here.verdicts("run --case golf --case three-classes", command("bars numbers"))
    assert set(found.values()) <= PASSING


def test_any_text_is_renamed(here):
    options = "--case separators --case quotes --case empty-class --case awkward-names"
    assert set(here.verdicts(f"run {options}", command("bars")).values()) <= PASSING


def test_a_bug_is_found(here):
    found = verdicts(here, "values-below unweighted", status=1)
    assert (found["branch-weights"], found["one-class"]) == ("wrong", "same")


def test_a_branch_that_is_always_missing_is_found(here):
    # It might be meant for two values, so the user is asked.
    assert "any table, add: --cells" in refusal(here, command("bars loses-a-branch"))
    assert verdicts(here, "bars loses-a-branch", "--cells header", status=1)["golf"] == "wrong"
    assert "branch-missing" in here.read("out.json")


def test_a_crash_points_into_the_program(here):
    assert verdicts(here, "bars no-base-case", status=1)["conflicting-rows"] == "crash"
    [message] = [r["message"] for r in here.json("out.json")["results"] if r["verdict"] == "crash"]
    assert re.fullmatch(r"ValueError: min\(\).* \(printing_id3.py, line \d+, in grow\)", message)


@pytest.mark.parametrize(
    ("habit", "option"),
    [
        ("yes-no", "--accepts labels=Yes,No"),
        ("binary", "--accepts values=2"),
        ("id-first", "--cells 'header, commas, class last, words, id first'"),
    ],
)
def test_a_narrower_program_is_not_accused_and_the_advice_works(here, habit, option):
    assert f"add: {option}" in refusal(here, command(f"bars {habit}"))
    found = here.verdicts(f"run --case zero-gain {option}", command(f"bars {habit}"))
    assert found == {"zero-gain": "same"}


def test_a_program_that_keeps_rows_back_is_not_accused(here):
    assert "keep rows back" in refusal(here, command("bars holds-back"))


def test_a_fixed_file_name_leaves_the_users_file_alone(here):
    here.write("data.csv", "mine")
    here.write("id3.sh", f"exec {SPECIMEN} data.csv bars")
    here.cli("run --case golf --command 'sh id3.sh {csv}' --cells 'file named data.csv'")
    assert here.read("data.csv") == "mine"


def test_an_unreadable_tree_is_no_verdict(here):
    here.write("id3.sh", f'{SPECIMEN} "$1" bars | head -n 12')
    found = here.verdicts(
        "run --case full-tree --case golf --command 'sh id3.sh {csv}'", status=None
    )
    assert found["golf"] == "same"
    assert found["full-tree"] in ("blocked", "unsupported")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--command", "echo hello {csv}"], "It printed: | hello table.csv"),
        (["--command", "no-such-program {csv}"], "no-such-program cannot be run"),
        (["--command", "yes {csv}", "--cells", "header"], "printed more than 32 MB"),
        (["--command", "cat {csv}", "--cells", "factors"], "--cells cannot be `factors`"),
        (["--command", "cat {csv}", "--cells", "file named ../a"], "outside the folder"),
        (["--command", "cat {csv}", "--tree", "xml"], "--tree is one of"),
    ],
)
def test_a_refusal_says_why(here, words, message):
    assert message in refusal(here, *words)


@pytest.mark.more
def test_wekas_own_command_line_gives_the_trees_of_its_adapter(here):
    built_in("weka")
    jar = shlex.quote(str(ROOT / ".envs/libraries/weka/weka.jar"))
    weka = f"java -cp {jar} weka.classifiers.trees.Id3 -no-cv -t {{arff}}"
    cases = f"{SOME} --case absent-value --case majority-tie --case many-classes --case noise-1"
    trees = []
    for name in (["weka"], ["--command", weka]):
        assert set(here.verdicts(f"run {cases}", *name).values()) <= PASSING
        trees.append([result["tree"] for result in here.json("out.json")["results"]])
    assert trees[0] == trees[1]
