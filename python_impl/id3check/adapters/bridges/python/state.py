"""Undoes what a fit leaves behind, so that the probes affect neither each other nor any case."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from types import ModuleType
from typing import Any


class State:
    """The modules' variables, with the lists, sets and dictionaries in them, in their classes
    and in their functions' defaults."""

    def __init__(self, modules: list[ModuleType]) -> None:
        holders = [holder for module in modules for holder in _holders(module)]
        self._saved = [(it, it.copy()) for it in holders if isinstance(it, (list, set, dict))]

    def restore(self) -> None:
        for holder, saved in self._saved:
            if isinstance(holder, list):
                holder[:] = saved
            else:
                holder.clear()
                holder.update(saved)


def _holders(module: ModuleType) -> Iterator[Any]:
    yield vars(module)
    members = [member for name, member in vars(module).items() if not name.startswith("__")]
    for member in list(members):
        if inspect.isclass(member) and member.__module__ == module.__name__:
            members += [it for name, it in vars(member).items() if not name.startswith("__")]
            members.append(member.__init__)
    for member in members:
        yield member
        if inspect.isfunction(member):
            yield from member.__defaults__ or ()
