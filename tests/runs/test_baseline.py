"""Regression: a known difference passes only while it stays exactly as recorded."""

import shutil

import pytest

from id3check.runs.baseline.guard import SHIPPED_BASELINE
from tests.support import REFERENCE_COMMAND, ROOT

TIE = "features: [a]\nrows: [[x, K], [x, L], [x, M]]\nqueries: [[x]]\n"
SPLIT = "features: [a, b]\nrows: [[x, y, P], [y, x, N]]\nqueries: [[x, y]]\n"
LOTS = "features: [a]\nrows: [[t, Y], [t, N], [u, N], [v, Y], [w, N]]\n"

LAST = "d['majority_tie'] = 'sorted_last'"
ON_TIE = "if len(request['rows']) == 3: "
CRASH = ON_TIE + "reply['error'] = f'ValueError: at {time.time()}'"


@pytest.fixture
def run(here):
    """Runs the reference with the dialect `d` that `body` sets; `then` may alter its reply."""
    here.write("cases/tie.yaml", TIE)
    here.write("cases/split.yaml", SPLIT)

    def run(body, options="", status=0, then=""):
        if "--fixtures" not in options:
            options += " --fixtures cases"
        setup = "from id3ref import Dialect\nfrom reference.python.adapter import answer"
        exact = "reply.update(answer(Dialect(**d), request))"
        command = here.adapter(f"d = {{}}\n{body}\n{exact}\n{then}", setup)
        return here.cli(
            f"run --baseline base.yaml {options} --command", command, status=status
        ).text

    return run


def test_a_recorded_failure_passes_whatever_its_message(run, here):
    assert "no such baseline" in run(CRASH, status=2)
    run(CRASH, "--update-baseline")
    assert "baseline records" in run(CRASH)
    assert "at 1" not in here.read("base.yaml")


@pytest.mark.parametrize("other", ["os.abort()", "reply['error'] = 'KeyError: 1'", "sys.exit(3)"])
def test_another_crash_is_news(run, other):
    run(CRASH, "--update-baseline")
    assert "it gave error ValueError, and now gives" in run(ON_TIE + other, status=1)


@pytest.mark.parametrize("part", ["tree", "predictions"])
def test_a_part_of_the_reply_that_vanishes_is_news(run, part):
    run("pass", "--update-baseline")
    text = run("pass", then=f"del reply['{part}']", status=1)
    assert "Worse than the baseline: 2 results" in text


@pytest.mark.parametrize("key", ["error", "unsupported"])
def test_a_run_in_which_nothing_conforms_is_not_recorded(run, here, key):
    text = run(f"reply['{key}'] = 'ImportError: numpy'", "--update-baseline", status=2)
    assert "conforms on no case" in text
    assert not (here.path / "base.yaml").exists()


def test_a_baseline_of_nothing_but_failures_guards_nothing(run, here):
    run(CRASH, "--update-baseline")
    (here.path / "cases/split.yaml").unlink()
    here.write("base.yaml", here.read("base.yaml").replace("[split]", "[]"))
    assert "guards nothing" in run(CRASH, status=1)


def test_new_changed_and_vanished_entries_fail(run):
    run("pass", "--update-baseline")
    assert "new command on tie" in run(LAST, status=1)
    run(LAST, "--update-baseline")
    run(LAST)
    text = run(CRASH, status=1)
    assert "changed command on tie: was permitted (majority_tie), is now crash" in text
    assert "vanished command on tie" in run("pass", status=1)


def test_a_case_that_it_has_not_met_fails_only_for_a_fault(run):
    run(LAST, "--update-baseline --case split")
    assert "1 case is new to the baseline, and it conforms" in run(LAST)
    assert "new to the baseline, and it fails on 1: tie" in run(CRASH, status=1)


def test_a_new_bug_comes_before_any_number_of_repairs(run, here):
    for number in range(40):
        here.write(f"cases/mended-{number}.yaml", TIE)
    run(CRASH, "--update-baseline")
    new_bug = "if len(request['features']) == 2: d['max_depth'] = 0"
    checked, recorded = run(new_bug, status=1), run(new_bug, "--update-baseline")
    for text in (checked, recorded):
        worse = text.index("Worse than the baseline: 1 result new command on split")
        assert worse < text.index("Better than the baseline: 41 results")
    assert checked.endswith("cases/split.yaml")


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


