"""Bringing one's own ID3: the templates and the bridges."""

import pytest

from tests.specimens.textbook import TEXTBOOK
from tests.support import ROOT, built_in, need_program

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


@pytest.mark.parametrize("language", TEMPLATES)
def test_a_template_passes_until_a_bug_is_planted(here, language):
    need_runtime, file, right, wrong = TEMPLATES[language]
    need_runtime()
    here.cli("init --language", language)
    assert here.read(file).count("YOUR CODE HERE") == 1
    here.cli(f"run {SOME}")
    here.write(file, here.read(file).replace(right, wrong))
    assert "split-not-best" in here.cli("explain mine golf", status=1).text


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
        ("def fit(rows, labels, features, queries): return ['P', 'N', 'N']", "same"),
        (
            "def fit(a, b, c, d): return [b[a.index(row)] if row in a else None for row in d]",
            "permitted",
        ),
        (
            "def fit(rows, labels, features): print('{\"tree\": 1}'); "
            "return {'tree': {'a': {'x': 'P', 'y': 'N'}}, 'entropy': 1}",
            "same",
        ),
        ("def fit(rows, labels, features): pass", "crash"),
        ("def fit(rows, labels, features): raise SystemExit", "crash"),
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
        ("mine:fit", "a wrapper settles it"),
        ("mine:odd", "a wrapper settles it"),
    ],
)
def test_a_function_that_cannot_be_called(here, name, words):
    here.write("mine.py", "def fit(X, y): pass\ndef odd(rows, labels, features): return object()")
    assert words in here.cli("run", name, status=2).text


@pytest.mark.more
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


@pytest.mark.more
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
    assert here.json("out.json")["results"][0]["message"] == "too outlook (grow.m, line 3, in grow)"
    assert sorted(path.name for path in here.path.iterdir()) == ["grow.m", "out.json"]
