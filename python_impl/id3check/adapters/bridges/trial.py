"""Tries one call on the probes, and finds how its tree is read and how it predicts."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .calls import AS_DOCUMENTED, Call, Fitted, Learned, predictions_of
from .errors import BlockedError, ProgramError
from .find_layout import find_layouts
from .layout import SORTED, Layout
from .probes import answers_of, easy_probes, hard_probes, is_well_formed, right_answers
from .serve import Message
from .table import Table

_Runs = list[tuple[Table, Fitted]]


@dataclass(frozen=True)
class Trial:
    learned: Learned
    problem: str = ""
    """Why the call cannot be used; empty if it can."""
    returned: int = 0
    """For how many easy probes the program returned anything."""
    easy: float = 0
    """The share of the easy probes' rows that it gets right."""
    hard: float = 0

    @property
    def has_tree(self) -> bool:
        return self.learned.layouts != []

    @property
    def merit(self) -> tuple[float, ...]:
        return (not self.problem, self.easy, self.has_tree, self.hard, self.returned)

    @property
    def is_perfect(self) -> bool:
        return self.merit[:4] == (True, 1, True, 1)


def try_call(call: Call, accepts: Message, pinned_tree: str | None = None) -> Trial:
    probes = easy_probes(accepts)
    easy, error = _run(call, probes, stop_at_error=call.trust == "guess")
    if not easy or (error and call.trust == "guess"):
        layouts = None if pinned_tree in (None, AS_DOCUMENTED) else [Layout.parse(str(pinned_tree))]
        return Trial(Learned(call, layouts), "" if call.trust == "certain" else error, len(easy))
    hard, _ = _run(call, hard_probes(accepts))

    learned = _with_predict(_with_reading(call, easy, hard, pinned_tree), easy)
    easy_share = _share_right(learned, easy) / len(probes)
    hard_share = _share_right(learned, hard) / len(hard_probes(accepts))
    problem = _problem(learned, easy, easy_share, is_pinned=pinned_tree is not None)
    return Trial(learned, problem, len(easy), easy_share, hard_share)


def _run(call: Call, probes: list[Table], stop_at_error: bool = False) -> tuple[_Runs, str]:
    """The probes for which the program returned something, and its first error."""
    runs, first_error = [], ""
    for table in map(call.coded, probes):
        try:
            runs.append((table, call.run(table)))
        except (ProgramError, BlockedError) as error:
            first_error = first_error or str(error)
            if stop_at_error:
                break
    return runs, first_error


def _with_reading(call: Call, easy: _Runs, hard: _Runs, pinned: str | None) -> Learned:
    if pinned is not None:
        return Learned(call, None if pinned == AS_DOCUMENTED else [Layout.parse(pinned)])
    if all(_is_sound(fitted.reply, table) for table, fitted in easy):
        return Learned(call)
    layouts = find_layouts(
        [(table, fitted.data) for table, fitted in easy],
        [(table, fitted.data) for table, fitted in hard],
    )
    if not layouts and call.trust == "certain" and all(fitted.reply for _, fitted in easy):
        return Learned(call)
    return Learned(call, layouts)


def _is_sound(reply: Message | None, table: Table) -> bool:
    """Is it a reply over the table's words?"""
    if reply is None:
        return False
    if reply.get("tree") is not None:
        return is_well_formed(reply["tree"], table)
    answers = reply.get("predictions")
    if isinstance(answers, list) and len(answers) == len(table.queries):
        return any(table.class_of(answer) is not None for answer in answers)
    return "unsupported" in reply


def _with_predict(learned: Learned, runs: _Runs) -> Learned:
    """Adds the way of predicting that agrees best with the tree, and wholly on some probe."""
    if any("predictions" in (fitted.reply or {}) for _, fitted in runs) and learned.layouts is None:
        return learned
    expected = [_answers(learned, fitted, table) or right_answers(table) for table, fitted in runs]
    best, most = "", 0
    for name in runs[0][1].predicts:
        agreed = 0
        for (table, fitted), answers in zip(runs, expected):
            try:
                said = predictions_of(fitted.predicts[name], table)
            except (BlockedError, KeyError):
                break
            agreed += said == answers and len(set(answers) - {None}) > 1
        if agreed > most:
            best, most = name, agreed
        if agreed == len(runs):
            break
    return replace(learned, predict=best)


def _answers(learned: Learned, fitted: Fitted, table: Table) -> list[object]:
    """What the tree says for each query or, failing that, the program; empty if neither does."""
    if learned.layouts != []:
        learned = replace(learned, predict="")
    try:
        reply = learned.reply(fitted, table)
    except BlockedError:
        return []
    if reply.get("tree") is None:
        return list(reply.get("predictions") or [])
    return answers_of(reply["tree"], table) if is_well_formed(reply["tree"], table) else []


def _share_right(learned: Learned, runs: _Runs) -> float:
    """The sum, over the probes, of the share of rows that it gets right."""
    total = 0.0
    for table, fitted in runs:
        pairs = zip(_answers(learned, fitted, table), right_answers(table))
        total += sum(answer == right for answer, right in pairs) / len(table.queries)
    return total


def _problem(learned: Learned, easy: _Runs, share_right: float, is_pinned: bool) -> str:
    if learned.layouts == [] and not learned.predict:
        return "it returned no tree over the table's words"
    if share_right == 1:
        return ""
    call = learned.call
    if learned.layouts is None:
        declines = any("unsupported" in (fitted.reply or {}) for _, fitted in easy)
        if call.trust == "certain" or declines:
            return ""
    answers = [set(map(str, _answers(learned, fitted, table))) for table, fitted in easy]
    if not all(answers):
        return "it returned no tree over the table's words"
    if call.trust == "certain" and is_pinned:
        return ""
    if call.trust != "certain" and all(len(said) < 2 for said in answers):
        return "it gave every row the same class"
    # Words prove a reading even of a wrong tree. Numbers and positions can be read in many ways.
    by_position = any(layout.value == SORTED for layout in learned.layouts or ())
    if call.trust == "guess" or call.first_code is not None or by_position or learned.layouts == []:
        return "it got rows of an easy table wrong, which may be a bug or the wrong call"
    return ""
