"""What many tests need: cases in one line, the command line, and real runtimes."""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from id3check.adapters.registry import Overrides, Registry
from id3check.cli import cli
from id3check.spec.case import Case
from id3ref import Table

ROOT = Path(__file__).parents[1]
SHARED_ARTICLES = os.environ.get("ID3CHECK_ARTICLES")
ARTICLES = (ROOT / SHARED_ARTICLES).resolve() if SHARED_ARTICLES else None
# Slow programs spend most of their time on these few.
LARGE_CASES = ("mushroom-7000", "mushroom-subset", "one-in-3000", "deep-70", "full-tree")
WITHOUT_LARGE_CASES = " ".join(f"--skip {case_id}" for case_id in LARGE_CASES)
PYTHON = shlex.quote(sys.executable)
REFERENCE_COMMAND = f"{PYTHON} {shlex.quote(str(ROOT / 'reference/python/adapter.py'))}"


def rows_of(text):
    return [row.split() for row in text.split(";")]


def table_of(text, features=None):
    """`x u P; y v N` is two rows with the features a and b. After a `*`, they are numeric."""
    records = rows_of(text.removeprefix("* "))
    names = list(features or "abcdefgh"[: len(records[0]) - 1])
    return Table.of(names, records, numeric=names if text.startswith("* ") else ())


def case_of(text, queries=None, features=None):
    asked = tuple(map(tuple, rows_of(queries))) if queries else ()
    return Case("test", table_of(text, features), asked)


def need(what, is_there):
    """A missing runtime is a skip on a developer's machine, and a failure in CI."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is missing")


def need_program(name):
    need(name, shutil.which(name))
    return shutil.which(name)


def built_in(name, articles=None):
    implementation = Registry(overrides=Overrides(articles=articles)).named(name)
    need(f"{name} ({implementation.missing()})", not implementation.missing())
    return implementation


class Folder:
    """The working folder of a test, and the command line within it."""

    def __init__(self, path):
        self.path = path

    def write(self, name, content):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.path / name).read_text("utf-8")

    def json(self, name):
        return json.loads(self.read(name))

    def cli(self, words, *more, status=0, stdin=None):
        """Run id3check in this process. A traceback fails the test; so does another status."""
        result = CliRunner().invoke(
            cli, [*shlex.split(words), *more], stdin, catch_exceptions=False
        )
        assert status is None or result.exit_code == status, result.output
        result.text = " ".join(result.output.split())
        return result

    def verdicts(self, words, *more, status=0):
        self.cli(words, *more, "--json", "out.json", status=status)
        return {result["case"]: result["verdict"] for result in self.json("out.json")["results"]}

    def adapter(self, body, setup="", name="adapter.py"):
        """A command for a correct adapter that runs `body` with `request` and `reply` at hand."""
        indented = "\n".join(f"    {line}" for line in body.splitlines())
        self.write(
            name,
            "import json, os, subprocess, sys, time\n"
            f"sys.path.append({str(ROOT)!r})\n"
            "from tests.specimens.simple_id3 import fit\n"
            f"{setup}\n"
            "for line in sys.stdin:\n"
            "    request = json.loads(line)\n"
            "    reply = fit(**{key: request[key] for key in request if key != 'id'})\n"
            "    reply['id'] = request['id']\n"
            "    is_golf = 'outlook' in request['features']\n"
            f"{indented}\n"
            "    print(json.dumps(reply), flush=True)\n",
        )
        return f"{PYTHON} {name}"
