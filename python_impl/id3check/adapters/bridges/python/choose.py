"""Chooses the function or class to judge, and learns its call."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ..calls import Call, Learned, Trust
from ..errors import CannotTellError
from ..learner import learn
from ..probes import WORDS, kind_of_features
from ..serve import Message
from .documented import documented_arguments, is_named_as_documented
from .guesses import guesses, reference
from .runner import Runner
from .survey import Entry, Survey, parameters_of

_CELLS = {"text": None, "codes from 0": 0, "codes from 1": 1}
# So many of the likeliest calls are tried with numbers too.
_TRIED_WITH_CODES = 20
_MISSING_COLUMN = re.compile(
    r"KeyError: .*?'(.+?)'|ValueError: '(.+?)' is not in list|.*'DataFrame' .* attribute '(\w+)'"
)
_WRAPPER = """\
def fit(rows, labels, features):  # lists of text
    tree = ...  # call your code here
    return tree  # such as {feature: {value: subtree or class}}"""


def choose(survey: Survey, runner: Runner, spec: Message) -> Learned:
    if "call" in spec:
        return learn(_with_cells(spec["call"], "certain", runner, list(_CELLS)), spec, _WRAPPER)

    found: dict[str, tuple[Entry, Learned]] = {}
    refusals = []
    for entry in survey.entries(spec.get("name")):
        if entry.name in found or any(survey.calls(outer, entry) for outer, _ in found.values()):
            continue
        try:
            calls = _calls(entry, survey, runner, kind_of_features(spec.get("accepts", {})))
            found[entry.name] = (entry, learn(calls, spec, _WRAPPER))
        except CannotTellError as refusal:
            refusals.append(refusal)

    file = Path(spec["file"]).name
    if len(found) > 1:
        names = "".join(f"\n  {spec['file']}:{name}" for name in found)
        raise CannotTellError(f"{file} has several ways to learn a tree. Name one:{names}")
    if found:
        return next(iter(found.values()))[1]
    if refusals:
        raise max(refusals, key=lambda refusal: refusal.promise)
    raise CannotTellError(
        f"id3check finds no function or class in {file} that learns a tree.\n"
        f"If there is one, name it: {spec['file']}:NAME"
    )


def _calls(entry: Entry, survey: Survey, runner: Runner, kind: str) -> Iterator[Call]:
    parameters = parameters_of(entry.callee)
    arguments = [] if isinstance(entry.callee, type) else documented_arguments(parameters)
    documented = f"{reference(entry.name)}({', '.join(arguments)})"
    if is_named_as_documented(parameters) and arguments:
        # Such a function was written for id3check, and returns all that it wants judged.
        yield Call(documented, partial(runner.fit, documented, False), "certain")
    elif arguments:
        yield from _with_cells(documented, "likely", runner, ["text"])

    found = guesses(entry, survey)
    for guess in found:
        trust: Trust = "likely" if guess.is_likely else "guess"
        if guess.text != documented:
            yield from _with_class_named(guess.text, trust, runner, ["text"])
        if kind == "numeric":  # only the classes are coded, and most such programs want that
            yield from _with_class_named(guess.text, trust, runner, ["codes from 0"])
    if kind != "numeric":
        for guess in found[:_TRIED_WITH_CODES]:
            yield from _with_class_named(guess.text, "guess", runner, ["codes from 0"])


def _with_class_named(text: str, trust: Trust, runner: Runner, cells: list[str]) -> Iterator[Call]:
    """The call, and then, if it missed a column, the call with the class under that name."""
    runner.last_error = ""
    yield from _with_cells(text, trust, runner, cells)
    if missing := _MISSING_COLUMN.match(runner.last_error):
        name = missing[missing.lastindex or 0]
        if name not in WORDS:
            yield from _with_cells(f"target = {name!r}; {text}", trust, runner, cells)


def _with_cells(text: str, trust: Trust, runner: Runner, cells: list[str]) -> Iterator[Call]:
    for name in cells:
        yield Call(text, partial(runner.fit, text, True), trust, name, _CELLS[name])
