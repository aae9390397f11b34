"""Keeps what a program prints out of the log."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def silence() -> Iterator[None]:
    """What the program prints while it is loaded, or tried on a table of ours, belongs to no
    case's log."""
    log = os.dup(2)
    with Path(os.devnull).open("w") as nowhere:
        _send_output_to(nowhere.fileno())
    try:
        yield
    finally:
        _send_output_to(log)
        os.close(log)


def _send_output_to(descriptor: int) -> None:
    sys.stdout.flush()
    sys.stderr.flush()
    os.dup2(descriptor, 1)
    os.dup2(descriptor, 2)
