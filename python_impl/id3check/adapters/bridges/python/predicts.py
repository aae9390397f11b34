"""The plausible ways to ask the program for predictions, each as Python, likeliest first."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator
from functools import partial, reduce
from inspect import Parameter, getattr_static, isclass, isfunction, ismodule
from itertools import chain, islice
from types import ModuleType
from typing import Any, NoReturn

from ..errors import ProgramError
from ..hunches import Hunch
from ..predictions import Predict
from .arguments import Option, combinations, written
from .call_sites import arguments_by_name, is_called_after_a_check
from .descents import descending_functions
from .parts import reference
from .plain import cell, is_cell
from .survey import PREDICTS, Entry, Survey, attributes_of, methods_of, parameters_of
from .usage import as_it_is_used

_MOST_FUNCTIONS, _MOST = 5, 24
_QUERY, _TREE = "query", "tree"
_ASKING = {r"\btable": "tests", r"\brows": "queries", r"\blabels\b": "labels[:1] * len(queries)"}
_WITH_A_CLASS = {"test": "[*query, label]", "test_dict": "{**query_dict, target: label}"}
_OF_ROWS = re.compile(r"\b(table|rows)")
_OF_THE_RESULT = re.compile(r"result\.(\w+)\(")
_OF_A_CLASS = re.compile(r"(?:^|; )(\w+)\.\w+\([^;]*$")
_OF_FEATURES = re.compile(r"^values$|\bfeatures_array\b|\b(features|columns|values)\b.*[])}]")
_OF_COLUMNS = {"features", "columns", "values", "classes", "target", "target_number"}
TREE_NAME = re.compile(r"tree|node|root|model|^dt|^t$|clf|arbol|arvore", re.I)
FEATURES_NAME = re.compile(r"feat|attr|label|names|col|head", re.I)
_QUERY_NAME = re.compile(r"sample|row|inst|exampl|record|quer|test|data|^x$", re.I)
_TARGET_NAME = re.compile(r"target|goal|(class|label)_?(name|col|attr)", re.I)
_TRAINING_NAME = re.compile(r"train\w*|data(_?set)?|examples|df", re.I)
_DEFAULT_NAME = re.compile(r"default|fallback", re.I)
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


class PredictWays:
    """Finds them once for each call and each type of result."""

    def __init__(self, survey: Survey, pinned: list[str] | None) -> None:
        self._survey = survey
        self._pinned = pinned
        self._found: dict[tuple[str, type, type], list[str]] = {}

    def after(self, call: str, variables: dict[str, Any], with_functions: bool) -> list[str]:
        """The methods of the model and of the result, and perhaps the file's functions.

        `variables` are those that the call has left.
        """
        if self._pinned is not None:
            return self._pinned
        kinds = (call, type(variables.get("model")), type(variables["result"]))
        if kinds not in self._found:
            texts = partial(_texts, self._survey, variables, call, with_functions)
            # A helper that works must not stand in for a predict that does not.
            named = texts(self._is_a_predict)
            hunches = [] if named else [*texts(_may_predict), *texts(self._descends)]
            hunches += filter(None, map(_with_each_class, named or hunches.copy()))
            self._found[kinds] = [*named, *map(Hunch, hunches)]
        return self._found[kinds]

    def _is_a_predict(self, name: str) -> bool:
        """A function such as `decide_attribute` is part of the learner."""
        is_plain = re.search("predi|classif", name, re.I)
        return _is_named_so(name) and bool(is_plain or not self._survey.takes_a_logarithm(name))

    def _descends(self, name: str) -> bool:
        """Its name says nothing, but its code may go down a tree."""
        is_named = _may_predict(name) or _NO_PREDICT.search(name) or _OTHER_JOB.search(name)
        return not is_named and name in descending_functions(self._survey)

    def lacking_in_a_leaf(self, call: str, result: Any) -> dict[str, Predict]:
        """The methods of its other trees, if this one is a bare class and nothing allows for it."""
        if result is None or not is_cell(result):
            return {}
        texts = (text for kinds, found in self._found.items() if kinds[0] == call for text in found)
        return {
            text: partial(_no_such_method, method[1], result)
            for text in texts
            if (method := _OF_THE_RESULT.match(text)) and not isinstance(text, Hunch)
            if method[1] not in vars(self._survey.program.module)
            if not is_called_after_a_check(method[1], self._survey)
        }


def _with_each_class(text: str) -> str:
    """For a function that only says whether a row's class is the tree's. Empty if `text` gives it
    no such row."""
    *opening, call = text.split("; ")
    for name, row in _WITH_A_CLASS.items():
        if (changed := re.sub(rf"(?<![\w.]){name}(?=[,)])", row, call)) != call:
            return "; ".join([*opening, f"[label for label in classes if {changed}]"])
    return ""


def _no_such_method(method: str, result: Any) -> NoReturn:
    raise ProgramError(f"its tree is just the class {cell(result)!r}, which has no method {method}")


def trees_among(variables: dict[str, Any]) -> list[str]:
    """What may be the tree, once a call has left these variables."""
    model, result = variables.get("model"), variables["result"]
    trees = ["root"] if "root" in variables else []
    trees.append("model" if result is None or result is model else "result")
    if type(result) is tuple and len(result) > 1 and not isinstance(result[0], str):
        trees.append("result[0]")  # it may return its depth, say, beside the tree
    if result is not model and "root" in getattr(result, "__dict__", {}):
        trees.append("result.root")
    fields = getattr(model, "__dict__", {})
    return trees + [f"model.{name}" for name in fields if TREE_NAME.search(name)]


def _texts(
    survey: Survey,
    variables: dict[str, Any],
    call: str,
    with_functions: bool,
    fits: Callable[[str], bool],
) -> list[str]:
    model, result = variables.get("model"), variables["result"]
    trees, fields = trees_among(variables), getattr(model, "__dict__", {})
    queries = _queries(call, survey.program.libraries)
    names = list(dict.fromkeys(["features", "columns", *_about_its_features(call)]))

    shared = _given_to_the_learner(call, variables)
    tables = [Option(1.4, it, "table") for it in _arguments_in(call) if it.startswith("table")]

    texts = []
    predictors = _methods(survey, model, result, fits)
    if model is None and (owner := _OF_A_CLASS.search(call)):
        predictors = chain(predictors, _beside_a_static_learner(owner[1], survey, fits))
    if with_functions:
        is_kept_in_a_global = result is None and model is None and "root" not in variables
        functions = _functions(survey, [] if is_kept_in_a_global else trees, fits)
        if is_kept_in_a_global:
            trees = [f"program.{name}" for name in _variables_for_trees(survey)]
        predictors = chain(predictors, functions)
    for name, parameters in islice(predictors, _MOST_FUNCTIONS):
        first_called = name.partition("(")[0]
        if f"{first_called}(" in call:  # it is the learner
            continue
        required = [one for one in parameters if one.default is one.empty]
        query = _named_query(required)
        by_names = [
            shared.get(one.name, tables[:1] if _TRAINING_NAME.fullmatch(one.name) else [])
            + _options(one.name, trees, names, queries if query in ("", one.name) else [])
            for one in required
        ]
        # These come after, since another function may use the same name for something else.
        by_use = [as_it_is_used(one, survey) + it for one, it in zip(required, by_names)]
        ways = _arguments(required, by_names)
        if by_use != by_names:
            ways += _arguments(required, by_use)
        texts += [f"{name}({arguments})" for arguments in dict.fromkeys(ways)]
    # Some leave it to their caller to store the tree that `fit` returns.
    empty = [name for name in fields if TREE_NAME.search(name) and fields[name] is None]
    if result is not None and result is not model and len(empty) == 1:
        texts += [f"model.{empty[0]} = result; {it}" for it in texts if it.startswith("model.")]
    return texts


def _arguments(parameters: list[Parameter], slots: list[list[Option]]) -> list[str]:
    """The likeliest, each as it stands between the brackets."""
    ways = (options for _, options in combinations(slots))
    asking = [way for way in ways if [option.role for option in way].count(_QUERY) == 1]
    return [written(parameters, way) for way in asking[:_MOST]]


def _methods(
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
            yield f"{opening}{holder}.{name}", parameters_of(getattr(thing, name))


def _saving_its_tree(model: Any, predict: str) -> str:
    """The method, such as `train`, that writes the file from which that one loads the tree."""

    def uses(method: str, function: str) -> bool:
        return function in Entry(method, getattr(model, method)).words

    if not uses(predict, "load"):
        return ""
    saving = (it for it in methods_of(type(model)) if uses(it, "dump"))
    return next((it for it in saving if not parameters_of(getattr(model, it))), "")


def _beside_a_static_learner(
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


def _functions(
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


def _in_other_modules(survey: Survey, fits: Callable[[str], bool]) -> Iterator[_Predictor]:
    for module in survey.program.modules[1:]:
        members = _own_members(survey, module)
        for name in _by_promise(list(filter(fits, members))):
            parameters = parameters_of(members[name])
            if any(TREE_NAME.search(one.name) for one in parameters):
                yield f"from {module.__name__} import {name}; {name}", parameters


def _own_members(survey: Survey, module: ModuleType) -> dict[str, Any]:
    return {name: member for name, member in vars(module).items() if survey.is_own(member)}


def _variables_for_trees(survey: Survey) -> list[str]:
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


def _may_predict(name: str) -> bool:
    return bool(_MAY_PREDICT.search(name)) and not _NO_PREDICT.search(name)


def _by_promise(names: list[str]) -> list[str]:
    return sorted(names, key=lambda name: (name.startswith("_"), "predi" not in name, len(name)))


def _queries(call: str, libraries: set[str]) -> list[str]:
    queries = ["query_dict", "query", "queries", "queries_dicts"]
    if "pandas" in libraries or "_frame" in call:
        queries += ["queries_frame", "query_series", "tests_frame", "query_frame"]
    if "numpy" in libraries or "_array" in call:
        queries += ["queries_array", "query_array"]
    if "_array" in call and "_frame" not in call:
        # Another form may do on the probes, and fail where an array would not.
        queries.sort(key=lambda query: not query.endswith("_array"))
    queries += ["query_object", "test", "tests", "test_class_first", "queries_with_header"]
    return list(dict.fromkeys([*queries, "test_dict", *_like_its_table(call)]))


def _like_its_table(call: str) -> Iterator[str]:
    """The queries, made in the way that the call made the table."""
    for text in filter(_OF_ROWS.search, _arguments_in(call)):
        for old, new in _ASKING.items():
            text = re.sub(old, new, text)
        yield from (text, f"{text}[0]")


def _about_its_features(call: str) -> Iterator[str]:
    """A predict often wants the same account of the features as the learner did."""
    for text in _arguments_in(call):
        if _OF_FEATURES.search(text) and not _OF_ROWS.search(text):
            yield text


def _given_to_the_learner(call: str, variables: dict[str, Any]) -> dict[str, list[Option]]:
    """By its parameters' names, what describes the columns. A predict may want that again."""
    made = getattr(ast.parse(call.strip()).body[-1], "value", None)
    if not isinstance(made, ast.Call):
        return {}
    holder, *steps = ast.unparse(made.func).split(".")
    try:
        parameters = parameters_of(reduce(getattr, steps, variables[holder]))
    except (KeyError, AttributeError):  # as for `result.show()`, which has replaced `result`
        return {}
    return {
        name: [Option(0, text, "names")]
        for name, argument in arguments_by_name(made, parameters).items()
        if (text := ast.unparse(argument)) in _OF_COLUMNS
    }


