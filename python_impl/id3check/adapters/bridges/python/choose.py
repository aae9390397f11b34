"""Chooses the function or class to judge, and learns its call."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..calls import Call, Learned, Trust
from ..errors import CannotTellError, OtherScopeError, most_helpful
from ..learner import learn
from ..probes import WORDS, kind_of_features
from ..serve import Message
from .documented import documented_arguments, is_named_as_documented
from .guesses import guesses
from .parts import reference
from .runner import Runner
from .survey import Entry, Survey, parameters_of

_TEXT, _CODES = "text", "codes from 0"
_CELLS = {_TEXT: None, _CODES: 0, "codes from 1": 1}
# So many of the likeliest calls are tried with numbers too.
_TRIED_WITH_CODES = 20
_MISSING_COLUMN = re.compile(
    r"KeyError: .*?'(.+?)'|ValueError: '(.+?)' is not in list|.*'DataFrame' .* attribute '(\w+)'"
)
_WRAPPER = """\
def fit(rows, labels, features):  # lists of text
    tree = ...  # call your code here; it must not name or count its own table's columns
    return tree  # such as {feature: {value: subtree or class}}"""


def choose(survey: Survey, runner: Runner, spec: Message) -> Learned:
    if spec.get("cells", _TEXT) not in _CELLS:
        raise CannotTellError(f"--cells is one of: {', '.join(_CELLS)}.")
    if "call" in spec:
        pinned = [_call(spec["call"], "certain", runner, cells) for cells in _CELLS]
        return learn(pinned, spec, _WRAPPER)

    found: dict[str, Learned] = {}
    refusals = []
    understood: list[Entry] = []  # what these call is part of them, and no learner of its own
    for entry in survey.entries(spec.get("name")):
        if entry.name in found or any(survey.calls(outer, entry) for outer in understood):
            continue
        try:
            calls = _calls(entry, survey, runner, kind_of_features(spec.get("accepts", {})))
            found[entry.name] = learn(calls, spec, _WRAPPER, survey.word_pairs(entry))
            understood.append(entry)
        except CannotTellError as refusal:
            refusals.append(refusal)
            if isinstance(refusal, OtherScopeError):
                understood.append(entry)

    file = Path(spec["file"]).name
    if len(found) > 1:
        names = " or ".join(f"{spec['file']}:{name}" for name in found)
        raise CannotTellError(f"{file} has several ways to learn a tree. Name one: {names}")
    if found:
        return next(iter(found.values()))
    if refusals:
        raise most_helpful(refusals)
    raise CannotTellError(
        f"id3check finds no function or class in {file} that learns a tree.\n"
        f"If there is one, name it: {spec['file']}:NAME"
    )


def _calls(entry: Entry, survey: Survey, runner: Runner, kind: str) -> Iterator[Call]:
    """Which call comes next depends on how the last one fared, so they are made one at a time."""
    parameters = parameters_of(entry.callee)
    arguments = [] if isinstance(entry.callee, type) else documented_arguments(parameters)
    documented = f"{reference(entry.name)}({', '.join(arguments)})"
    guessed = guesses(entry, survey)
    found = {guess.text: guess.is_likely for guess in guessed}
    by_names = {guess.text for guess in guessed if guess.is_by_names}
    if arguments and is_named_as_documented(parameters):
        # Such a function was written for id3check, and returns all that it wants judged.
        yield Call(documented, partial(runner.fit, documented, False), "certain")
        found.pop(documented, None)
    elif arguments:
        found.pop(documented, None)
        found = {documented: True, **found}

    for text, is_likely in found.items():
        trust: Trust = "likely" if is_likely else "guess"
        if kind == "numeric":  # only the classes are coded, and most such programs want that
            yield from _with_class_named(text, trust, runner, _TEXT)
            yield from _with_class_named(text, trust, runner, _CODES)
        else:
            for call in _with_class_named(text, trust, runner, _TEXT):
                with_codes = _call(call.text, "guess", runner, _CODES)
                yield replace(call, with_codes=with_codes, is_by_names=text in by_names)
    if kind != "numeric":
        for text in list(found)[:_TRIED_WITH_CODES]:
            yield from _with_class_named(text, "guess", runner, _CODES)


def _with_class_named(text: str, trust: Trust, runner: Runner, cells: str) -> Iterator[Call]:
    """The call, and then, if it missed a column, the call with the class under that name."""
    runner.last_error = ""
    yield _call(text, trust, runner, cells)
    if missing := _MISSING_COLUMN.match(runner.last_error):
        name = missing[missing.lastindex or 0]
        if name not in WORDS:
            yield _call(f"target = {name!r}; {text}", trust, runner, cells)


def _call(text: str, trust: Trust, runner: Runner, cells: str) -> Call:
    return Call(text, partial(runner.fit, text, True), trust, cells, _CELLS[cells])
