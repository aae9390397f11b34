"""Tries one call on the probes, and finds how its tree is read and how it predicts."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .calls import AS_DOCUMENTED, PREDICT_NOT_JUDGED, Call, Fitted, Learned, predictions_of
from .equal_side import with_equal_side
from .errors import BlockedError, ProgramError
from .find_layout import find_layouts
from .in_two import splits_in_two
from .layout import SIDES, Layout
from .paths import HERE
from .printed.reader import FORMS
from .probes import (
    answers_of,
    easy_probes,
    every_row_probe,
    hard_probes,
    has_best_root,
    is_well_formed,
    kind_of_features,
    many_ways_probe,
    right_answers,
    stump_probes,
    three_class_probes,
)
from .serve import Message
from .table import Table

NO_TREE = "it returned no tree over the table's words"
WRONG_ROWS = "it got an easy table wrong, which may be a bug or the wrong call"
MISREAD = "it predicts rightly, but its tree as id3check read it does not, so that reading is wrong"
LEAVES_OUT_ROWS = "its tree ignores some rows: does it keep rows back for testing?"
IN_TWO = "it splits in two, by whether a feature has one value"

_Runs = list[tuple[Table, Fitted]]


@dataclass(frozen=True)
class Trial:
    learned: Learned
    problem: str = ""
    """Why the call cannot be used; empty if it can."""
    returned: float = 0
    """The share of the easy probes for which the program returned anything."""
    easy: float = 0
    """The share of the easy probes' rows that it gets right."""
    roots: float = 0
    """The share of the easy probes whose trees have the best root."""
    hard: float = 0
    depth: int = 0
    """Of its deepest tree."""
    printed: str = ""
    """What it printed for a probe, if it returned no tree."""

    @property
    def has_tree(self) -> bool:
        return self.returned > 0 and self.learned.layouts != []

    @property
    def is_read_by_words(self) -> bool:
        layouts = self.learned.layouts or ()
        is_by_position = any(layout.is_by_position or layout.threshold for layout in layouts)
        return self.learned.call.is_in_words and not is_by_position

    @property
    def merit(self) -> tuple[float, ...]:
        return (not self.problem, self.easy, self.has_tree, self.roots, self.hard, self.returned)

    @property
    def is_perfect(self) -> bool:
        return all(figure == 1 for figure in self.merit)


def try_call(call: Call, accepts: Message, pinned_tree: str | None = None) -> Trial:
    probes = easy_probes(accepts)
    easy, errors = _run(call, probes, patience=2 if call.trust == "guess" else len(probes))
    if not easy:
        is_judged = call.trust == "certain" and isinstance(errors[0], ProgramError)
        return Trial(Learned(call, _pinned(pinned_tree)), "" if is_judged else str(errors[0]))
    returned = len(easy) / len(probes)
    learned = _with_reading(call, easy, [], pinned_tree)
    if _is_in_two(learned, easy, accepts):
        return Trial(learned, IN_TWO, returned)
    learned = _with_predict(learned, easy)
    if learned.layouts == [] and _is_coded(call, probes[0]) and not _is_id3(learned, accepts):
        learned = replace(learned, predict="")
    if learned.layouts == [] and not learned.predict:
        problem = str(errors[0]) if errors else NO_TREE
        return Trial(learned, problem, returned, printed=easy[0][1].printed)

    harder = hard_probes(accepts)
    hard, hard_errors = _run(call, harder, patience=len(harder))
    for error in hard_errors if call.trust != "certain" else ():
        # It was given the class among the features, and looked for it in a row.
        if str(error).startswith(f"KeyError: {harder[0].target!r}"):
            return Trial(learned, str(error), returned)
    if learned.layouts:  # the rarer kinds of leaf may tell layouts apart
        learned = replace(learned, layouts=_with_reading(call, easy, hard, pinned_tree).layouts)
    learned = with_equal_side(learned, easy)
    problem = _problem(learned, easy, is_pinned=pinned_tree is not None)
    roots = sum(has_best_root(_tree(learned, *run), run[0]) for run in easy) / len(probes)
    if not problem and call.is_long_shot and learned.layouts != [] and roots < 1:
        problem = WRONG_ROWS
    if _leaves_out_rows(learned, accepts, is_faulty=bool(problem)):
        return Trial(learned, LEAVES_OUT_ROWS, returned)
    return Trial(
        learned,
        str(errors[0]) if problem and errors else problem,
        returned,
        easy=_share_right(learned, easy, probes),
        roots=roots,
        hard=_share_right(learned, hard, harder),
        depth=max(_depth(_tree(learned, *run)) for run in easy),
    )


def fits(call: Call, accepts: Message, pinned_tree: str | None, with_roots: bool = False) -> bool:
    """Does it get every row of the easy probes right, and if asked, every root? It fails fast."""
    if all(fits_probe(call, probe, pinned_tree, with_roots) for probe in easy_probes(accepts)):
        return not try_call(call, accepts, pinned_tree).problem
    return False


