"""Loads a file once, and learns a call for each spec: starting R or Octave is the slow part.

Usage: survey.py FILE, with {"specs": {name: spec}, "requests": {name: request}} on stdin.
"""

import json
import math
import os
import subprocess
import sys
from pathlib import Path

from id3check.adapters.bridges.errors import CannotTellError
from id3check.adapters.bridges.matlab.session import MatlabProgram
from id3check.adapters.bridges.r.session import RProgram
from id3check.adapters.bridges.r_matlab.caller import Caller
from id3check.adapters.bridges.r_matlab.choose import Chooser
from id3check.adapters.bridges.serve import take_streams

FOLDER = Path(__file__).parent
SECONDS = 20


def request_of(text, features, queries="", numeric=()):
    rows = [row.split() for row in text.split(";")]
    return {
        "features": features,
        "target": "class",
        "rows": [row[:-1] for row in rows],
        "labels": [row[-1] for row in rows],
        "queries": [row.split() for row in queries.split(";") if row],
        "numeric": numeric,
    }


TWO_LEVELS = request_of("é p Y; é q N; è p N; è q N; è q N; è p N; è p N", ["f", "g"], "é p; è p")
ITS_TREE = {
    "feature": "f",
    "branches": {
        "é": {"feature": "g", "branches": {"p": {"label": "Y"}, "q": {"label": "N"}}},
        "è": {"label": "N"},
    },
}
CONFLICT = request_of("x Y; x N; x N; y Y", ["f"])
NUMBERS = request_of("1000000.1 N; 1000000.3 Y", ["dose"], numeric=["dose"])
ITS_THRESHOLD = {
    "feature": "dose",
    "threshold": 1000000.1,
    "equal": "below",
    "below": {"label": "N"},
    "above": {"label": "Y"},
}


def survey(file, specs, folder, **requests):
    """For each spec, its reply to each of its `ask` (TWO_LEVELS unless told), or its refusal.

    A spec's key is the function's name, or is empty to have the function found.
    """
    requests = {"usual": TWO_LEVELS, "conflict": CONFLICT, "numbers": NUMBERS, **requests}
    done = subprocess.run(
        [sys.executable, __file__, FOLDER / file],
        input=json.dumps({"specs": specs, "requests": requests}),
        capture_output=True,
        text=True,
        cwd=folder,
        env={**os.environ, "TMPDIR": str(folder)},
    )
    assert done.returncode == 0, done.stderr[-3000:]
    return json.loads(done.stdout)


def main(file):
    given, replies = take_streams()
    job = json.load(given)
    program = RProgram(file, SECONDS) if file.suffix == ".R" else MatlabProgram(file, SECONDS, None)
    found = {}
    for name, spec in job["specs"].items():
        program.time_limit = SECONDS
        whole = {"file": file.name, **({"name": name} if name else {}), **spec}
        try:
            learned = Chooser(program, Caller(program, math.inf), whole).choose()
        except CannotTellError as error:
            found[name] = {"refusal": str(error)}
            continue
        program.time_limit = None
        found[name] = {
            key: learned.answer(job["requests"][key]) for key in spec.get("ask", ["usual"])
        }
    print(json.dumps(found), file=replies, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
