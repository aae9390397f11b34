"""--command 'CMD {csv}', from the command line."""

import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from id3check.adapters.bridges.errors import BlockedError, CannotTellError
from id3check.adapters.bridges.printed.files import FileForm
from id3check.adapters.bridges.printed.learn import learn
from id3check.adapters.bridges.printed.probes import one_class_probe
from id3check.adapters.bridges.printed.program import Program
from id3check.adapters.bridges.printed.words import Words
from tests.support import PYTHON, ROOT, built_in

SPECIMEN = f"{PYTHON} -S {shlex.quote(str(Path(__file__).with_name('printing_id3.py')))}"
SOME = "--case golf --case one-class --case conflicting-rows --case branch-weights"
PASSING = {"same", "permitted"}
PINNED = "--cells 'header, commas, class last, words'"


def command(words):
    return f"--command={SPECIMEN} {{csv}} {words}"


def verdicts(here, words, options="", status=0):
    return here.verdicts(f"run {SOME} {options}", command(words), status=status)


def learned(words, **spec):
    """Without the host, which is quicker."""
    return learn(Program(shlex.split(f"{SPECIMEN} {words}"), "."), spec)


def refusal(here, *words):
    return here.cli("run --case golf", *words, status=2).text


@pytest.mark.parametrize(
    "words",
    ["boxes chatter", "rules no-header", "graphviz spaces", "json-records class-first"],
)
def test_the_file_and_the_form_are_learned(here, words):
    found = here.verdicts("run --case golf --case one-class", command(words))
    assert found == {"golf": "same", "one-class": "same"}


def test_a_program_that_wants_numbers(here):
    found = here.verdicts("run --case golf --case three-classes", command("bars numbers"))
    assert set(found.values()) == {"same"}


def test_any_text_is_renamed_and_restored():
    rows, labels = [['a,"b"'], ["é\n"]], ["", "kind00"]
    request = {"features": ["x = y"], "target": "t", "rows": rows, "labels": labels, "queries": []}
    assert learned("{csv} bars").answer(request)["tree"] == {
        "feature": "x = y",
        "branches": {'a,"b"': {"label": ""}, "é\n": {"label": "kind00"}},
    }


def test_a_bug_is_found(here):
    found = verdicts(here, "values-below unweighted", status=1)
    assert (found["branch-weights"], found["one-class"]) == ("wrong", "same")


def test_a_branch_that_is_always_missing_is_found(here):
    # It might be meant for two values, so the user is asked.
    assert f"any table, add: {PINNED}" in refusal(here, command("bars loses-a-branch"))
    assert verdicts(here, "bars loses-a-branch", PINNED, status=1)["golf"] == "wrong"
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
        ("id-first", "--cells 'id first'"),
    ],
)
def test_a_narrower_program_is_not_accused_and_the_advice_works(here, habit, option):
    assert f"add: {option}" in refusal(here, command(f"bars {habit}"))
    found = here.verdicts(f"run --case zero-gain {option}", command(f"bars {habit}"))
    assert found == {"zero-gain": "same"}


@pytest.mark.parametrize(
    ("habits", "cells", "question"),
    [
        ("holds-back every-value", None, "keep rows back"),
        ("holds-back", "file named data.csv", "keep rows back"),
        ("hides-last-branch", None, "print every branch"),
    ],
)
def test_a_correct_program_that_looks_faulty_is_not_accused(habits, cells, question):
    with pytest.raises(CannotTellError, match=question):
        learned(f"{{csv}} bars {habits}", cells=cells)


def test_a_program_that_scores_only_yes_and_no_is_not_accused():
    with pytest.raises(CannotTellError, match="add: --accepts labels=yes,no"):
        learned("{csv} bars yes-no-scores")


@pytest.mark.parametrize(
    ("script", "other"),
    [
        ("grep -q , {csv} && exit 9; echo a drawing", "tabs.*a drawing"),
        ("grep -q val {csv} && exit 9; exit 7", "codes from 0.*status 7"),
    ],
)
def test_a_refusal_shows_the_file_with_which_it_got_further(script, other):
    with pytest.raises(CannotTellError, match=f"(?s)status 9.*Given another.*{other}"):
        learn(Program(["sh", "-c", script], "."), {})


