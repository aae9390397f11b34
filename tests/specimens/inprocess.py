"""Asking an ID3 without a worker, for tests that ask thousands of times."""

import json
from dataclasses import asdict
from functools import partial

from id3check.adapters.subject import Subject
from id3check.adapters.worker import FIRST_CASE, request
from id3check.judge.verdict import judge
from id3check.spec.declaration import UNDECLARED, Declaration
from id3check.spec.reply import read_reply
from id3check.spec.scope import EVERYTHING
from id3ref import Dialect
from id3ref.settings import CHOICES, SETTINGS
from reference.python.adapter import answer as answer_exactly
from tests.specimens.float_id3 import FloatId3


def asker(answer, omit=()):
    """`answer` maps a request to a reply; `omit` names keys to take out of it."""

    def ask(case):
        fields = json.loads(request(case, 1))
        try:
            reply = answer(fields)
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {error}"}
        kept = {key: value for key, value in reply.items() if key not in omit}
        return read_reply({**kept, "id": 1}, 1, len(case.queries))

    return ask


class InProcess:
    log = ""

    def __init__(self, ask):
        self._ask = ask

    def ask(self, case, timeout=None):
        return self._ask(case)

    def stop(self):
        pass


def subject(ask, declared=UNDECLARED, scope=EVERYTHING):
    return Subject(InProcess(ask), declared=declared, scope=scope)


def _calling(fit):
    return lambda r: fit(r["rows"], r["labels"], r["features"], r["queries"], r["target"])


def exact(dialect, omit=()):
    return asker(partial(answer_exactly, dialect), omit)


def floating(dialect, rng, omit=()):
    return asker(FloatId3(dialect, rng).answer, omit)


def answer_of(source):
    namespace = {}
    exec(source, namespace)
    return _calling(namespace["fit"])


def from_source(source, omit=()):
    ask = asker(answer_of(source), omit)
    ask(FIRST_CASE)  # as a worker would
    return ask


def is_caught(source, cases):
    """Does a case show a wrong tree or prediction? A crash or a reported entropy is not enough."""
    ask = from_source(source, omit=("entropy",))
    return any(judge(case, ask(case)).verdict == "wrong" for case in cases)


def random_dialect(rng, limits=True, chance=True):
    values = {
        key: rng.choice([value for value in SETTINGS[key].values if chance or value != "random"])
        for key in CHOICES
    }
    if rng.random() < 0.7:
        values["unseen_tie"] = "like_leaves"
    if limits:
        values["criterion"] = rng.choice(list(SETTINGS["criterion"].values))
        values["min_gain"] = rng.choice([None, None, None, None, 0, 0.001, 0.05, 0.1, 0.25, 0.5])
        values["max_depth"] = rng.choice([None, None, None, None, 0, 1, 2, 3, 7])
        values["min_samples_split"] = rng.choice([None] * 8 + [3, 5, 10])
        values["min_samples_leaf"] = rng.choice([None] * 8 + [2, 3])
        values["gain_digits"] = rng.choice([None] * 8 + [2, 4])
        values["reuse"] = rng.choice(["yes", "yes", "no"])
    return Dialect(**values)


def declared(dialect):
    return Declaration(**asdict(dialect))
