"""For each faulty ID3, the names of the causes that are true of it, from reading its code.

Model-labelled. A mutant that is left out has none in the catalogue, so any name would be false.
"""

_BY_CAUSE = {
    "absent-class-is-pure": "absent-class-is-pure",
    "accents": "gain-normalises normalises ascii-only",
    "alike-by-two-rows": "first-rows-equal",
    "answers-out-of-order": "sorts-queries",
    "base-by-classes": "base-by-classes",
    "beats-its-neighbour": "beats-neighbour",
    "best-index-unset": "best-index-unset",
    "branches-cut-short": "two-branches return-in-loop",
    "capitals": "gain-lowercases removes-any-case two-class-lowercases lowercases",
    "class-as-feature": "class-as-feature",
    "class-like-a-name": "class-like-feature",
    "column-left-out": "ignores-last-column ignores-first-column",
    "columns-out-of-step": "columns-out-of-step",
    "constant-feature": "constant-crashes",
    "constant-stops": "constant-stops",
    "contained-words": "gain-by-substring gain-by-prefix removes-contained removes-containing "
    "vote-by-substring substring-match prediction-cache",
    "counts-as-text": "counts-as-text",
    "criterion=gain_ratio": "gain-ratio",
    "criterion=gini": "gini",
    "digits": "digit-regression gain-strips-zeros parses-numbers falsy-class",
    "drops-earlier-columns": "drops-earlier-columns",
    "drops-useless-features": "drops-useless-columns",
    "earlier-fit": "stale-model stale-by-cells used-features-linger",
    "empty-text": "gain-skips-empty skips-empty-value falsy-class",
    "equal-counts-once": "equal-counts-merged",
    "error-rate": "error-rate",
    "even-counts-one-bit": "even-counts-one-bit",
    "fallback-is-no-class": "fallback-is-a-value fallback-is-a-branch",
    "feature-used-twice": "endless-recursion",
    "figures-scaled": "natural-log",
    "first-branches-only": "four-values-only",
    "first-row": "first-label",
    "first-row-lost": "skips-first-row",
    "first-that-gains": "first-positive",
    "gain-capped": "gain-capped",
    "gain_digits=2": "rounded-2",
    "gain_digits=4": "rounded-4",
    "highest-own-entropy": "own-entropy",
    "last-name": "largest-label",
    "last-row": "last-label-at-zero-gain",
    "long-text": "truncates",
    "longest-run": "longest-run",
    "place-among-rows": "place-among-rows",
    "looks-missing": "gain-skips-na vote-skips-nan drops-missing",
    "lowest-gain": "lowest-gain",
    "max_depth=5": "depth-5",
    "max_depth=10": "depth-10",
    "max_depth=64": "depth-64",
    "median-class": "median-label",
    "middle-row": "middle-row",
    "min_gain=0.01": "min-gain-0.01",
    "min_gain=1e-08": "min-gain-1e-8",
    "min_samples_split=3": "min-rows-3",
    "names-out-of-step": "names-out-of-step",
    "needs-half": "absolute-majority",
    "negative-zero-gain": "negative-zero-gain",
    "no-base-case": "no-base-case",
    "no-best-feature": "endless-recursion",
    "one-class": "one-class-type",
    "one-feature-early": "one-feature-early",
    "parents-class": "parent-label",
    "parents-last-name": "parent-last-name",
    "returns-at-empty-branch": "empty-branch-returns",
    "predict-on-a-leaf": "leaf-cannot-predict",
    "predicts-by-depth": "predicts-by-depth",
    "predicts-by-place": "predicts-by-place",
    "predicts-one-level": "predicts-one-level",
    "pruned=yes": "prunes",
    "punctuation": "gain-by-wildcard",
    "pure-by-two-rows": "pure-by-ends",
    "pure-root-split": "splits-pure-root",
    "rarest-class": "minority",
    "repeated-rows-once": "distinct-rows",
    "reserved-words": "feature-true-is-a-leaf feature-leaf-is-a-leaf",
    "rows-from-whole-table": "branch-from-table",
    "shared-feature-list": "shared-feature-list",
    "shared-values": "predicts-any-column",
    "some-rows-only": "gain-skips-last-row gain-of-100-rows",
    "spaces": "gain-trims strips",
    "tables-class": "table-majority",
    "tolerance=1e-06": "rounded-7 single-precision",
    "two-classes-only": "two-classes-only",
    "two-classes-vote": "first-two-classes last-two-classes first-or-last-class",
    "unweighted-mean": "unweighted",
    "value-like-a-name": "drops-value-like-name",
    "vote-beats-its-neighbour": "vote-beats-neighbour",
    "vote-skips-a-row": "vote-skips-first-row vote-skips-last-row",
    "whole-table-gains": "global-gains",
    "zero-log-zero": "zero-log-zero",
    "weights-out-of-order": "weights-by-size",
}


def true_causes(*mutants):
    names = {mutant.name for mutant in mutants}
    return {cause for cause, members in _BY_CAUSE.items() if names.intersection(members.split())}


def true_among(names, *mutants):
    """A cause that says "either ... or" is true if one of the two is."""
    return {name for name in names if true_causes(*mutants).intersection(name.split(" or "))}


def named(causes):
    """A limit is true only with the right value."""
    return {
        f"{cause.name}={cause.declare[cause.name]}" if cause.kind == "limit" else cause.name
        for cause in causes
        if cause.name and cause.kind != "convention"
    }
