"""One adapter process: talking to it without ever blocking, and ending all that it started."""

import os
import selectors
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from uuid import uuid4

import psutil

from id3check.adapters.launch import Launch
from id3check.adapters.output import Output

# How soon a death is noticed when a grandchild keeps the pipes open.
POLL_SECONDS = 0.05
CHUNK_BYTES = 1 << 16
# A child can leave the process group (Octave under oct2py does), but it keeps its environment.
MARKER = "ID3CHECK_WORKER"


class Process:
    def __init__(self, launch: Launch, cancelled: Event) -> None:
        self._cancelled = cancelled
        self._marker = uuid4().hex
        self._scratch = TemporaryDirectory(prefix="id3check-", ignore_cleanup_errors=True)
        self.scratch = Path(self._scratch.name)
        try:
            for name, target in launch.links.items():
                (self.scratch / name).symlink_to(target)
            self._child = subprocess.Popen(
                launch.argv,
                cwd=launch.base if launch.runs_in_base else self.scratch,
                # Temporary files of a killed adapter then go with the scratch folder.
                env={"TMPDIR": str(self.scratch), **launch.env, MARKER: self._marker},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
            )
        except BaseException:
            self._scratch.cleanup()
            raise
        assert self._child.stdin and self._child.stdout and self._child.stderr
        self._stdin, self._stdout = self._child.stdin, self._child.stdout
        os.set_blocking(self._stdin.fileno(), False)
        self._pipes = selectors.DefaultSelector()
        self._pipes.register(self._stdout, selectors.EVENT_READ)
        self._pipes.register(self._child.stderr, selectors.EVENT_READ)
        self._unsent = memoryview(b"")
        self.output = Output()

    @property
    def status(self) -> int | None:
        """The exit status, or None while it runs."""
        return self._child.poll()

    @property
    def cpu_seconds(self) -> float:
        """Processor time used so far, by its children too."""
        total = 0.0
        with suppress(psutil.Error):
            parent = psutil.Process(self._child.pid)
            for process in (parent, *parent.children(recursive=True)):
                total += sum(process.cpu_times()[:4])
        return total

    def send(self, request: bytes, then_close: bool = False) -> None:
        self._pump(0)  # what trails the last reply belongs to that case
        self.output = Output()
        self._unsent = memoryview(request)
        self._pipes.register(self._stdin, selectors.EVENT_WRITE)
        self._write()
        if then_close and not self._unsent:
            self._stdin.close()

    def wait(self, seconds: float) -> bool:
        """Exchange bytes until there is a reply or the process has ended. False if neither."""
        deadline = time.monotonic() + seconds
        while self.output.reply is None:
            if self._cancelled.is_set():
                raise KeyboardInterrupt
            if self.status is not None:
                while self._pump(0) and time.monotonic() < deadline:
                    pass
                self.output.add_stdout(b"\n")
                break
            if (left := deadline - time.monotonic()) <= 0:
                return False
            self._pump(min(left, POLL_SECONDS))
        return True

    @property
    def is_ready(self) -> bool:
        """Is it running, with all of the last request taken?"""
        return self.status is None and not self._unsent

    def stop(self, grace: float = 0) -> None:
        """Close stdin, allow `grace` seconds for a clean exit, then kill whatever remains."""
        try:
            self._stdin.close()
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(grace)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
            for process in psutil.process_iter():
                with suppress(psutil.Error, OSError):
                    if process.environ().get(MARKER) == self._marker:
                        process.kill()
            with self._child:  # closes the pipes and reaps
                self._pipes.close()
            self._scratch.cleanup()

    def _pump(self, seconds: float) -> bool:
        """Read and write whatever is ready within so many seconds. False if nothing was."""
        ready = self._pipes.select(seconds)
        for key, _ in ready:
            if key.fileobj is self._stdin:
                self._write()
            elif not (chunk := os.read(key.fd, CHUNK_BYTES)):
                self._pipes.unregister(key.fileobj)
            elif key.fileobj is self._stdout:
                self.output.add_stdout(chunk)
            else:
                self.output.add_stderr(chunk)
        return bool(ready)

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._stdin.fileno(), self._unsent) :]
        except BlockingIOError:
            return
        except BrokenPipeError:
            self._unsent = memoryview(b"")
        if not self._unsent:
            self._pipes.unregister(self._stdin)
