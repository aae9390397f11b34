"""Tells an error that is due to how id3check ran the program from one that is the author's."""

from __future__ import annotations

import re
import sys
import traceback

from . import python_2
from .load import OTHER_PYTHON, Program
from .unknown import Unknown
from .watch import summary

_REMOVED = re.compile(
    r"'(DataFrame|Series)' object has no attribute '(ix|append|iteritems|as_matrix|get_value)'"
    r"|module 'numpy' has no attribute '(int|float|str|object|mat)'|`np\.\w+` was removed"
    r"|module 'scipy\.stats' has no attribute 'itemfreq'"
    r"|None cannot be a node"  # in networkx
    r"|\bremoved in (SciPy|NumPy|pandas)\b"
)


def obstacle(error: BaseException, program: Program) -> str:
    """Why the program cannot be judged by this error. Empty if it can."""
    described = program.own.describe(error)
    if not program.own.places(error):
        return f"the call fails: {summary(error)}"
    if isinstance(error, (ModuleNotFoundError, FileNotFoundError, EOFError)):
        return _with_advice(f"it needs a module, a file or input: {described}")
    if isinstance(error, TypeError) and Unknown.__name__ in str(error):
        return f"it uses a parameter that id3check gave no value: {described}"
    missing = re.search(r"(?:^name|^module '.*' has no attribute) '(\w+)'", str(error))
    if missing and (why := program.unset.get(missing[1], program.unset.get("*"))):
        return _with_advice(f"it uses {missing[1]}, which {why}")
    if not program.is_python_2:
        return ""
    is_an_old_name = missing and python_2.may_have_known(missing[1], program.syntax)
    if is_an_old_name or python_2.DIFFERENCES.search(summary(error)):
        return f"Python 2 may differ here: {described}"
    return ""


def with_its_age(described: str, error: BaseException) -> str:
    """Adds, to the error of a line that once worked, where it still does."""
    if python_2.CLEAR_SIGNS.search(described):
        return f"{described}; that works in Python 2 only"
    if _REMOVED.search(described):
        return f"{described}; that works in an older library only, which --python can name"
    if _takes_a_mode_for_an_array(error):
        return f"{described}; stats.mode gave arrays before SciPy 1.11, and does with keepdims=True"
    return described


def _takes_a_mode_for_an_array(error: BaseException) -> bool:
    if "scipy.stats" not in sys.modules or "invalid index to scalar" not in str(error):
        return False
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return "mode" in frame.f_code.co_names


def _with_advice(reason: str) -> str:
    return f"{reason}. {OTHER_PYTHON}" if "ModuleNotFoundError" in reason else reason
