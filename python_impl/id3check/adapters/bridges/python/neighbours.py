"""The files beside a script that belong with it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from .source import does_something, is_for_scripts

_TABLE = re.compile(r"data|table|set$", re.I)
_LOGARITHM = re.compile(rb"log(2|10)? *\(")
_DEFINES_GAIN = re.compile(rb"^(def|class) \w*gain", re.I | re.M)
_OF_SCORES = re.compile(r"gain|entrop|impurit|criteri|heuristic", re.I)
_A_PREDICT = rb"def (get_?|make_?)?(predict|classify)"
# A function, or a method of a class that takes the tree.
_A_PREDICT_OF_ITS_OWN = re.compile(
    rb"(^|def __init__\(self, *\w*tree[\s\S]*?)" + _A_PREDICT, re.I | re.M
)


def files_of_table_types(path: Path) -> Iterator[Path]:
    """The files beside a script that only define things, such as a table that it seems to use."""
    used = {name.decode() for name in re.findall(rb"\.(\w+)", path.read_bytes())}
    for other in sorted(path.parent.glob("*.py")):
        body = _body(other)
        methods = {
            method.name
            for kind in body
            if isinstance(kind, ast.ClassDef) and _TABLE.search(kind.name)
            for method in kind.body
            if isinstance(method, ast.FunctionDef) and not method.name.startswith("__")
        }
        if methods & used and _only_defines(body):
            yield other


def files_of_scores(path: Path) -> Iterator[Path]:
    """For a learner that takes no logarithm: the files with a gain that are imported with it,
    or that are named for scores and only define things."""
    if _LOGARITHM.search(path.read_bytes()):
        return
    scripts = files_importing(path)
    for other in sorted(path.parent.glob("*.py")):
        if not (other.is_file() and _DEFINES_GAIN.search(other.read_bytes())):
            continue
        is_for_scores = _OF_SCORES.search(other.stem) and _only_defines(_body(other))
        if is_for_scores or set(scripts) & set(files_importing(other)):
            yield other


def files_of_predicts(path: Path) -> Iterator[Path]:
    """For a learner with no predict: the files with one that go with it, and only define things.

    Any other file beside it may be another student's.
    """
    if re.search(_A_PREDICT, path.read_bytes(), re.I):
        return
    if not (scripts := set(files_importing(path))):
        return
    for other in sorted(path.parent.glob("*.py")):
        has_one = other.is_file() and _A_PREDICT_OF_ITS_OWN.search(other.read_bytes())
        if has_one and scripts & {other, *files_importing(other)} and _only_defines(_body(other)):
            yield other


def files_importing(path: Path) -> list[Path]:
    imports = re.compile(rf"^[ \t]*(from|import) .*\b{re.escape(path.stem)}\b".encode(), re.M)
    return [
        other
        for other in sorted(path.parent.glob("*.py"))
        if other != path and other.is_file() and imports.search(other.read_bytes())
    ]


def files_using(path: Path) -> list[Path]:
    """Those that import it, and then those that import one of them."""
    direct = files_importing(path)
    further = [other for one in direct for other in files_importing(one) if other != path]
    return list(dict.fromkeys([*direct, *further]))


def syntax_errors_beside(path: Path) -> Iterator[str]:
    """Those of the files that import it. A learner may be valid Python 3 by chance."""
    for other in files_importing(path):
        try:
            ast.parse(other.read_bytes())
        except (SyntaxError, ValueError) as error:
            yield f"{type(error).__name__}: {error}"


def imports_from(package: str, path: Path) -> bool:
    """As `from src.utils import gain` does from `src`."""
    line = rf"\b(from|import) +{re.escape(package)}(\.\w| +import\b)"
    return package.isidentifier() and bool(re.search(line.encode(), path.read_bytes()))


def relative_levels(path: Path) -> int:
    """How many packages its imports say that it is in. They need no `__init__.py`."""
    imports = (it for it in _body(path) if isinstance(it, ast.ImportFrom))
    return max((it.level for it in imports), default=0)


def _body(path: Path) -> list[ast.stmt]:
    """Empty if it cannot be read."""
    try:
        return ast.parse(path.read_bytes()).body
    except (OSError, SyntaxError, ValueError):
        return []


def _only_defines(body: list[ast.stmt]) -> bool:
    return bool(body) and all(is_for_scripts(it) or not does_something(it) for it in body)
