"""The built-in implementations by group, and the R program with one fault at a time."""

from dataclasses import replace

from id3check.adapters.implementation import Implementation
from id3check.adapters.registry import Registry

ARTICLES = ("python", "r", "r-repaired", "matlab", "matlab-gain-ratio", "csharp")
LIBRARIES = ("weka", "decision-tree-id-fork", "chefboost", "decision-tree")
THRESHOLD_LIBRARIES = ("sklearn", "sklearn-gini", "rpart", "rpart-article")
"""They take only numbers, and run wherever scikit-learn or R's rpart is installed."""
R_FAULTS = {
    "level-count": "The chooser loops up to the first level's name. Repair: loop over the levels.",
    "level-value": "It takes row j's value for level j. Repair: take level j.",
    "text-arithmetic": "It multiplies a text column by 1.0. Repair: drop the multiplication.",
    "no-positive-gain": "It returns -1 if no gain is positive. Repair: start from column 1.",
    "overwritten-table": "The builder overwrites its table in the loop. Repair: a second variable.",
    "dropped-dimension": "A table of one column collapses to a vector. Repair: `drop = FALSE`.",
}


def r_with_only(fault: str) -> Implementation:
    repaired = Registry().named("r-repaired")
    return replace(
        repaired, entry=repaired.entry.model_copy(update={"environment": {"ID3_KEEP_FAULT": fault}})
    )
