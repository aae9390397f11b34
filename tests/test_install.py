"""A new user's first minutes: install the project, leave the checkout, and run the main job."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, built_in

# What Windows lacks. The libraries come first, since they would look for more of Windows.
AS_ON_WINDOWS = """
import os, signal, sys, uuid, click, numpy, pytest
sys.platform = "win32"
del signal.SIGHUP, signal.SIGKILL, os.killpg, os.fork, os.setsid
sys.modules.update(dict.fromkeys(["fcntl", "termios", "resource", "pty", "pwd", "sklearn"]))
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A git repository of the checkout's files, with a wheel built from its sdist."""
    folder = tmp_path_factory.mktemp("project")
    listing = subprocess.check_output(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=ROOT
    )
    for name in filter(None, listing.decode().split("\0")):
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    commit = "git init -q && git add . && "
    commit += "git -c user.name=test -c user.email=test@example.org commit -qm test"
    subprocess.run(commit, shell=True, cwd=folder, check=True)
    subprocess.run([sys.executable, "-m", "build"], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def user(here, project):
    """Runs a shell command as someone with a new, empty virtual environment."""
    subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
    env = os.environ | {
        "PATH": f"{here.path}/venv/bin:{os.environ['PATH']}",
        # Before version 24, pip takes `name @ URL` only if the URL has a host.
        "ID3CHECK_GIT_URL": project.as_uri().replace("file://", "file://localhost"),
    }

    def run(command, cwd=None):
        done = subprocess.run(command, shell=True, cwd=cwd, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.mark.more
def test_the_wheel_runs_the_main_job_outside_the_checkout(user, project, here):
    for name in ("r", "matlab", "csharp"):
        built_in(name)
    [wheel] = project.glob("dist/*.whl")
    user(f"pip install {wheel}")
    assert "r was not run: rpy2 is not installed" in user("id3check run --case golf")
    user('pip install "id3check[r] @ git+$ID3CHECK_GIT_URL"')
    user('pip install "id3check[octave] @ git+$ID3CHECK_GIT_URL"')
    user("id3check run r-repaired matlab --case golf")
    user('pip install ".[r,octave]"', cwd=project)
    user(f"pip install --force-reinstall --no-deps {wheel}")
    user("id3check run python --html report.html")
    user("id3check run r r-repaired matlab csharp --jobs 2 --case 'basics/*'")
    assert list(here.path.glob("venv/lib/*/site-packages/id3check/schemas/case.schema.json"))


@pytest.mark.more
@pytest.mark.parametrize(
    "command",
    [pytest.param("pip install .", marks=pytest.mark.long), 'pip install "git+$ID3CHECK_GIT_URL"'],
)
def test_a_plain_install_checks_ones_own_id3(user, project, command):
    user(command, cwd=project)
    assert "all same or permitted" in user("id3check init && id3check run --skip 'mushroom-*'")
    assert user("id3check tree golf").startswith("outlook?")


def as_on_windows(code, *words):
    command = [sys.executable, "-c", AS_ON_WINDOWS + code, *words]
    return subprocess.run(command, capture_output=True, text=True)


def test_on_windows_the_command_says_that_it_needs_wsl():
    command = "from id3check.cli import main; main()"
    helped, refused = as_on_windows(command, "--help"), as_on_windows(command, "run")
    assert (helped.returncode, refused.returncode) == (0, 2)
    assert "WSL" in helped.stdout
    assert refused.stderr.startswith("id3check needs Linux") and "WSL" in refused.stderr


def test_on_windows_the_library_works_and_the_plugin_loads():
    done = as_on_windows(
        "import id3check.pytest_plugin, id3ref\n"
        "print(id3ref.ID3Classifier().fit([['x'], ['y']], [1, 2]).predict([['y']]))"
    )
    assert done.stdout == "[2]\n", done.stderr
