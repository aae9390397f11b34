"""What a parameter may want, going by its name. The lower an option's cost, the likelier it is."""

from __future__ import annotations

import re
from collections.abc import Iterable
from inspect import Parameter
from typing import NamedTuple

DATA, LABELS, FEATURES, TARGET = "data", "labels", "features", "target"
FILLED = "filled"
"""The role of an empty node or dictionary that the function fills with the tree."""
CLASS_COLUMN = "class column"
"""The role of a constant such as `TARGET_INDEX = 9`."""
UNKNOWN = "unknown"
NOTHING = {"0", "None", "''", "False"}
"""The arguments of the author's that mean the same for any table."""
MOST_LEVELS = re.compile(r"max.*(depth|level|height)|depth.*(max|limit)", re.I)
LEAST_ROWS = r"^min.*(size|sampl|rows|inst|exampl)"
LEAST_GAIN = r"(^|_)eps|^min.*gain|gain.*thresh"
_KEPT = 60
UNNAMED = 2.5  # the cost of a part of the table that the name does not suggest


class Option(NamedTuple):
    cost: float
    text: str
    """The argument. Empty leaves a default, or a global variable, as it is."""
    role: str = ""
    """Two arguments seldom have the same role."""
    is_guess: bool = False
    """Could it be wrong and still give a tree?"""
    opening: str = ""
    """The statements that must come before the call, such as an import."""
    made_from: str = ""
    """The form of the table that it is made from, which the call must then give too."""


LEAVE = Option(0, "")
_COUNTS = "[*map(len, values.values()), len(classes)]"

# Parameters that take no part of the table, and the values that make them do nothing.
_SETTINGS = {
    r"^(n|num|max)_?(of_)?(feat|attr)": ["len(features)"],
    r"^(n|num)_?(of_)?class|^(class|label)e?s?_?num(ber)?$": ["len(classes)"],
    r"^(value_?)?counts$": [_COUNTS],
    r"^(numeric|continuous)": ["numeric"],
    r"^(attr|feat|col)[a-z]*_?types$": ["dict.fromkeys(features, 'categorical')"],
    MOST_LEVELS.pattern: ["deep_enough"],
    r"max|limit": ["1000000"],
    r"depth|level|height": ["0", "deep_enough"],
    # One row needs no split, so 1 limits nothing, whether the test is < or <=.
    LEAST_ROWS: ["1", "0", "2"],
    # With 0, a test such as `gain < epsilon` would no longer stop it where nothing gains.
    LEAST_GAIN: ["1e-12", "0"],
    r"^min|alpha|sigma": ["0", "1", "2"],
    r"thresh|cutoff": ["1e-12", "0", "1", "2"],
    r"criteri|metric|measure|heuristic|method|purity|^gain(_?type)?$": ["'entropy'", "0"],
    r"verbose|debug|prun|print|^is_|^use_": ["False"],
    r"^(sample_?|example_?)?weights$": ["weights", "weights_array"],
    r"default|major|parent.*(class|label|val)|fallback": ["majority"],
    r"used|visited|selected|chosen": ["[]", "set()"],
    r"^(parent|node|root|tree|branch|edge|value|parent_?node)$": ["None"],
    r"^(classes|class_?(list|names|labels)|(class|target|label|y)s?_?val(ue)?s)$": ["classes"],
    r"(class|target|label)s?_?uniq|uniq(ue)?_?(class|target|label)": ["classes"],
    r"^quer|^x_?test|^test_?(x|rows)": ["queries"],
    r"values|vals|uniq|domain|value_?(dict|map|set)": ["values"],
}
_NAMES = {
    DATA: r"(?<!meta)data|rows|exampl|sampl|instanc|record|train|^df|frame|table|input|"
    r"set$|sets$|obs|^[xsd]s?$|^x_|^features$|feature_?(space|vectors)|^parent|"
    r"dat[oe]|dados|donnee|dane|ejempl|exempl|tab[el]l?a|matri",
    LABELS: r"(^|_)y(_|$)|^ys$|labels?$|^target$|targets$|"
    r"(target|label)s?_?(col|data|set|space|arr|vec)|class_?(data|vec)|"
    r"train(ing)?_?target$|outcomes|outputs|answers|etiquet",
    FEATURES: r"feat|att?r|atts|names|col|head|title|labels|^[af]$|var|prop|field|"
    r"candidate|remain|vocab|keys|caracter|^inputs$|predictors|dict?$|meta",
    TARGET: r"target|[ck]las|label($|_|name)|goal|decision|outcome|result|output|^t$|^y_?col|"
    r"objetiv",
}
_LIMIT_OR_SWITCH = re.compile(r"max|min|limit|depth|level|thresh|eps|prun|verbose|debug", re.I)
_ONE_FEATURE = re.compile(r"attr(ibute)?|feat(ure)?")
_FILE = re.compile(r"file|path|csv")
_NEEDS_CLASSES = re.compile(r"pairs|class_first|csv|transposed_with")
_ROW_NUMBERS = re.compile(r"rows|((row|sample|example|data)s?_?)?(ids|idxs?|indices|indexes)")


