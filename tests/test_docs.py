"""The docs are true: their code runs, their output is real, their tables and links are current."""

import json
import re
import subprocess
import sys
import textwrap

import pytest
import yaml

from id3check.cli import VERBS
from tests.specimens.mutants import MUTANTS
from tests.support import ROOT, built_in, need_program

BLOCK = re.compile(r"(<!-- generated: ([\w-]+) -->\n)(.*?)(<!-- end -->)", re.S)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.M | re.S)
GENERATED = [
    (found[2], found[3]) for page in PAGES for found in BLOCK.finditer(page.read_text("utf-8"))
]
# Commands that install things run in one of these, not here.
ELSEWHERE = "".join(
    (ROOT / file).read_text()
    for file in (".ci/run", ".github/workflows/long.yml", "tests/test_install.py")
)


def group_of(table):
    return next((group for group in ("library", "mutants") if table.startswith(group)), "articles")


def shell(script):
    done = subprocess.run(
        ["bash", "-ec", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert "Traceback" not in done.stdout
    return done


def run_script(script):
    for line in script.splitlines():
        if line.startswith(("make ", "pip ")):
            assert line.split("#")[0].strip() in ELSEWHERE
        else:
            done = shell(line)
            assert done.returncode == 0, done.stdout


def run_transcript(transcript):
    """`...` stands for anything."""
    for exchange in transcript.split("$ ")[1:]:
        command, _, expected = exchange.partition("\n")
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in expected.split("..."))
        output = shell(command).stdout
        assert re.fullmatch(pattern, " ".join(output.split())), output


@pytest.mark.more
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_code_block_runs(here, page):
    for name in ("r", "matlab", "csharp"):
        built_in(name)
    for language, title, code in FENCE.findall(BLOCK.sub("", page.read_text("utf-8"))):
        if title:
            here.write(title, code)
        elif language == "python":
            subprocess.run([sys.executable, "-c", code], check=True)
        else:
            {"sh": run_script, "console": run_transcript}[language](code)
    for workflow in here.path.glob(".github/workflows/*.yml"):
        for step in yaml.safe_load(workflow.read_text())["jobs"]["id3check"]["steps"]:
            if "hashFiles" not in step.get("if", ""):  # test_install.py has those for R and Octave
                run_script(step.get("run", "").replace('"$GITHUB_STEP_SUMMARY"', "summary.md"))


@pytest.mark.more
def test_the_job_to_paste_passes_actionlint(here):
    [job] = [
        code
        for _, title, code in FENCE.findall((ROOT / "docs/ci.md").read_text())
        if "workflows" in title
    ]
    in_conda_stack = ROOT / ".envs/conda/bin/actionlint"
    actionlint = in_conda_stack if in_conda_stack.exists() else need_program("actionlint")
    subprocess.run([actionlint, here.write("job.yml", job)], check=True)


@pytest.mark.more
@pytest.mark.long
@pytest.mark.parametrize("group", ["mutants", "articles", "library"])
def test_generated_tables_are_current(group):
    for needed in ("weka", "chefboost") if group == "library" else ("r", "matlab", "csharp"):
        built_in(needed)
    chosen = [pair for pair in GENERATED if group_of(pair[0]) == group]
    assert chosen
    command = [sys.executable, "-m", "scripts.make_tables", *dict(chosen)]
    current = json.loads(subprocess.check_output(command, cwd=ROOT))
    for name, text in chosen:
        assert text == current[name] + "\n", f"{name} is stale: run `make generated`"


def test_the_readme_counts_the_faults_rightly():
    assert f"{len(MUTANTS)} deliberately faulty" in (ROOT / "README.md").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_help_lists_the_verbs_after_one_has_been_loaded(here):
    here.cli("list --help")
    assert "fingerprint" in here.cli("--help").text


@pytest.mark.more
@pytest.mark.parametrize("verb", ["", *VERBS])
def test_every_help_has_an_example_that_runs(here, verb):
    for name in ("r", "matlab", "csharp"):
        built_in(name)
    [example] = re.findall(r"Examples?:\n((?:    .*\n)+)", here.cli(f"{verb} --help").stdout)
    for line in textwrap.dedent(example).splitlines():
        done = shell(line)
        assert done.returncode == 0 or (verb in ("fuzz", "compare") and done.returncode == 1), (
            done.stdout
        )
