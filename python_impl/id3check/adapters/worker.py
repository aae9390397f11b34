"""An adapter that answers many cases. If it dies or hangs, one case fails and it is restarted."""

import json
from contextlib import suppress
from itertools import count
from math import inf
from threading import Event
from typing import Self

from id3check.adapters.launch import Launch
from id3check.adapters.process import Process
from id3check.adapters.startup import CannotStartError, DiedAtStartError, ending, start
from id3check.spec.case import Case, as_numbers
from id3check.spec.reply import Failure, Outcome, Reply, read_reply
from id3ref import Table

FIRST_CASE = Case("first-request", Table.of(["a"], [["x", "P"], ["y", "N"]]), (("x",), ("y",)))
# For an adapter that dies even on FIRST_CASE. With one row there is nothing to compute.
SPARE_FIRST_CASE = Case("first-request", Table.of(["a"], [["x", "P"]]), (("x",),))
GRACE_SECONDS = 0.5
FIRST_SEED = 1
# An adapter that had started once is given up after failing to restart this often in a row.
MAX_FAILED_RESTARTS = 3


class Worker:
    """Use it in a `with` block. The process starts when it is first needed."""

    def __init__(self, launch: Launch, cancelled: Event | None = None) -> None:
        self.launch = launch
        self.first_outcome: Outcome | None = None
        self.log = ""
        self._cancelled = cancelled or Event()
        self._process: Process | None = None
        # Ids that an adapter cannot hit by counting its requests.
        self._ids = count(101, 7)
        self._seeds = count(FIRST_SEED)
        self._last_reply: object = None
        self._failed_restarts = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self.stop(GRACE_SECONDS if error_type is None else 0)

    def start(self) -> Process:
        """Make sure that the adapter is running and has answered its unjudged first request."""
        if self._process is None or not self._process.is_ready:
            self.stop()
            has_learned = self.launch.is_bridge and self.first_outcome is not None
            self._process = self._relearn() if has_learned else self._start(next(self._seeds))
        return self._process

    def _relearn(self) -> Process:
        """Under another seed a bridge may learn another call, or none. Then the first one stays."""
        first = self.first_outcome
        with suppress(CannotStartError):
            process = self._start(next(self._seeds))
            if _learned(self.first_outcome) == _learned(first):
                return process
            process.stop()
        self.first_outcome = first
        return self._start(FIRST_SEED)

    def _start(self, seed: int) -> Process:
        try:
            return self._start_with(FIRST_CASE, seed)
        except DiedAtStartError:
            return self._start_with(SPARE_FIRST_CASE, seed)

    def _start_with(self, case: Case, seed: int) -> Process:
        scope = self.launch.scope
        if scope.features == "numeric":
            case = as_numbers(case)
        if renaming := scope.renaming_for(case):
            case = renaming.of_case(case)
        request_id = next(self._ids)
        process = start(self.launch.seeded(seed), request(case, request_id), self._cancelled)
        self.first_outcome = self._outcome(process, case, request_id)
        return process

    def stop(self, grace: float = 0) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.stop(grace)

    def ask(self, case: Case, timeout: float | None = None) -> Outcome:
        """Send a case and wait for the reply. Afterwards `log` holds what else was printed."""
        try:
            process = self.start()
        except CannotStartError as error:
            self._failed_restarts += 1
            if self.first_outcome is None or self._failed_restarts >= MAX_FAILED_RESTARTS:
                raise
            self.log = error.log
            return Failure("crash", f"it could not be restarted: {error.cause}", "no restart")
        self._failed_restarts = 0
        request_id = next(self._ids)
        seconds = min(timeout or inf, self.launch.timeout)
        process.send(request(case, request_id))
        process.wait(seconds)
        if process.output.reply is not None and process.output.reply == self._last_reply:
            # It said its last reply twice. That is not this case's fault.
            process.output.reply = None
            process.wait(seconds)
        outcome = self._outcome(process, case, request_id)
        self.log = process.output.log.replace(str(process.scratch), ".")
        # After a reply with a wrong id, the true reply may still come and spoil the next case, so
        # restart. But if the first request failed in the same way, a restart would not help.
        is_out_of_step = self._last_reply is None and outcome != self.first_outcome
        if process.output.reply is None or is_out_of_step:
            self.stop()
        return outcome

    def _outcome(self, process: Process, case: Case, request_id: int) -> Outcome:
        reply = process.output.reply
        is_in_step = isinstance(reply, dict) and reply.get("id") == request_id
        self._last_reply = reply if is_in_step else None
        if isinstance(reply, dict):
            return read_reply(reply, request_id, len(case.queries))
        if reply is not None:
            return reply
        if process.output.near_miss:
            return Failure("crash", f"malformed reply: {process.output.near_miss}")
        if process.status is None:
            return Failure("timeout", f"no reply within {self.launch.timeout:g} s", "no reply")
        message = f"the adapter {ending(process.status)} before replying"
        if process.status == 0:
            message += "; an adapter answers line after line until stdin closes"
        kind = f"signal {-process.status}" if process.status < 0 else f"exit {process.status}"
        return Failure("crash", message, kind)


def _learned(outcome: Outcome | None) -> dict[str, str]:
    how = outcome.how if isinstance(outcome, Reply) else None
    return how.model_dump(exclude={"notes"}) if how else {}


def request(case: Case, request_id: int) -> bytes:
    table = case.table
    fields = {
        "id": request_id,
        "features": table.features,
        "target": table.target,
        "rows": table.rows,
        "labels": table.labels,
        "queries": case.queries,
    }
    if table.numeric:
        fields["numeric"] = [feature for feature in table.features if feature in table.numeric]
    # Escaped to ASCII, which is valid UTF-8 and survives an adapter's wrong locale.
    return json.dumps(fields).encode() + b"\n"
