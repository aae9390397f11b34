"""Points out the limits that a call does not show: defaults, and those that a script gives.

With a bug beside it, such a limit may not be provable from the trees.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from inspect import Parameter

from ...calls import Learned
from ...refusal import pins
from ...scores import is_another_score
from ..arguments import LEAST_GAIN, LEAST_ROWS, MOST_LEVELS
from ..call_sites import call_sites
from ..call_text import call_of_name, unparsed
from ..survey import Survey
from ..usage import is_compared, is_held_against_a_size
from .reviser import Reviser

# No case comes near these.
_HARMLESS_DEPTH, _HARMLESS_GAIN = 100, 1e-9
_OF_DEPTH = re.compile(r"depth|level|height")
_OF_SAMPLING = re.compile(r"train|test|valid|sampl|split|bag")


def with_default_limits(learned: Learned, reviser: Reviser) -> Learned:
    parameters = [*reviser.class_parameters, *reviser.parameters]
    left = [one for one in parameters if not re.search(rf"\b{one.name}=", learned.call.text)]
    limiting = [one for one in left if is_a_limit(one, reviser.survey)]
    limits = [f"{one.name}={one.default}" for one in limiting]
    scores = [f"{one.name}={one.default!r}" for one in left if _asks_for_another_score(one)]
    notes = [
        f"Left at its default, and may {effect}: {', '.join(dict.fromkeys(defaults))}"
        for effect, defaults in [("stop a tree early", limits), ("choose another score", scores)]
        if defaults
    ]
    # A least number of 2 rows is no limit, unless the program tests it with <=.
    of_two = [
        one for one in left if repr(one.default) == "2" and re.search(LEAST_ROWS, one.name.lower())
    ]
    notes += _way_past([*limiting, *of_two] if limiting else [], learned, reviser)
    return replace(learned, notes=[*learned.notes, *notes])


def _way_past(limits: list[Parameter], learned: Learned, reviser: Reviser) -> Iterator[str]:
    """A limit that its author meant makes many trees wrong, and hides what else is."""
    statements = ast.parse(learned.call.text).body
    lifted = [
        (call, ast.keyword(one.name, ast.parse(value, mode="eval").body))
        for name, parameters in reviser.callees
        if (call := call_of_name(name, statements))
        for one in parameters
        if one in limits and (value := _lifted(one))
    ]
    if not lifted:
        return
    for call, keyword in lifted:
        call.keywords.append(keyword)
    if (other := reviser.unless_worse(unparsed(statements), learned)) is not learned:
        yield f"To judge it without such a limit, add: {pins(other)}"


def _lifted(parameter: Parameter) -> str:
    """Empty if its name does not say which way it limits."""
    name = parameter.name.lower()
    if _OF_DEPTH.search(name):
        return "deep_enough"
    if re.search(LEAST_ROWS, name):
        return "1"
    if re.search(LEAST_GAIN, name):
        return "1e-12"
    return "1.0" if re.search("purity|majority", name) and parameter.default > 0.5 else ""


def with_limits_of_its_script(learned: Learned, reviser: Reviser) -> Learned:
    """The script's own arguments stand, and its author chose them for one table."""
    entry, survey = reviser.entry, reviser.survey
    limits = [
        f"{one.name}={given.value.value!r} ({site.place})"
        for name, parameters in reviser.callees
        for site in call_sites(name, entry, survey)[:1]
        for one in parameters
        if (given := site.given(parameters).get(one.name))
        if isinstance(given.value, ast.Constant)
        if is_a_limit(one.replace(default=given.value.value), survey)
    ]
    if not limits:
        return learned
    note = f"Given by its script, and may stop a tree early: {', '.join(limits)}"
    return replace(learned, notes=[*learned.notes, note])


def _asks_for_another_score(parameter: Parameter) -> bool:
    return isinstance(parameter.default, str) and is_another_score(parameter.default)


def is_a_limit(parameter: Parameter, survey: Survey) -> bool:
    name, default = parameter.name.lower(), parameter.default
    if type(default) not in (int, float):
        return False
    if MOST_LEVELS.search(name):
        return bool(0 < default < _HARMLESS_DEPTH)
    if _OF_DEPTH.search(name):  # 0 or 1 is where a count starts
        return bool(1 < default < _HARMLESS_DEPTH)
    if "purity" in name or name == "threshold":
        return bool(0 < default < 1)
    if 0.5 < default < 1 and not _OF_SAMPLING.search(name):  # the share of the commonest class
        return is_compared(parameter, survey)
    if re.search(LEAST_ROWS, name) or is_held_against_a_size(parameter, survey):
        return bool(default > (1 if "leaf" in name else 2))
    return bool(re.search(LEAST_GAIN, name) and default > _HARMLESS_GAIN)
