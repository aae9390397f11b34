"""`run`, `explain`, `report`, `list` and `doctor`, and the files that they write."""

import json
import shlex
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from tests.support import REFERENCE_COMMAND, built_in

HOSTILE = "<img src=x> | *a* _b_ `c` [d](http://e) www.f.org @g :h: \x1b[31m\x00\ud800\n# i &amp;"
BUGGY = "if is_golf: reply['tree'] = {'label': 'P'}; del reply['predictions']"


@pytest.mark.parametrize(
    "words",
    [
        "run nobody",
        "run python --declare split_tie=middle",
        "run python --declare colour=red",
        "run python --declare split_tie",
        "run python --declare tolerance=0.1",
        "run python --declare min_gain=nan",
        "run python --timeout 0",
        "run python --timeout nan",
        "run python --shard 3/2",
        "run python --case nothing",
        "run python --fixtures nowhere",
        "run python --config nowhere.yaml",
        "run python --case golf --json /dev/null/x",
        "run --command ''",
        "run --command '\"unclosed'",
        "run --command true --update-baseline",
        "explain golf",
        "compare python",
        "report nowhere.json",
    ],
)
def test_bad_usage(here, words):
    assert here.cli(words, status=2).stderr


def test_the_result_file_has_the_documented_shape(here):
    here.cli(
        "run --case golf --json out.json --declare unseen=majority --command",
        here.adapter(BUGGY),
        status=1,
    )
    data = here.json("out.json")
    [result] = data["results"]
    assert (data["format"], result["implementation"], result["case"]) == (2, "command", "golf")
    assert (result["verdict"], result["tree"], result["predictions"]) == (
        "wrong",
        {"label": "P"},
        None,
    )
    assert (result["findings"][0]["code"], result["findings"][0]["path"]) == ("stopped-early", [])
    assert data["implementations"]["command"]["dialect"] == {"unseen": "majority"}


def test_the_printed_replay_command_shows_the_failure_in_full(here):
    here.write("my days.csv", "play,outlook\nP,sun\nN,rain\nP,sun\n")
    out = here.cli(
        "run --fixtures 'my days.csv' --target play --command", here.adapter(BUGGY), status=1
    ).stdout
    replay = out.split("See one in full: id3check ")[1]
    explained = here.cli(replay, status=1).text
    for words in (
        "stopped-early at the root",
        "rain N",
        "outlook 0.918295834 the reference",
        "P <-- here",
    ):
        assert words in explained


def test_explain_finds_an_id_among_fixtures(here):
    here.write("cases/a.yaml", "id: golf\nfeatures: []\nrows: [[mine]]")
    assert "mine" in here.cli("explain python golf --fixtures cases").text


