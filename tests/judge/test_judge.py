"""Each rule and each choice, on a reply written for it."""

import math

import pytest

from id3check.judge import treeless
from id3check.judge.verdict import judge
from id3check.spec.declaration import UNDECLARED
from id3check.spec.finding import CONVENTIONS, RULES
from id3check.spec.reply import read_reply
from id3check.suite.loading import shipped_case
from tests.support import case_of

ERROR = {"error": "KeyError"}
ONE = "x P; y N"
XOR = "x u N; x v P; y u P; y v N"
TWINS = "x x P; y y N"
MIRRORS = "x y P; y x N"
TIE = "y M; x L; x K; x N; x M"
ABSENT = "x u F; x v M; x v M; y u T; y v T; y w T; y v T"
FAINT = "x P; x N; y P; y P; y N"
SPLIT = {"a": {"x": "P", "y": "N"}}
SOLVED = {"a": {"x": {"b": {"u": "N", "v": "P"}}, "y": {"b": {"u": "P", "v": "N"}}}}


def absent(**extra):
    return {"a": {"x": {"b": {"u": "F", "v": "M", **extra}}, "y": "T"}}


def to_node(tree):
    """A node of the protocol from {feature: {value: subtree}}, or from a bare label."""
    if not isinstance(tree, dict):
        return {"label": tree}
    [(feature, branches)] = tree.items()
    return {"feature": feature, "branches": {v: to_node(child) for v, child in branches.items()}}


def leaf(label):
    return {"label": label}


def cut(threshold, below=None, above=None, equal="below"):
    sides = {"below": below or leaf("P"), "above": above or leaf("N")}
    return {"feature": "a", "threshold": threshold, "equal": equal, **sides}


def judged(case, tree=..., declare="", **fields):
    if tree is not ...:
        fields["tree"] = tree if "threshold" in tree else to_node(tree)
    reply = read_reply({"id": 1, **fields}, 1, len(case.queries))
    return judge(case, reply, UNDECLARED.with_options(declare.split()))


def outcome(judgement):
    return " ".join([judgement.verdict, *dict.fromkeys(f.code for f in judgement.findings)])