def fits_probe(call: Call, probe: Table, pinned_tree: str | None, with_root: bool = False) -> bool:
    runs, _ = _run(call, [probe], patience=1)
    if not runs:
        return False
    learned = _with_reading(call, runs, [], pinned_tree)
    if learned.layouts == []:
        learned = _with_predict(learned, runs)
    tree = _tree(learned, *runs[0])
    if with_root and tree and not has_best_root(tree, probe):
        return False
    # A tree of one leaf has no layout of its own.
    return _is_all_right(learned, runs) or len(set(probe.labels)) == 1


def fits_stumps(learned: Learned, accepts: Message) -> bool:
    """Does it find the one feature that settles the class, in whichever column that stands?"""
    if kind_of_features(accepts) != "categorical":
        return False
    probes = stump_probes(accepts)
    runs, _ = _run(learned.call, probes, patience=1)
    has_roots = all(has_best_root(_tree(learned, *run), run[0]) for run in runs)
    return len(runs) == len(probes) and has_roots and _is_all_right(learned, runs)


def fits_three_classes(trial: Trial, accepts: Message) -> bool:
    """Does it do as well on three classes as it did on two?"""
    probes = three_class_probes(accepts)
    runs, _ = _run(trial.learned.call, probes, patience=1)
    if len(runs) < len(probes) or not _is_all_right(trial.learned, runs):
        return False
    return trial.roots < 1 or all(has_best_root(_tree(trial.learned, *run), run[0]) for run in runs)


def _leaves_out_rows(learned: Learned, accepts: Message, is_faulty: bool) -> bool:
    """Code that keeps rows back for testing passes only a part on. The learner is not to blame."""
    call = learned.call
    if call.trust == "certain" or kind_of_features(accepts) == "numeric":
        return False
    runs, _ = _run(call, [every_row_probe(accepts)], patience=1)
    for table, fitted in runs:
        answers = _answers(learned, table, fitted)
        if len(set(answers) - {None}) < 2:
            continue
        # A learner's own slip loses one row, or nearly all. A reader's may be no slip.
        if (1 if call.reads_a_file else 2) <= answers.count(None) <= len(answers) * 0.7:
            return True
        if call.reads_a_file and not is_faulty and answers != table.labels:
            return True
    return False


def _is_in_two(learned: Learned, easy: _Runs, accepts: Message) -> bool:
    """Its predictions must not be judged as an ID3's. With two values, it is one."""
    if accepts.get("values") == 2 or learned.layouts is None:
        return False
    if learned.layouts and _is_all_right(learned, easy):
        return False
    return any(splits_in_two(fitted.data, table) for table, fitted in easy if not table.numeric)


def _is_id3(learned: Learned, accepts: Message) -> bool:
    """For a program that only predicts from codes. It may as well split them at thresholds."""
    if accepts.get("values") == 2 or not learned.predict:
        return bool(learned.predict)
    probe, answer = many_ways_probe(accepts)
    runs, _ = _run(learned.call, [probe], patience=1)
    return [_predictions(learned.predict, *run) for run in runs] == [[answer]]


def _is_coded(call: Call, probe: Table) -> bool:
    """Does the program get the features' values as codes?"""
    return call.first_code is not None and not probe.numeric


def _pinned(tree: str | None) -> list[Layout] | None:
    if tree is None or tree == AS_DOCUMENTED:
        return None
    return [] if tree.partition(" ")[0] in FORMS else [Layout.parse(tree)]


def _run(call: Call, probes: list[Table], patience: int) -> tuple[_Runs, list[Exception]]:
    """What the program returned, and its errors. It gets so many tries to return anything."""
    runs: _Runs = []
    errors: list[Exception] = []
    for table in map(call.coded, probes):
        try:
            runs.append((table, call.run(table)))
        except (ProgramError, BlockedError) as error:
            errors.append(error)
        if not runs and len(errors) == patience:
            break
    return runs, errors


def _with_reading(call: Call, easy: _Runs, hard: _Runs, pinned: str | None) -> Learned:
    if pinned is not None:
        return Learned(call, _pinned(pinned))
    documented = Learned(call)
    is_sound = all(_is_sound(fitted.reply, table) for table, fitted in easy)
    # A node of the author's own that has a field `label` may pass for a leaf of the protocol.
    if is_sound and any(len(set(map(str, _answers(documented, *run)))) > 1 for run in easy):
        return documented
    layouts = find_layouts(
        [(table, fitted.data) for table, fitted in easy],
        [(table, fitted.data) for table, fitted in hard],
    )
    is_documented = call.trust == "certain" and all(fitted.reply for _, fitted in easy)
    if not layouts and (is_sound or is_documented):
        return documented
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
    """Adds the first way of predicting that works. A later, better one would hide its bugs."""
    if any("predictions" in (fitted.reply or {}) for _, fitted in runs) and learned.layouts is None:
        return learned
    expected = [_answers(learned, *run) or right_answers(run[0]) for run in runs]
    # With codes, a wrong way to ask may be taken for a row of other values.
    can_prove = not _is_coded(learned.call, runs[0][0]) and learned.layouts != []
    disagreeing = ""
    for name in runs[0][1].predicts:
        if disagreeing and name.partition("(")[0] != disagreeing.partition("(")[0]:
            break
        if not any(_predictions(name, *runs[0])) and not any(_predictions(name, *runs[-1])):
            continue
        said = [_predictions(name, *run) for run in runs]
        varied = [answers for answers in said if len(set(answers) - {None}) > 1]
        if any(ours == theirs and theirs in varied for ours, theirs in zip(expected, said)):
            return replace(learned, predict=name)
        # It is never right, but it gives each row a class, and not always the same one.
        if can_prove and sum(None not in answers for answers in varied) == len(runs):
            disagreeing = disagreeing or name
    if runs[0][1].predicts and not disagreeing:
        return replace(learned, notes=[PREDICT_NOT_JUDGED, *_why_no_prediction(*runs[0])])
    return replace(learned, predict=disagreeing)


