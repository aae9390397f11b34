"""Loads the program for its definitions. A top-level statement that fails is passed over."""

from __future__ import annotations
import __future__

import ast
import builtins
import importlib
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from ..errors import CannotTellError
from . import python_2
from .neighbours import (
    files_of_predicts,
    files_of_scores,
    files_of_table_types,
    imports_from,
    relative_levels,
)
from .source import (
    DEFINITIONS,
    globals_set_in,
    is_for_scripts,
    names_set_by,
    redefinitions,
    statements,
    with_hidden_definitions,
)
from .watch import OwnCode, Stopped, summary

OTHER_PYTHON = "To run it with a Python that has its modules, add: --python PATH"

_SHOWN = 3


class Program:
    """While it loads, it is also Python's finder and loader for the user's own modules."""

    def __init__(self, folder: Path, file: str, startup: float, converter: str | None) -> None:
        """With a `converter`, which is id3check's own Python, its files are read as Python 2."""
        self.own = OwnCode(folder)
        self._home = (folder / file).parent
        self._usual_path = {*sys.path, str(folder)}
        self.is_python_2 = converter is not None
        self._converter = converter
        self._is_loaded = False
        self._statements: dict[Path, list[tuple[str, ast.stmt]]] = {}
        self.passed_over: list[str] = []
        self.unset: dict[str, str] = {}
        """The names that top-level code would have set in a normal run, and why it did not."""
        self.not_imported: set[str] = set()
        self._undefined: list[tuple[ModuleType, str, ast.stmt, str]] = []
        """The imports and definitions that failed, each with its file and its note."""
        self._seconds = startup / 3  # for one statement

        os.environ["MPLBACKEND"] = "Agg"  # a plot's window would wait to be closed
        sys.argv[:] = [file]
        ask, builtins.input = builtins.input, _refuse_input
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        try:
            self.module = self._import(folder, file)
            self.path = Path(self.module.__file__ or file)
            self._define_again()
            if file.endswith(".py"):
                self._import_neighbours(folder / file)
        except SyntaxError as error:
            where = f"{Path(error.filename or file).name}, line {error.lineno}"
            raise CannotTellError(f"{type(error).__name__}: {error.msg} ({where})") from None
        except (ImportError, OSError, ValueError) as error:
            raise CannotTellError(f"{file} cannot be loaded: {summary(error)}") from None
        finally:
            sys.meta_path.remove(self)
            builtins.input = ask
        self._is_loaded = True
        self.libraries = {"numpy", "pandas"} & sys.modules.keys()
        """Those that it has imported. Trying a call may import them too."""

    @property
    def notes(self) -> list[str]:
        # Most of what fails does so for want of a name that an earlier statement was to set.
        causes = [text for text in self.passed_over if ": NameError" not in text]
        shown = (causes or self.passed_over)[:_SHOWN]
        notes = [python_2.NOTE] if self.is_python_2 else []
        for text in shown:
            where = " (it runs in an empty folder)" if ": FileNotFoundError" in text else ""
            notes.append(f"Passed over {text}{where}")
        if rest := len(self.passed_over) - len(shown):
            notes.append(f"Passed over {rest} more of its top-level statements.")
        notes += redefinitions(self._statements.get(self.path, []))
        if self.lacking_definitions and self.lacks_a_module:
            notes.append(OTHER_PYTHON)
        pyplot = sys.modules.get("matplotlib.pyplot")
        if pyplot and pyplot.get_fignums():
            notes.append("Its plots are not shown.")
        return notes

    @property
    def lacking_definitions(self) -> dict[str, str]:
        """The file's functions and classes that could not be defined, each with the reason."""
        return {
            statement.name: note
            for module, _, statement, note in self._undefined
            if module is self.module and isinstance(statement, (ast.FunctionDef, ast.ClassDef))
        }

    @property
    def lacks_a_module(self) -> bool:
        return any("ModuleNotFoundError" in text for text in self.passed_over)

    @cached_property
    def modules(self) -> list[ModuleType]:
        """The program's module, and those of the user's that it imported."""
        return list(dict.fromkeys([self.module, *self._own_modules().values()]))

    @cached_property
    def syntax(self) -> list[ast.AST]:
        """Every statement and expression in its files."""
        trees = [statement for found in self._statements.values() for _, statement in found]
        return [part for tree in trees for part in ast.walk(tree)]

    @cached_property
    def texts(self) -> set[str]:
        constants = (part.value for part in self.syntax if isinstance(part, ast.Constant))
        return {constant for constant in constants if isinstance(constant, str)}

    @cached_property
    def names(self) -> set[str]:
        """The names in its code, with or without a dot before them."""
        return {getattr(part, "attr", getattr(part, "id", "")) for part in self.syntax}

    @cached_property
    def names_called(self) -> set[str]:
        return {getattr(it.func, "id", "") for it in self.syntax if isinstance(it, ast.Call)}

    def statements(self, path: Path) -> list[tuple[str, ast.stmt]]:
        if path not in self._statements:
            self._statements[path] = statements(path, self.passed_over, self._converter)
        return self._statements[path]

    def execute(self, statement: ast.stmt, file: str, names: dict[str, Any]) -> None:
        if self.is_python_2 and "__divide__" not in names:
            names.update(python_2.BUILT_INS)
        is_lazy = names.get("annotations") is __future__.annotations
        flags = __future__.annotations.compiler_flag if is_lazy else 0
        exec(compile(ast.Module([statement], []), file, "exec", flags, dont_inherit=True), names)
        _leave_graphs_undrawn()

    @contextmanager
    def importing_afresh(self) -> Iterator[None]:
        """Any further module of the user's is forgotten afterwards, since it may read a table."""
        kept = self.modules
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            self.forget(but=kept)

    def forget(self, but: Sequence[ModuleType] = ()) -> None:
        for name, module in self._own_modules().items():
            if module not in but:
                del sys.modules[name]

    def _own_modules(self) -> dict[str, ModuleType]:
        return {
            name: module
            for name, module in list(sys.modules.items())
            if self.own.has(str(getattr(module, "__dict__", {}).get("__file__")))
        }

    def _import(self, folder: Path, file: str) -> ModuleType:
        if not file.endswith((".py", ".ipynb")):
            sys.path.insert(0, str(folder))
            module = importlib.import_module(file)
            self.own.folders.append(Path(module.__file__ or folder / file).parent)
            return module

        path = (folder / file).resolve(strict=True)
        root = path.parents[min(relative_levels(path), len(path.parents) - 1)]
        while (root / "__init__.py").exists():
            root = root.parent
        # On the path, model/model.py would hide its own package.
        hides_its_package = (path.parent / f"{path.parent.name}.py").exists()
        has_init = (path.parent / "__init__.py").exists()
        first = [root] if hides_its_package and not has_init else [root, path.parent]
        sys.path[:0] = dict.fromkeys(map(str, first))
        sys.path.append(str(folder))  # as when a script in the project's folder imports it
        for outer in [root, root.parent]:
            if imports_from(outer.name, path):
                sys.path.append(str(outer.parent))
                self.own.folders.append(outer)
        self.own.folders.append(root)
        *packages, stem = path.relative_to(root).with_suffix("").parts
        is_taken = (packages or [stem])[0] in sys.modules
        if path.suffix == ".py" and "." not in "".join([*packages, stem]) and not is_taken:
            module = importlib.import_module(".".join([*packages, stem]))
            if getattr(module, "__file__", None) == str(path):
                return module
        # Its name is none that Python can import, or is another module's.
        spec = spec_from_file_location("program", path, loader=self)  # type: ignore[arg-type]
        assert spec is not None
        module = sys.modules["program"] = module_from_spec(spec)
        self.exec_module(module)
        return module

    def _define_again(self) -> None:
        """Modules that import each other may load only in the order of the author's main script."""
        if not any("circular import" in note for note in self.passed_over):
            return
        for failed in list(self._undefined):
            module, file, statement, note = failed
            with suppress(Exception, SystemExit, Stopped):
                self._run(statement, file, module)
                self._undefined.remove(failed)
                self.passed_over.remove(note)

    def _import_neighbours(self, path: Path) -> None:
        """A learner need not import its table's class, its score or its predict."""
        for files in (files_of_table_types(path), files_of_scores(path), files_of_predicts(path)):
            others = [other for other in files if other.stem.isidentifier()]
            if len(others) == 1 and others[0] != path and others[0].stem not in sys.modules:
                with suppress(ImportError, SyntaxError):
                    names = [self.module.__package__, others[0].stem]
                    importlib.import_module(".".join(filter(None, names)))

    def _run(self, statement: ast.stmt, file: str, module: ModuleType) -> None:
        with self.own.limited(self._seconds, self._seconds, is_probe=False):
            self.execute(statement, file, vars(module))

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec is None and path is None:
            spec = self._find_from_its_folder(name)
        if spec is None and path is None and self.is_python_2:
            spec = self._find_beside_its_importer(name)
        if spec and spec.origin and spec.origin.endswith(".py") and self.own.has(spec.origin):
            spec.loader = self  # type: ignore[assignment]
            return spec
        if spec is None and path is None:
            _refuse_other_capitals(name)
        return None

    def _find_from_its_folder(self, name: str) -> ModuleSpec | None:
        """After `sys.path.append("../lib")`, which leads nowhere from the empty scratch folder."""
        for entry in sys.path:
            if isinstance(entry, str) and entry not in self._usual_path:
                way = os.path.relpath(entry) if Path(entry).is_absolute() else entry
                folder = (self._home / way).resolve()
                if spec := PathFinder.find_spec(name, [str(folder)]):
                    self.own.folders.append(folder)
                    return spec
        return None

    def _find_beside_its_importer(self, name: str) -> ModuleSpec | None:
        """Python 2 also looked in the folder of the module that imports."""
        files = [str(module.__file__) for module in reversed(self._own_modules().values())]
        return PathFinder.find_spec(name, [str(Path(file).parent) for file in files])

    def create_module(self, spec: ModuleSpec) -> None:
        """None asks Python for a module of the usual kind."""

    def exec_module(self, module: ModuleType) -> None:
        for file, statement in with_hidden_definitions(self.statements(Path(str(module.__file__)))):
            if self._is_loaded:  # what fails in a script's own import is the script's failure
                self.execute(statement, file, vars(module))
                continue
            where = f"{Path(file).name}, line {statement.lineno}"
            why = f"is set only when the file is run as a script ({where})"
            try:
                self._run(statement, file, module)
            except (Exception, SystemExit, Stopped) as error:
                self.passed_over.append(f"{where}: {summary(error)}")
                if isinstance(statement, DEFINITIONS):
                    self._undefined.append((module, file, statement, self.passed_over[-1]))
                why = f"was to be set by code that was passed over ({self.passed_over[-1]})"
                if str(error) == "it takes too long":
                    self._seconds /= 4
            else:
                if isinstance(statement, ast.FunctionDef):
                    if statement.name != "main":
                        why = f"is set only by {statement.name} ({where})"
                    self.unset |= dict.fromkeys(globals_set_in(statement), why)
                if not is_for_scripts(statement):
                    continue
            for name in names_set_by(statement):
                if name not in vars(module):
                    self.unset.setdefault(name, why)
                    if isinstance(statement, (ast.Import, ast.ImportFrom)):
                        self.not_imported.add(name)


def _refuse_other_capitals(module: str) -> None:
    """No other Python would help where `import node` is meant to find Node.py."""
    for file in Path(sys.path[0]).glob("*.py"):
        if file.stem.lower() == module.lower():
            raise ImportError(f"No module named {module!r}; the file's name is {file.name}")


def _refuse_input(prompt: object = "") -> NoReturn:
    raise Stopped("it asks for input")


def _leave_graphs_undrawn() -> None:
    """To draw the tree of each table takes long, may need the program `dot`, and opens windows."""
    if figures := sys.modules.get("matplotlib.figure"):
        figures.Figure.savefig = _draw_nothing
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        vars(pyplot)["savefig"] = _draw_nothing
    for name in ("Digraph", "Graph", "Source"):
        if kind := getattr(sys.modules.get("graphviz"), name, None):
            kind.render = kind.view = _draw_nothing


def _draw_nothing(*arguments: object, **keywords: object) -> str:
    return ""
