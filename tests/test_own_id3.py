"""Bringing one's own ID3: the templates, the bridges and the pytest plugin."""

import subprocess
import sys

import pytest

from tests.support import REFERENCE_COMMAND, ROOT, built_in, need_program

SOME = "--fixtures " + " --fixtures ".join(
    str(ROOT / "fixtures" / topic) for topic in ("basics", "text", "criteria")
)
TEMPLATES = {
    # language: its runtime, its file, and a bug to plant there
    "python": (lambda: None, "id3_adapter.py", "best = min(", "best = max("),
    "r": (lambda: built_in("r"), "id3_adapter.R", "best <- which.min(", "best <- which.max("),
    "matlab": (lambda: built_in("matlab"), "id3_adapter.m", "position] = min(", "position] = max("),
    "javascript": (lambda: need_program("node"), "id3_adapter.mjs", "Math.min(", "Math.max("),
}
TEXTBOOK = """
def createTree(dataSet, labels):
    classes = [row[-1] for row in dataSet]
    if len(set(classes)) == 1 or not labels:
        return max(sorted(classes), key=classes.count)
    name = labels.pop(0)
    values = {row[0] for row in dataSet}
    return {name: {v: createTree([r[1:] for r in dataSet if r[0] == v], labels[:]) for v in values}}
"""


@pytest.mark.parametrize("language", TEMPLATES)
def test_a_template_passes_until_a_bug_is_planted(here, language):
    need_runtime, file, right, wrong = TEMPLATES[language]
    need_runtime()
    here.cli("init --language", language)
    assert here.read(file).count("YOUR CODE HERE") == 1
    here.cli(f"run {SOME}")
    here.write(file, here.read(file).replace(right, wrong))
    assert "split-not-best" in here.cli("run --case golf", status=1).text


def test_init_overwrites_nothing(here):
    here.write("id3check.yaml", "mine")
    here.cli("init", status=2)
    assert [(path.name, path.read_text()) for path in here.path.iterdir()] == [
        ("id3check.yaml", "mine")
    ]


@pytest.mark.parametrize("name", ["book:createTree", "book.py:createTree"])
@pytest.mark.parametrize("feature", ["a", "tree", "label", "feature", "error"])
def test_a_textbook_function(here, name, feature):
    here.write("book.py", TEXTBOOK)
    here.write("t.yaml", f"features: [{feature}]\nrows: [[x, P], [y, N]]")
    assert here.verdicts(f"run {name} --fixtures t.yaml --fixtures one-row") == {
        "t": "same",
        "one-row": "same",
    }


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (
            "def fit(rows, labels, features): return lambda row: labels[rows.index(row)]",
            "permitted",
        ),
        (
            "def fit(features, labels, rows): "
            "return {features[0]: dict(zip('xy', labels))}, lambda row: 'N'",
            "wrong",
        ),
        ("def fit(a, b, c, queries): return ['P', 'N', 'N']", "same"),
        (
            "def fit(a, b, c): print('{\"tree\": 1}'); "
            "return {'tree': {'a': {'x': 'P', 'y': 'N'}}, 'entropy': 1}",
            "same",
        ),
        ("def fit(a, b, c): pass", "crash"),
        ("def fit(a, b, c): raise SystemExit", "crash"),
        ("def fit(a, b, c): return object()", "crash"),
    ],
)
def test_what_a_python_function_may_return(here, source, verdict):
    here.write("mine.py", source)
    assert here.verdicts("run mine:fit --case one-split", status=None) == {"one-split": verdict}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("mine:other", "no attribute 'other'"),
        ("absent:fit", "No module"),
        ("mine:fit", "should take"),
    ],
)
def test_a_function_that_cannot_be_called(here, name, words):
    here.write("mine.py", "def fit(X, y): pass")
    assert words in here.cli("run", name, status=2).text


