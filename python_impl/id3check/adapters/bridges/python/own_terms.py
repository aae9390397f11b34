"""Puts an expression of the author's in the terms of our call: `mode(data)` as `mode(table)`."""

from __future__ import annotations

import ast
from copy import deepcopy
from inspect import Parameter, ismodule

from .call_sites import CallSite, arguments_by_name
from .parts import reference
from .survey import Survey

BUILT_INS = {"dict", "enumerate", "len", "list", "max", "range", "set", "sorted", "tuple", "zip"}


class Terms:
    def __init__(
        self, site: CallSite, ours: ast.Call, parameters: list[Parameter], survey: Survey
    ) -> None:
        self._site = site
        self._survey = survey
        our_arguments = arguments_by_name(ours, parameters)
        self._ours = {
            theirs.id: our_arguments[name]
            for name, theirs in arguments_by_name(site.call, parameters).items()
            if isinstance(theirs, ast.Name) and name in our_arguments
        }
        """By the author's variables, what our call gives in their places."""

    def of(self, theirs: ast.expr, but_not: str = "") -> str:
        """Empty unless it is made from the call's other arguments alone, and fits any table.

        `but_not` is a variable for which our own argument will not do.
        """
        terms = {name: ours for name, ours in self._ours.items() if name != but_not}
        if isinstance(theirs, ast.Name) and theirs.id not in terms:
            theirs = self._site.only_value_of(theirs.id) or theirs
        read = variables_read(theirs)
        if read.isdisjoint(terms) or not _has_only_small_numbers(theirs):
            return ""
        for name in read - terms.keys():
            if not is_code(name, self._survey):
                return ""
            terms[name] = ast.Name(reference(name))
        return ast.unparse(_Replacing(terms).visit(deepcopy(theirs)))


def variables_read(value: ast.expr) -> set[str]:
    """But for those of its own loops."""
    names = [part for part in ast.walk(value) if isinstance(part, ast.Name)]
    return {it.id for it in names} - {it.id for it in names if isinstance(it.ctx, ast.Store)}


def is_code(name: str, survey: Survey) -> bool:
    """Is it a module or a function? A variable describes the author's table."""
    member = vars(survey.program.module).get(name)
    if member is None:
        return name in BUILT_INS
    return ismodule(member) or survey.is_own(member)


def _has_only_small_numbers(value: ast.expr) -> bool:
    """A greater one, or a word, may stand for a column of the author's table."""
    return {it.value for it in ast.walk(value) if isinstance(it, ast.Constant)} <= {0, 1, None}


class _Replacing(ast.NodeTransformer):
    def __init__(self, terms: dict[str, ast.expr]) -> None:
        self._terms = terms

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self._terms.get(node.id, node)
