"""Arguments that need the program's own code: its tables, rows, nodes and scores."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator
from enum import Enum
from typing import Any

from .arguments import DATA, FEATURES, FILLED, Option, combinations, is_whole, options_for, written
from .call_sites import Given
from .long_shots import FILES, words_for_a_category
from .parts import reference
from .records import own_records
from .survey import Entry, Survey, attributes_of, methods_of, parameters_of
from .switches import NAMES_A_SCORE
from .usage import is_called

NODE = re.compile(r"(node|tree|root)$|^t$", re.I)

_READS = re.compile(r"(?<!down)load|read|parse|import|get_?data", re.I)
_READ_A_TABLE = {"reader", "DictReader", "read_csv", "readlines", "loadtxt", "genfromtxt"}
_WRITES = re.compile(r"write|^to_csv$|save|dump", re.I)
_BRANCHES = re.compile(r"child|left|successor|branches", re.I)
_SCORE = re.compile(r"gain|entrop|info|^ig$|^id3$|classic", re.I)
_OTHER_SCORE = re.compile(r"ratio|gini|error|print|(^|_)(gi|me)(_|$)", re.I)
# What a class of rows, or of columns, may be made from, by the number of arguments.
_ROW_ARGUMENTS = {
    1: ["table", "table_dicts"],
    2: ["rows, labels", "rows_dicts, labels", "labels, rows", "labels, rows_dicts"],
    3: ["row_numbers, rows, labels", "row_numbers, rows_dicts, labels"],
}
_COLUMN_ARGUMENTS = {
    1: ["features"],
    2: ["features, values.values()", "features, feature_numbers", "feature_numbers, features"],
    3: ["features, values.values(), feature_numbers", "features, feature_numbers, values.values()"],
}
_MOST_FORMS = 6
_WAYS_IN_A_FORM = 2
_COST = 3


def to_fill(parameter: inspect.Parameter, given: list[Given], survey: Survey) -> list[Option]:
    """`given` has what each of the author's calls gives it."""
    names = [parameter.name, *(argument.name for argument in given)]
    if parameter.default is not parameter.empty or not any(map(NODE.search, names)):
        return []
    options = [Option(1, "{}", FILLED)]
    for name, member in vars(survey.program.module).items():
        # Its own, or a library's such as treelib's.
        if inspect.isclass(member) and NODE.search(name):
            nones = ", ".join(["None"] * len(_required(member)))
            options.append(Option(1, f"{reference(name)}({nones})", FILLED, is_guess=bool(nones)))
    return options


def to_score_with(
    parameter: inspect.Parameter, entry: Entry, survey: Survey, is_made: bool
) -> list[Option]:
    is_asked_for = NAMES_A_SCORE.search(parameter.name) or is_called(parameter, survey)
    if parameter.default is not parameter.empty or not is_asked_for:
        return []
    scores = own_scores(entry, survey, is_made)
    return [it._replace(cost=1 if "gain" in it.text.lower() else 1.2) for it in scores]


def own_tables(entry: Entry, survey: Survey, forms: dict[str, float]) -> Iterator[Option]:
    """The table, or its features, as one of the program's own readers or classes makes them."""
    used = survey.names_used(entry)
    likeliest_forms = sorted(forms, key=lambda form: forms[form])[:_MOST_FORMS]
    for opening, name, member in _members(survey):
        if not inspect.isclass(member):
            if _is_a_reader(name, member, survey):
                yield from (Option(_COST, f"{name}({it})", DATA, opening=opening) for it in FILES)
        elif member is not entry.callee and used & attributes_of(member):
            records = own_records(name, [one.name for one in _required(member)])
            yield from (option._replace(opening=opening) for option in records)
            count = len(_required(member) or parameters_of(member))
            for role, arguments in ((DATA, _ROW_ARGUMENTS), (FEATURES, _COLUMN_ARGUMENTS)):
                for text in arguments.get(count, []):
                    made = f"map({name}, {text})"
                    yield Option(_COST, f"list({made})", role, opening=opening)
                    if role == FEATURES:
                        yield Option(_COST, f"dict(zip(features, {made}))", role, opening=opening)
            may_grow_in_place = any(map(_BRANCHES.search, attributes_of(member)))
            for text in _table_arguments(member, likeliest_forms, survey.program.texts):
                if may_grow_in_place:
                    yield Option(_COST, "root", DATA, opening=f"{opening}root = {name}({text}); ")
                yield Option(_COST, f"{name}({text})", DATA, opening=opening)
            for filling in _fillings(name, member):
                yield Option(_COST, "own_table", DATA, opening=opening + filling)


