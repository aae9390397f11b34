"""Which of a program's functions may learn a tree, which may predict, and which may print."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from ..scores import names_another_score
from .examples import TEXT
from .program import Function, Program
from .roles import predictor_roles

_LEARNS = re.compile(r"id3|tree|fit|train|build|grow|learn|induce", re.IGNORECASE)
_PREDICTS = re.compile(
    r"pred|classif|test|eval|walk|trav|decide|apply|query|exec|judge|(get|find)_?(class|label)$",
    re.IGNORECASE,
)
_ONLY_PREDICTS = re.compile(r"predict|classify", re.IGNORECASE)
_SHOWS = re.compile(r"print|plot|draw|show|disp|save|write|prun|accura", re.IGNORECASE)
_LOADS = re.compile(r"\b(load|fopen|importdata|xlsread|csvread|read[._]\w+|readtable) *\(")
_PRINTS = re.compile(r"print|show|disp|imprim|mostr", re.IGNORECASE)
_OF_LOTS = re.compile(r"(sample(\.split|_n|_frac)?|randperm|partition|createFolds)$", re.I)
_OF_CHANCE = re.compile(r"\b(randi?|runif|sample\.int) *\(")


def reached_from(name: str, functions: Mapping[str, Function]) -> set[str]:
    """The functions that this one calls, directly or not."""
    reached: set[str] = set()
    waiting = [name]
    while waiting:
        new = (functions[waiting.pop()].mentions & set(functions)) - reached
        reached |= new
        waiting += new
    return reached


def calls_itself(name: str, program: Program) -> bool:
    return name in reached_from(name, program.functions)


def with_those_reached(name: str, program: Program) -> list[Function]:
    names = sorted({name} | reached_from(name, program.functions))
    return [program.functions[one] for one in names]


def named_in(call: str, program: Program) -> list[str]:
    """The program's functions in a call."""
    names = re.findall(r"(\w+) *\(", call) + re.findall(r"([\w.]+) *\(", call)
    return [name for name in dict.fromkeys(names) if name in program.functions]


def run_by(call: str, program: Program) -> list[Function]:
    """The functions that a call, or the function of this name, may run."""
    names = named_in(f"{call}(", program)
    return [function for name in names for function in with_those_reached(name, program)]


def code_from(call: str, program: Program) -> str:
    return "\n".join(function.code for function in run_by(call, program))


def draws_lots(call: str, program: Program) -> bool:
    """Does it shuffle or sample? Its author's own `partition` shows nothing by its name."""
    functions = run_by(call, program)
    own = set(program.functions).union(*(function.local for function in functions))
    called = re.findall(r"((?:\w+::)?[\w.]+) *\(", code_from(call, program))
    return any(
        _OF_LOTS.search(name) and own.isdisjoint([name, name.rpartition(".")[2]]) for name in called
    )


def uses_chance(call: str, program: Program) -> bool:
    return draws_lots(call, program) or bool(_OF_CHANCE.search(code_from(call, program)))


def has_a_learner_without_chance(program: Program) -> bool:
    return any(
        calls_itself(function.name, program)
        and takes_logarithms(function, program)
        and not uses_chance(function.name, program)
        for function in possible_learners(program)
    )


def asks_for_another_score(function: Function) -> bool:
    return names_another_score([function.name]) or names_another_score([function.code])


def word_pairs(call: str, program: Program) -> list[str]:
    """Such as "e,p", from each function that compares with just two words: maybe classes."""
    pairs = set()
    for function in run_by(call, program):
        texts = re.findall(rf"(?:[=~!]= *|strcmpi?\(.*?, *)({TEXT})", function.code)
        words = sorted({text[1:-1] for text in texts if text[1:-1].isalnum()})
        if len(words) == 2:
            pairs.add(",".join(words))
    return sorted(pairs)


def callers_of(name: str, program: Program) -> list[str]:
    """The code that may hold the author's own first call of a function."""
    inside = with_those_reached(name, program)
    outside = [function.code for function in program.functions.values() if function not in inside]
    return [*program.scripts[:1], *outside, *program.scripts[1:]]