def options_for(name: str, form: str, is_optional: bool = False) -> list[Option]:
    """`form` is how the rows are given, such as `_frame`."""
    name = name.lower()
    if _FILE.search(name):
        is_output = re.search(r"out|log|save|model|dest", name)
        # Beside an optional file, another parameter may take the table itself, with any text in it.
        table = Option(UNNAMED - 0.05 if is_optional else 0.5, "table_csv", DATA)
        file = Option(0.5, "scratch_file") if is_output else table
        return [LEAVE, file] if is_optional else [file]
    for pattern, texts in _SETTINGS.items():
        if re.search(pattern, name):
            if is_optional:
                return [Option(-0.5, "queries"), LEAVE] if name == "queries" else [LEAVE]
            is_guess = len(texts) > 1 and not name.startswith("min")
            settings = [Option(cost, text, "", is_guess) for cost, text in enumerate(texts)]
            if name == "classes":  # or each row's; but a wrong list of classes fails more loudly
                settings += _table_options([LABELS], form, 0.5)
            return [*settings, *_table_options(_NAMES, form, 4), Option(3, "None", "", True)]

    named = roles_named(name)
    if TARGET in named and FEATURES in named and not name.endswith("s"):  # as target_attribute
        named.remove(FEATURES)
    if is_optional:
        return [LEAVE, *_table_options(named, form, 1)]
    special = [Option(0, "row_numbers", "row numbers")] if _ROW_NUMBERS.fullmatch(name) else []
    others = [role for role in _NAMES if role not in named]
    fillers = [
        Option(UNNAMED + n / 10, it, "", True) for n, it in enumerate(["None", "0", "[]"], 1)
    ]
    if re.search("labels|targets", name):
        special += [Option(1.5, "classes"), Option(1.5, "set(classes)")]
    if _ONE_FEATURE.fullmatch(name) or name == "label":  # perhaps the class for a leaf with no rows
        special.append(Option(0.2, "majority"))
    if not named:
        special.append(Option(UNNAMED - 0.1, f"unknown({name!r})", UNKNOWN))
    parts = [*_table_options(named, form, 0), *_table_options(others, form, UNNAMED)]
    if "name" in name:  # numbers might hide a mix-up of names
        parts = [part for part in parts if not part.text.startswith("feature_numbers")]
    return [*special, *parts, *fillers]


def roles_named(name: str) -> list[str]:
    """The parts of the table that a name may stand for."""
    name = re.sub(r"non_?(class|target|label)", "", name.lower())
    return [role for role, pattern in _NAMES.items() if re.search(pattern, name)]


def is_named(name: str) -> bool:
    """Does the name say anything of what it is for?"""
    is_a_setting = any(re.search(pattern, name.lower()) for pattern in _SETTINGS)
    return is_a_setting or bool(roles_named(name) or _FILE.search(name.lower()))


def without_limit(name: str, default: object) -> list[Option]:
    """For a parameter whose default may be a limit that small tables never get past."""
    if re.search(LEAST_ROWS, name.lower()) and repr(default) in ("1", "2"):
        return []  # these limit nothing, so a lower one could only hide a bug
    if re.search(r"max|depth", name, re.I):
        return [Option(UNNAMED, "deep_enough" if "depth" in name.lower() else "1000000")]
    if re.search(r"^min|thresh", name, re.I):
        return [Option(UNNAMED + cost, text) for cost, text in enumerate(["0", "1", "2"])]
    return []


def instead_of_none(name: str) -> list[Option]:
    """For a parameter that looks optional, and may be needed all the same."""
    asked = (it.text for it in options_for(name, "") if it.cost == 0)
    needed = ("values", "classes", "majority", _COUNTS)
    return [Option(UNNAMED, text) for text in asked if text in needed]


