"""Learns which file a program wants, or says what would settle it."""

from __future__ import annotations

import shlex
import time
from collections.abc import Iterator
from dataclasses import replace

from ..errors import CannotTellError
from ..serve import Message
from .files import FileForm
from .program import Program
from .trial import Trial

# Tabs also serve a program that splits at any white space.
_CSV_FORMS = [
    "header",
    "no header",
    "tabs",
    "class first",
    "codes from 0",
    "tabs, codes from 0",
    "spaces",
    "semicolons",
    "no header, tabs",
    "no header, class first",
]
_ARFF_FORMS = ["class last", "class first"]
_USUAL_CLASSES = ["yes,no", "Yes,No", "YES,NO", "1,0", "True,False", "true,false", "+,-"]
# The host allows 30 s for starting.
_SEARCH_SECONDS = 18
_SHOWN_LINES = 8


def learn(program: Program, spec: Message) -> Trial:
    """The trial by which the program is judged. Raises CannotTellError if none will do."""
    deadline = time.monotonic() + _SEARCH_SECONDS
    texts = _CSV_FORMS if program.takes("{csv}") else _ARFF_FORMS
    trials: list[Trial] = []
    for text in [spec["cells"]] if "cells" in spec else texts:
        trials.append(Trial(program, FileForm.parse(text), spec.get("accepts", {})).tried(spec))
        if trials[-1].is_right or _is_understood(trials[-1]) or time.monotonic() > deadline:
            break
    best = max(trials, key=_merit)
    if not best.is_right and (best.problem or "cells" not in spec):
        for option, narrower in _narrower(best, trials):
            if time.monotonic() < deadline and narrower.tried(spec).is_right:
                raise CannotTellError(_advice(option, best))
    if best.problem:
        raise CannotTellError(_what_was_seen(best, trials))
    return best.with_single_leaves(spec)


def _is_understood(trial: Trial) -> bool:
    """Has it shown that it knows the header, the separator and the class column?"""
    return trial.reader is not None and trial.form.has_header


def _merit(trial: Trial) -> tuple[bool, ...]:
    return (not trial.problem, trial.is_right, trial.reader is not None, len(trial.runs) > 1)


def _narrower(best: Trial, trials: list[Trial]) -> Iterator[tuple[str, Trial]]:
    """What it may be meant for. Each would hide a bug if it is not, so the user must say."""
    accepts = best.accepts
    if not best.fits and "values" not in accepts:
        option = "--accepts values=2"
        if best.form.has_codes:
            option += " --accepts classes=2"
        yield option, Trial(best.program, best.form, {**accepts, "values": 2})
    if not best.fits:
        form = replace(best.form, has_id=True)
        yield f"--cells {shlex.quote(str(form))}", Trial(best.program, form, accepts)
    forms = [best.form] if best.reader else [trial.form for trial in trials[:3]]
    for form in forms if "labels" not in accepts else []:
        for pair in _USUAL_CLASSES:
            scope = {**accepts, "labels": pair.split(",")}
            yield f"--accepts labels={pair}", Trial(best.program, form, scope)


def _advice(option: str, best: Trial) -> str:
    lines = [f"It works only on some tables. If it is meant for those, add: {option}"]
    if best.reader:
        lines += [f"If it is meant for any table, add: --cells {shlex.quote(str(best.form))}"]
    return "\n".join(lines)


def _what_was_seen(best: Trial, trials: list[Trial]) -> str:
    lines = [
        f"id3check cannot tell how to judge it. Given a small table ({best.form}):",
        f"  {best.problem}",
    ]
    if best.runs:
        run = best.runs[-1]
        printed = [line for line in (run.output + run.errors).splitlines() if line.strip()]
        lines += ["It printed:" if printed else "It printed nothing."]
        lines += [f"  {line[:100]}" for line in printed[:_SHOWN_LINES]]
        if len(printed) > _SHOWN_LINES:
            lines += [f"  ... and {len(printed) - _SHOWN_LINES} more lines"]
    if len(trials) > 1:
        lines += [f"{len(trials) - 1} other forms of file did no better."]
    lines += ["One of these would settle it:"]
    if best.reader:
        lines += [f"  If the fault is the program's: --cells {shlex.quote(str(best.form))}"]
    lines += [
        "  Say what file it wants, as in: --cells 'no header, tabs, class first'",
        "  If it opens a fixed file: --cells 'file named data.csv, class named Play'",
        "  Answer its questions, as in: --command 'sh -c \"echo {csv} | PROGRAM\"'",
        "  If that is a tree, but a faulty one: --tree indented (or rules, literal, graphviz)",
        "  Make it print a line for each leaf, as in: outlook = sunny, wind = weak: yes",
        "  Call it from an adapter, which `id3check init` writes.",
    ]
    return "\n".join(lines)
