"""What each step knows of the learner, and the three rules by which it may change the call."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from inspect import Parameter

from ...calls import Learned
from ...errors import BlockedError, ProgramError
from ...probes import easy_probes, hard_probes
from ...runs import answered, run_probes
from ...serve import Message
from ...table import Table
from ...trial import try_call
from ..call_sites import CallSite, call_sites
from ..guesses import parameters_for
from ..runner import Runner
from ..seen_call import SeenCall
from ..survey import Entry, Survey


class Reviser:
    """Each rule returns `learned` itself if it drops the change.

    They drop any change to a call whose printout is read, since that call does more than its text.
    """

    def __init__(
        self,
        entry: Entry,
        survey: Survey,
        runner: Runner,
        spec: Message,
        watch: Callable[[], SeenCall | None],
    ) -> None:
        self.entry = entry
        self.survey = survey
        self.runner = runner
        self.accepts: Message = spec.get("accepts", {})
        self.class_parameters, self.parameters = parameters_for(entry)
        self.watch = watch
        """Runs the author's script to see its call. That takes long."""
        self._pinned_tree: str | None = spec.get("tree")

    @property
    def callees(self) -> list[tuple[str, list[Parameter]]]:
        """The constructor and then the learner, each by its name and with its parameters."""
        entry = self.entry
        return [(entry.name, self.class_parameters), (entry.method or entry.name, self.parameters)]

    @cached_property
    def own_calls(self) -> list[CallSite]:
        return call_sites(self.entry.method or self.entry.name, self.entry, self.survey)

    def if_the_same(self, text: str, learned: Learned) -> Learned:
        """With `text` as its call, if no probe can tell the two apart."""
        if learned.call.printed_form:
            return learned
        other = self.with_text(text, learned)
        probes = [*easy_probes(self.accepts), *hard_probes(self.accepts)]
        return other if all(_does_the_same(other, learned, it) for it in probes) else learned

    def unless_worse(self, text: str, learned: Learned) -> Learned:
        return self._by_merit(text, learned, must_be_better=False)

    def if_better(self, text: str, learned: Learned) -> Learned:
        return self._by_merit(text, learned, must_be_better=True)

    def is_a_rival(self, text: str, learned: Learned) -> bool:
        """Does `text` give a tree for each easy probe too, and differ on some probe?"""
        if learned.call.printed_form:
            return False
        other, easy = self.with_text(text, learned), easy_probes(self.accepts)
        runs, errors = run_probes(other.call, easy, patience=1)
        if errors or not all(answered(other, *run) for run in runs):
            return False
        probes = [*hard_probes(self.accepts), *easy]
        return not all(_does_the_same(other, learned, it) for it in probes)

    def is_spoilt_by_a_fit(self, learned: Learned) -> bool:
        """Does a probe come out otherwise after a fit of another one?"""
        earlier, probe, *_ = easy_probes(self.accepts)
        alone = _outcome(learned, probe)
        _outcome(learned, earlier)
        with self.runner.keeping_leftovers():
            return _outcome(learned, probe) != alone

    def with_text(self, text: str, learned: Learned) -> Learned:
        call = replace(learned.call, text=text, run=partial(self.runner.fit, text, True))
        return replace(learned, call=call)

    def _by_merit(self, text: str, learned: Learned, must_be_better: bool) -> Learned:
        if learned.call.printed_form:
            return learned
        new = try_call(self.with_text(text, learned).call, self.accepts, self._pinned_tree)
        if new.problem:
            return learned
        old = try_call(learned.call, self.accepts, self._pinned_tree)
        is_as_good = new.merit > old.merit or (new.merit == old.merit and not must_be_better)
        if not is_as_good or new.has_tree != old.has_tree:
            return learned
        earlier = [note for note in learned.notes if note not in old.learned.notes]
        return replace(new.learned, notes=[*new.learned.notes, *earlier])


def _does_the_same(other: Learned, learned: Learned, probe: Table) -> bool:
    outcome = _outcome(other, probe)
    return outcome is not None and outcome == _outcome(learned, probe)


def _outcome(learned: Learned, probe: Table) -> Message | None:
    table = learned.call.coded(probe)
    try:
        return learned.reply(learned.call.run(table), table)
    except ProgramError as error:
        return {"error": str(error)}
    except BlockedError:
        return None
