"""Finding implementations by name, and applying what the command line says of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from id3check.adapters.config import ConfigFile, Entry
from id3check.adapters.implementation import Implementation
from id3check.plumbing.errors import UserError
from id3check.plumbing.files import INPUTS, SHIPPED, relative
from id3check.plumbing.schema import suggestion
from id3check.plumbing.yaml_text import Document

CONFIG_NAME = "id3check.yaml"
BUILT_IN_CONFIG = SHIPPED / "reference" / CONFIG_NAME

_FUNCTION_NAMES = {
    "r": re.compile(r".+\.[Rr](:[\w.]+)?"),
    "matlab": re.compile(r".+\.m(:\w+)?"),
    "python": re.compile(r".+\.(py|ipynb)(:[\w.]+)?|[\w.]+:[\w.]+"),
}


@dataclass(frozen=True)
class Overrides:
    declare: Sequence[str] = ()
    timeout: float | None = None
    articles: Path | None = None
    call: str | None = None
    tree: str | None = None
    cells: str | None = None
    accepts: Sequence[str] = ()
    python: str | None = None


class Registry:
    def __init__(self, config: Path | None = None, overrides: Overrides | None = None) -> None:
        self._overrides = overrides or Overrides()
        self._built_in = _read(BUILT_IN_CONFIG, (), is_built_in=True)
        self._own: dict[str, Implementation] = {}
        if config is not None:
            self._own = _read(config, ("--config", relative(config)))
        elif Path(CONFIG_NAME).exists():
            self._own = _read(Path(CONFIG_NAME), ())

    def everything(self) -> list[Implementation]:
        return [self.named(name) for name in self._built_in | self._own]

    def defaults(self) -> list[Implementation]:
        """What a bare `run` means: the user's own if there are any, else the built-ins."""
        chosen = self._own or self._built_in
        return [self.named(name) for name in chosen if chosen[name].entry.default]

    def named(self, name: str) -> Implementation:
        """One from an id3check.yaml, or a function: module:function, file.R:function, file.m."""
        known = self._built_in | self._own
        if name in known:
            return self._adjusted(known[name])
        for language, pattern in _FUNCTION_NAMES.items():
            if pattern.fullmatch(name):
                entry = Entry.model_validate({language: name})
                return self._adjusted(Implementation(name, entry, Path.cwd(), (name,)))
        raise UserError(
            f"there is no implementation called {name!r}{suggestion(name, list(known))}. "
            "`id3check list` shows the names; --command runs any adapter"
        )

    def from_command(self, command: str, name: str = "command") -> Implementation:
        if not command.strip():
            raise UserError("--command is empty")
        entry = Entry(command=command)
        return self._adjusted(Implementation(name, entry, Path.cwd(), ("--command", command)))

    def _adjusted(self, found: Implementation) -> Implementation:
        overrides = self._overrides
        entry = found.entry.model_copy(
            update={
                "dialect": found.declared.with_options(overrides.declare),
                "timeout": overrides.timeout or found.entry.timeout,
                "call": overrides.call or found.entry.call,
                "tree": overrides.tree or found.entry.tree,
                "cells": overrides.cells or found.entry.cells,
                "accepts": found.entry.accepts | dict(map(_accepted, overrides.accepts)),
                "interpreter": overrides.python or found.entry.interpreter,
            }
        )
        arguments = [*found.arguments]
        for assignment in overrides.declare:
            arguments += ["--declare", assignment]
        if overrides.timeout:
            arguments += ["--timeout", f"{overrides.timeout:g}"]
        articles = overrides.articles.resolve() if overrides.articles and entry.published else None
        if articles:
            arguments += ["--articles", relative(articles)]
        adjusted = replace(found, entry=entry, arguments=tuple(arguments), articles=articles)
        INPUTS.add(*adjusted.files())
        return adjusted


def _accepted(assignment: str) -> tuple[str, int | str | list[str]]:
    key, _, value = assignment.partition("=")
    if key == "labels":
        return key, value.split(",")
    return key, int(value) if value.isdecimal() else value


def _read(
    path: Path, options: tuple[str, ...], is_built_in: bool = False
) -> dict[str, Implementation]:
    document = Document(path)
    entries = ConfigFile.check(document.data, document.where).implementations
    return {
        name: Implementation(name, entry, path.resolve().parent, (name, *options), is_built_in)
        for name, entry in entries.items()
    }