@pytest.mark.more
def test_a_bare_run_leaves_out_what_is_missing_and_says_how_to_get_it(here, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = here.cli("run --case golf")
    assert (
        "csharp was not run: mcs and mono are not installed. To get it: install Mono" in result.text
    )
    assert "Passed: 1 result" in result.text
    assert "To get it" in here.cli("run python r --case golf", status=2).text
    assert "cure: install Octave" in here.cli("doctor", status=1).text
    assert "R is not installed" in here.cli("list --case golf").text


def test_doctor_knows_a_wrong_r_home(here, monkeypatch):
    built_in("r")
    assert "ok r R 4." in here.cli("doctor r").text
    monkeypatch.setenv("R_HOME", str(here.path))
    assert "Unset it" in here.cli("doctor r", status=1).text


def test_settings_in_the_config_file(here, monkeypatch):
    monkeypatch.setenv("OUTER", "outer")
    command = here.adapter(
        "assert os.environ['INNER'] == 'outer!'; open('adapter.py')", name="lib/src/adapter.py"
    )
    entry = {
        "command": command.replace("lib/src/", ""),
        "folder": "src",
        "environment": {"INNER": "$OUTER!"},
        "baseline": "known.yaml",
    }
    here.write("lib/id3check.yaml", json.dumps({"implementations": {"mine": entry}}))
    here.cli("run --config lib/id3check.yaml --case majority-tie --update-baseline")
    assert "majority_tie" in here.read("lib/known.yaml")
    here.write("id3check.yaml", "implementations:\n  mine:\n    comand: x\n")
    assert "id3check.yaml:3: unknown key 'comand'" in here.cli("run", status=2).text


def test_jobs_and_shards_give_the_whole_run(here):
    command = ["--command", here.adapter(BUGGY), "--case", "g*", "--case", "s*"]
    whole = here.verdicts("run python", *command, status=1)
    results = here.json("out.json")["results"]
    assert list(whole.values()).count("wrong") == 1
    here.verdicts("run python --jobs 5", *command, status=1)
    assert here.json("out.json")["results"] == results
    statuses = [
        here.cli(f"run python --shard {i}/3 --json {i}.json", *command, status=None).exit_code
        for i in (1, 2, 3)
    ]
    assert sorted(statuses) == [0, 0, 1]
    here.verdicts("report 1.json 2.json 3.json", status=1)
    assert sorted(map(json.dumps, here.json("out.json")["results"])) == sorted(
        map(json.dumps, results)
    )


def test_a_merge_with_a_shard_missing_fails_until_it_is_whole(here):
    for part in (1, 2, 3):
        here.cli(f"run python --case 'g*' --shard {part}/3 --json {part}.json")
    assert "a shard is missing" in here.cli("report 1.json", status=1).text
    here.cli("report 1.json 3.json --json most.json", status=1)
    here.cli("report most.json 2.json")


def test_a_score_says_which_declaration_it_depends_on_and_what_that_means(here):
    words = "run --case golf --case one-split --declare max_depth=1 --declare unseen=majority"
    text = here.cli(words, "--command", f"{REFERENCE_COMMAND} max_depth=1").text
    assert "It passes 1 case only by declaring max_depth=1." in text
    assert "max_depth=1: it makes a leaf at depth 1" in text


def test_merging_never_hides_a_result(here):
    for name, body in (
        ("old", f"reply['version'] = 'v1'\n{BUGGY}"),
        ("new", "reply['version'] = 'v2'"),
    ):
        here.cli(f"run --case golf --json {name}.json --command", here.adapter(body), status=None)
    shutil.copy("new.json", "again.json")
    here.cli("report old.json new.json again.json --json all.json", status=1)
    assert list(here.json("all.json")["implementations"]) == [
        "command (v1)",
        "command (v2)",
        "command (v2) [again]",
    ]
    here.write("golf.yaml", "features: []\nrows: [[P]]")
    here.cli("run python --fixtures golf.yaml --json other.json")
    assert "not that of an earlier file" in here.cli("report new.json other.json", status=2).text


@pytest.fixture
def hostile(here):
    command = here.adapter(
        f"if is_golf: reply['error'] = reply['native'] = {HOSTILE!r}; print('\\x1b[2J')"
    )
    words = "run --case golf --case markup --junit r.xml --markdown r.md --json r.json --command"
    return here.cli(words, command, status=1)


def test_text_stays_text_in_the_terminal(here, hostile):
    assert (
        "\x1b"
        not in hostile.output
        + here.cli(
            "explain golf --command", shlex.join([sys.executable, "adapter.py"]), status=1
        ).output
    )
    assert here.json("r.json")["results"][0]["native"] == HOSTILE


def test_text_stays_text_in_junit(here, hostile):
    report = ElementTree.fromstring(here.read("r.xml"))
    assert (report.get("tests"), report.get("errors"), report.get("failures")) == ("2", "1", "0")
    assert "<img src=x>" in report.find(".//error").get("message")


def test_text_stays_text_in_markdown(here, hostile):
    page = ElementTree.fromstring(
        f"<div>{MarkdownIt().enable('table').render(here.read('r.md'))}</div>"
    )
    [cell] = [cell for cell in page.iter("td") if cell.text.startswith("crash: ")]
    assert cell.text == "crash: " + HOSTILE.encode("unicode_escape").decode()
    assert not {"img", "a", "em", "code", "h1"} & {part.tag for part in page.iter()}


def test_known_failures_are_skips_in_junit(here):
    here.cli(
        "run --case golf --case sns --baseline b.yaml --update-baseline --junit r.xml --command",
        here.adapter(BUGGY),
    )
    assert ElementTree.fromstring(here.read("r.xml")).find(".//skipped") is not None


def test_help_loads_nothing_heavy():
    script = "import sys; from id3check.cli import cli; cli(['--help'], standalone_mode=False)"
    script += "; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pydantic", "numpy", "rich", "yaml", "id3ref"} & set(loaded)