def test_a_refusal_shows_codes_as_they_were_printed():
    with pytest.raises(CannotTellError, match="feat01 = 0\n"):
        learned("{csv} bars numbers menu", cells="codes from 0")


def test_a_tree_may_be_written_to_a_named_file():
    script = f"{SPECIMEN} {{csv}} bars > /dev/stdout; echo Done"
    assert learn(Program(["sh", "-c", script], "."), {}).is_right


def test_a_slow_machine_does_not_turn_a_question_into_a_verdict(monkeypatch):
    monkeypatch.setattr(sys.modules[learn.__module__], "_SHARE_OF_STARTUP", 0)
    with pytest.raises(CannotTellError, match="no time"):
        learned("{csv} bars yes-no-scores")


def test_a_program_that_fails_after_its_tree_is_not_accused_and_the_advice_works(here):
    assert 'sh -c "PROGRAM {csv}; true"' in refusal(here, command("bars menu"))
    script = shlex.quote(f"{SPECIMEN} {{csv}} bars menu; true")
    assert here.verdicts("run --case golf", f"--command=sh -c {script}") == {"golf": "same"}


def test_arff_names_are_quoted_for_a_program_that_needs_it():
    assert learned("{arff} bars quoted-arff").setup.form.quotes_names


# With no environment, the sleeper cannot be recognised as the worker's.
HANG = "env -i sleep 60 & echo $! > {}/pid; wait"


def assert_the_sleeper_ends(here):
    with suppress(psutil.NoSuchProcess):
        sleeper = psutil.Process(int(here.read("pid")))
        if sleeper.status() != psutil.STATUS_ZOMBIE:
            sleeper.wait(5)


def test_nothing_outlives_a_case_that_hangs(here):
    hang = HANG.format(shlex.quote(str(here.path)))
    is_golf = '[ $(wc -l < "$1") = 15 ]'
    here.write("id3.sh", f'{is_golf} || exec {SPECIMEN} "$1" bars; {hang}')
    found = here.verdicts("run --case golf --timeout 2 --command 'sh id3.sh {csv}'", status=1)
    assert found == {"golf": "timeout"}
    assert_the_sleeper_ends(here)


def test_nothing_outlives_a_probe_that_hangs(here):
    program = Program(["sh", "-c", HANG.format(".")], ".")
    with pytest.raises(BlockedError, match="did not end"):
        program.run(Words(one_class_probe()), FileForm(), seconds=0.5)
    assert_the_sleeper_ends(here)


def test_a_fixed_file_name_leaves_the_users_file_alone(here):
    here.write("data.csv", "mine")
    here.write("id3.sh", f"exec {SPECIMEN} data.csv bars spaces")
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
        (["--command", "echo hello {csv}"], "It printed: hello table.csv"),
        (["--command", "no-such-program {csv}"], "no-such-program cannot be run"),
        (["--command", "cat {csv}", "--cells", "factors"], "--cells cannot be `factors`"),
        (["--command", "cat {csv}", "--cells", "file named ../a"], "outside the folder"),
        (["--command", "cat {csv}", "--tree", "xml"], "--tree is one of"),
        (["--command", "cat {csv}", "--accepts", "features=numeric"], "cannot read thresholds"),
    ],
)
def test_a_refusal_says_why(here, words, message):
    assert message in refusal(here, *words)


def test_endless_output_is_stopped():
    with pytest.raises(BlockedError, match="more than 32 MB"):
        Program(["yes"], ".").run(Words(one_class_probe()), FileForm())


@pytest.mark.more
def test_wekas_own_command_line_gives_the_trees_of_its_adapter(here):
    built_in("weka")
    jar = shlex.quote(str(ROOT / ".envs/libraries/weka/weka.jar"))
    weka = f"java -cp {jar} weka.classifiers.trees.Id3 -no-cv -t {{arff}}"
    ids = ["golf", "conflicting-rows", "absent-value", "majority-tie", "many-classes", "noise-1"]
    cases = " ".join(f"--case {case}" for case in ids)
    trees = []
    for name in (["weka"], ["--command", weka]):
        assert set(here.verdicts(f"run {cases}", *name).values()) <= PASSING
        trees.append([result["tree"] for result in here.json("out.json")["results"]])
    assert trees[0] == trees[1]
