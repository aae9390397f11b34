"""Where the author's own code calls the learner, and what it gives each parameter there."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from inspect import Parameter, isclass
from pathlib import Path

from .neighbours import files_importing
from .survey import Entry, Survey

_MOST_NEIGHBOURS = 4
_LOOPS = (ast.For, ast.While, ast.ListComp, ast.DictComp, ast.GeneratorExp, ast.Lambda)


@dataclass(frozen=True)
class Given:
    """An argument as the author wrote it."""

    name: str
    """Of the variable or the field that holds it. Empty if it is written out in the call."""
    value: ast.expr
    """The argument itself or, if a variable was set just for the call, what it was set to."""
    beside: dict[str, str]
    """The variables that the call gives, each with the name of its parameter."""


@dataclass(frozen=True)
class CallSite:
    file: str
    call: ast.Call
    scope: list[ast.AST]
    """All parts of the function that makes the call, or of the file's top level."""
    caller: str
    """That function's name. Empty at the top level."""

    @property
    def is_in_a_loop(self) -> bool:
        return any(isinstance(it, _LOOPS) and self.call in ast.walk(it) for it in self.scope)

    @property
    def place(self) -> str:
        return f"{Path(self.file).name}, line {self.call.lineno}"

    def given(self, parameters: list[Parameter]) -> dict[str, Given]:
        """By the parameter's name."""
        if any(isinstance(argument, ast.Starred) for argument in self.call.args):
            return {}
        arguments = arguments_by_name(self.call, parameters)
        beside = {it.id: name for name, it in arguments.items() if isinstance(it, ast.Name)}
        return {
            name: Given(getattr(it, "attr", getattr(it, "id", "")), self._traced(it), beside)
            for name, it in arguments.items()
        }

    def only_value_of(self, variable: str) -> ast.expr | None:
        """None unless it is set just once, before the call."""
        stores = [
            part
            for part in self.scope
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
            if part.id == variable
        ]
        for part in self.scope:
            if isinstance(part, ast.Assign) and part.targets == stores:
                return part.value if part.lineno < self.call.lineno else None
        return None

    def fields_set_before(self) -> Iterator[tuple[str, ast.expr]]:
        """On the object whose method it calls."""
        holder = ast.unparse(getattr(self.call.func, "value", self.call))
        for part in self.scope:
            if isinstance(part, ast.Assign) and part.lineno < self.call.lineno:
                field = part.targets[0]
                if isinstance(field, ast.Attribute) and ast.unparse(field.value) == holder:
                    yield field.attr, part.value

    def steps_after(self) -> Iterator[tuple[str, bool]]:
        """The functions that get its result alone, and whether what each returns replaces that."""
        assignments = (part for part in self.scope if isinstance(part, ast.Assign))
        trees = [ast.unparse(it.targets[0]) for it in assignments if it.value is self.call]
        later = [it for it in self.scope if isinstance(it, (ast.Assign, ast.Expr))]
        for part in sorted(later, key=lambda it: it.lineno):
            call = part.value
            if part.lineno <= self.call.lineno or not isinstance(call, ast.Call) or call.keywords:
                continue
            targets = list(map(ast.unparse, getattr(part, "targets", [])))
            if trees and list(map(ast.unparse, call.args)) == trees and targets in ([], trees):
                yield ast.unparse(call.func), bool(targets)

    def tests_around(self) -> Iterator[ast.expr]:
        """Those of each `if` that it lies in."""
        for part in self.scope:
            if isinstance(part, ast.If) and self.call in ast.walk(part):
                yield part.test

    def _traced(self, argument: ast.expr) -> ast.expr:
        if not isinstance(argument, ast.Name):
            return argument
        earlier = [
            part
            for part in self.scope
            if isinstance(part, ast.Name)
            and part.id == argument.id
            and part.lineno < self.call.lineno
        ]
        # A list that starts empty and is then filled is no empty list.
        for part in self.scope:
            if isinstance(part, ast.Assign) and part.targets == earlier:
                return part.value
        return argument


