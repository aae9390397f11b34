"""The functions and methods of the program's that may predict."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from inspect import Parameter, getattr_static, isclass, isfunction, ismodule
from types import ModuleType
from typing import Any

from .descents import descending_functions
from .fields import readers_fields, setting
from .parts import reference
from .survey import PREDICTS, Entry, Survey, attributes_of, methods_of, parameters_of

TREE_NAME = re.compile(r"tree|node|root|model|^dt|^t$|clf|arbol|arvore", re.I)
FEATURES_NAME = re.compile(r"feat|attr|label|lbl|names|col|head", re.I)
# These score or change a tree, or predict with something else.
_OTHER_JOB = re.compile(
    r"classifier|classification_|proba|accura|forest|print|save|write|^_*prun", re.I
)
# These often name a predict, and often something else.
_MAY_PREDICT = re.compile(
    r"^_*pre[dv]|prognos|[ck]lass?if|test|eval|^validate$|search|look_?up|travel|apply|"
    r"decision$|determine|^dfs$|judge|^answer$|^find$|^transform$|"
    r"(get|find)_?(label|class|leaf|result|ans|outcome|decision)",
    re.I,
)
_NO_PREDICT = re.compile(r"accura|forest|print|save|write|load|read|prun|split|train|plot", re.I)

_Predictor = tuple[str, list[Parameter]]
"""What comes before the bracket of its call, and its parameters."""


def is_a_predict(survey: Survey, name: str) -> bool:
    """A function such as `decide_attribute` is part of the learner."""
    is_plain = re.search("predi|classif", name, re.I)
    if not _is_named_so(name) or _only_parts_rows(survey, name):
        return False
    return bool(is_plain or not survey.takes_a_logarithm(name))


def _only_parts_rows(survey: Survey, name: str) -> bool:
    """As `classify(rows, feature)` may, for the gain."""
    is_for_a_tree = "predi" in name.lower() or name in descending_functions(survey)
    return not is_for_a_tree and survey.serves_a_score(name)


def descends(survey: Survey, name: str) -> bool:
    """Its name says nothing, but its code may go down a tree."""
    is_named = may_predict(name) or _NO_PREDICT.search(name) or _OTHER_JOB.search(name)
    return not is_named and name in descending_functions(survey)


def methods_that_fit(
    survey: Survey, model: Any, result: Any, fits: Callable[[str], bool]
) -> Iterator[_Predictor]:
    functions = _own_members(survey, survey.program.module)
    holders = {"model": model} if result is model else {"model": model, "result": result}
    if not any(map(fits, [*methods_of(type(model)), *methods_of(type(result)), *functions])):
        fields = getattr(model, "__dict__", {}).items()  # it may be left to the root
        holders |= {f"model.{name}": it for name, it in fields if TREE_NAME.search(name)}
    for holder, thing in holders.items():
        names = list(filter(fits, methods_of(type(thing))))
        is_own = survey.is_own(type(thing))
        if not is_own:
            names = list(filter(_is_named_so, names))
        for name in _by_promise(names):
            saving = _saving_its_tree(thing, name) if is_own else ""
            opening = f"{holder}.{saving}(); " if saving else ""
            if is_own and holder == "model":
                fields = readers_fields(Entry("", type(thing), name), survey)
                opening += setting({it: fields[it] for it in fields if not hasattr(thing, it)})
            yield f"{opening}{holder}.{name}", parameters_of(getattr(thing, name))


def _saving_its_tree(model: Any, predict: str) -> str:
    """The method, such as `train`, that writes the file from which that one loads the tree."""

    def uses(method: str, function: str) -> bool:
        return function in Entry(method, getattr(model, method)).words

    if not uses(predict, "load"):
        return ""
    saving = (it for it in methods_of(type(model)) if uses(it, "dump"))
    return next((it for it in saving if not parameters_of(getattr(model, it))), "")


def beside_a_static_learner(
    owner: str, survey: Survey, fits: Callable[[str], bool]
) -> Iterator[_Predictor]:
    """The call has made no object of its class. One that predicts must be given the tree."""
    kind = vars(survey.program.module).get(owner)
    if not (isclass(kind) and survey.is_own(kind)):
        return
    fields = sorted(filter(TREE_NAME.search, attributes_of(kind) - set(methods_of(kind))))
    for name in _by_promise(list(filter(fits, methods_of(kind)))):
        method = getattr(kind, name)
        if not isfunction(getattr_static(kind, name)):
            yield f"{owner}.{name}", parameters_of(method)
        elif not any(one.default is one.empty for one in parameters_of(kind)):
            stored = "".join(f"model.{field} = result; " for field in fields[:1])
            yield f"model = {owner}(); {stored}model.{name}", parameters_of(method, skip_self=True)


def functions_that_fit(
    survey: Survey, trees: list[str], fits: Callable[[str], bool]
) -> Iterator[_Predictor]:
    """`trees` is empty if the learner itself has put its tree in a global variable."""
    members = _own_members(survey, survey.program.module)
    names = _by_promise(list(filter(fits, members)))
    if not names:
        yield from _in_other_modules(survey, fits)
    for name in names:
        parameters = parameters_of(members[name])
        if sum(one.default is one.empty for one in parameters) > 1:
            yield reference(name), parameters
        # Otherwise it would use some other tree than the one that was just grown.
        elif variable := _global_tree(survey, Entry(name, members[name])):
            for opening in [f"program.{variable} = {tree}; " for tree in trees] or [""]:
                yield opening + reference(name), parameters
    if trees:
        yield from _of_classes_that_take_a_tree(survey, trees[0], fits)


def _in_other_modules(survey: Survey, fits: Callable[[str], bool]) -> Iterator[_Predictor]:
    for module in survey.program.modules[1:]:
        members = _own_members(survey, module)
        for name in _by_promise(list(filter(fits, members))):
            parameters = parameters_of(members[name])
            if any(TREE_NAME.search(one.name) for one in parameters):
                yield f"from {module.__name__} import {name}; {name}", parameters


def _of_classes_that_take_a_tree(
    survey: Survey, tree: str, fits: Callable[[str], bool]
) -> Iterator[_Predictor]:
    """As in `Classifier(tree, names).classify(row)`."""
    for module in survey.program.modules:
        for name, kind in vars(module).items():
            if not (isclass(kind) and survey.is_defined_in(module, kind)):
                continue
            required = [one.name for one in parameters_of(kind) if one.default is one.empty]
            arguments = [_tree_or_features(it, tree) for it in required]
            if arguments.count(tree) != 1 or not all(arguments):
                continue
            is_known = vars(survey.program.module).get(name) is kind
            opening = "" if is_known else f"from {module.__name__} import {name}; "
            for method in _by_promise(list(filter(fits, methods_of(kind)))):
                parameters = parameters_of(getattr(kind, method), skip_self=True)
                yield f"{opening}{name}({', '.join(arguments)}).{method}", parameters


def _tree_or_features(parameter: str, tree: str) -> str:
    if TREE_NAME.search(parameter):
        return tree
    return "features" if FEATURES_NAME.search(parameter) else ""


def _own_members(survey: Survey, module: ModuleType) -> dict[str, Any]:
    return {name: member for name, member in vars(module).items() if survey.is_own(member)}


def variables_for_trees(survey: Survey) -> list[str]:
    variables = vars(survey.program.module).items()
    named = [(name, it) for name, it in variables if TREE_NAME.search(name)]
    return [name for name, it in named if not (callable(it) or ismodule(it))]


def _global_tree(survey: Survey, function: Entry) -> str:
    """The one global variable from which it may take the tree. Empty if there is none."""
    variables = vars(survey.program.module)
    names = {name for name in survey.globals_read_by(function) if TREE_NAME.search(name)}
    trees = [name for name in names if not callable(variables.get(name))]
    return trees[0] if len(trees) == 1 and not ismodule(variables.get(trees[0])) else ""


def _is_named_so(name: str) -> bool:
    return bool(PREDICTS.search(name)) and not _OTHER_JOB.search(name)


def may_predict(name: str) -> bool:
    return bool(_MAY_PREDICT.search(name)) and not _NO_PREDICT.search(name)


def _by_promise(names: list[str]) -> list[str]:
    return sorted(names, key=lambda name: (name.startswith("_"), "predi" not in name, len(name)))
