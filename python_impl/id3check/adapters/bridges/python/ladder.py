"""The probes on which the search tries its calls, from the smallest to the hardest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from types import CodeType

from ..calls import Call, Learned
from ..layout import Layout
from ..probes import close_call_probe, easy_probes, hard_probes, kind_of_features
from ..runs import Runs, run_probes, tree_as_read
from ..serve import Message
from ..trial import fits_run, with_any_answers
from .runner import Reach, Runner
from .way import Way, call_of


class Ladder:
    """Numbered from 0. The first `easy` must be fitted in turn, and the rest each count.

    They have two values and the program's own classes, so that one with limits gets far too.
    """

    def __init__(
        self, runner: Runner, spec: Message, classes: list[str], counted: set[CodeType] | None
    ) -> None:
        self._runner = runner
        self._spec = spec
        self._counted = counted
        self._layouts: Sequence[Layout] = ()
        scope = {"values": 2, "labels": classes[0].split(",") if classes else None}
        scope |= spec.get("accepts", {})
        wide, smallest, *others = easy_probes(scope)
        self._tables = [smallest, wide, *others, *hard_probes(scope)]
        self.easy = 2 + len(others)
        self._with_roots = set(range(self.easy))
        if kind_of_features(scope) == "categorical":
            self._with_roots.add(len(self._tables))
            self._tables.append(close_call_probe(scope))
        self.total = len(self._tables)

    def reach(self, way: Way) -> Reach:
        """On the first probe."""
        table = call_of(way, "guess", self._runner).coded(self._tables[0])
        return self._runner.reach(way.text, table, self._counted)

    def fits(self, way: Way, number: int) -> bool:
        call = call_of(way, "guess", self._runner)
        runs, _ = run_probes(call, [self._tables[number]], patience=1)
        for learned in self._readings(call, runs) if runs else ():
            if fits_run(learned, runs, number in self._with_roots):
                if number < self.easy and learned.layouts:
                    self._layouts = learned.layouts
                return True
        return False

    def _readings(self, call: Call, runs: Runs) -> Iterator[Learned]:
        """A search for a layout is slow, and the last one that fitted usually does again."""
        if self._layouts and tree_as_read(known := Learned(call, self._layouts), *runs[0]):
            yield known
            if len(runs[0][0].classes) == 1:
                return  # a lone leaf shows no other layout
        yield with_any_answers(call, runs, self._spec.get("tree"))