def _why_no_prediction(table: Table, fitted: Fitted) -> list[str]:
    """The fault may be the call's or the program's, and only its author can tell which."""
    name, predict = next(iter(fitted.predicts.items()))
    try:
        [answer, *_] = predictions_of(predict, table)
    except (BlockedError, KeyError):
        return []
    said = answer["error"] if isinstance(answer, dict) else answer or "no class"
    return [f"The likeliest way, {name}, gave: {said}"]


def _predictions(name: str, table: Table, fitted: Fitted) -> list[object]:
    """With None for an error."""
    try:
        answers = predictions_of(fitted.predicts[name], table)
    except (BlockedError, KeyError):
        return []
    return [None if isinstance(answer, dict) else answer for answer in answers]


def _tree(learned: Learned, table: Table, fitted: Fitted) -> Message:
    """Empty if there is no tree over the table's words."""
    try:
        tree = replace(learned, predict="").reply(fitted, table).get("tree")
    except BlockedError:
        return {}
    return tree if tree and is_well_formed(tree, table) else {}


def _depth(node: Message) -> int:
    children = [*node.get("branches", {}).values(), *(node[it] for it in SIDES if it in node)]
    return 1 + max(map(_depth, children)) if children else 0


def _answers(learned: Learned, table: Table, fitted: Fitted) -> list[object]:
    """What the tree says for each query or, failing that, the program; empty if neither does."""
    if learned.layouts == []:
        return _predictions(learned.predict, table, fitted)
    reply = fitted.reply or {}
    if learned.layouts is None and reply.get("tree") is None:
        return list(reply.get("predictions") or [])
    tree = _tree(learned, table, fitted)
    return answers_of(tree, table) if tree else []


def _share_right(learned: Learned, runs: _Runs, probes: list[Table]) -> float:
    """The mean share of a probe's rows that it gets right. A probe with no run counts as 0."""
    total = 0.0
    for table, fitted in runs:
        pairs = zip(_answers(learned, table, fitted), right_answers(table))
        total += sum(answer == right for answer, right in pairs) / len(table.queries)
    return total / len(probes)


def _is_all_right(learned: Learned, runs: _Runs) -> bool:
    return all(_answers(learned, table, fitted) == right_answers(table) for table, fitted in runs)


def _problem(learned: Learned, easy: _Runs, is_pinned: bool) -> str:
    call = learned.call
    if _is_all_right(learned, easy):
        return ""
    if learned.layouts and not is_pinned and _predicts_rightly(learned, easy):
        return MISREAD
    if learned.layouts is None:
        declines = any("unsupported" in (fitted.reply or {}) for _, fitted in easy)
        if call.trust == "certain" or declines:
            return ""
    answers = [set(map(str, _answers(learned, *run))) for run in easy]
    if not all(answers):
        return NO_TREE
    if call.trust == "certain" and (is_pinned or learned.layouts == []):
        return ""
    if all(len(said) < 2 for said in answers) and not _has_bare_leaves(learned, easy):
        return "it gave every row the same class"
    if learned.layouts and learned.layouts[0].threshold:
        # Its sides were learned from the right answers, so only its own predict can confirm them.
        agrees = all(_predictions(learned.predict, *run) == _answers(learned, *run) for run in easy)
        return "" if agrees and call.trust != "guess" else WRONG_ROWS
    # Words prove a reading even of a wrong tree. Numbers and positions can be read in many ways.
    by_position = any(layout.is_by_position for layout in learned.layouts or ())
    if call.trust == "guess" or not call.is_in_words or by_position or learned.layouts == []:
        return WRONG_ROWS
    return ""


def _predicts_rightly(learned: Learned, easy: _Runs) -> bool:
    """In any of the ways in which it might predict."""
    return any(
        all(_predictions(name, table, fitted) == right_answers(table) for table, fitted in easy)
        for name in easy[0][1].predicts
    )


def _has_bare_leaves(learned: Learned, easy: _Runs) -> bool:
    """Do its trees split, into leaves whose class can be in one place only?"""
    is_bare = all(it.label == HERE and not it.is_by_position for it in learned.layouts or ())
    return is_bare and all("feature" in _tree(learned, *run) for run in easy)