def test_an_r_function_that_predicts_prints_quits_and_hangs(here):
    built_in("r")
    here.write(
        "my code.R",
        """grow <- function(data, queries) {
          print(data)
          if (nrow(data) == 14) quit(save = "no")
          if (nrow(data) == 1) repeat {}
          list(predictions = factor(data[[2]][match(queries[[1]], data[[1]])]))
        }""",
    )
    verdicts = here.verdicts(
        "run 'my code.R:grow' --timeout 2 --case golf --case one-row --case accents", status=1
    )
    assert verdicts == {"golf": "crash", "one-row": "timeout", "accents": "permitted"}
    assert here.json("out.json")["results"][-1]["predictions"][-1] is None


def test_a_matlab_function_that_predicts_fails_and_hangs(here):
    built_in("matlab")
    here.write(
        "grow.m",
        """function reply = grow(X, y, names, queries)
          disp(X);
          if numel(y) == 14, error('too %s', names{1}); end
          while numel(y) == 1, end
          [~, row] = ismember(queries, X);
          answers = [NaN; y];
          reply.predictions = answers(row + 1);
        end""",
    )
    verdicts = here.verdicts(
        "run grow.m --timeout 2 --case golf --case one-row --case accents", status=1
    )
    assert verdicts == {"golf": "crash", "one-row": "timeout", "accents": "permitted"}
    assert here.json("out.json")["results"][0]["message"] == "too outlook"
    assert sorted(path.name for path in here.path.iterdir()) == ["grow.m", "out.json"]


class TestPlugin:
    @pytest.fixture
    def project(self, pytester):
        pytester.makepyfile(
            book=TEXTBOOK,
            test_mine="""
            import pytest
            from book import createTree

            @pytest.mark.id3check(createTree, baseline="known.yaml", cases=["one-*t", "*-is-last"])
            def test_id3(id3_case):
                id3_case.check()
            """,
        )
        record = "run book:createTree --case best-is-last --baseline known.yaml --update-baseline"
        subprocess.run(
            [sys.executable, "-m", "id3check", *record.split()], check=True, capture_output=True
        )
        return pytester

    @pytest.mark.parametrize("options", [[], ["-n", "2"]])
    def test_known_failures_are_expected(self, project, options):
        project.runpytest_subprocess(*options).assert_outcomes(passed=2, xfailed=1)

    def test_they_are_strict(self, project):
        project.makepyfile(
            book="from tests.specimens.simple_id3 import fit\n"
            "def createTree(rows, labels, features): "
            "return fit(rows, labels, features, [], '')['tree']"
        )
        result = project.runpytest_subprocess("-o", f"pythonpath={ROOT}")
        result.assert_outcomes(passed=2, failed=1)
        result.stdout.fnmatch_lines(["*vanished*"])

    def test_a_command(self, pytester):
        mark = f"command={REFERENCE_COMMAND!r}, dialect={{'split_tie': 'last'}}"
        mark += ", cases=['golf', 'split-tie']"
        pytester.makepyfile(
            f"import pytest\n@pytest.mark.id3check({mark})\ndef test_it(id3_case): id3_case.check()"
        )
        result = pytester.runpytest_subprocess()
        result.assert_outcomes(passed=1, failed=1)
        result.stdout.fnmatch_lines(["*declared-choice at the root*"])

    @pytest.mark.parametrize(("ci", "outcome"), [("true", "failed"), ("", "skipped")])
    def test_a_missing_runtime_never_passes(self, pytester, monkeypatch, ci, outcome):
        monkeypatch.setenv("CI", ci)
        monkeypatch.setenv("PATH", "")
        pytester.makepyfile(
            "import pytest\n@pytest.mark.id3check('csharp', cases='golf')\n"
            "def test_it(id3_case): id3_case.check()"
        )
        pytester.runpytest_subprocess("-k", "golf").assert_outcomes(**{outcome: 1})

    def test_other_projects_load_nothing(self, pytester):
        pytester.makepyfile(
            """
            import sys
            def test_it():
                loaded = {name for name in sys.modules if name.startswith("id3")}
                assert loaded == {"id3check", "id3check.pytest_plugin"}
            """
        )
        pytester.runpytest_subprocess().assert_outcomes(passed=1)