def _is_a_reader(name: str, function: Any, survey: Survey) -> bool:
    """By its name or, in any language, by what it calls. One that may write is left alone."""
    if len(_required(function)) != 1:
        return False
    used = survey.names_used(Entry(name, function))
    reads_a_table = bool(used & _READ_A_TABLE) and not any(map(_WRITES.search, used))
    return reads_a_table or bool(_READS.search(name))


def own_scores(entry: Entry, survey: Survey, is_made: bool) -> Iterator[Option]:
    """For a parameter that chooses the score: the function, member or word that stands for gain.

    The learner's object `is_made` by then, unless the parameter is its constructor's.
    """
    found = [("", repr(word)) for word in survey.constants(entry) if isinstance(word, str)]
    for opening, name, member in _members(survey):
        if not inspect.isclass(member):
            if member is not entry.callee:
                found.append((opening, name))
            continue
        if member is not entry.callee and not _required(member):
            found.append((opening, f"{name}()"))
        static = (key for key, it in vars(member).items() if isinstance(it, staticmethod))
        found += [(opening, f"{name}.{key}") for key in static]
        if member is entry.callee and entry.method and is_made:
            found += [("", f"model.{key}") for key in methods_of(member) if key != entry.method]
        kinds = {name: member, **{f"{name}.{key}": it for key, it in vars(member).items()}}
        for path, kind in kinds.items():
            if inspect.isclass(kind) and issubclass(kind, Enum):
                found += [(opening, f"{path}.{key}") for key in kind.__members__]
    for opening, text in found:
        word = text.strip("'()").rpartition(".")[2]
        if word.isidentifier() and _SCORE.search(word) and not _OTHER_SCORE.search(word):
            yield Option(_COST, text, "score", is_guess=True, opening=opening)


def _members(survey: Survey) -> Iterator[tuple[str, str, Any]]:
    """The functions and classes of the user's modules, each with the import that it needs."""
    main = survey.program.module
    for module in survey.program.modules:
        for name, member in vars(module).items():
            if not survey.is_defined_in(module, member):
                continue
            if vars(main).get(name) is member:
                yield "", reference(name), member
            else:
                yield f"from {module.__name__} import {name}; ", name, member


def _table_arguments(kind: type, forms: list[str], own_texts: set[str]) -> Iterator[str]:
    texts = list(FILES) if parameters_of(kind) and len(_required(kind)) <= 1 else []
    for form in forms:
        texts += arguments_with_a_table(kind, form)
    words = words_for_a_category(own_texts) or ["categorical"]
    yield from dict.fromkeys(
        text.replace("'categorical'", repr(word)) for text in texts for word in words
    )


def arguments_with_a_table(kind: type, form: str) -> list[str]:
    """The likeliest ways to make an object of this class from the whole table."""
    parameters = parameters_of(kind)
    slots = [options_for(one.name, form, one.default is not one.empty) for one in parameters]
    ways = [options for _, options in combinations(slots) if is_whole(options)]
    return [written(parameters, options) for options in ways[:_WAYS_IN_A_FORM]]


def _fillings(name: str, kind: type) -> Iterator[str]:
    """For a table that is made from its columns' names, and is then given one row at a time."""
    for method in methods_of(kind) if len(_required(kind)) == 1 else []:
        if method.startswith(("add", "append")) and len(_required(getattr(kind, method))) == 3:
            yield f"own_table = {name}(columns); list(map(own_table.{method}, rows, labels)); "


def _required(callee: Any) -> list[inspect.Parameter]:
    return [one for one in parameters_of(callee) if one.default is one.empty]
