"""Reading files within limits, writing them whole, and finding those that ship with id3check."""

import os
import shutil
import sys
from pathlib import Path
from uuid import uuid4

from id3check.base.errors import UserError

MEGABYTE = 1 << 20
STDIN = Path("-")

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries fixtures/ and reference/ inside the package; a checkout has them at its top.
SHIPPED = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parents[1]


def read_bytes(path: Path, megabytes: int) -> bytes:
    limit = megabytes * MEGABYTE
    too_large = UserError(f"{path}: larger than the limit of {megabytes} MB")
    try:
        if path != STDIN and path.stat().st_size > limit:
            raise too_large
        with sys.stdin.buffer if path == STDIN else path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise too_large
    return data


def write_text(path: Path, text: str) -> None:
    """Replace a file in one step, so that an interruption leaves the old one or the new one."""
    data = text.encode("utf-8", "backslashreplace")
    try:
        if path.exists() and not path.is_file():  # /dev/stdout, a pipe: nothing to replace
            path.write_bytes(data)
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{uuid4().hex}.draft")
        try:
            draft.write_bytes(data)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from None


def relative(path: Path, start: Path = Path()) -> str:
    """A path as results and baselines hold it: never absolute."""
    return Path(os.path.relpath(path, start)).as_posix()
