"""Arguments that no parameter's name suggests. They are tried only where the likely ones fail."""

from __future__ import annotations

from importlib.util import find_spec

from .arguments import DATA, FEATURES, LABELS, Option

FILES = [
    "table_csv",
    "table_file('no header')",
    "table_file('tabs')",
    "table_file('spaces')",
    "table_file('semicolons')",
    "table_file('no header, class first')",
    "table_file('class first')",
    "table_file('no header, tabs')",
    "table_file('no header, spaces')",
    "table_arff",
    "table_arff_spaced",
]
SIZES = ["len(features)", "len(columns)", "len(table)"]

_TABLES = [
    "list(zip(rows, labels))",
    "list(zip(labels, rows_dicts))",
    "list(zip(labels, rows))",
    "list(map(tuple, table))",
    "open(table_csv)",
    "open(table_csv).readlines()",
    "open(table_file('tabs')).readlines()",
]
_FEATURES = [
    "[target, *features]",
    "{name: n for n, name in enumerate(columns)}",
    "{name: n for n, name in enumerate(features)}",
    "{name: n + 1 for n, name in enumerate(features)}",
    "dict(enumerate(features))",
    "dict(enumerate(columns, 1))",
    "{**values, target: classes}",
    "list(values.values())",
    "[*values.values(), classes]",
    "dict(enumerate(values.values()))",
    "set(feature_numbers)",
    "[n + 1 for n in feature_numbers]",
    "list(range(len(columns)))",
    "[True] * len(features)",
    "[False] * len(features)",
]
# Those that limit nothing come first.
_NUMBERS = ["0", "1000000", *SIZES, "-1", "1"]
_OTHERS = ["classes", "set(classes)", "majority", "row_numbers", "[0] * len(columns)"]
_EMPTY = ["None", "[]", "{}", "set()", "''", "False"]
_COST = 4


def long_shots(constants: list[object]) -> list[Option]:
    """`constants` are those in the program's code."""
    features = [*_FEATURES, *_descriptions(constants)]
    if find_spec("numpy"):
        features.append("features_array")
    roles = {DATA: [*_TABLES, *FILES], FEATURES: features, LABELS: ["tuple(labels)"]}
    options = [
        Option(_COST, text, role, role != DATA) for role, texts in roles.items() for text in texts
    ]
    others = [*_NUMBERS, *_OTHERS, *_EMPTY]
    return options + [Option(_COST + n / 100, text, "", True) for n, text in enumerate(others)]


def _descriptions(constants: list[object]) -> list[str]:
    """A dictionary for each column, if the program looks up a name and whether it is nominal."""
    kinds = [text for text in constants if text in ("is_nominal", "nominal", "is_categorical")]
    return [
        f"[{{'name': name, {kind!r}: True}} for name in {names}]"
        for kind in kinds
        for names in ("[target, *features]", "columns")
    ]
