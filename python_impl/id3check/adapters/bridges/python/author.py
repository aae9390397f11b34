"""Arguments for which the program's code shows a better value than any that we could make up."""

from __future__ import annotations

import ast
import inspect
import re
from types import FunctionType

from ..scores import is_another_score
from .arguments import LEAST_GAIN, LEAVE, MOST_LEVELS, UNNAMED, Option
from .call_sites import Given
from .cells import own_classes
from .survey import Entry, Survey
from .usage import is_the_base_of_a_logarithm, steps_of

_POSITIVE = re.compile(r"positive(?!.*negative)|^pos_?(class|label|val)", re.I)
_DEPTH = re.compile(r"(cur[a-z]*_?)?(depth|level)", re.I)
_SIZE = re.compile(r"\blen\(|\.size\b|\.shape\[1\]")


def as_the_author_does(
    parameter: inspect.Parameter, given: list[Given], entry: Entry, survey: Survey
) -> list[Option]:
    """`given` has what each of the author's calls gives it. Empty if its code shows no value."""
    if inspect.isfunction(parameter.default):
        return _entropy_instead_of(parameter.default, survey)
    if given and _lists_its_own_classes(parameter):
        return [Option(0, "classes"), LEAVE._replace(cost=1)]
    if parameter.default is not parameter.empty:
        for_id3 = survey.switches.instead_of(parameter.name, parameter.default)
        return [Option(0, for_id3)] if for_id3 else []
    if for_id3 := survey.switches.for_id3(parameter.name):
        return [Option(0, for_id3), Option(UNNAMED, "None", is_guess=True)]
    if is_the_base_of_a_logarithm(parameter, survey):
        return [Option(0, "2")]
    if _POSITIVE.search(parameter.name):
        usual = [classes.partition(",")[0] for classes in own_classes(entry, survey)[:1]]
        return [Option(0, repr(word)) for word in usual] or [Option(0, "majority", is_guess=True)]
    is_always_zero = {getattr(it.value, "value", None) for it in given} == {0}
    if is_always_zero and re.search(f"{LEAST_GAIN}|thresh", parameter.name.lower()):
        return [Option(0, "0")]
    if MOST_LEVELS.search(parameter.name) and _caps_its_depth(survey):
        return [Option(0, "len(features)"), Option(1, "deep_enough")]
    return _depth(parameter, given, survey) if _DEPTH.fullmatch(parameter.name) else []


def _lists_its_own_classes(parameter: inspect.Parameter) -> bool:
    is_a_list = isinstance(parameter.default, (list, tuple)) and len(parameter.default) > 1
    return is_a_list and parameter.name == "classes"


def _depth(parameter: inspect.Parameter, given: list[Given], survey: Survey) -> list[Option]:
    """One that counts down is a limit, which 0 may lift. Where one starts to count up moves any
    limit in the program's code."""
    steps, starts = steps_of(parameter, survey), {ast.unparse(it.value) for it in given}
    if steps == {"- 1"}:
        return [Option(0, "deep_enough")]
    return [Option(0, starts.pop())] if steps == {"+ 1"} and starts in ({"-1"}, {"1"}) else []


def _entropy_instead_of(function: FunctionType, survey: Survey) -> list[Option]:
    """For a default such as `purity=gini`: the entropy that is defined beside it."""
    if not (is_another_score(function.__name__) and survey.is_own(function)):
        return []
    beside = function.__globals__.items()
    names = [name for name, it in beside if "entrop" in name.lower() and survey.is_own(it)]
    if len(names) != 1:
        return []
    is_known = names[0] in vars(survey.program.module)
    opening = "" if is_known else f"from {function.__module__} import {names[0]}; "
    return [Option(0, names[0], opening=opening), LEAVE._replace(cost=1)]


def _caps_its_depth(survey: Survey) -> bool:
    """A limit that is set from the table's size may be all that ends the recursion."""
    return any(
        MOST_LEVELS.search(ast.unparse(part.targets[0])) and _SIZE.search(ast.unparse(part.value))
        for part in survey.program.syntax
        if isinstance(part, ast.Assign)
    )
