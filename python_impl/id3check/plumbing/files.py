"""Reading files within limits, writing them whole, and never writing over one that was read."""

import os
import shutil
import sys
from collections.abc import Hashable, Iterable
from pathlib import Path
from uuid import uuid4

from id3check.plumbing.errors import UserError

MEGABYTE = 1 << 20
STDIN = Path("-")
YAML_SUFFIXES = (".yaml", ".yml")
_CODE_SUFFIXES = (".py", ".ipynb", ".r", ".rmd", ".m", ".java", ".c", ".cpp", ".cs", ".js", ".mjs")

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries fixtures/ and reference/ inside the package; a checkout has them at its top.
SHIPPED = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parents[1]


class Inputs:
    """Every file that the command reads, so that no output can take the place of one."""

    def __init__(self) -> None:
        self._files: set[Hashable] = set()

    def forget(self) -> None:
        self._files.clear()

    def add(self, *paths: Path) -> None:
        """`read_bytes` does this itself. Call it for files that another process reads."""
        self._files.update(map(_identity, paths))

    def check_outputs(self, paths: Iterable[Path | None]) -> None:
        """Call it once the inputs are read and before the work, so that no work is wasted."""
        written: set[Hashable] = set()
        for path in filter(None, paths):
            identity = _identity(path)
            if identity in self._files and (path.is_file() or not path.exists()):
                raise UserError(f"{path}: this is an input; write to another file")
            if identity in written and not _is_stream(path):
                raise UserError(f"{path}: two outputs are given this one file")
            written.add(identity)


INPUTS = Inputs()


def read_bytes(path: Path, megabytes: int) -> bytes:
    INPUTS.add(Path("/dev/stdin") if path == STDIN else path)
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


def check_report_paths(*paths: Path | None) -> None:
    """Reports and models are never YAML or code, so such a file is someone's work.

    `run --csv submissions/*`, with the sheet's name forgotten, would take the first for it.
    """
    INPUTS.check_outputs(paths)
    for path in filter(None, paths):
        if path.suffix.lower() in _CODE_SUFFIXES and path.is_file():
            raise UserError(f"{path}: a program's file; write to another file")
        if path.suffix.lower() in YAML_SUFFIXES and path.is_file():
            with path.open("rb") as stream:
                is_our_json = stream.read(10) == b'{"format":'
            if not is_our_json:
                raise UserError(f"{path}: a YAML file, such as a case; write to another file")


def would_replace(path: Path, text: str) -> bool:
    """Is there a file at the path that holds something else?"""
    return path.is_file() and not _is_stream(path) and path.read_bytes() != _encoded(text)


def write_text(path: Path, text: str) -> None:
    """Write an output of the command."""
    INPUTS.check_outputs([path])
    rewrite_text(path, text)


def rewrite_text(path: Path, text: str) -> None:
    """Write a file that the command may have read, as when it updates a baseline."""
    try:
        if _is_stream(path):
            _append(path, _encoded(text))
        else:
            _replace(path.resolve(), _encoded(text))
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from None


def relative(path: Path, start: Path = Path()) -> str:
    """A path as results and baselines hold it: never absolute."""
    return Path(os.path.relpath(path, start)).as_posix()


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


def _identity(path: Path) -> Hashable:
    """The same for every name of one file, whether or not it exists yet."""
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino


def _descriptor_of(path: Path) -> int | None:
    """Which of our open streams the path leads to, as /dev/stdout does."""
    numbers = [1, 2]
    if path.name.isdecimal() and path.parent.name == "fd":
        numbers.append(int(path.name))
    return next((n for n in numbers if _identity(path) == _identity(Path(f"/dev/fd/{n}"))), None)


def _is_stream(path: Path) -> bool:
    """Devices, pipes and GitHub's step summary are shared with other writers."""
    summary = os.environ.get("GITHUB_STEP_SUMMARY")
    if summary and _identity(path) == _identity(Path(summary)):
        return True
    return path.exists() and (not path.is_file() or _descriptor_of(path) is not None)


def _append(path: Path, data: bytes) -> None:
    descriptor = _descriptor_of(path)
    sys.stdout.flush()
    # Opening a redirected stream again would give it a second position, and mix the two outputs.
    with path.open("ab") if descriptor is None else os.fdopen(os.dup(descriptor), "wb") as stream:
        stream.write(data)


def _replace(path: Path, data: bytes) -> None:
    """In one step, so that an interruption leaves the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}.draft")
    try:
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
