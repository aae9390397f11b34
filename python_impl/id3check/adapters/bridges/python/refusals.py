"""Keeps what stopped each function or class that was tried, and says why none can be judged."""

from __future__ import annotations

import ast
from collections import defaultdict
from pathlib import Path
from textwrap import shorten

from ..clock import OUT_OF_TIME, is_late
from ..errors import CannotTellError, OtherScopeError, most_helpful
from ..refusal import IF_NUMERIC, NoFitError, what_was_tried
from ..serve import Message
from ..trial import Trial
from ..weighing import first_that_weighs
from .call_sites import call_sites
from .survey import Entry, Survey
from .usage import may_be_numeric

_LONGEST_CALL = 200  # the author may have written a whole table in it
WRAPPER = """\
def fit(rows, labels, features):  # lists of text
    tree = ...  # call your code here; it must not name or count its own table's columns
    return tree  # such as {feature: {value: subtree or class}}"""


class Refusals:
    def __init__(self, survey: Survey, spec: Message) -> None:
        self._survey = survey
        self._spec = spec
        self._accepts: Message = spec.get("accepts", {})
        self.in_order: list[CannotTellError] = []
        self.by_entry: dict[Entry, CannotTellError] = {}
        """The first of each that was not merely for another scope."""
        self._trials: dict[Entry, list[Trial]] = defaultdict(list)

    def add(self, entry: Entry, refusal: CannotTellError) -> None:
        self.in_order.append(refusal)
        if not isinstance(refusal, OtherScopeError):
            self.by_entry.setdefault(entry, refusal)
        self._trials[entry] += refusal.trials if isinstance(refusal, NoFitError) else []

    def put_first(self, start: int) -> None:
        """Those from that place on."""
        self.in_order = self.in_order[start:] + self.in_order[:start]

    @property
    def trials_of_the_first(self) -> list[Trial]:
        """Any later entry may be an attempt that its author gave up."""
        return next(iter(self._trials.values()), [])

    @property
    def reasons(self) -> list[str]:
        """What stopped the best call of each kind."""
        return [str(refusal).partition("\n")[0] for refusal in self.in_order]

    @property
    def for_another_scope(self) -> CannotTellError:
        """A threshold parts two codes as well as a branch for each does."""
        refusal = most_helpful(self.in_order)
        if "--accepts values=2" in str(refusal) and may_be_numeric(self._survey, self._accepts):
            return OtherScopeError(f"{refusal}\n{IF_NUMERIC}")
        return refusal

    @property
    def message(self) -> str:
        """Why nothing was found."""
        if not self.in_order:
            return self._for_want_of_a_learner()
        best = most_helpful(self.in_order)
        lines = (self._about_a_call_that_weighs(best) or str(best)).split("\n")
        if isinstance(best, NoFitError) and may_be_numeric(self._survey, self._accepts):
            lines = [lines[0], IF_NUMERIC, *(it for it in lines[1:] if it != IF_NUMERIC)]
        if is_late() and OUT_OF_TIME not in str(best):
            lines.append(OUT_OF_TIME)
        return "\n".join(lines)

    def _for_want_of_a_learner(self) -> str:
        for name, why in self._survey.program.lacking_definitions.items():
            return f"No learner was found, and {name} could not be defined: {why}"
        file = self._spec["file"]
        return (
            f"id3check finds no function or class in {Path(file).name} that learns a tree.\n"
            f"If there is one, name it: {file}:NAME"
        )

    def _about_a_call_that_weighs(self, refusal: CannotTellError) -> str:
        """It is nearer to the author's than one that gets more rows right by luck."""
        if not isinstance(refusal, NoFitError) or any(it.roots == 1 for it in refusal.trials):
            return ""
        entry, trials = next(iter(self._trials.items()))
        if not (nearest := first_that_weighs(trials, self._accepts)):
            return ""
        return what_was_tried(trials, self._spec, wrapper_for(entry, self._survey), nearest)


def wrapper_for(entry: Entry, survey: Survey) -> str:
    """With the author's own call as a model, if the program has one."""
    own = authors_call(entry, survey)
    return f"{WRAPPER}\n# The program's own call {own}" if own else WRAPPER


def authors_call(entry: Entry, survey: Survey) -> str:
    """With its place. Empty if there is none."""
    for site in call_sites(entry.method or entry.name, entry, survey):
        return f"({site.place}): {shorten(ast.unparse(site.call), _LONGEST_CALL)}"
    return ""
