"""Undoes what a fit leaves behind, so that the probes affect neither each other nor any case."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterable
from types import ModuleType
from typing import Any

# A longer list is the author's data. It is put back as a whole, but its rows are not looked into.
_LONGEST_SEARCHED = 20
_OF_TREES = re.compile(r"Node$|^Tree$|^(Di)?[Gg]raph$")


class State:
    """The modules' variables, and what can be changed through them: lists, sets, dictionaries,
    the program's own classes and objects, a library's nodes, and its functions' defaults."""

    def __init__(self, modules: list[ModuleType], within: Iterable[Any] | None = None) -> None:
        """`within` limits it to what can be changed through those things."""
        self._names = {module.__name__ for module in modules}
        self._saved: dict[int, tuple[Any, Any]] = {}
        waiting: list[Any] = list(modules if within is None else within)
        while waiting:
            thing = waiting.pop()
            if id(thing) not in self._saved:
                waiting += self._save(thing)

    @property
    def has_grown(self) -> bool:
        """Does a list, a set or a dictionary have more items than it had?"""
        kept = self._saved.values()
        return any(isinstance(it, (list, set, dict)) and len(it) > len(old) for it, old in kept)

    def restore(self) -> None:
        for holder, saved in self._saved.values():
            if isinstance(holder, list):
                holder[:] = saved
            elif isinstance(holder, (set, dict)):
                holder.clear()
                holder.update(saved)
            elif inspect.isclass(holder):
                for name in _variables(holder).keys() - saved.keys():
                    delattr(holder, name)
                for name, value in saved.items():
                    if vars(holder).get(name) is not value:
                        setattr(holder, name, value)
            else:
                vars(holder).clear()
                vars(holder).update(saved)

    def _save(self, thing: Any) -> list[Any]:
        """Returns what the thing holds."""
        if isinstance(thing, (list, set, dict)):
            self._saved[id(thing)] = (thing, thing.copy())
            items = thing.values() if isinstance(thing, dict) else thing
            return list(items) if len(thing) <= _LONGEST_SEARCHED else []
        if isinstance(thing, (staticmethod, classmethod)):
            return [thing.__func__]
        if not (self._is_own(thing) or _is_a_node(thing)):
            return []
        saved = _variables(thing) if inspect.isclass(thing) else dict(vars(thing))
        self._saved[id(thing)] = (thing, saved)
        held = list(_variables(thing).values())
        if inspect.isclass(thing):
            held.append(vars(thing).get("__init__"))
        if inspect.isfunction(thing):
            held += [*(thing.__defaults__ or ()), thing.__kwdefaults__]
        return held

    def _is_own(self, thing: Any) -> bool:
        if inspect.ismodule(thing):
            return thing.__name__ in self._names
        owner = thing if inspect.isclass(thing) or inspect.isfunction(thing) else type(thing)
        return owner.__module__ in self._names and hasattr(thing, "__dict__")


def _is_a_node(thing: Any) -> bool:
    """Of a library such as anytree, too."""
    return _OF_TREES.search(type(thing).__name__) is not None and hasattr(thing, "__dict__")


def _variables(thing: Any) -> dict[str, Any]:
    return {name: value for name, value in vars(thing).items() if not name.startswith("__")}
