"""The global variables that a call must set, since they describe the author's own table."""

from __future__ import annotations

import re
from typing import Any

from .arguments import (
    CLASS_COLUMN,
    LABELS,
    LEAVE,
    MOST_LEVELS,
    UNKNOWN,
    UNNAMED,
    Option,
    is_setting,
    may_suit,
    options_for,
)
from .long_shots import SIZES
from .own_types import NODE
from .survey import Entry, Survey

_NAMES_THE_CLASS = re.compile(
    r"target|(target|class|label)_?(attr(ibute)?|col(umn)?|index|idx|pos(ition)?)(_?index)?", re.I
)
_COUNTS_THE_FEATURES = re.compile(r"(n|num|number)_?(of_?)?(feat|attr)[a-z]*", re.I)
_SIZE = re.compile(r"^[nm]$|^n_|num|count|size|len|total|cols|rows|index|idx", re.I)
_FILLED_BY_A_READER = re.compile(r"^(attr|feat|col|head)", re.I)
_OF_VALUES = re.compile(r"values|vals|value_?(dict|map)|domain|attr\w*options", re.I)
_OF_CLASSES = re.compile(r"labels|classes", re.I)
_AS_IT_IS = LEAVE._replace(cost=1)


class Variable:
    def __init__(self, name: str, entry: Entry, survey: Survey) -> None:
        self.name = name
        self._is_unset = name not in vars(survey.program.module)
        self._value = vars(survey.program.module).get(name)
        self._is_empty = isinstance(self._value, (list, tuple, set, dict)) and not self._value
        # A class for each row would do, on most tables, in place of the list of classes.
        self._lists_words = bool(_OF_CLASSES.fullmatch(name)) and _has_no_repeats(self._value)
        self._for_id3 = _for_id3(name, survey)
        self._is_changed = name in survey.globals_set(entry)
        self.is_left_unfilled = _is_left_unfilled(name, entry, survey)

    def likely(self, form: str) -> list[Option]:
        """What its name suggests. `form` is how the rows are given."""
        if self._for_id3:
            return [Option(0, self._for_id3)]
        if _is_a_blank_limit(self.name, self._value):
            return [LEAVE, Option(1, "deep_enough")]
        if type(self._value) is int:
            # The first and the last column are the same in any table.
            if _NAMES_THE_CLASS.fullmatch(self.name) and self._value > 0:
                return [Option(0, "target_number", CLASS_COLUMN), _AS_IT_IS]
            if _COUNTS_THE_FEATURES.fullmatch(self.name):
                return [LEAVE, Option(1, "len(features)")]
            return [LEAVE]
        if isinstance(self._value, list) and set(map(repr, self._value)) == {"0"}:
            return [LEAVE]  # these count something, whatever their name
        if self._lists_words and not self._is_empty:
            return [Option(0, "classes"), Option(0, "features"), Option(0.4, "columns"), _AS_IT_IS]
        if self._lists_words:
            return [LEAVE, Option(1, "classes"), Option(1.2, "labels")]
        if self._is_changed and not self._is_unset and self._value is None:
            return [LEAVE]  # it waits for the learner to set it
        if self._is_empty and not self.is_left_unfilled:  # it may be the learner's own to fill
            return [LEAVE, Option(1, "values")] if _OF_VALUES.search(self.name) else [LEAVE]
        named = [
            it for it in options_for(self.name, form) if it.cost < UNNAMED and it.role != UNKNOWN
        ]
        if isinstance(self._value, dict):  # such as its scores by their names
            named = [it for it in named if not it.text.startswith("'")]
        is_part = any(option.role for option in named)
        options = [it._replace(role="", cost=_cost_as_a_variable(it)) for it in named]
        if self._is_changed and self._is_unset and not is_part and "max" not in self.name.lower():
            options.insert(0, Option(0, "0", is_guess=True))  # a counter
        return [*options, _AS_IT_IS] if options else [LEAVE]

    def unlikely(self, anything: list[Option]) -> list[Option]:
        if is_setting(self.name) or self._for_id3:
            return []
        if type(self._value) is int:
            return [option for option in anything if option.text in SIZES]
        suiting = [option for option in anything if may_suit(self.name, option)]
        return [
            it._replace(role="") for it in suiting if not self._lists_words or it.role != LABELS
        ]


def variables_of(entry: Entry, survey: Survey) -> list[Variable]:
    values = vars(survey.program.module)
    unset = survey.program.unset.keys() - survey.program.not_imported
    return [
        Variable(name, entry, survey)
        for name in survey.globals_read(entry)
        if (_may_describe_a_table(name, values[name]) if name in values else name in unset)
        or _is_a_blank_limit(name, values.get(name, ""))
        or _for_id3(name, survey)
        or _is_left_unfilled(name, entry, survey)
    ]


def _for_id3(name: str, survey: Survey) -> str:
    """If it chooses a score, and is not yet set to ID3's."""
    value = vars(survey.program.module).get(name)
    if name in survey.program.names_called:  # a function whose import has failed
        return ""
    if value is None or (isinstance(value, str) and not value):
        return survey.switches.for_id3(name)
    return survey.switches.instead_of(name, value)


def _cost_as_a_variable(option: Option) -> float:
    """Rows without their classes may pass on the probes, and spoil a rarer table."""
    if option.text == "classes":  # the same goes for each row's class, in place of the classes
        return -0.1
    return option.cost + 0.05 if option.text.startswith("rows") else option.cost


def _is_left_unfilled(name: str, entry: Entry, survey: Survey) -> bool:
    """Is it an empty list such as `all_rows`, that only the author's script would have filled?"""
    value = vars(survey.program.module).get(name)
    if not isinstance(value, list) or value or not re.search("data|rows|exampl|vocab", name, re.I):
        return False
    return name not in survey.globals_set(entry) | survey.globals_extended(entry)


def _has_no_repeats(value: Any) -> bool:
    return isinstance(value, (list, tuple, set)) and len(set(map(repr, value))) == len(value)


def _is_a_blank_limit(name: str, value: Any) -> bool:
    """As `max_depth = 0` is, if the author's script sets it later."""
    return bool(MOST_LEVELS.search(name)) and (value is None or (type(value) is int and not value))


def _may_describe_a_table(name: str, value: Any) -> bool:
    if NODE.search(name) or is_setting(name):
        return False
    if isinstance(value, (list, tuple, set, dict)):
        patterns = (_FILLED_BY_A_READER, _OF_VALUES, _OF_CLASSES)
        return len(value) > 0 or any(pattern.search(name) for pattern in patterns)
    if isinstance(value, str):
        return not value
    if type(value) is int:
        return value > 0 and bool(_NAMES_THE_CLASS.fullmatch(name) or _SIZE.search(name))
    return value is None or (hasattr(type(value), "shape") and getattr(value, "ndim", 0) != 0)
