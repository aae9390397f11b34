"""Does what the author's own code does around its call of the learner, where ours would not.

A default that the author always overrides, or a tree that the next line completes, may do on the
probes. A rarer table would then get a verdict that the author never sees.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from ..calls import Learned
from ..serve import Message
from ..trial import try_call
from .call_sites import CallSite, call_sites
from .call_text import parsed, written
from .guesses import parameters_for
from .own_options import BEYOND_ID3, FOR_SHOW, OwnOptions
from .own_terms import Terms, variables_read
from .runner import Runner
from .survey import Entry, Survey
from .unneeded import with_text

_FILLS_A_TREE = re.compile(r"\b(model|root) = ")


def like_its_own_call(
    learned: Learned, entry: Entry, survey: Survey, runner: Runner, spec: Message
) -> Learned:
    """With each of the author's steps that does no harm on the probes, and notes on the others."""
    if learned.call.trust == "certain" or "run_script(" in learned.call.text:
        return learned
    for_class, for_call = parameters_for(entry)
    sites = call_sites(entry.method or entry.name, entry, survey)
    notes = list(_on_a_test(sites))
    for name, parameters in [(entry.name, for_class), (entry.method or entry.name, for_call)]:
        options = OwnOptions(name, parameters, entry, survey)
        for text in options.added_to(learned.call.text):
            learned = _unless_worse(text, learned, runner, spec)
        notes += options.notes_on(learned.call.text)
    for site in sites[:1]:
        for text in _with_its_fields(learned.call.text, site, entry, survey):
            learned = _unless_worse(text, learned, runner, spec)
        for text in _with_its_next_step(learned.call.text, site, survey):
            learned = _unless_worse(text, learned, runner, spec, must_be_better=True)
    return replace(learned, notes=[*learned.notes, *notes])


def _with_its_fields(text: str, site: CallSite, entry: Entry, survey: Survey) -> Iterator[str]:
    """The call, after lines such as `model.max_depth = X.shape[1]`."""
    statements, ours = parsed(text)
    terms = Terms(site, ours, parameters_for(entry)[1], survey)
    lines = [
        f"model.{field} = {value}"
        for field, theirs in site.fields_set_before()
        if (value := terms.of(theirs))
    ]
    if lines and ast.unparse(ours.func) == f"model.{entry.method}":
        yield written([*statements[:-1], *ast.parse("\n".join(lines)).body, statements[-1]])


def _with_its_next_step(text: str, site: CallSite, survey: Survey) -> Iterator[str]:
    """The call, and then a function of the author's that gets its result and nothing else."""
    statements, ours = parsed(text)
    for name, is_kept in () if _FILLS_A_TREE.search(text) else site.steps_after():
        is_own = survey.is_own(vars(survey.program.module).get(name))
        if is_own and not (FOR_SHOW.search(name) or BEYOND_ID3.search(name)):
            step = f"{name}(tree)" if is_kept else f"{name}(tree); tree"
            ending = ast.parse(f"tree = {ast.unparse(ours)}; {step}").body
            yield written([*statements[:-1], *ending])
            return


def _on_a_test(sites: list[CallSite]) -> Iterator[str]:
    for site in sites if len(sites) == 1 else ():
        given = {it.id for it in site.call.args if isinstance(it, ast.Name)}
        if any(variables_read(test) & given for test in site.tests_around()):
            yield (
                f"The program's own call ({site.place}) is made only after a test of its "
                "arguments. Here it gets every table, also those that the test keeps from it."
            )


def _unless_worse(
    text: str, learned: Learned, runner: Runner, spec: Message, must_be_better: bool = False
) -> Learned:
    if learned.call.printed_form:
        return learned
    calls = (with_text(text, learned, runner).call, learned.call)
    theirs, ours = (try_call(it, spec.get("accepts", {}), spec.get("tree")) for it in calls)
    is_as_good = theirs.merit > ours.merit or (theirs.merit == ours.merit and not must_be_better)
    if theirs.problem or not is_as_good or theirs.has_tree != ours.has_tree:
        return learned
    earlier = [note for note in learned.notes if note not in ours.learned.notes]
    return replace(theirs.learned, notes=[*theirs.learned.notes, *earlier])