def call_sites(name: str, entry: Entry, survey: Survey) -> list[CallSite]:
    """The calls of a function, class or method of this name, but for the learner's own."""
    inner = {code.co_name for code in survey.code_of(entry)} - {"__init__"}
    if entry.name == name and not entry.method:
        inner.add(name)
    return [
        CallSite(file, part, scope, caller)
        for file, statements in _files(survey).items()
        for caller, scope in _scopes(statements, inner)
        for part in scope
        if isinstance(part, ast.Call) and name_called(part) == name
        if not _is_on_another_object(part, scope, survey)
    ]


def is_called_once(entry: Entry, survey: Survey) -> bool:
    """Does one way alone lead to it from the top level of a script, and that through no loop?"""
    names = [entry.method or entry.name]
    while names[-1]:
        sites = call_sites(names[-1], entry, survey)
        if len(sites) != 1 or sites[0].is_in_a_loop or sites[0].caller in names:
            return False
        names.append(sites[0].caller)
    return True


def _is_on_another_object(call: ast.Call, scope: list[ast.AST], survey: Survey) -> bool:
    """Authors compare their own `fit` with scikit-learn's."""
    holder = ast.unparse(getattr(call.func, "value", call))
    makers = [
        vars(survey.program.module).get(name_called(part.value))
        for part in scope
        if isinstance(part, ast.Assign) and isinstance(part.value, ast.Call)
        if ast.unparse(part.targets[0]) == holder
    ]
    return bool(makers) and all(isclass(it) and not survey.is_own(it) for it in makers)


@cache
def is_called_after_a_check(method: str, survey: Survey) -> bool:
    """Does any code but the method's own call it, and also look at a type or catch an error?"""
    for statements in _files(survey).values():
        for _, scope in _scopes(statements, {method}):
            called = {name_called(part) for part in scope if isinstance(part, ast.Call)}
            catches = any(isinstance(part, ast.Try) for part in scope)
            if method in called and (catches or called & {"isinstance", "type", "hasattr"}):
                return True
    return False


@cache
def argument_counts(function: str, survey: Survey) -> set[int]:
    """How many each call of it gives, but for its own."""
    return {
        len(part.args) + len(part.keywords)
        for statements in _files(survey).values()
        for _, scope in _scopes(statements, {function})
        for part in scope
        if isinstance(part, ast.Call) and name_called(part) == function
    }


def arguments_by_name(call: ast.Call, parameters: list[Parameter]) -> dict[str, ast.expr]:
    by_place = {one.name: argument for one, argument in zip(parameters, call.args)}
    return by_place | {it.arg: it.value for it in call.keywords if it.arg}


def name_called(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", getattr(call.func, "id", "")))


@cache
def _files(survey: Survey) -> dict[str, list[ast.stmt]]:
    """The program's statements, and those of the files beside it that import it."""
    program = survey.program
    files: dict[str, list[ast.stmt]] = {}
    if program.path.suffix in (".py", ".ipynb"):
        for file, statement in program.statements(program.path):
            files.setdefault(file, []).append(statement)
    for path in files_importing(program.path)[:_MOST_NEIGHBOURS]:
        with suppress(SyntaxError, ValueError):
            files[str(path)] = [statement for _, statement in program.statements(path)]
    return files


def _scopes(
    statements: list[ast.stmt], left_out: set[str], name: str = ""
) -> Iterator[tuple[str, list[ast.AST]]]:
    """The parts that lie in no function, and then those of each function or class, by name."""
    parts: list[ast.AST] = list(statements)
    definitions = []
    for part in parts:
        if isinstance(part, (ast.FunctionDef, ast.ClassDef)):
            definitions.append(part)
        else:
            parts += ast.iter_child_nodes(part)
    yield name, parts
    for definition in definitions:
        if definition.name not in left_out:
            yield from _scopes(definition.body, left_out, definition.name)
