"""Which of the R files beside a program belong to it.

In a folder of submissions they are other authors' work, and must not mend this one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..r_matlab.functions import reached_from
from ..r_matlab.program import Function
from ..serve import Message
from .functions import function_of

# A folder with more holds many programs, and reading them all would take long.
_MOST_FILES = 30


@dataclass(frozen=True)
class Neighbour:
    file: str
    script: str
    functions: Mapping[str, Function]

    @classmethod
    def of(cls, described: Message) -> Neighbour:
        functions = {one["name"]: function_of(one) for one in described["functions"]}
        return cls(described["file"], described["script"], functions)

    def grows_a_tree_with(self, name: str) -> bool:
        reached = {one: reached_from(one, self.functions) for one in self.functions}
        return any(one != name and {one, name} <= reached[one] for one in reached)


def files_beside(file: Path) -> list[Path]:
    files = [one for one in sorted(file.parent.glob("*.[Rr]")) if one != file and one.is_file()]
    return files if len(files) <= _MOST_FILES else []


def drivers(neighbours: list[Neighbour], own: Mapping[str, Function]) -> list[Neighbour]:
    """The scripts that call the program's functions, and so may load its packages."""
    return [
        neighbour
        for neighbour in neighbours
        if own.keys().isdisjoint(neighbour.functions)
        and any(f"{name}(" in neighbour.script for name in own)
    ]


def helpers(
    neighbours: list[Neighbour], own: Mapping[str, Function], exists: Callable[[str], bool]
) -> Iterator[tuple[Function, Neighbour]]:
    """The functions that it calls and lacks, where just one file has each and is no program."""
    known = set(own)
    waiting = list(own.values())
    while waiting:
        for name in sorted(waiting.pop().mentions - known):
            known.add(name)
            homes = [neighbour for neighbour in neighbours if name in neighbour.functions]
            if len(homes) == 1 and not homes[0].grows_a_tree_with(name) and not exists(name):
                waiting.append(homes[0].functions[name])
                yield waiting[-1], homes[0]
