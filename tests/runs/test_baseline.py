"""Regression: a known difference passes only while it stays exactly as recorded."""

import pytest

from id3check.runs.regression import SHIPPED_BASELINE
from tests.support import REFERENCE_COMMAND

TIE = "features: [a]\nrows: [[x, K], [x, L], [x, M]]\nqueries: []\n"
SPLIT = "features: [a, b]\nrows: [[x, y, P], [y, x, N]]\nqueries: []\n"


@pytest.fixture
def run(here):
    here.write("cases/tie.yaml", TIE)
    here.write("cases/split.yaml", SPLIT)

    def run(body, options="", status=0):
        words = f"run --baseline base.yaml {options}" + " --fixtures cases" * (
            "--fixtures" not in options
        )
        setup = "from id3ref import Dialect\nfrom reference.python.adapter import answer"
        exact = "reply.update(answer(Dialect(**d), request))"
        return here.cli(
            words, "--command", here.adapter(f"d = {{}}\n{body}\n{exact}", setup), status=status
        ).text

    return run


LAST = "d['majority_tie'] = 'sorted_last'"
CRASH = "if len(request['rows']) == 3: reply['error'] = f'at {time.time()}'"


def test_a_recorded_failure_passes_whatever_its_message(run, here):
    assert "no such baseline" in run(CRASH, status=2)
    run(CRASH, "--update-baseline")
    assert "baseline records" in run(CRASH)
    assert "at 1" not in here.read("base.yaml")


def test_new_changed_and_vanished_entries_fail(run):
    run("pass", "--update-baseline")
    assert "new command on tie" in run(LAST, status=1)
    run(LAST, "--update-baseline")
    run(LAST)
    assert "changed command on tie: was permitted (majority_tie), is now crash" in run(
        CRASH, status=1
    )
    assert "vanished command on tie" in run("pass", status=1)


def test_another_tree_with_the_same_codes_is_a_change(run, here):
    run(LAST, "--update-baseline")
    here.write("cases/tie.yaml", TIE.replace("M", "Q"))
    assert "the tree changed" in run(LAST, status=1)


def test_an_entry_is_unmatched_only_if_its_case_is_gone(run, here):
    run(LAST, "--update-baseline")
    run(LAST, "--fixtures cases/split.yaml")
    run(LAST, "--shard 1/2")
    here.write("cases/tie.yaml", f"id: renamed\n{TIE}")
    assert "unmatched" in run(LAST, "--case split", status=1)
    (here.path / "cases/tie.yaml").unlink()
    assert "unmatched" in run(LAST, status=1)
    run(LAST, "--update-baseline")
    assert "tie:" not in here.read("base.yaml")


def test_an_update_keeps_reasons_and_what_was_not_run(run, here):
    both = f"{LAST}; d['split_tie'] = 'last'"
    run(both, "--update-baseline")
    here.write("base.yaml", here.read("base.yaml").replace('reason: ""', "reason: on purpose"))
    here.cli("run python --fixtures cases --baseline base.yaml --update-baseline")
    run(CRASH, "--update-baseline --case tie")
    text = here.read("base.yaml")
    assert text.count("reason: on purpose") == 2
    assert (
        text.index("command:")
        < text.index("split:")
        < text.index("verdict: crash")
        < text.index("python:")
    )


def test_the_dialect_is_part_of_the_baseline(run):
    run("pass", "--update-baseline")
    assert "declared dialect" in run("pass", "--declare zero_gain=split", status=1)


@pytest.mark.parametrize("declared", ["first", "random"])
@pytest.mark.parametrize("order", [1, -1])
def test_what_chance_decides_is_pinned_only_as_permitted(run, declared, order):
    recorded, later = ["pass", "d['split_tie'] = 'last'"][::order]
    run(recorded, f"--declare split_tie={declared} --update-baseline")
    run(later, f"--declare split_tie={declared}")
    run("d['max_depth'] = 0", f"--declare split_tie={declared}", status=1)


def test_the_shipped_baseline_speaks_only_for_shipped_cases(here):
    before = SHIPPED_BASELINE.read_bytes()
    here.write("golf.yaml", SPLIT)
    here.write(
        "id3check.yaml",
        f"implementations:\n  r: {{command: {REFERENCE_COMMAND}, baseline: {SHIPPED_BASELINE}}}",
    )
    assert "vanished" in here.cli("run r --case golf", status=1).text
    here.cli("run r --fixtures golf.yaml")
    assert (
        "shipped cases only"
        in here.cli("run python --fixtures golf.yaml --update-baseline", status=2).text
    )
    assert SHIPPED_BASELINE.read_bytes() == before


def test_a_broken_baseline_is_left_alone(run, here):
    here.write("base.yaml", "format: 2\nimplementations: {}\nmore: 1\n")
    assert "base.yaml:1: this release reads format 1" in run("pass", "--update-baseline", status=2)
    assert here.read("base.yaml").startswith("format: 2")
