"""Ways in which predictions depart from the program's own tree."""

from collections.abc import Callable

from id3check.explain.mechanism import Mechanism
from id3check.explain.samples import Answer
from id3ref import Node, Question
from id3ref.question import Path, Step

Turn = Callable[[Answer, Question, list[str]], str]
"""The branch taken at a split, given the features that were tested on the way to it."""

_RULES = ("predict-mismatch", "predict-not-a-class", "unseen")


def walking(name: str, does: str, repair: str, turn: Turn) -> Mechanism[Answer]:
    def fits(answer: Answer) -> bool | None:
        node = answer.tree
        path: list[Step] = []
        while node.question and node.question.feature in answer.query.cells:
            branch = turn(answer, node.question, [step[0] for step in path])
            if branch not in node.branches:
                break
            path.append(node.question.step(branch))
            node = node.branches[branch]
        if tuple(path) == answer.end[0]:  # here it makes no difference
            return False if any(f.rule == "predict-mismatch" for f in answer.faults) else None
        if node.question is None and node.label is not None:
            return answer.query.answer == node.label or _declines(answer)
        return _gives_no_class(answer) or answer.query.answer in _fallbacks(answer, tuple(path))

    return Mechanism(name, does, repair, _RULES, fits)


def _declines(answer: Answer) -> bool | None:
    return None if answer.query.refuses_novel_value else False


def _fallbacks(answer: Answer, path: Path) -> list[str | None]:
    """What programs answer where no branch fits."""
    root, first = answer.seen.case.root, answer.tree.at(path)
    while first.branches:
        first = next(iter(first.branches.values()))
    return [*root.at(path).majority_classes(None), *root.majority_classes(None), first.label]


def _by_depth(answer: Answer, question: Question, tested: list[str]) -> str:
    row = answer.query.row
    return question.branch_for(row[min(len(tested), len(row) - 1)])


def _by_place_among_the_rest(answer: Answer, question: Question, tested: list[str]) -> str:
    left = [name for name in answer.query.cells if name not in tested or name == question.feature]
    return question.branch_for(answer.query.row[left.index(question.feature)])


def _gives_no_class(answer: Answer) -> bool:
    return answer.query.answer not in answer.query.table.counts


def _meets_no_branch(answer: Answer) -> bool | None:
    return answer.end[1].question is not None or None


def _stops_after_one_level(answer: Answer) -> bool | None:
    path, _ = answer.end
    if len(path) < 2:
        return not answer.faults
    rows = answer.seen.case.root.at(path[:1])
    return _gives_no_class(answer) or answer.query.answer in rows.majority_classes(None)


def _answers_in_sorted_order(answer: Answer) -> bool | None:
    row = sorted(answer.seen.case.queries)[answer.query.position]
    leaf: Node = answer.tree.descend(answer.query.table.cells_of(row))[1]
    return answer.query.answer == leaf.label if leaf.label and not leaf.question else True


MECHANISMS: list[Mechanism[Answer]] = [
    Mechanism(
        "never-predicts",
        "never predicts a class, even for a row that reaches a leaf of its own tree",
        "check that the result of the recursive call is returned, and any error below",
        _RULES,
        _gives_no_class,
    ),
    Mechanism(
        "predict-on-a-leaf",
        "cannot predict with a tree that is a single leaf",
        "store such a tree too, and test whether the node is a leaf before looking for its feature",
        _RULES,
        lambda answer: _gives_no_class(answer) if answer.tree.question is None else None,
        is_occasional=True,
    ),
    Mechanism(
        "predicts-one-level",
        "predicts from the first level of its tree only",
        "go on down until a leaf is reached, and return what the recursive call gives",
        _RULES,
        _stops_after_one_level,
    ),
    walking(
        "predicts-by-depth",
        "predicts by reading a row's columns from left to right, whatever each split tests",
        "look up the column of the split's own feature",
        _by_depth,
    ),
    walking(
        "predicts-by-place",
        # Taking used cells out of the row shifts it the other way, and gives the same answers.
        "predicts from the wrong column once a feature to its left has been used",
        "store the feature's name or its original column, and leave the row whole while predicting",
        _by_place_among_the_rest,
    ),
    Mechanism(
        "answers-out-of-order",
        "gives its predictions in the sorted order of the rows, not in the order asked",
        "keep the rows in their order",
        _RULES,
        _answers_in_sorted_order,
    ),
    Mechanism(
        "fallback-is-no-class",
        "answers with something that is no class where no branch fits a row",
        "answer with the node's commonest class there, or with null",
        ["predict-not-a-class"],
        _meets_no_branch,
    ),
    Mechanism(
        "endless-where-no-branch-fits",
        "predicts in a loop that never ends where no branch fits a row",
        "leave the loop if no branch matched, and answer with the node's commonest class",
        ["predict-endless"],
        _meets_no_branch,
    ),
]
