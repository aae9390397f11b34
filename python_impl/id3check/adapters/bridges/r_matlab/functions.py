"""Which of a program's functions may learn a tree, and which may predict."""

from __future__ import annotations

import re

from .program import Function, Program

_LEARNS = re.compile(r"id3|tree|fit|train|build|grow|learn|induce", re.IGNORECASE)
_PREDICTS = re.compile(r"pred|classify|test|eval|walk|trav|decide|apply|query", re.IGNORECASE)
_SHOWS = re.compile(r"print|plot|draw|show|disp|save|write|prun|accura", re.IGNORECASE)


def reached_from(name: str, program: Program) -> set[str]:
    """The functions that this one calls, directly or not."""
    reached: set[str] = set()
    waiting = [name]
    while waiting:
        new = (program.functions[waiting.pop()].mentions & set(program.functions)) - reached
        reached |= new
        waiting += new
    return reached


def possible_learners(program: Program) -> list[Function]:
    """A function comes before those that it calls."""
    functions = [program.functions[name] for name in program.entries]
    if len(functions) == 1:
        return functions
    reached = {name: reached_from(name, program) for name in program.functions}
    recursive = {name for name in reached if name in reached[name]}
    possible = [
        function
        for function in functions
        if (function.required or function.optional)
        and not _SHOWS.search(function.name)
        and not re.search(r"predict|classify", function.name, re.IGNORECASE)
        and (_LEARNS.search(function.name) or reached[function.name] & recursive)
    ]
    return sorted(possible, key=lambda function: -_reach(function, program))


def possible_predictors(learner: str, program: Program) -> list[Function]:
    """A function comes before those that it calls, since it may catch or mend what they give."""
    of_the_learner = {learner}
    if learner in program.functions:
        of_the_learner |= reached_from(learner, program)
    possible = [
        function
        for name, function in program.functions.items()
        if name not in of_the_learner and _PREDICTS.search(name) and not _SHOWS.search(name)
    ]
    return sorted(possible, key=lambda function: -_reach(function, program))


def _reach(function: Function, program: Program) -> int:
    return len(reached_from(function.name, program) | {function.name})