TREES = [
    (ONE, SPLIT, "", "same"),
    (ONE, {"a": {"y": "N", "x": "P"}}, "", "same"),
    (ONE, {"class": {"P": "P", "N": "N"}}, "", "wrong split-feature"),
    (ONE, {"z": {"x": "P", "y": "N"}}, "", "wrong split-feature"),
    ("x P; x N; y N", {"a": {"x": {"a": {"x": "N"}}, "y": "N"}}, "", "wrong split-feature"),
    ("x u P; y u N", {"b": {"u": SPLIT}}, "", "wrong split-not-best"),
    (ONE, {"a": {"x": "P"}}, "", "wrong branch-missing"),
    (ONE, {"a": {}}, "", "wrong branch-missing"),
    ("x P; y P", {"a": {"x": "P", "y": "P"}}, "", "wrong split-pure"),
    (ABSENT, absent(w={"a": {"x": "M"}}), "", "wrong split-pure branches"),
    (ONE, "N", "", "wrong stopped-early"),
    (ONE, {"a": {"x": "N", "y": "N"}}, "", "wrong leaf-label"),
    (ONE, {"a": {"x": None, "y": "N"}}, "", "wrong leaf-label"),
    (ABSENT, absent(w="F"), "", "wrong leaf-label branches"),
    # A fault below a permitted tie is still found.
    (XOR, {"b": {"u": {"a": {"x": "P", "y": "P"}}, "v": SPLIT}}, "", "wrong leaf-label split_tie"),
    # Ties between features
    (TWINS, {"b": {"x": "P", "y": "N"}}, "", "permitted split_tie"),
    (TWINS, {"b": {"x": "P", "y": "N"}}, "split_tie=last", "permitted split_tie"),
    (TWINS, {"b": {"x": "P", "y": "N"}}, "split_tie=random", "permitted split_tie"),
    (TWINS, {"b": {"x": "P", "y": "N"}}, "split_tie=first", "wrong declared-choice"),
    (TWINS, SPLIT, "split_tie=last", "wrong declared-choice"),
    (MIRRORS, {"b": {"y": "P", "x": "N"}}, "split_tie=first", "permitted rounding"),
    (
        "x u P; x u N",
        {"b": {"u": {"a": {"x": "N"}}}},
        "split_tie=first",
        "wrong declared-choice constant_features",
    ),
    # Zero gain and constant columns
    (XOR, "N", "", "permitted zero_gain"),
    (XOR, "N", "zero_gain=stop", "permitted zero_gain"),
    (XOR, "N", "zero_gain=split", "wrong declared-choice"),
    (XOR, SOLVED, "zero_gain=stop", "same rounding"),
    ("x P; x N", {"a": {"x": "N"}}, "", "permitted constant_features"),
    ("x P; x N", {"a": {"x": "N"}}, "constant_features=skip", "wrong declared-choice"),
    ("x P; x N", {"a": {"x": "N"}}, "zero_gain=stop", "wrong declared-choice"),
    ("x P; x N", "N", "constant_features=allow", "same"),
    ("x P; x N", "N", "constant_features=allow zero_gain=split", "wrong declared-choice"),
    # Majority ties
    (TIE, {"a": {"x": "L", "y": "M"}}, "", "permitted majority_tie"),
    (TIE, {"a": {"x": "L", "y": "M"}}, "majority_tie=first_in_node", "permitted majority_tie"),
    (TIE, {"a": {"x": "L", "y": "M"}}, "majority_tie=first_in_table", "wrong declared-choice"),
    # Empty branches
    (ABSENT, absent(w="M"), "", "permitted branches"),
    (ABSENT, absent(w="T", other=None), "branches=table", "permitted branches"),
    (ABSENT, absent(w="M"), "branches=node", "wrong declared-choice"),
    (ABSENT, absent(), "branches=table", "wrong declared-choice"),
    (ABSENT, absent(w="T"), "empty_branch=majority", "wrong declared-choice branches"),
    # Thresholds. A star marks a numeric table.
    ("* 1 P; 3 N", cut(2), "", "same"),
    ("* 1 P; 3 N", cut(1), "", "permitted threshold_at"),
    ("* 1 P; 3 N", cut(1), "threshold_at=midpoint", "wrong declared-choice"),
    ("* 1 P; 3 N", cut(2, equal="above"), "", "permitted equal_goes"),
    ("* 1 P; 3 N", cut(3), "", "wrong threshold-empty stopped-early majority_tie"),
    ("* 1 P; 3 N", {"a": {"1": "P", "3": "N"}}, "", "wrong split-feature"),
    ("* 1 P; 2 N; 3 P", cut(2.5, cut(1.5), leaf("P")), "", "permitted cut_tie"),
    ("* 1 P; 2 N; 2 N; 3 P", cut(1.5), "", "wrong stopped-early"),
    ("* 1 P; 2 N; 2 N; 3 P", cut(1.5), "reuse=no", "permitted reuse"),
    # A limit excuses a leaf, and forbids a split.
    (ONE, "N", "min_samples_split=3", "permitted min_samples_split"),
    (ONE, SPLIT, "min_samples_split=3", "wrong declared-choice"),
    (ONE, "N", "min_samples_leaf=2", "permitted min_samples_leaf"),
    (ONE, SPLIT, "min_samples_leaf=2", "wrong declared-choice"),
    (ONE, "N", "pruned=yes", "permitted pruned"),
    (FAINT, "P", "gain_digits=1", "permitted gain_digits"),
    (FAINT, "P", "gain_digits=2", "wrong stopped-early"),
    (ONE, "N", "max_depth=0", "permitted max_depth"),
    (ONE, SPLIT, "max_depth=0", "wrong declared-choice"),
    (ONE, "N", "max_depth=1", "wrong stopped-early"),
    (ONE, "N", "min_gain=1.1", "permitted min_gain"),
    (ONE, SPLIT, "min_gain=1.1", "wrong declared-choice"),
    (ONE, "N", "min_gain=1", "permitted rounding"),
    (ONE, SPLIT, "min_gain=1.0000000005", "same rounding"),
    (ONE, "N", "min_gain=0.999999", "wrong stopped-early"),
    (ONE, "N", "min_gain=0.999999 tolerance=1e-5", "permitted rounding"),
    (
        "q u P; r u P; s v N; t v N",
        {"b": {"u": "P", "v": "N"}},
        "criterion=gain_ratio",
        "permitted criterion",
    ),
    (
        "q u P; r u P; s v N",
        {"a": {"q": "P", "r": "P", "s": "N"}},
        "criterion=gain_ratio",
        "wrong split-not-best",
    ),
]


@pytest.mark.parametrize(("rows", "tree", "declare", "expected"), TREES)
def test_trees(rows, tree, declare, expected):
    assert outcome(judged(case_of(rows), tree, declare)) == expected


