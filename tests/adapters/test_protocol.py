"""Adapters that misbehave cost one case, and mistakes get their names."""

import json
import os
import signal
import subprocess
import sys
import time
import tracemalloc

import psutil
import pytest

from id3check.adapters.registry import Overrides, Registry
from id3check.judge.verdict import judge
from id3check.suite import generators
from id3check.suite.loading import shipped_case
from tests.support import PYTHON, REFERENCE_COMMAND


@pytest.fixture
def own_children():
    """Workers that the pytest plugin keeps for other tests are not this one's."""
    others = psutil.Process().children()
    return lambda: [child for child in psutil.Process().children() if child not in others]


THREE = "run --case golf --case one-class --case one-row --command"
SLEEPER = "subprocess.Popen(['sleep', '99'], start_new_session=True)"


@pytest.mark.parametrize(
    ("misdeed", "verdict", "words"),
    [
        ("time.sleep(99)", "timeout", "no reply within 2 s"),
        ("sys.exit(0)", "crash", "exited with status 0"),
        ("1 / 0", "crash", "exited with status 1"),
        ("os.kill(os.getpid(), 11)", "crash", "signal 11"),
        (f"{SLEEPER}; os._exit(3)", "crash", "status 3"),
        ("[print('x' * 999) for _ in iter(int, 1)]", "timeout", "no reply"),
        ("[sys.stdout.write('x' * 2**20) for _ in iter(int, 1)]", "crash", "a line of over"),
        ("reply['id'] += 1", "crash", "id is wrong"),
        ("del reply['id']", "crash", 'no "id"'),
        ("print(json.dumps({'error': 'a log line'}))", "crash", 'no "id"'),
        ("print(json.dumps(reply)[:-9], flush=True); continue", "crash", "not valid JSON"),
        ("reply['tree'] = {'feature': 'outlook'}", "crash", "branches"),
        ('print(\'{"id": %d, "error": "a", "error": "b"}\' % reply[\'id\'])', "crash", "repeated"),
        ("print('{\"id\": 1, \"tree\": ' + '[' * 200_000)", "crash", "nested too deeply"),
        ('os.write(1, b\'{"id": %d, "error": "\\xff"}\\n\' % reply[\'id\'])', "crash", "UTF-8"),
        ("reply = {'id': reply['id'], 'unsupported': 'too sunny'}", "unsupported", "too sunny"),
    ],
)
def test_a_misdeed_costs_one_case(here, own_children, misdeed, verdict, words):
    command = here.adapter(f"if is_golf:\n    {misdeed}")
    verdicts = here.verdicts(THREE, command, "--timeout", "2", status=1)
    assert verdicts == {"golf": verdict, "one-class": "same", "one-row": "same"}
    assert words in here.json("out.json")["results"][0]["message"]
    assert not own_children()


@pytest.mark.parametrize(
    "chatter",
    [
        "print('training', {'depth': 3}, json.dumps({'rows': 14}))",
        "print('no line end ...', end='')",
        "print(line, end='')",
        "print(reply)",
        "os.write(1, b'\\xff\\xfe\\n'); os.write(2, b'x' * 500_000)",
        "print('{' * 100_000)",
        "print(json.dumps(reply), flush=True); time.sleep(0.1)",
        "reply['id'] = float(reply['id']); reply['error'] = None; reply['version'] = 2",
    ],
)
def test_chatter_is_only_a_log(here, chatter):
    assert set(here.verdicts(THREE, here.adapter(chatter)).values()) <= {"same", "permitted"}


@pytest.mark.parametrize(
    ("mistake", "status", "words"),
    [
        ("print(json.dumps(reply)); continue", 2, "Flush stdout"),
        ("print(json.dumps(reply), end='', flush=True); continue", 2, "newline"),
        ("print(json.dumps(reply, indent=2), flush=True); continue", 2, "one line"),
        ("print(reply, flush=True); continue", 2, "JSON object"),
        ("print(json.dumps(reply), file=sys.stderr); continue", 2, "stdout"),
        ("import no_such_module", 2, "no_such_module"),
        ("reply['id'] = 0", 1, "id is wrong"),
        ("reply['id'] = str(reply['id'])", 1, "id is text"),
        ("reply['predictions'].pop()", 1, "too few predictions"),
        ("reply['tree'] = {'label': 1}", 1, "a label is a number"),
        ("reply['predictions'] = [0 for _ in request['queries']]", 1, "a prediction is a number"),
    ],
)
def test_a_first_mistake_is_named_once(here, monkeypatch, mistake, status, words):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    result = here.cli(
        "run --case 'g*' --case 'one-r*' --command", here.adapter(mistake), status=status
    )
    assert 1 <= result.text.count(words) <= 2
    assert status == 2 or len(result.stdout.splitlines()) <= 3


def test_dying_on_every_split_is_a_verdict_not_a_failure_to_start(here):
    command = here.adapter("assert len(set(request['labels'])) == 1")
    assert here.verdicts(THREE, command, status=1)["golf"] == "crash"