def _arguments_in(call: str) -> Iterator[str]:
    for statement in ast.parse(call.strip()).body:
        made = getattr(statement, "value", None)
        if isinstance(made, ast.Call):
            yield from map(ast.unparse, [*made.args, *(it.value for it in made.keywords)])


def _named_query(parameters: list[Parameter]) -> str:
    """Of three or more, the only one whose name asks for a row. Empty if there is no such."""
    asking = [
        one.name
        for one in parameters
        if _QUERY_NAME.search(one.name)
        if not (TREE_NAME.search(one.name) or FEATURES_NAME.search(one.name))
    ]
    return asking[0] if len(asking) == 1 and len(parameters) > 2 else ""


def _options(name: str, trees: list[str], names: list[str], queries: list[str]) -> list[Option]:
    if _DEFAULT_NAME.search(name):
        return [Option(0, "majority")]
    if "depth" in name.lower():
        return [Option(0, "deep_enough"), Option(0.5, "0")]
    is_tree, is_features = TREE_NAME.search(name), FEATURES_NAME.search(name)
    options = [Option(0 if is_tree else 2, text, _TREE) for text in trees]
    if_unnamed = 3 if queries else 1.6
    options += [Option(0 if is_features else if_unnamed, text, "names") for text in names]
    options.append(Option(1.5, "None"))
    if _TARGET_NAME.search(name):
        options.append(Option(0.1, "target"))
    if name.lower().endswith("values"):
        options.append(Option(0.5, "values"))
    cost = 4 if is_tree else 1 if is_features else 0
    return options + [Option(cost + n / 20, text, _QUERY) for n, text in enumerate(queries)]
