"""Speaks to the Python bridge directly, and holds the arithmetic that the specimens share."""

import json
import subprocess
import sys
from textwrap import dedent

from tests.support import ROOT

START = ROOT / "python_impl/id3check/adapters/bridges/start.py"

NO_PREDICT_FOUND = "No predict was found. If it has one, add: --predict 'THE CALL'"

# A specimen shows one way of taking a table or of keeping a tree. It imports the rest from here.
MATHS = """
from collections import Counter
from math import log2

def most(labels):
    return Counter(labels).most_common(1)[0][0]

def disorder(cells, labels):
    sizes = Counter(cells)
    return sum(n * log2(sizes[cell] / n) for (cell, _), n in Counter(zip(cells, labels)).items())

def grown(rows, labels, names, split=lambda name, kids: {name: kids}, leaf=lambda label: label):
    def grow(part, left):
        classes = [labels[i] for i in part]
        if len(set(classes)) == 1 or not left:
            return leaf(most(classes))
        best = min(left, key=lambda c: disorder([rows[i][c] for i in part], classes))
        rest = [c for c in left if c != best]
        values = sorted({rows[i][best] for i in part})
        kids = {v: grow([i for i in part if rows[i][best] == v], rest) for v in values}
        return split(names[best], kids)
    return grow(range(len(rows)), list(range(len(names))))

def cut(rows, labels, split, leaf=lambda label: label, place=lambda low, high: (low + high) / 2):
    def grow(part):
        classes = [labels[i] for i in part]
        cuts = [
            (disorder([rows[i][c] <= low for i in part], classes), c, low, high)
            for c in range(len(rows[0]))
            for values in [sorted({rows[i][c] for i in part})]
            for low, high in zip(values, values[1:])
        ]
        if len(set(classes)) == 1 or not cuts:
            return leaf(most(classes))
        _, c, low, high = min(cuts)
        below = grow([i for i in part if rows[i][c] <= low])
        return split(c, place(low, high), below, grow([i for i in part if rows[i][c] > low]))
    return grow(range(len(rows)))
"""


def request_of(text, features, **more):
    """`x u P; y v N` is two rows. Unless others are given, they are the queries too."""
    records = [row.split() for row in text.split(";")]
    rows, labels = [record[:-1] for record in records], [record[-1] for record in records]
    request = {"features": features, "target": "y", "rows": rows, "labels": labels}
    return {"id": 1, "queries": rows, **request, **more}


WORDS = request_of(
    "k x u P; k x v N; l x u P; l x v N; k y u Q; l y v Q; l y u Q; k z u N; l z v N; k z u N",
    ["noise", "a", "b"],
)
WORDS_TREE = {
    "feature": "a",
    "branches": {
        "x": {"feature": "b", "branches": {"u": {"label": "P"}, "v": {"label": "N"}}},
        "y": {"label": "Q"},
        "z": {"label": "N"},
    },
}


def start(here, source, requests=(), file="mine.py", python=(sys.executable,), **spec):
    if source is not None:
        here.write(file, "from maths import *\n" + dedent(source))
    here.write("maths.py", MATHS)
    spec = {"language": "python", "folder": str(here.path), "file": file, **spec}
    spec["own_python"] = sys.executable
    return subprocess.run(
        [*python, START, json.dumps(spec)],
        input="".join(json.dumps(request) + "\n" for request in requests),
        capture_output=True,
        text=True,
        check=False,
        timeout=120,
    )


def replies(here, source, requests, **spec):
    ended = start(here, source, requests, **spec)
    assert ended.returncode == 0, ended.stderr
    return [json.loads(line) for line in ended.stdout.splitlines()]


def reply(here, source, request=WORDS, **spec):
    [only] = replies(here, source, [request], **spec)
    return only


def refusal(here, source, **spec):
    ended = start(here, source, **spec)
    assert ended.returncode == 3, ended.stderr
    return ended.stderr


def notes(found):
    return "\n".join(found["how"].get("notes", ()))
