"""The plausible ways to call a function or a class, each as a line of Python, likeliest first."""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any, NamedTuple

from .arguments import DATA, LABELS, LEAVE, Option, combinations, options_for, written
from .own_types import FILLED, own_tables, to_fill
from .parts import reference
from .survey import Entry, Survey, parameters_of

_MOST = 120
_OF_FRAMES = {"iloc", "loc", "columns", "value_counts", "groupby", "drop", "nunique", "iterrows"}
_NAMES_THE_CLASS = re.compile(
    r"target|(target|class|label)_?(attr(ibute)?|col(umn)?|index|idx|pos(ition)?)(_?index)?", re.I
)
_CLASS_COLUMN = Option(0, "target_number", "class column")


class Guess(NamedTuple):
    cost: float
    text: str
    is_likely: bool
    """Every argument is a part of the table, or a setting whose name says what it is."""
    is_by_names: bool = False
    """The same, but the table may go by way of a file, or of global variables."""


def guesses(entry: Entry, survey: Survey) -> list[Guess]:
    for_class, for_call = _parameters(entry)
    parameters = [*for_class, *for_call]
    fixed = _class_columns(entry, survey) | _counters(entry, survey)
    variables = list(dict.fromkeys([*_table_variables(entry, survey), *fixed]))
    is_function = not inspect.isclass(entry.callee)
    fillable = {one.name: to_fill(one, survey) if is_function else [] for one in parameters}
    found: dict[str, Guess] = {}
    for form, form_cost in _forms(entry, survey).items():
        slots = [
            options_for(one.name, form, one.default is not one.empty) + fillable[one.name]
            for one in parameters
        ]
        slots += [fixed.get(name) or _options_for_variable(name, form) for name in variables]
        for cost, options in combinations(slots):
            if not _is_whole(options):
                continue
            text = _written(entry, options)
            for name, option in zip(variables, options[len(parameters) :]):
                if option.text:
                    text = f"program.{name} = {option.text}; {text}"
            is_all_set = all(option.text for option in options[len(parameters) :])
            is_by_names = is_all_set and not any(option.is_guess for option in options)
            is_likely = is_by_names and not variables and "_csv" not in text
            found.setdefault(text, Guess(form_cost + cost, text, is_likely, is_by_names))
    direct = sorted(found.values())
    return sorted([*direct, *_with_own_tables(direct, entry, survey)])[:_MOST]


def _parameters(entry: Entry) -> tuple[list[inspect.Parameter], list[inspect.Parameter]]:
    """Those of the constructor that is called first, if one is, and those of the call itself."""
    if not entry.method:
        return [], parameters_of(entry.callee)
    method = getattr(entry.callee, entry.method)
    if _needs_instance(entry):
        return parameters_of(entry.callee), parameters_of(method, skip_self=True)
    return [], parameters_of(method)


def _needs_instance(entry: Entry) -> bool:
    method = inspect.getattr_static(entry.callee, entry.method)
    return not isinstance(method, (staticmethod, classmethod))


def _written(entry: Entry, options: tuple[Option, ...]) -> str:
    for option in options:
        if option.role == FILLED:
            named = tuple(Option(0, "model") if it is option else it for it in options)
            return f"model = {option.text}; {_written(entry, named)}"
    for_class, for_call = _parameters(entry)
    name, arguments = reference(entry.name), written(for_call, options[len(for_class) :])
    if not entry.method:
        return f"{name}({arguments})"
    if _needs_instance(entry):
        return f"model = {name}({written(for_class, options)}); model.{entry.method}({arguments})"
    return f"{name}.{entry.method}({arguments})"


def _is_whole(options: tuple[Option, ...]) -> bool:
    """Does the program get the rows and their classes, and one thing to fill at most?"""
    data = [option.text for option in options if option.role == DATA]
    if sum(option.role == FILLED for option in options) > 1:
        return False
    has_labels = any(option.role == LABELS for option in options)
    if not data or data[0].startswith("table"):
        has_class_column = _CLASS_COLUMN in options  # such a program may want the classes as well
        return bool(data) and (has_class_column or not has_labels)
    return has_labels and not data[0].endswith(("_pairs", "_class_first", "_csv"))


def _forms(entry: Entry, survey: Survey) -> dict[str, float]:
    """The forms in which it may want its rows, with their costs."""
    used = survey.names_used(entry)
    forms = {"": 0.2, "_dicts": 0.5, "_with_header": 1.5, "_pairs": 1.5, "_class_first": 2.0}
    forms |= {"_by_column": 2.5, "_with_header_class_first": 3.0}
    if "pandas" in sys.modules or (used & _OF_FRAMES and find_spec("pandas")):
        forms["_frame"] = -1 if used & _OF_FRAMES else 0.1
        forms["_frame_from_1"] = forms["_frame"] + 2
    if "numpy" in sys.modules or ("shape" in used and find_spec("numpy")):
        forms["_array"] = 0 if "shape" in used else 0.3
    if "getattr" in used:
        forms["_objects"] = 1
    if used & {"open", "read_csv"}:
        forms["_csv"] = 1
    return forms


def _with_own_tables(found: list[Guess], entry: Entry, survey: Survey) -> Iterator[Guess]:
    """The likeliest calls again, with the table in a type of the program's own."""
    calls = [guess for guess in found if "table_dicts" in guess.text][:4]
    for own in own_tables(entry, survey):
        for guess in calls:
            text = own.opening + guess.text.replace("table_dicts", own.text)
            yield Guess(guess.cost + 2.5, text, is_likely=False)


def _table_variables(entry: Entry, survey: Survey) -> list[str]:
    """The global variables in which it expects the author's own table, or a part of that."""
    variables = vars(survey.program.module)
    unset = survey.program.unset.keys() - survey.program.not_imported
    return [
        name
        for name in survey.globals_read(entry)
        if (_is_table_part(variables[name]) if name in variables else name in unset)
        and len(_options_for_variable(name, "")) > 1
    ]


def _class_columns(entry: Entry, survey: Survey) -> dict[str, list[Option]]:
    """The constants that give the class's column in the author's own table, as `TARGET = 9`."""
    variables = vars(survey.program.module)
    return {
        name: [_CLASS_COLUMN, LEAVE._replace(cost=1)]
        for name in survey.globals_read(entry)
        if _NAMES_THE_CLASS.fullmatch(name) and type(variables.get(name)) is int
        if variables[name] > 0  # the first and the last column are the same in any table
    }


def _counters(entry: Entry, survey: Survey) -> dict[str, list[Option]]:
    """The global variables that it changes, and that only a run as a script would have started."""
    changed = survey.globals_set(entry) & survey.program.unset.keys()
    return {
        name: [Option(0, "0", is_guess=True), *_options_for_variable(name, "")]
        for name in survey.globals_read(entry)
        if name in changed and not re.search("max|limit", name, re.I)
        if not any(option.role for option in options_for(name, "") if option.cost < 2.5)
    }


def _is_table_part(value: Any) -> bool:
    if isinstance(value, (list, tuple, set, dict)):
        return len(value) > 0
    return value is None or (not callable(value) and hasattr(type(value), "shape"))


def _options_for_variable(name: str, form: str) -> list[Option]:
    named = [option for option in options_for(name, form) if option.cost < 2.5]
    return [*(option._replace(role="") for option in named), LEAVE._replace(cost=1)]
