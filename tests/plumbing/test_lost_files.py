"""No output takes the place of an input, or of what a person wrote."""

import subprocess
import sys

import pytest

from tests.specimens.mutants import MUTANTS

CASE = "features: [a]\nrows: rows.csv\n"


@pytest.fixture
def project(here):
    here.cli("init")
    here.write("cases/mine.yaml", CASE)
    here.write("cases/rows.csv", "a,class\nx,P\ny,N\n")
    here.write("days.csv", "sky,play\nsun,yes\nrain,no\nsun,yes\n")
    here.cli("run --case golf --update-baseline --json a.json")
    here.cli("tree days.csv -o model.json")
    (here.path / "link.json").symlink_to("a.json")
    (here.path / "twin.json").hardlink_to("a.json")
    return here


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "words",
    [
        "report a.json --html a.json",
        "report a.json --json link.json",
        "report a.json --junit twin.json",
        "run --case golf --html id3check.yaml",
        "run --case golf --json id3check-baseline.yaml",
        "run --case golf --markdown id3_adapter.py",
        "run --case golf --html cases/mine.yaml",
        "run --case golf --html same.txt --junit cases/../same.txt",
        "run --fixtures cases --json cases/rows.csv",
        "fingerprint mine --json id3_adapter.py",
        "tree cases/mine.yaml -o cases/rows.csv",
        "tree days.csv -o days.csv",
        "tree days.csv -o both.yaml --save-case both.yaml",
        "tree days.csv --save-case cases/mine.yaml",
        "tree cases/mine.yaml --save-case cases/mine.yaml --force",
        "predict model.json days.csv -o model.json",
        "predict model.json days.csv -o days.csv",
    ],
)
def test_it_refuses_and_changes_nothing(project, words):
    before = contents(project.path)
    project.cli(words, status=2)
    assert contents(project.path) == before


def test_a_case_is_replaced_only_by_force(project):
    assert "--force" in project.cli("tree days.csv --save-case cases/mine.yaml", status=2).text
    project.cli("tree days.csv --save-case cases/mine.yaml --force")
    assert "sky" in project.read("cases/mine.yaml")


def test_a_note_on_a_finding_is_kept(here):
    here.write("mine.py", next(m.source for m in MUTANTS if m.name == "first-label"))
    here.cli("fuzz mine:fit --cases 20", status=1)
    for finding in here.path.glob("found/*"):
        finding.write_text(finding.read_text() + "# my note\n")
    before = contents(here.path / "found")
    here.cli("fuzz mine:fit --cases 20", status=1)
    assert contents(here.path / "found") == before


def test_a_redirected_stream_is_appended_to(here):
    log = here.write("log", "earlier\n")
    words = ["run", "python", "--case", "golf", "--markdown", "/dev/stdout"]
    with log.open("a") as stream:
        subprocess.run([sys.executable, "-m", "id3check", *words], stdout=stream, check=True)
    text = log.read_text()
    assert text.startswith("earlier\n## id3check")
    assert text.rstrip().endswith("all same or permitted.")


def test_the_step_summary_is_appended_to(here, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(here.write("summary", "earlier\n")))
    here.cli("run python --case golf --markdown summary")
    assert here.read("summary").startswith("earlier\n## id3check")
