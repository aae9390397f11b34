"""Writes the calls of a function that may predict, likeliest first."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator
from functools import reduce
from inspect import Parameter
from itertools import chain, islice, permutations, product
from typing import Any

from .arguments import Option, combinations, written
from .call_sites import argument_counts, arguments_by_name
from .predict_functions import (
    FEATURES_NAME,
    TREE_NAME,
    beside_a_static_learner,
    functions_that_fit,
    methods_that_fit,
    variables_for_trees,
)
from .survey import Survey, parameters_of
from .usage import as_it_is_used

_MOST_FUNCTIONS, _MOST, _MOST_FORMS = 5, 24, 8
_QUERY, _TREE = "query", "tree"
_ASKING = {r"\btable": "tests", r"\brows": "queries", r"\blabels\b": "labels[:1] * len(queries)"}
_OF_ROWS = re.compile(r"\b(table|rows)")
_OF_A_CLASS = re.compile(r"(?:^|; )(\w+)\.\w+\([^;]*$")
_OF_FEATURES = re.compile(r"^values$|\bfeatures_array\b|\b(features|columns|values)\b.*[])}]")
_OF_COLUMNS = {"features", "columns", "values", "classes", "target", "target_number"}
_QUERY_NAME = re.compile(r"sample|row|inst|exampl|record|quer|test|data|^x$", re.I)
_TARGET_NAME = re.compile(r"target|goal|(class|label)_?(name|col|attr)", re.I)
_TRAINING_NAME = re.compile(r"train\w*|data(_?set)?|examples|df", re.I)
_DEFAULT_NAME = re.compile(r"default|fallback", re.I)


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


def predict_calls(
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
    predictors = methods_that_fit(survey, model, result, fits)
    if model is None and (owner := _OF_A_CLASS.search(call)):
        predictors = chain(predictors, beside_a_static_learner(owner[1], survey, fits))
    if with_functions:
        is_kept_in_a_global = result is None and model is None and "root" not in variables
        functions = functions_that_fit(survey, [] if is_kept_in_a_global else trees, fits)
        if is_kept_in_a_global:
            trees = [f"program.{name}" for name in variables_for_trees(survey)]
        predictors = chain(predictors, functions)
    for name, parameters in islice(predictors, _MOST_FUNCTIONS):
        first_called = name.partition("(")[0]
        if f"{first_called}(" in call:  # it is the learner
            continue
        required = [one for one in parameters if one.default is one.empty]
        required = required or [it for it in parameters[:1] if _QUERY_NAME.search(it.name)]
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
        if "numpy" in survey.program.libraries:
            ways += _with_names_in_an_array(required, trees)
        if not any(TREE_NAME.search(one.name) for one in required):
            ways += _in_every_order(required, trees[:1], queries)
        # If its author leaves an optional tree out, to give it would hide a bug.
        if len(required) not in argument_counts(re.split(r"[. ]", name)[-1], survey):
            ways += _with_an_optional_tree(ways, parameters, trees)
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


def _with_names_in_an_array(parameters: list[Parameter], trees: list[str]) -> list[str]:
    """As `row[names == feature]` needs them."""
    queries = ["query_array", "queries_array"]
    slots = [_options(one.name, trees, ["features_array"], queries) for one in parameters]
    return [way for way in _arguments(parameters, slots)[:4] if "features_array" in way]


def _in_every_order(parameters: list[Parameter], trees: list[str], queries: list[str]) -> list[str]:
    """The tree, a row and perhaps the features, for parameters whose names do not tell which."""
    if len(parameters) not in (2, 3):
        return []
    return [
        written(parameters, [Option(0, text) for text in order])
        for tree, query in product(trees, queries[:_MOST_FORMS])
        for order in permutations([tree, query, "features"][: len(parameters)])
    ]


def _with_an_optional_tree(
    ways: list[str], parameters: list[Parameter], trees: list[str]
) -> list[str]:
    """As in `predict(row, tree=None)`, whose default may never have been tried."""
    optional = [one.name for one in parameters if one.default is None]
    return [
        f"{way}, {name}={tree}"
        for name in list(filter(TREE_NAME.search, optional))[:1]
        for tree in trees[:2]
        for way in ways[:_MOST]
    ]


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
    return list(dict.fromkeys([*_by_number(call), *queries, "test_dict", *_like_its_table(call)]))


def _by_number(call: str) -> list[str]:
    """A tree that was grown on numbered columns knows no names."""
    if "_frame_numbered" not in call:
        return []
    return ["dict(enumerate(query, 1))" if "_class_first" in call else "dict(enumerate(query))"]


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