def test_an_update_keeps_what_a_person_wrote_and_what_was_not_run(run, here):
    here.write("cases/pure.yaml", "features: []\nrows: [[P]]\n")
    run(f"{LAST}; d['split_tie'] = 'last'", "--update-baseline")
    written = here.read("base.yaml").replace('reason: ""', "reason: 'on # purpose'  # beside")
    written = written.replace("      split_tie:", "      # above\n      split_tie:")
    here.write("base.yaml", f"# top\n{written}# bottom\n")
    here.cli("run python --fixtures cases --baseline base.yaml --update-baseline")
    run(CRASH, "--update-baseline --case tie --case pure")
    text = here.read("base.yaml")
    in_order = ["# top", "command:", "crash (error ValueError)", "# above\n      split_tie:"]
    in_order += ["{split: t", "python:", "# bottom"]
    assert sorted(in_order, key=text.index) == in_order
    assert text.count("# beside") == 2
    assert "reason: 'on # purpose'" in text
    run(CRASH, "--update-baseline --case tie --case pure")
    assert here.read("base.yaml") == text


def test_one_convention_has_its_reason_once(here):
    command = f"{REFERENCE_COMMAND} unseen=null"
    here.cli("run --baseline base.yaml --update-baseline --command", command)
    assert here.read("base.yaml").count("reason:") == 1
    assert len(here.read("base.yaml").splitlines()) < 150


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


def test_chance_excuses_only_what_the_tie_touches(run, here):
    here.write("cases/lots.yaml", LOTS)

    def flipping(values):
        return (
            "if len(request['rows']) == 5:\n    del reply['predictions']\n"
            f"    for v in {values!r}:\n"
            "        leaf = reply['tree']['branches'][v]\n"
            "        leaf['label'] = 'Y' if leaf['label'] == 'N' else 'N'"
        )

    declare = "--declare majority_tie=random"
    run("pass", f"{declare} --update-baseline", then=flipping("tu"))
    run("pass", declare, then=flipping("u"))
    assert "the tree changed" in run("pass", declare, then=flipping("tuvw"), status=1)


@pytest.mark.parametrize("omit", ["pass", "del reply['tree']"])
@pytest.mark.parametrize("more", ["branches=table", "unseen=table_majority min_gain=0.1"])
def test_a_random_program_stays_green(run, omit, more):
    dialect = f"split_tie=random majority_tie=random {more}".split()
    body = f"d = dict(w.split('=') for w in {dialect}); d['min_gain'] = float(d.get('min_gain', 0))"
    options = " ".join(f"--declare {word}" for word in dialect)
    options += "".join(f" --fixtures {ROOT}/fixtures/{topic}" for topic in ("choices", "basics"))
    run(body, f"{options} --update-baseline", then=omit)
    for _ in range(2):
        run(body, options, then=omit)


def test_format_1_has_met_the_first_cases_and_an_update_loses_nothing(here):
    shutil.copytree(ROOT / "tests/released", here.path, dirs_exist_ok=True)
    before = here.read("id3check-baseline.yaml")
    written = [line.split("reason: ")[1] for line in before.splitlines() if "reason: " in line]
    written += [line.split("#")[1] for line in before.splitlines()[2:] if "#" in line]
    here.cli("run --case golf --update-baseline")
    here.cli("run")
    here.cli("run --update-baseline")
    here.cli("run")
    after = " ".join(here.read("id3check-baseline.yaml").split())
    assert "format: 2" in after
    assert all(words.strip('" ') in after for words in written)

    here.write("old.yaml", "format: 1\nimplementations: {command: {}}\n")
    words = "run --case split-tie --baseline old.yaml --command"
    here.cli(words, f"{REFERENCE_COMMAND} split_tie=last", status=1)


def test_the_shipped_baseline_speaks_only_for_shipped_cases(here):
    before = SHIPPED_BASELINE.read_bytes()
    here.write("golf.yaml", SPLIT)
    here.write(
        "id3check.yaml",
        f"implementations:\n  r: {{command: {REFERENCE_COMMAND}, baseline: {SHIPPED_BASELINE}}}",
    )
    assert "vanished" in here.cli("run r --case golf", status=1).text
    here.cli("run r --fixtures golf.yaml")
    text = here.cli("run python --fixtures golf.yaml --update-baseline", status=2).text
    assert "shipped cases only" in text
    assert SHIPPED_BASELINE.read_bytes() == before


def test_a_broken_baseline_is_left_alone(run, here):
    here.write("base.yaml", "format: 3\nimplementations: {}\nmore: 1\n")
    text = run("pass", "--update-baseline", status=2)
    assert "base.yaml:1: this release does not know that format" in text
    assert here.read("base.yaml").startswith("format: 3")