def table_parts(form: str) -> list[Option]:
    return _table_options(_NAMES, form, UNNAMED)


def may_suit(name: str, option: Option) -> bool:
    """A long shot is not given where the name asks for something else."""
    named = roles_named(name)
    if _FILE.search(name.lower()) or not named:
        return True
    return option.role in ("", *named)


def is_setting(name: str) -> bool:
    """Does the name say that it is a limit or a switch? No other value may be made up for it."""
    return bool(_LIMIT_OR_SWITCH.search(name))


def _table_options(roles: Iterable[str], form: str, cost: float) -> list[Option]:
    labels = ["labels", "labels_array"]
    if form.startswith(("_frame", "_array")):
        kind = "_array" if form.startswith("_array") else "_series"
        labels = [f"labels{kind}_from_1" if form.endswith("from_1") else f"labels{kind}", "labels"]
    if form == "_frame":
        labels.append("labels_frame")
    if form == "_array":
        labels.append("labels_array.reshape(-1, 1)")
    if form == "_array_with_header":
        labels = ["labels_array_with_header"]
    is_numbered = form in ("", "_array", "_frame_numbered")
    data = {f"table{form}": 0.0, f"rows{form}": 0.0}
    costs: dict[str, dict[str, float]] = {
        DATA: {f"table{form}": 0} if _NEEDS_CLASSES.search(form) else data,
        LABELS: {text: float(place) for place, text in enumerate(labels)},
        FEATURES: {"features": 0, "columns": 0.4, "features_set": 0.8, "values": 1.2},
        TARGET: {"target": 0},
    }
    if form == "_frame":
        costs[FEATURES] |= {"table_frame.columns": 1.25, "rows_frame.columns": 1.3}
    if is_numbered:
        costs[FEATURES]["feature_numbers"] = 0.6
        if form == "_array":
            costs[FEATURES] |= {"features_array": 0.7, "feature_numbers_array": 0.9}
        # Unless the name asks for it, 0 goes first: it may be a minimum of rows that probes meet.
        costs[TARGET]["target_number"] = 0.6 if cost < UNNAMED else 2
    return [
        Option(cost + extra, text, role, is_guess=cost >= UNNAMED)
        for role in roles
        for text, extra in costs[role].items()
    ]


def combinations(slots: list[list[Option]]) -> list[tuple[float, tuple[Option, ...]]]:
    """The cheapest ways of taking one option for each slot, with their costs."""
    ways: list[tuple[float, tuple[Option, ...]]] = [(0, ())]
    for options in slots:
        longer = [
            (cost + option.cost + _clash(option, chosen), (*chosen, option))
            for cost, chosen in ways
            for option in options
        ]
        ways = sorted(longer, key=lambda way: way[0])[:_KEPT]
    return ways


def cost_of(options: tuple[Option, ...]) -> float:
    return sum(it.cost + _clash(it, options[:place]) for place, it in enumerate(options))


def _clash(option: Option, chosen: tuple[Option, ...]) -> float:
    """The same part twice is common, as the node's rows and all rows. Two kinds of it are not."""
    same_role = [other.text for other in chosen if option.role and other.role == option.role]
    if not same_role or option.role == UNKNOWN:
        return 0
    return 0.5 if option.text in same_role else 2


def is_whole(options: tuple[Option, ...]) -> bool:
    """Does the program get the rows and their classes, and one thing to fill at most?"""
    data = [option.text for option in options if option.role == DATA]
    if not data or sum(option.role == FILLED for option in options) > 1:
        return False
    if any(option.made_from not in ("", *data) for option in options):
        return False
    # Beside the rows, the columns pass for lists of values on the probes, and spoil the gains.
    if len({"_transposed" in text for text in data}) > 1:
        return False
    # With the class among its rows as well, a program that skips the last feature would pass.
    has_labels = any(option.role == LABELS for option in options)
    names_its_column = any(option.role == CLASS_COLUMN for option in options)
    return has_labels if data[0].startswith("rows") else names_its_column or not has_labels


def written(parameters: list[Parameter], options: Iterable[Option]) -> str:
    """The arguments as they stand between the brackets."""
    arguments = []
    for parameter, option in zip(parameters, options):
        if parameter.default is parameter.empty and parameter.kind != parameter.KEYWORD_ONLY:
            arguments.append(option.text)
        elif option.text:
            arguments.append(f"{parameter.name}={option.text}")
    return ", ".join(arguments)
