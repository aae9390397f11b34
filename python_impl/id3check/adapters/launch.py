"""How to start an adapter, and keeping its relative paths valid from another folder."""

# os.path rather than pathlib: it says False for a word too long to be a file's name, and it keeps
# a trailing slash.
# ruff: noqa: PTH110, PTH112, PTH118

import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Self

from id3check.adapters.bridges import chance
from id3check.spec.scope import EVERYTHING, Scope

DEFAULT_TIMEOUT = 30.0
DEFAULT_STARTUP = 30.0

_LONE_DOT = re.compile(r"(^|[\s=:])\.($|[\s:;])")
_SHELL_WORD = re.compile(r"""'[^']*'|"[^"]*"|[^\s'";&|<>()]+""")


@dataclass(frozen=True)
class Launch:
    words: tuple[str, ...]
    base: Path = field(default_factory=Path.cwd)
    """The folder against which the relative paths among the words were typed."""
    runs_in_base: bool = False
    environment: Mapping[str, str] = field(default_factory=dict)
    timeout: float = DEFAULT_TIMEOUT
    startup: float = DEFAULT_STARTUP
    scope: Scope = EVERYTHING
    is_bridge: bool = False
    """Is the adapter one of ours, which explains itself when it gives up?"""

    def seeded(self, number: int) -> Self:
        """Fixes the order of Python's sets, unless the user has, and a bridge's random draws."""
        hash_seed = os.environ.get("PYTHONHASHSEED") or str(number)
        seeds = {"PYTHONHASHSEED": hash_seed, chance.VARIABLE: str(number)}
        return replace(self, environment={**seeds, **self.environment})

    @property
    def argv(self) -> list[str]:
        """The words, with their relative paths made absolute unless it runs in `base`."""
        if self.runs_in_base:
            return list(self.words)
        program = self.words[0]
        argv = [self._anchor(program) if "/" in program else program]
        for before, word in pairwise(self.words):
            if before == "-c" and Path(program).name in ("sh", "bash"):
                argv.append(_SHELL_WORD.sub(self._in_script, word))
            else:
                argv.append(word if before == "-m" else self._anchor_argument(word))
        return argv

    @property
    def links(self) -> dict[str, Path]:
        """Names that `argv` leaves alone but that may be paths, as `build` in `java -cp build`.

        Such a word may as well be a subcommand or part of some code, so it is not rewritten: the
        scratch folder gets a link of that name. A lone dot may be this folder or a decimal point,
        so with one, everything here gets a link.
        """
        # A bridge's first three words are ours: Python, start.py and its JSON.
        typed = self.argv[3:] if self.is_bridge else self.argv[1:]
        words = [word for word in typed if not word.startswith("/") or ":" in word]
        if any(_LONE_DOT.search(word) for word in words):
            return {path.name: path for path in self.base.iterdir()}
        names = {name for word in words for name in re.findall(r"(?<![\w./-])\w[\w.-]*", word)}
        return {name: self.base / name for name in names if os.path.exists(self.base / name)}

    @property
    def env(self) -> dict[str, str]:
        env = {**os.environ, **self.environment}
        # `python -m name` looks for the module in the folder where it was typed.
        search = [str(self.base)] if "-m" in self.words else []
        search += [
            str(self.base / entry) for entry in env.get("PYTHONPATH", "").split(":") if entry
        ]
        return env | {"PYTHONPATH": ":".join(search)} if search else env

    def _anchor_argument(self, word: str) -> str:
        """A path, `--option=path` or a list such as Java's `classes:lib/*`."""
        if (anchored := self._anchor(word)) != word:
            return anchored
        option, equals, value = word.partition("=")
        if equals and re.fullmatch(r"[-\w.]+", option):
            return f"{option}={self._anchor_argument(value)}"
        if ":" in word and re.fullmatch(r"[-\w./*:]+", word):
            return ":".join(map(self._anchor, word.split(":")))
        return word

    def _anchor(self, word: str) -> str:
        """The word as an absolute path if it looks like a relative one; else as it is."""
        path = self.base / word
        exists = os.path.exists(path)
        may_be_created = "/" in word.rstrip("/") and os.path.isdir(path.parent)
        is_relative = re.search(r"[./]", word) and not word.startswith("/") and word != "."
        return os.path.join(self.base, word) if is_relative and (exists or may_be_created) else word

    def _in_script(self, token: re.Match[str]) -> str:
        word = token[0].strip("'\"")
        anchored = self._anchor(word)
        return token[0] if word == anchored else shlex.quote(anchored)
