"""Starting an adapter, and naming the mistake when it never answers."""

import signal
import time
from threading import Event

from id3check.adapters.bridges.start import CANNOT_TELL
from id3check.adapters.launch import Launch
from id3check.adapters.process import Process
from id3check.plumbing.errors import UserError
from id3check.plumbing.text import visible_lines

# An adapter that is silent and uses no processor for this long is waiting for something.
IDLE_SECONDS = 1.0
IDLE_CPU_SECONDS = 0.02

NO_FLUSH = (
    "it answers only once stdin is closed. Flush stdout after each reply, "
    "and read one line at a time rather than all of stdin"
)


class CannotStartError(UserError):
    def __init__(self, cause: str, log: str = "") -> None:
        tail = "".join(f"\n  | {line}" for line in visible_lines(log).splitlines()[-15:])
        super().__init__(cause + tail)
        self.cause = cause
        self.log = log


class DiedAtStartError(CannotStartError):
    """It ended without answering, which another first request might avoid."""


def start(launch: Launch, first_request: bytes, cancelled: Event) -> Process:
    """A process that has answered its first request, in whatever way."""
    try:
        process = Process(launch, cancelled)
    except FileNotFoundError:
        raise CannotStartError(
            f"no such command: {launch.words[0]}{_advice_for_a_script(launch)}"
        ) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise CannotStartError(
            f"{launch.words[0]} cannot be run: {reason}{_advice_for_a_script(launch)}"
        ) from None
    try:
        process.send(first_request)
        cause = _await_first_reply(process, launch, first_request, cancelled)
        if process.output.reply is None and process.status == CANNOT_TELL and launch.is_bridge:
            raise CannotStartError(visible_lines(process.output.log).strip())
        if process.output.reply is None:
            error_type = CannotStartError if process.status is None else DiedAtStartError
            raise error_type(cause, process.output.log)
    except BaseException:
        process.stop()
        raise
    return process


def ending(status: int) -> str:
    if status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"


def _advice_for_a_script(launch: Launch) -> str:
    if (launch.base / launch.words[0][:255]).is_file():
        return " (put its interpreter first, or make it executable and write ./ before it)"
    return ""


def _await_first_reply(process: Process, launch: Launch, request: bytes, cancelled: Event) -> str:
    """Wait for the reply. If none comes, return the reason."""
    deadline = time.monotonic() + launch.startup
    twin = None
    twin_answered = False
    cpu_seconds = -1.0
    try:
        while not process.wait(min(IDLE_SECONDS, deadline - time.monotonic())):
            if time.monotonic() >= deadline:
                return process.output.near_miss or (
                    f"no answer to a trivial first request within {launch.startup:g} s "
                    "(`startup` in id3check.yaml allows more)"
                )
            before, cpu_seconds = cpu_seconds, process.cpu_seconds
            if cpu_seconds - before > IDLE_CPU_SECONDS:
                continue
            if process.output.near_miss:
                return process.output.near_miss
            # Is it slow, or has it forgotten to flush? Start a second copy, the twin, and close its
            # stdin. The twin starts later, so if it answers first, the closing made it answer.
            if twin_answered:
                return NO_FLUSH
            if twin is None:
                twin = Process(launch, cancelled)
                twin.send(request, then_close=True)
            twin_answered = twin.wait(IDLE_SECONDS / 2) and twin.output.reply is not None
    finally:
        if twin is not None:
            twin.stop()
    return process.output.near_miss or f"it {ending(process.status or 0)} without answering"
