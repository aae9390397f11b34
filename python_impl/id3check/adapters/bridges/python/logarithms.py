"""Notes the numbers whose logarithms the program takes. See ../weighing.py for their use."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import ModuleType
from typing import Any
from unittest.mock import patch

LOGARITHMS = {"log", "log2", "log10"}
_BY_LIBRARY = {"math": LOGARITHMS, "numpy": LOGARITHMS, "scipy.stats": {"entropy"}}


@contextmanager
def noting_logarithms(modules: list[ModuleType]) -> Iterator[list[float]]:
    """`modules` are the program's, which may have imported a logarithm under any name."""
    noted: list[float] = []

    def noting(function: Callable[..., Any]) -> Callable[..., Any]:
        def take(argument: Any, *rest: Any, **keywords: Any) -> Any:
            with suppress(TypeError, ValueError, ZeroDivisionError):
                numbers = _numbers_in(argument)
                total = sum(numbers) if function.__name__ == "entropy" else 1  # that takes counts
                noted.extend(number / total for number in numbers)
            return function(argument, *rest, **keywords)

        return take

    libraries = [sys.modules[name] for name in _BY_LIBRARY if name in sys.modules]
    functions = [getattr(it, name) for it in libraries for name in _BY_LIBRARY[it.__name__]]
    with ExitStack() as stack:
        for module in [*libraries, *modules]:
            for name, thing in list(vars(module).items()):
                if any(thing is function for function in functions):
                    stack.enter_context(patch.object(module, name, noting(thing)))
        yield noted


def _numbers_in(argument: Any) -> list[float]:
    if numpy := sys.modules.get("numpy"):
        return list(numpy.asarray(argument, float).ravel().tolist())
    return [float(argument)]
