"""Does what the author's own code does around its call of the learner, where ours would not.

A default that the author always overrides, or a tree that the next line completes, may do on the
probes. A rarer table would then get a verdict that the author never sees.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from ...calls import Learned
from ...refusal import pins
from ..arguments import LABELS, roles_named
from ..call_sites import CallSite, arguments_by_name
from ..call_text import parsed, unparsed
from ..own_terms import Terms, variables_read
from ..survey import Survey
from .own_options import FOR_SHOW, OwnOptions, is_beyond_id3
from .reviser import Reviser

_FILLS_A_TREE = re.compile(r"\b(model|root) = ")


def like_its_own_call(learned: Learned, reviser: Reviser) -> Learned:
    """With each of the author's steps that does no harm on the probes, and notes on the others."""
    entry, survey = reviser.entry, reviser.survey
    notes = list(_on_a_test(reviser.own_calls))
    for callee, parameters in reviser.callees:
        options = OwnOptions(callee, parameters, entry, survey)
        for text in options.added_to(learned.call.text):
            learned = reviser.unless_worse(text, learned)
        for text, is_the_authors in options.with_each_switch(learned.call.text):
            better = reviser.if_better(text, learned)
            if is_the_authors:
                learned = better
            elif better is not learned:
                notes.append(f"A switch may be meant for rarer tables. Try: {pins(better)}")
        notes += options.notes_on(learned.call.text)
    for site in reviser.own_calls[:1]:
        for text in _with_its_fields(learned.call.text, site, reviser):
            learned = reviser.unless_worse(text, learned)
        for text in _with_its_next_step(learned.call.text, site, survey):
            learned = reviser.if_better(text, learned)
    if not learned.call.own_target and (name := _own_name_for_the_class(reviser)):
        learned = reviser.unless_worse(f"target = {name!r}; {learned.call.text}", learned)
    return replace(learned, notes=[*learned.notes, *notes])


def _own_name_for_the_class(reviser: Reviser) -> str:
    """As in `fit(X, data["label"])`, if the learner has that word too. No feature is named so."""
    constants = reviser.survey.constants(reviser.entry)
    for site in reviser.own_calls:
        for name, theirs in arguments_by_name(site.call, reviser.parameters).items():
            value = site.only_value_of(ast.unparse(theirs)) or theirs
            columns = [it.slice for it in ast.walk(value) if isinstance(it, ast.Subscript)]
            words = [it.value for it in columns if isinstance(it, ast.Constant)]
            is_one_word = len(words) == 1 and isinstance(words[0], str)
            if is_one_word and LABELS in roles_named(name) and words[0] in constants:
                return str(words[0])
    return ""


def _with_its_fields(text: str, site: CallSite, reviser: Reviser) -> Iterator[str]:
    """The call, after lines such as `model.max_depth = X.shape[1]`."""
    statements, ours = parsed(text)
    terms = Terms(site, ours, reviser.parameters, reviser.survey)
    lines = [
        f"model.{field} = {value}"
        for field, theirs in site.fields_set_before()
        if (value := terms.of(theirs))
    ]
    if lines and ast.unparse(ours.func) == f"model.{reviser.entry.method}":
        yield unparsed([*statements[:-1], *ast.parse("\n".join(lines)).body, statements[-1]])


def _with_its_next_step(text: str, site: CallSite, survey: Survey) -> Iterator[str]:
    """The call, and then a function of the author's that gets its result and nothing else."""
    statements, ours = parsed(text)
    for name, is_kept in () if _FILLS_A_TREE.search(text) else site.steps_after():
        is_own = survey.is_own(vars(survey.program.module).get(name))
        if is_own and not (FOR_SHOW.search(name) or is_beyond_id3(name)):
            step = f"{name}(tree)" if is_kept else f"{name}(tree); tree"
            ending = ast.parse(f"tree = {ast.unparse(ours)}; {step}").body
            yield unparsed([*statements[:-1], *ending])
            return


def _on_a_test(sites: list[CallSite]) -> Iterator[str]:
    for site in sites if len(sites) == 1 else ():
        given = {it.id for it in site.call.args if isinstance(it, ast.Name)}
        if any(variables_read(test) & given for test in site.tests_around()):
            yield (
                f"The program's own call ({site.place}) is made only after a test of its "
                "arguments. Here it gets every table, also those that the test keeps from it."
            )
