"""Learns which file a program wants, or says what would settle it."""

from __future__ import annotations

import shlex
import time
from collections.abc import Iterator
from dataclasses import replace

from ..errors import CannotTellError
from ..probes import USUAL_CLASSES
from ..serve import Message
from .files import FileForm, is_whole_form
from .program import Printout, Program
from .trial import Setup, Trial, tried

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
_ARFF_FORMS = ["class last", "quoted names", "spaced values", "class first"]
_USUAL_STARTUP = 30
# The rest of the time for starting lets the last trial end, before the host gives up on us.
_SHARE_OF_STARTUP = 0.6
_PROBE_SECONDS = 10
_SHOWN_LINES = 5


def learn(program: Program, spec: Message) -> Trial:
    """The trial by which the program is judged. Raises CannotTellError if none will do."""
    if spec.get("accepts", {}).get("features", "categorical") != "categorical":
        raise CannotTellError(
            "id3check cannot read thresholds in a printed tree. Leave out `features`, or call the "
            "program from an adapter, which `id3check init` writes."
        )
    deadline = time.monotonic() + _SHARE_OF_STARTUP * spec.get("startup", _USUAL_STARTUP)
    trials: list[Trial] = []
    for setup in _setups(program, spec):
        trials.append(tried(setup))
        if trials[-1].is_right or _is_understood(trials[-1]) or time.monotonic() > deadline:
            break
    best = max(trials, key=_merit)
    if best.problem or not (best.is_right or best.setup.is_pinned):
        for option, setup in _narrower(best, trials, spec.get("cells")):
            if time.monotonic() > deadline:
                doubt = "its tree is wrong, and there was no time to try other kinds of table"
                best = replace(best, problem=best.problem or doubt)
                break
            if tried(setup).is_right:
                raise CannotTellError(_advice(option, best))
    if best.problem:
        raise CannotTellError(_what_was_seen(best, trials))
    return best.with_single_leaves()


def _setups(program: Program, spec: Message) -> list[Setup]:
    """What --cells says is fixed. What it leaves open is tried in the usual ways."""
    cells = spec.get("cells")
    texts = _CSV_FORMS if program.takes("{csv}") else _ARFF_FORMS
    is_pinned = bool(cells and is_whole_form(cells))
    if cells:
        texts = [cells] if is_pinned else [f"{text}, {cells}" for text in texts]
    seconds = min(spec.get("timeout", _PROBE_SECONDS), _PROBE_SECONDS)
    return [
        Setup(program, form, spec.get("accepts", {}), spec.get("tree"), is_pinned, seconds)
        for form in dict.fromkeys(map(FileForm.parse, texts))
    ]


def _is_understood(trial: Trial) -> bool:
    """Has it shown that it knows the header, the separator and the class column?"""
    return trial.reader is not None and trial.setup.form.has_header


def _merit(trial: Trial) -> tuple[bool, ...]:
    return (not trial.problem, trial.is_right, trial.reader is not None, len(trial.runs) > 1)


def _narrower(best: Trial, trials: list[Trial], cells: str | None) -> Iterator[tuple[str, Setup]]:
    """What it may be meant for. Each would hide a bug if it is not, so the user must say."""
    accepts, form = best.setup.accepts, best.setup.form
    if not best.fits and "values" not in accepts:
        option = "--accepts values=2" + (" --accepts classes=2" if form.has_codes else "")
        yield option, replace(best.setup, accepts={**accepts, "values": 2})
    if not best.fits and not form.has_id:
        option = _cells_option(f"{cells}, id first" if cells else "id first")
        yield option, replace(best.setup, form=replace(form, has_id=True))
    if "labels" not in accepts:
        for trial in [best] if best.reader else trials[:3]:
            for pair in USUAL_CLASSES:
                scope = {**accepts, "labels": pair.split(",")}
                yield f"--accepts labels={pair}", replace(trial.setup, accepts=scope)


def _cells_option(form: object) -> str:
    return f"--cells {shlex.quote(str(form))}"


def _advice(option: str, best: Trial) -> str:
    lines = [f"It works only on some tables. If it is meant for those, add: {option}"]
    if best.reader:
        lines += [f"If it is meant for any table, add: {_cells_option(best.setup.form)}"]
    return "\n".join(lines)


def _what_was_seen(best: Trial, trials: list[Trial]) -> str:
    given = f"Given a small table ({best.setup.form})"
    lines = [f"id3check cannot tell how to judge it. {given}: {best.problem}"]
    lines += _excerpt(best.runs[-1]) if best.runs else []
    if best.has_crashed and not best.reader and (other := _got_further(best, trials)):
        lines += [f"Given another ({other.setup.form}):", f"  {other.problem}"]
        lines += _excerpt(other.runs[-1])
    if len(trials) > 1:
        lines += [f"{len(trials)} forms of file were tried."]
    return "\n".join([*lines, "One of these may settle it:", *(f"  {w}" for w in _ways_on(best))])


def _got_further(crashed: Trial, trials: list[Trial]) -> Trial | None:
    """A crash may only mean the wrong file. Then another trial says more about the program."""
    others = [trial for trial in trials if trial.runs and trial.problem != crashed.problem]
    ended = [trial for trial in others if not trial.has_crashed]
    with_codes = [trial for trial in others if trial.setup.form.has_codes]
    return next(iter(ended + with_codes), None)


def _excerpt(run: Printout) -> list[str]:
    printed = [line for line in (run.as_printed + run.errors).splitlines() if line.strip()]
    lines = ["It printed:" if printed else "It printed nothing."]
    lines += [f"  {line[:100]}" for line in printed[:_SHOWN_LINES]]
    if len(printed) > _SHOWN_LINES:
        lines += [f"  ... and {len(printed) - _SHOWN_LINES} more lines"]
    return lines


def _ways_on(best: Trial) -> Iterator[str]:
    if best.reader:
        yield f"If the fault is the program's: {_cells_option(best.setup.form)}"
        if best.has_crashed:
            yield "If it fails after printing its tree: --command 'sh -c \"PROGRAM {csv}; true\"'"
    else:
        yield "Say what file it wants, as in: --cells 'no header, tabs, class first'"
        yield "If it opens a fixed file: --cells 'file named data.csv, class named Play'"
        yield "Answer its questions, as in: --command 'sh -c \"echo {csv} | PROGRAM\"'"
        if not best.has_crashed:
            yield "If that is a tree, but a faulty one: --tree indented, rules, literal or graphviz"
            yield "Make it print a line for each leaf, as in: outlook = sunny, wind = weak: yes"
    yield "Call it from an adapter, which `id3check init` writes."
