"""What a program made of some probes: its trees, its answers, and how many are right."""

from __future__ import annotations

from dataclasses import replace

from .calls import Call, Fitted, Learned
from .errors import BlockedError, ProgramError, TooSlowError
from .layout import children_of
from .predictions import predictions_of
from .probes import answers_of, is_well_formed, right_answers
from .serve import Message
from .table import Table

Runs = list[tuple[Table, Fitted]]


def run_probes(call: Call, probes: list[Table], patience: int) -> tuple[Runs, list[Exception]]:
    """What the program returned, and its errors. It gets so many tries to return anything."""
    runs: Runs = []
    errors: list[Exception] = []
    for table in map(call.coded, probes):
        try:
            runs.append((table, call.run(table)))
        except (ProgramError, BlockedError) as error:
            errors.append(error)
        if not runs and (len(errors) == patience or _is_a_guess_that_hangs(call, errors[-1])):
            break
    return runs, errors


def _is_a_guess_that_hangs(call: Call, error: Exception) -> bool:
    return call.trust != "certain" and isinstance(error, TooSlowError)


def tree_as_read(learned: Learned, table: Table, fitted: Fitted) -> Message:
    """Empty if none can be read."""
    try:
        return replace(learned, predict="").reply(fitted, table).get("tree") or {}
    except BlockedError:
        return {}


def tree_of(learned: Learned, table: Table, fitted: Fitted) -> Message:
    """Empty if there is no tree over the table's words."""
    tree = tree_as_read(learned, table, fitted)
    return tree if tree and is_well_formed(tree, table) else {}


def predicted(name: str, table: Table, fitted: Fitted) -> list[object]:
    """With None for an error."""
    try:
        answers = predictions_of(fitted.predicts[name], table)
    except (BlockedError, KeyError):
        return []
    return [None if isinstance(answer, dict) else answer for answer in answers]


def returns_predictions(runs: Runs) -> bool:
    return any("predictions" in (fitted.reply or {}) for _, fitted in runs)


def answered(learned: Learned, table: Table, fitted: Fitted) -> list[object]:
    """What the tree says for each query or, failing that, the program; empty if neither does."""
    if learned.layouts == []:
        return predicted(learned.predict, table, fitted)
    reply = fitted.reply or {}
    if learned.layouts is None and reply.get("tree") is None:
        return list(reply.get("predictions") or [])
    tree = tree_of(learned, table, fitted)
    return answers_of(tree, table) if tree else []


def share_right(learned: Learned, runs: Runs, probes: list[Table]) -> float:
    """The mean share of a probe's rows that it gets right. A probe with no run counts as 0."""
    total = 0.0
    for table, fitted in runs:
        pairs = zip(answered(learned, table, fitted), right_answers(table))
        total += sum(answer == right for answer, right in pairs) / len(table.queries)
    return total / len(probes)


def mark(learned: Learned, table: Table, fitted: Fitted) -> float:
    """1 if all is right, and a half if each row gets some class. Less may be right by chance."""
    answers, tree = answered(learned, table, fitted), tree_of(learned, table, fitted)
    if not (table.is_in_words or table.numeric) and depth_of(tree) > len(table.features):
        return 0  # a split on the class passes for one on a feature, since they have the same codes
    splits_one_class = len(table.classes) == 1 and "feature" in tree
    if answers == right_answers(table) and not splits_one_class:
        return 1
    return 0.5 if answers and None not in answers else 0


def is_all_right(learned: Learned, runs: Runs) -> bool:
    return all(answered(learned, table, fitted) == right_answers(table) for table, fitted in runs)


def depth_of(node: Message) -> int:
    children = children_of(node)
    return 1 + max(map(depth_of, children)) if children else 0


def size_of(node: Message) -> int:
    return 1 + sum(map(size_of, children_of(node)))


def is_coded(call: Call, probe: Table) -> bool:
    """Does the program get the features' values as codes?"""
    return call.first_code is not None and not probe.numeric
