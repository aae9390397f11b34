"""Judging a program's source in this process, with limits on its time and memory."""

import json
import resource
import signal
import time
from collections.abc import Callable, Sequence
from typing import Any

from id3check.judge.verdict import PASSING, judge
from id3check.spec.case import Case
from id3check.spec.reply import read_reply

Fit = Callable[..., dict[str, Any]]

MEMORY_BYTES = 2 << 30
# A mutant hangs if it needs this many times the original's processor time, and a second more.
SLOWDOWN = 20


def limit_resources() -> None:
    def time_is_up(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGVTALRM, time_is_up)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def load(source: str) -> Fit:
    namespace: dict[str, Any] = {}
    exec(source, namespace)
    fit: Fit = namespace["fit"]
    return fit


class Trial:
    """One case, for the mutants of one correct program."""

    def __init__(self, case: Case, original: Fit) -> None:
        self.case = case
        table = case.table
        # Decoded anew for each fit, so that equal words are distinct objects, as in an adapter.
        self.request = json.dumps([table.rows, table.labels, table.features, case.queries])
        began = time.process_time()
        reply = original(*json.loads(self.request))
        self.seconds = 1 + SLOWDOWN * (time.process_time() - began)
        self.verdicts: dict[str, str] = {}
        if self._verdict(reply) not in PASSING:
            raise AssertionError(f"the program fails {case.id} before any mutation")

    def verdict_on(self, fit: Fit) -> str:
        """A hang counts as a crash."""
        signal.setitimer(signal.ITIMER_VIRTUAL, self.seconds)
        try:
            reply = fit(*json.loads(self.request))
        except Exception:
            return "crash"
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        return self._verdict(reply)

    def _verdict(self, reply: dict[str, Any]) -> str:
        # Most mutants that get this far reply alike, and judging takes longer than fitting.
        key = json.dumps(reply)
        if key not in self.verdicts:
            outcome = read_reply({**reply, "id": 1}, 1, len(self.case.queries))
            self.verdicts[key] = judge(self.case, outcome).verdict
        return self.verdicts[key]


def first_failure(source: str, trials: Sequence[Trial]) -> tuple[Case, str] | None:
    """The first case that the program fails, and the verdict."""
    fit = load(source)
    for trial in trials:
        verdict = trial.verdict_on(fit)
        if verdict in ("wrong", "crash"):
            return trial.case, verdict
    return None