PREDICTIONS = [
    ("x u", absent(), "F", "", "same"),
    ("x u", absent(), "M", "", "wrong predict-mismatch"),
    ("x u", absent(), None, "", "wrong predict-mismatch"),
    ("x u", absent(), ERROR, "unseen=error", "wrong predict-mismatch"),
    ("x w", absent(), "w", "", "wrong predict-not-a-class"),
    ("x w", absent(), {**ERROR, "endless": True}, "unseen=error", "wrong predict-endless"),
    ("x w", absent(), "T", "", "permitted unseen"),
    ("x w", absent(), ERROR, "", "permitted unseen"),
    ("x w", absent(), "T", "unseen=majority", "wrong declared-choice"),
    ("x w", absent(), "F", "unseen=first_branch", "permitted unseen"),
    (
        "x w",
        {"a": {"x": {"b": {"v": "M", "u": "F"}}, "y": "T"}},
        "F",
        "unseen=first_branch",
        "wrong declared-choice",
    ),
    ("x w", absent(w=None), "F", "", "permitted branches unseen"),
    ("x w", absent(w="M"), None, "", "wrong predict-mismatch branches"),
    # A value found nowhere in its column may be refused, even where the tree does not look.
    ("y new", absent(), ERROR, "", "permitted unseen"),
    ("y new", absent(), ERROR, "unseen=majority", "wrong declared-choice"),
    ("y new", absent(), "M", "", "wrong predict-mismatch"),
    # With no tree
    ("x u", ..., "F", "", "same"),
    ("x u", ..., "M", "", "wrong predict-impossible"),
    ("x u", ..., None, "", "wrong predict-impossible"),
    ("x u", ..., "M", "max_depth=1", "permitted max_depth"),
    ("x w", ..., "F", "", "permitted unseen"),
    ("x w", ..., "F", "unseen=majority", "wrong declared-choice"),
    ("x w", ..., "T", "unseen=majority branches=table", "permitted empty_branch"),
    ("y new", ..., None, "", "permitted unseen"),
]


@pytest.mark.parametrize(("query", "tree", "prediction", "declare", "expected"), PREDICTIONS)
def test_predictions(query, tree, prediction, declare, expected):
    assert (
        outcome(judged(case_of(ABSENT, query), tree, declare, predictions=[prediction])) == expected
    )


FIGURES = [
    ({"tree": SPLIT, "entropy": 1.0000005, "gains": {"a": 1}, "root": "a"}, "same"),
    ({"tree": SPLIT, "entropy": math.log(2)}, "wrong gain-value"),
    ({"tree": SPLIT, "entropy": math.nan}, "wrong gain-value"),
    ({"tree": SPLIT, "gains": {"a": None}}, "wrong gain-value"),
    ({"tree": SPLIT, "gains": {"class": 1}}, "wrong gain-value"),
    ({"tree": SPLIT, "root": "b"}, "wrong split-not-best"),
    ({"error": "boom"}, "crash"),
    ({"error": "boom", "root": "b", "entropy": 2}, "crash gain-value split-not-best"),
    ({"unsupported": "no"}, "unsupported"),
    ({"predictions": []}, "unsupported"),
]


@pytest.mark.parametrize(("fields", "expected"), FIGURES)
def test_figures_and_failures(fields, expected):
    assert outcome(judged(case_of("x u P; y u N"), **fields)) == expected


UNSEEN_TIES = [
    ("unseen=majority majority_tie=sorted_first", "wrong declared-choice"),
    ("unseen=majority majority_tie=sorted_first unseen_tie=sorted_last", "permitted unseen_tie"),
]


@pytest.mark.parametrize(("declare", "expected"), UNSEEN_TIES)
def test_unseen_values_may_have_their_own_tie_rule(declare, expected):
    assert outcome(judged(case_of(ONE, "new"), SPLIT, declare, predictions=["P"])) == expected


def test_every_code_is_exercised_above():
    examples = TREES + PREDICTIONS + FIGURES + UNSEEN_TIES
    words = {word for *_, expected in examples for word in expected.split()}
    assert {*RULES, *CONVENTIONS} - words == set()


@pytest.mark.parametrize("root", ["a", "b"])
def test_both_readings_of_the_gain_ratio_are_accepted(root):
    found = judged(
        shipped_case("ratio-below-average"), declare="criterion=gain_ratio", error="", root=root
    )
    assert found.findings == []


def test_findings_say_where():
    found = judged(case_of(ABSENT), {"a": {"x": {"b": {"u": "M", "v": "M"}}, "y": "T"}})
    assert found.findings[0].path == (("a", "x"), ("b", "u"))


def test_constant_columns_must_be_used_up_before_a_treeless_leaf():
    case = case_of("x P; x N", "x")
    assert (
        judged(case, declare="zero_gain=split constant_features=allow", predictions=["N"]).verdict
        == "same"
    )


def test_queries_that_reach_the_same_rows_by_other_features_are_searched_apart():
    case = case_of("x u P; y v N; y v N; y v P", "y v; y u; x v")
    declare = "zero_gain=split constant_features=allow branches=node unseen=null"
    assert judged(case, declare=declare, predictions=["N", None, None]).verdict == "permitted"


def test_a_search_that_is_cut_short_neither_passes_nor_accuses(monkeypatch):
    monkeypatch.setattr(treeless, "SEARCH_BUDGET", -1_000)
    assert judged(case_of(ABSENT, "x u"), predictions=["M"]).verdict == "unsupported"