def takes_logarithms(function: Function, program: Program) -> bool:
    return bool(re.search(r"\blog(2|10|b)? *\(", code_from(function.name, program)))


def is_needless(
    function: Function, found: Collection[str], failed: Collection[str], program: Program
) -> bool:
    """To try, after these were found to learn a tree, and those were not."""
    functions = program.functions
    for_id3 = [name for name in found if not asks_for_another_score(functions[name])]
    callers = [functions[it] for it in for_id3 if function.name in reached_from(it, functions)]
    if callers:
        return not all(_is_a_variant(caller, function, program) for caller in callers)
    # Beside a recursion that has an entropy, one that has none draws or measures the tree.
    tried = [*found, *(name for name in failed if calls_itself(name, program))]
    has_entropy = any(takes_logarithms(functions[name], program) for name in tried)
    return has_entropy and not takes_logarithms(function, program)


def _is_a_variant(caller: Function, learner: Function, program: Program) -> bool:
    """A copy with one change may still call the learner for its subtrees. The author runs both."""
    is_recursive = calls_itself(learner.name, program)
    has_its_helpers = learner.mentions & program.functions.keys() <= caller.mentions
    is_alike = list(caller.required) == list(learner.required) and has_its_helpers
    is_run = any(learner.name in named_in(script, program) for script in program.scripts[:1])
    return is_recursive and is_alike and is_run


def possible_learners(program: Program) -> list[Function]:
    """A function comes before those that it calls, and those with another score come last."""
    functions = [program.functions[name] for name in program.entries]
    if len(functions) == 1:
        return functions
    reached = {name: reached_from(name, program.functions) for name in program.functions}
    recursive = {name for name in reached if name in reached[name]}
    possible = [
        function
        for function in functions
        if (function.required or function.optional or function.constructor or function.reads)
        and not _SHOWS.search(function.name)
        and not _ONLY_PREDICTS.search(function.name)
        and (_LEARNS.search(function.name) or reached[function.name] & recursive)
    ]
    return sorted(
        _outermost_first(_without_inner_steps(possible, program), program),
        key=lambda one: (asks_for_another_score(one), not takes_logarithms(one, program)),
    )


def _without_inner_steps(functions: list[Function], program: Program) -> list[Function]:
    """Of two that call each other, only the one that the author calls first makes the root."""
    reached = {one.name: reached_from(one.name, program.functions) for one in functions}
    started = [name for name in reached if _is_called_from_outside(name, program)]
    return [
        one
        for one in functions
        if one.name in started
        or not any(one.name in reached[name] and name in reached[one.name] for name in started)
    ]


def _is_called_from_outside(name: str, program: Program) -> bool:
    return any(name in named_in(code, program) for code in callers_of(name, program))


def possible_predictors(call: str, program: Program) -> list[Function]:
    """A function comes before those that it calls, since it may catch or mend what they give."""
    has_model = bool(re.search(r"\bmodel (=|<-) ", call))
    possible = [
        function
        for function in _outside(call, program)
        if _PREDICTS.search(function.name)
        and not _SHOWS.search(function.name)
        and (has_model or not function.is_method)
        # One that learns, or loads rows, is an experiment.
        and reached_from(function.name, program.functions).isdisjoint(named_in(call, program))
        and not _LOADS.search(code_from(function.name, program))
    ]
    return sorted(_outermost_first(possible, program), key=lambda one: not _takes_a_tree(one))


def _takes_a_tree(function: Function) -> bool:
    return function.is_method or ["tree"] in map(predictor_roles, function.required)


def possible_printers(call: str, program: Program) -> list[Function]:
    possible = [
        function
        for function in _outside(call, program)
        if _PRINTS.search(function.name) and not function.is_method
    ]
    return _outermost_first(possible, program)


def _outside(call: str, program: Program) -> list[Function]:
    inside = run_by(call, program)
    return [one for one in program.functions.values() if one.forms and one not in inside]


def _outermost_first(functions: list[Function], program: Program) -> list[Function]:
    return sorted(functions, key=lambda one: -len(with_those_reached(one.name, program)))
