"""Tries one call on the probes, and finds how its tree is read and how it predicts."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .calls import AS_DOCUMENTED, Call, Learned
from .doubts import (
    has_sides_that_change_places,
    is_in_two,
    leaves_out_rows,
    misreads_codes,
    overlooks_branches,
    overlooks_its_own_words,
    predicts_as_id3,
    repeats_the_feature_above,
    rests_on_a_sets_order,
    takes_blanks_for_a_class,
    takes_places_for_codes,
    takes_the_header_for_a_row,
)
from .equal_side import with_equal_side
from .errors import ProgramError
from .find_layout import find_layouts, find_right_layouts
from .find_predict import predicts_better, with_predict
from .in_two import cuts_between_codes
from .layout import Layout
from .paths import HERE
from .printed.reader import FORMS
from .probes import easy_probes, hard_probes, has_best_root, is_well_formed, three_class_probes
from .problems import (
    AS_NUMBERS,
    BLANKS,
    BY_PLACE,
    FEATURE_ABOVE,
    HALF_READ,
    HEADER_AS_ROW,
    IN_ANY_ORDER,
    IN_TWO,
    LEAVES_OUT_ROWS,
    MISREAD,
    NO_TREE,
    ONE_CLASS,
    OWN_WORDS,
    UNPROVED,
    WRONG_ROWS,
    Doubt,
    Misreading,
)
from .runs import (
    Runs,
    answered,
    depth_of,
    is_all_right,
    is_coded,
    mark,
    predicted,
    run_probes,
    share_right,
    size_of,
    tree_as_read,
    tree_of,
)
from .serve import Message
from .table import Table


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
    """Its mean mark on the hard probes."""
    depth: int = 0
    """Of its deepest tree."""
    printed: str = ""
    """What it printed for a probe, if it returned no tree."""

    @property
    def has_tree(self) -> bool:
        return self.returned > 0 and self.learned.layouts != []

    @property
    def is_read_by_words(self) -> bool:
        has_thresholds = any(layout.threshold for layout in self.learned.layouts or ())
        return self.learned.call.is_in_words and not (self.learned.is_by_position or has_thresholds)

    @property
    def is_tree_in_words(self) -> bool:
        return self.depth > 0 and self.is_read_by_words

    @property
    def is_right_in_words(self) -> bool:
        return self.is_tree_in_words and self.easy == 1

    @property
    def merit(self) -> tuple[float, ...]:
        return (not self.problem, self.easy, self.has_tree, self.roots, self.hard, self.returned)

    @property
    def is_perfect(self) -> bool:
        return all(figure == 1 for figure in self.merit)


def try_call(call: Call, accepts: Message, pinned_tree: str | None = None) -> Trial:
    probes = easy_probes(accepts)
    easy, errors = run_probes(call, probes, patience=2 if call.trust == "guess" else len(probes))
    if not easy:
        is_judged = call.trust == "certain" and isinstance(errors[0], ProgramError)
        return Trial(Learned(call, _pinned(pinned_tree)), "" if is_judged else str(errors[0]))
    returned = len(easy) / len(probes)
    learned = with_reading(call, easy, [], pinned_tree)
    if is_in_two(learned, easy, accepts):
        return Trial(learned, IN_TWO, returned)
    if (
        call.trust != "certain"
        and is_coded(call, probes[0])
        and cuts_between_codes(easy[0][1].data)
    ):
        return Trial(learned, AS_NUMBERS, returned)
    learned = with_predict(learned, easy)
    if (
        learned.layouts == []
        and is_coded(call, probes[0])
        and not predicts_as_id3(learned, accepts)
    ):
        learned = replace(learned, predict="")
    if learned.layouts == [] and not learned.predict:
        problem = str(errors[0]) if errors else NO_TREE
        return Trial(learned, problem, returned, printed=easy[0][1].printed)
    is_only_predicting = learned.layouts == [] and call.trust != "certain"
    if is_only_predicting and takes_the_header_for_a_row(learned, probes[0]):
        return Trial(learned, HEADER_AS_ROW, returned)

    harder = hard_probes(accepts)
    hard, hard_errors = run_probes(call, harder, patience=len(harder))
    for error in hard_errors if call.trust != "certain" else ():
        # It was given the class among the features, and looked for it in a row.
        if str(error).startswith(f"KeyError: {harder[0].target!r}"):
            return Trial(learned, str(error), returned)
    if learned.layouts:  # the rarer kinds of leaf may tell layouts apart
        better = with_reading(call, easy, hard, pinned_tree)
        if better.layouts != learned.layouts:  # its predict was held against the first reading
            learned = with_predict(better, easy)
    learned = with_equal_side(learned, easy)
    problem = _problem(learned, easy, is_pinned=pinned_tree is not None)
    if not problem and pinned_tree is None:
        problem = _doubt_about_the_reading(learned, easy, hard)
    roots = sum(has_best_root(tree_of(learned, *run), run[0]) for run in easy) / len(probes)
    if not problem and call.is_long_shot and learned.layouts != [] and roots < 1:
        problem = WRONG_ROWS
    if not problem and call.is_long_shot and learned.layouts == [] and not call.is_by_names:
        problem = UNPROVED
    if problem == WRONG_ROWS and takes_blanks_for_a_class(learned, probes[0]):
        problem = BLANKS
    if leaves_out_rows(learned, accepts, is_faulty=bool(problem)):
        return Trial(learned, LEAVES_OUT_ROWS, returned)
    right = share_right(learned, easy, probes)
    # Names do not tell a list from an array, and here nothing else shows that the call is right.
    shows_nothing = right < returned < 0.5 and call.trust != "certain"
    if (problem or shows_nothing) and errors and not isinstance(problem, Doubt):
        problem = str(errors[0])
    return Trial(
        replace(learned, is_right_on_easy_probes=right == roots == 1),
        problem,
        returned,
        easy=right,
        roots=roots,
        hard=sum(mark(learned, *run) for run in hard) / len(harder),
        depth=max(depth_of(tree_of(learned, *run)) for run in easy),
    )


def by_its_predictions(trial: Trial, accepts: Message) -> Trial | None:
    """Where they are right, and the tree as it was read is not."""
    if not isinstance(trial.problem, Misreading):
        return None
    retried = try_call(trial.learned.call.without_its_tree(), accepts)
    return retried if retried.easy == 1 and not retried.problem else None


def fits(call: Call, accepts: Message, pinned_tree: str | None, with_roots: bool = False) -> bool:
    """Does it get every row of the easy probes right, and if asked, every root? It fails fast."""
    if all(fits_probe(call, probe, pinned_tree, with_roots) for probe in easy_probes(accepts)):
        return not try_call(call, accepts, pinned_tree).problem
    return False


def fits_probe(call: Call, probe: Table, pinned_tree: str | None, with_root: bool = False) -> bool:
    runs, _ = run_probes(call, [probe], patience=1)
    return bool(runs) and fits_run(with_any_answers(call, runs, pinned_tree), runs, with_root)


def with_any_answers(call: Call, runs: Runs, pinned_tree: str | None) -> Learned:
    """How its tree is read or, failing that, how it predicts."""
    if call.is_in_words or pinned_tree is not None:
        learned = with_reading(call, runs, [], pinned_tree)
    else:
        learned = Learned(call, find_right_layouts([(table, it.data) for table, it in runs]))
    return with_predict(learned, runs) if learned.layouts == [] else learned


def fits_run(learned: Learned, runs: Runs, with_root: bool) -> bool:
    """`runs` has just one."""
    [(probe, fitted)] = runs
    tree = tree_of(learned, probe, fitted)
    if with_root and tree and not has_best_root(tree, probe):
        return False
    # A tree of one leaf has no layout of its own.
    is_unread = len(probe.classes) == 1 and not tree_as_read(learned, probe, fitted)
    return is_unread or is_all_right(learned, runs)


def fits_three_classes(trial: Trial, accepts: Message) -> bool:
    """Does it do as well on three classes as it did on two?"""
    if trial.roots < 1 and accepts.get("values") == 2 and not trial.learned.call.is_in_words:
        return False  # its gains are wrong in any case, so nothing could show that it counts three
    probes = three_class_probes(accepts)
    runs, _ = run_probes(trial.learned.call, probes, patience=1)
    if len(runs) < len(probes) or not is_all_right(trial.learned, runs):
        return False
    # One that tests for class 0 and then for class 1 goes on splitting a node of class 2.
    if len({size_of(tree_of(trial.learned, *run)) for run in runs}) > 1:
        return False
    # A limit misleads it on some of them. Gains that are wrong for any classes mislead it on all.
    roots = {has_best_root(tree_of(trial.learned, *run), run[0]) for run in runs}
    return trial.roots < 1 or len(roots) == 1


def _pinned(tree: str | None) -> list[Layout] | None:
    if tree is None or tree == AS_DOCUMENTED:
        return None
    return [] if tree.partition(" ")[0] in FORMS else [Layout.parse(tree)]


def with_reading(call: Call, easy: Runs, hard: Runs, pinned: str | None) -> Learned:
    if pinned is not None:
        return Learned(call, _pinned(pinned))
    documented = Learned(call)
    is_sound = all(_is_sound(fitted.reply, table) for table, fitted in easy)
    # A node of the author's own that has a field `label` may pass for a leaf of the protocol.
    if is_sound and any(len(set(map(str, answered(documented, *run)))) > 1 for run in easy):
        return documented
    layouts = find_layouts(
        [(table, fitted.data) for table, fitted in easy],
        [(table, fitted.data) for table, fitted in hard],
    )
    is_documented = call.trust == "certain" and all(fitted.reply for _, fitted in easy)
    if not layouts and (is_sound or is_documented):
        return documented
    other = Learned(call, layouts)
    # Positions can be seen in any result, so they must be borne out to overrule a documented one.
    if is_documented and layouts[0].is_by_position and not is_all_right(other, easy):
        return documented
    return other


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


def _problem(learned: Learned, easy: Runs, is_pinned: bool) -> str:
    call = learned.call
    if is_all_right(learned, easy):
        return ""
    if learned.layouts and not is_pinned and predicts_better(learned, easy):
        return MISREAD
    if not is_pinned and overlooks_branches(learned, easy):
        return HALF_READ
    if not is_pinned and repeats_the_feature_above(learned, easy):
        return FEATURE_ABOVE
    if learned.layouts is None:
        declines = any("unsupported" in (fitted.reply or {}) for _, fitted in easy)
        if call.trust == "certain" or declines:
            return ""
    answers = [set(map(str, answered(learned, *run))) for run in easy]
    if not all(answers):
        return NO_TREE
    if call.trust == "certain" and (is_pinned or learned.layouts == []):
        return ""
    if all(len(said) < 2 for said in answers) and not _has_bare_leaves(learned, easy):
        return ONE_CLASS
    if learned.layouts and learned.layouts[0].threshold:
        # Its sides were learned from the right answers, so only its own predict can confirm them.
        agrees = all(predicted(learned.predict, *run) == answered(learned, *run) for run in easy)
        return "" if agrees and call.trust != "guess" else WRONG_ROWS
    # Words prove a reading even of a wrong tree. Numbers and positions can be read in many ways.
    is_by_words = call.is_in_words and not learned.is_by_position
    if call.trust == "guess" or not is_by_words or learned.layouts == []:
        return WRONG_ROWS
    # A list of the classes beside a list of values passes for one split, but not for two.
    is_flat = all(depth_of(tree_of(learned, *run)) < 2 for run in easy)
    return WRONG_ROWS if is_flat and learned.layouts else ""


def _doubt_about_the_reading(learned: Learned, easy: Runs, hard: Runs) -> str:
    """A reading may fit the easy probes by chance. Empty if nothing suggests that."""
    if misreads_codes(learned, hard):
        return MISREAD
    if overlooks_its_own_words(learned, easy):
        return OWN_WORDS
    if takes_places_for_codes(learned, hard):
        return BY_PLACE
    if rests_on_a_sets_order(learned, easy) or has_sides_that_change_places(learned, easy):
        return IN_ANY_ORDER
    return ""


def _has_bare_leaves(learned: Learned, easy: Runs) -> bool:
    """Do its trees split, into leaves whose class can be in one place only?"""
    is_bare = all(it.label == HERE and not it.is_by_position for it in learned.layouts or ())
    return is_bare and all("feature" in tree_of(learned, *run) for run in easy)
