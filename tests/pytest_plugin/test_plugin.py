"""The pytest plugin, run as a user's project runs it."""

import subprocess
import sys

import pytest

from tests.specimens.textbook import TEXTBOOK
from tests.support import REFERENCE_COMMAND, ROOT


@pytest.fixture
def project(pytester):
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
    record = "run book:createTree --case best-is-last --case one-split"
    record += " --baseline known.yaml --update-baseline"
    subprocess.run(
        [sys.executable, "-m", "id3check", *record.split()], check=True, capture_output=True
    )
    return pytester


@pytest.mark.parametrize("options", [[], ["-n", "2"]])
def test_known_failures_are_expected(project, options):
    project.runpytest_subprocess(*options).assert_outcomes(passed=2, xfailed=1)


@pytest.mark.more
def test_they_are_strict(project):
    project.makepyfile(
        book="from tests.specimens.simple_id3 import fit\n"
        "def createTree(rows, labels, features): "
        "return fit(rows, labels, features, [], '')['tree']"
    )
    result = project.runpytest_subprocess("-o", f"pythonpath={ROOT}")
    result.assert_outcomes(passed=2, failed=1)
    result.stdout.fnmatch_lines(["*vanished*"])


def test_a_command(pytester):
    mark = f"command={REFERENCE_COMMAND!r}, dialect={{'split_tie': 'last'}}"
    mark += ", cases=['golf', 'split-tie']"
    pytester.makepyfile(
        f"import pytest\n@pytest.mark.id3check({mark})\ndef test_it(id3_case): id3_case.check()"
    )
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*declared-choice at the root*"])


@pytest.mark.parametrize(("ci", "outcome"), [("true", "failed"), ("", "skipped")])
def test_a_missing_runtime_never_passes(pytester, monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setenv("PATH", "")
    pytester.makepyfile(
        "import pytest\n@pytest.mark.id3check('csharp', cases='golf')\n"
        "def test_it(id3_case): id3_case.check()"
    )
    pytester.runpytest_subprocess("-k", "golf").assert_outcomes(**{outcome: 1})


def test_other_projects_load_nothing(pytester):
    pytester.makepyfile(
        """
        import sys
        def test_it():
            loaded = {name for name in sys.modules if name.startswith("id3")}
            assert loaded == {"id3check", "id3check.pytest_plugin"}
        """
    )
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_a_marked_test_that_judges_nothing_fails(pytester):
    pytester.makepyfile(
        """
        import pytest

        mark = pytest.mark.id3check("python", cases="golf")

        @mark
        def test_without_the_fixture(): pass

        @mark
        def test_without_the_call(id3_case): pass

        @mark
        class TestIdle:
            def test_it(self): pass

        @mark
        class TestBusy:
            def test_a_neighbour(self): pass
            def test_it(self, id3_case): id3_case.check()
        """
    )
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=3, failed=4)
    result.stdout.fnmatch_lines(["*nothing was judged*"])


def test_a_port_is_held_against_its_original(pytester):
    command = f"{REFERENCE_COMMAND} split_tie=last"
    mark = f"command={command!r}, same_as='python', cases=['golf', 'split-tie']"
    pytester.makepyfile(
        f"import pytest\n@pytest.mark.id3check({mark})\ndef test_it(id3_case): id3_case.check()"
    )
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*the trees part by a tie (split_tie)*"])


@pytest.mark.parametrize("options", [[], ["--import-mode=importlib"]])
def test_a_lone_function_in_the_test_file_is_judged_and_its_bug_named(pytester, options):
    marked = "@pytest.mark.id3check(createTree)\ndef test_it(id3_case):\n    id3_case.check()"
    pytester.makepyfile(test_own=f"import pytest\n{TEXTBOOK}\n{marked}")
    chosen = "one-split or best-is-last"
    result = pytester.runpytest_subprocess("--strict-markers", "-k", chosen, *options)
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["It takes the first feature that is left, whatever the gains.*"])


def test_a_predict_that_cannot_be_called_is_no_pass(pytester):
    broken = "def predict(tree, row):\n    return tree.wander(row)"
    marks = [
        f"@pytest.mark.id3check('mine.py', cases=['one-split']{more})\n"
        f"def test_{name}(id3_case): id3_case.check()"
        for name, more in [("all", ""), ("the_tree", ", predict='none'")]
    ]
    pytester.makepyfile(mine=f"{TEXTBOOK}\n{broken}", test_own="\n".join(["import pytest", *marks]))
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*no attribute 'wander'*", "FAILED*test_all*"])
