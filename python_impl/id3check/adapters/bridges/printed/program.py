"""Runs the command on one table."""

from __future__ import annotations

import math
import os
import re
import shlex
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import BlockedError, CannotTellError
from .files import FileForm
from .words import Words

MAX_OUTPUT_MB = 32
_POLL_SECONDS = 0.01
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


@dataclass(frozen=True)
class Printout:
    words: Words
    status: int
    output: str
    errors: str
    as_printed: str = ""
    """The output before any codes in it were turned into words."""


@dataclass(frozen=True)
class Program:
    command: list[str]
    folder: str

    def __str__(self) -> str:
        words = [word.replace(self.folder + "/", "") for word in self.command]
        return " ".join(
            word if word in ("{csv}", "{arff}") else shlex.quote(word) for word in words
        )

    def takes(self, placeholder: str) -> bool:
        return any(placeholder in word for word in self.command)

    def run(self, words: Words, form: FileForm, seconds: float = math.inf) -> Printout:
        """With no limit of its own, a hang lasts until the host stops this worker."""
        with TemporaryDirectory() as name:
            folder = Path(name, "work")
            command = self.command
            for kind in ("csv", "arff"):
                if self.takes(f"{{{kind}}}"):
                    file = folder / (form.name or f"table.{kind}")
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_text(form.text(kind, words), "utf-8")
                    command = _filled(command, f"{{{kind}}}", str(file))
            streams = [Path(name, "output"), Path(name, "errors")]
            status = self._finish(command, folder if form.name else None, streams, seconds)
            output, errors = (
                _COLOUR.sub("", path.read_text("utf-8", "replace")).replace(f"{folder}/", "")
                for path in streams
            )
        in_words = words.from_codes(output) if form.has_codes else output
        return Printout(words, status, in_words, errors, as_printed=output)

    def _finish(
        self, command: list[str], cwd: Path | None, streams: list[Path], seconds: float
    ) -> int:
        # Appending keeps what a program writes to /dev/stdout by name.
        with streams[0].open("ab") as output, streams[1].open("ab") as errors:
            try:
                child = subprocess.Popen(
                    command,
                    cwd=cwd,
                    # `java Id3` looks for Id3.class in the folder where it was typed.
                    env={"CLASSPATH": self.folder, **os.environ},
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=errors,
                    start_new_session=True,
                )
            except OSError as error:
                raise CannotTellError(f"{command[0]} cannot be run: {error.strerror}") from None
        deadline = time.monotonic() + seconds
        with child, _killer_of(child.pid):
            while child.poll() is None and _size(streams) <= MAX_OUTPUT_MB * 2**20:
                if time.monotonic() > deadline:
                    raise BlockedError(f"it did not end within {seconds:g} s")
                time.sleep(_POLL_SECONDS)
        if _size(streams) > MAX_OUTPUT_MB * 2**20:
            raise BlockedError(f"it printed more than {MAX_OUTPUT_MB} MB")
        return child.returncode


def _killer_of(group: int) -> subprocess.Popen[bytes]:
    """Kills a process group once its own stdin closes: after `with`, or if this worker is killed.

    It shares neither session nor environment with the worker, so it is not killed along with it.
    """
    return subprocess.Popen(
        ["/bin/sh", "-c", f"read _; kill -s KILL -- -{group}"],
        env={},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def _size(files: list[Path]) -> int:
    return sum(file.stat().st_size for file in files)


def _filled(command: list[str], placeholder: str, path: str) -> list[str]:
    is_shell = Path(command[0]).name in ("sh", "bash")
    return [
        word.replace(placeholder, shlex.quote(path) if is_shell and before == "-c" else path)
        for before, word in zip(["", *command], command)
    ]