def test_a_word_that_happens_to_name_a_folder_reaches_the_adapter_unchanged(here):
    here.write("fast/notes.txt", "")
    command = here.adapter("pass", setup="assert sys.argv[1] == 'fast'; open('fast/notes.txt')")
    here.cli("run --case golf --command", f"{command} fast")
    assert (here.path / "fast/notes.txt").exists()


def test_no_such_command(here):
    assert "no such command: pythn" in here.cli("run --command 'pythn a.py'", status=2).text
    here.write("a.py", "")
    assert "interpreter first" in here.cli("run --command a.py", status=2).text


def test_a_slow_start_is_neither_a_timeout_nor_a_missing_flush(here):
    command = here.adapter("pass", setup="time.sleep(4)")
    assert here.verdicts("run --case golf --timeout 1 --command", command) == {"golf": "same"}


def test_a_command_that_never_answers_cannot_start(here):
    here.write("id3check.yaml", "implementations: {mute: {command: sleep 99, startup: 1}}")
    assert "mute cannot start: no answer" in here.cli("run", status=2).text


def test_an_adapter_that_does_not_read_cannot_block_the_run(here):
    command = here.adapter("print(json.dumps(reply), flush=True); time.sleep(99)")
    verdicts = here.verdicts("run --case mushroom-7000 --timeout 1 --command", command, status=1)
    assert verdicts == {"mushroom-7000": "timeout"}


@pytest.mark.parametrize(
    "command",
    ["{py} src/adapter.py --data=notes.txt", "{py} -m src.adapter", "sh -c '{py} src/adapter.py'"],
)
def test_relative_paths_mean_what_was_typed_and_litter_stays_away(here, command):
    here.write("notes.txt", "")
    setup = "open('litter', 'w'); [open(word[7:]) for word in sys.argv[1:]]"
    here.adapter("pass", setup, "src/adapter.py")
    here.cli("run --case golf --command", command.format(py=PYTHON))
    assert not (here.path / "litter").exists()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_no_process_and_no_half_file(here, stop):
    here.write("out.json", "as it was")
    pids = here.path / "pids"
    command = here.adapter(
        f"if is_golf:\n    child = {SLEEPER}\n"
        f"    open('p', 'w').write(f'{{os.getpid()}} {{child.pid}}')\n"
        f"    os.rename('p', {str(pids)!r})\n"
        "    time.sleep(99)"
    )
    words = ["run", "--case", "golf", "--json", "out.json", "--command", command]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    run = subprocess.Popen(
        [sys.executable, "-m", "id3check", *words], stderr=subprocess.PIPE, preexec_fn=restore
    )
    while not pids.exists() and run.poll() is None:
        time.sleep(0.05)
    adapters = [psutil.Process(int(pid)) for pid in pids.read_text().split()]
    run.send_signal(stop)
    assert b"Traceback" not in run.communicate(timeout=20)[1]
    assert run.returncode == 130
    _, alive = psutil.wait_procs(adapters, timeout=2)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
    assert here.read("out.json") == "as it was"


def test_a_flood_cannot_exhaust_memory(here):
    command = here.adapter(
        "while is_golf:\n    os.write(1, b'x' * 99_999 + b'\\n'); os.write(2, b'y' * 99_999)"
    )
    with Registry(overrides=Overrides(timeout=1.5)).from_command(command).started() as subject:
        tracemalloc.start()
        assert subject.ask(shipped_case("golf")).verdict == "timeout"
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert peak < 3_000_000


@pytest.mark.more
def test_ten_thousand_cases_leak_nothing(own_children):
    me = psutil.Process()
    with Registry().from_command(REFERENCE_COMMAND).started() as subject:
        [child] = own_children()
        for index in range(10_000):
            case = generators.generate(
                "leak", index, [generators.degenerate, generators.conflicting_rows]
            )
            assert judge(case, subject.ask(case)).verdict == "same"
            if index == 2_000:
                before = me.memory_info().rss + child.memory_info().rss, me.num_fds()
        assert me.memory_info().rss + child.memory_info().rss - before[0] < 12_000_000
        assert (me.num_fds(), own_children()) == (before[1], [child])
    assert not own_children()


@pytest.mark.more
def test_a_tree_far_deeper_than_json_likes(here):
    features = [f"f{i}" for i in range(700)]
    here.write(
        "deep.yaml",
        json.dumps(
            {"features": features, "rows": [["k"] * 700 + [c] for c in "PN"], "queries": []}
        ),
    )
    command = f"{REFERENCE_COMMAND} constant_features=allow"
    here.cli("run --fixtures deep.yaml --json a.json --html a.html --command", command)
    assert "1 result" in here.cli("report a.json").text


def test_results_hold_no_absolute_path(here):
    here.cli(
        "run --case golf --json out.json --command",
        here.adapter("assert not is_golf").replace(PYTHON, "python"),
        status=1,
    )
    assert "adapter.py" in here.json("out.json")["results"][0]["log"]
    assert os.fspath(here.path) not in here.read("out.json")


def test_a_dot_reaches_the_adapter_as_typed_and_still_means_the_folder(here):
    here.write("notes.txt", "")
    setup = "assert sys.argv[1:] == ['--decimal', '.', '--sep=.']; open('./notes.txt')"
    here.cli("run --case golf --command", here.adapter("pass", setup) + " --decimal . --sep=.")
