"""ID3 with scikit-learn's conventions."""

from collections.abc import Sequence
from numbers import Integral
from random import Random
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from id3ref.fast.coding import CodedTable, Floats, Ints
from id3ref.fast.flat import FlatTree
from id3ref.fast.grower import grow_flat
from id3ref.inputs import Samples, read_labels, read_numbers, read_samples
from id3ref.settings import DIALECT_KEYS, REFERENCE, Dialect
from id3ref.sklearn_bases import BaseEstimator, ClassifierMixin, NotFittedError
from id3ref.tree import Node


class ID3Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """An exact ID3. Every distinct value is a category, numbers too, unless `numeric` says not.

    `numeric` is "all", or a list of the names or positions of the columns to split at a threshold.
    The other parameters are those of `id3ref.Dialect`; `random_state` seeds its `random` ties.
    Classes sort in their own type, as in `classes_`. A row that meets no branch gets the majority,
    and the class shares, of the split at which it stopped.
    """

    def __init__(
        self,
        *,
        numeric: str | Sequence[str | int] | None = None,
        criterion: str = "gain",
        max_depth: int | None = None,
        min_gain: float | None = None,
        min_samples_split: int | None = None,
        min_samples_leaf: int | None = None,
        gain_digits: int | None = None,
        split_tie: str = "first",
        zero_gain: str = "split",
        constant_features: str = "skip",
        majority_tie: str = "sorted_first",
        unseen_tie: str = "like_leaves",
        threshold_at: str = "midpoint",
        equal_goes: str = "below",
        cut_tie: str = "lowest",
        reuse: str = "yes",
        random_state: Any = None,
    ) -> None:
        self.numeric = numeric
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_gain = min_gain
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.gain_digits = gain_digits
        self.split_tie = split_tie
        self.zero_gain = zero_gain
        self.constant_features = constant_features
        self.majority_tie = majority_tie
        self.unseen_tie = unseen_tie
        self.threshold_at = threshold_at
        self.equal_goes = equal_goes
        self.cut_tie = cut_tie
        self.reuse = reuse
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        chosen = Dialect(**{key: getattr(self, key) for key in DIALECT_KEYS if hasattr(self, key)})
        samples = read_samples(X, contiguous=True)
        labels = read_labels(y, samples.size)
        names = samples.text_names or [f"x{index}" for index in range(len(samples.columns))]
        numeric = self._numeric_columns(samples)
        columns = read_numbers(samples, numeric)
        table = CodedTable.of(names, columns, labels, {names[index] for index in numeric})
        self._flat = grow_flat(table, chosen, _generator(self.random_state))
        self._column_names = samples.names
        # Each class as it was given, from one row that has it.
        examples = np.empty(len(table.classes.values), np.intp)
        examples[table.labels] = np.arange(samples.size)
        self.classes_ = labels[examples]
        self.n_features_in_ = len(names)
        if samples.text_names:
            self.feature_names_in_ = np.array(names, object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        nodes = self._ends(X)
        return np.asarray(self.classes_.take(self._flat.label.take(nodes)))

    def predict_proba(self, X: Any) -> Floats:
        """The class shares, in the order of `classes_`, of the node at which each row ends."""
        return self._fitted.class_shares(self._ends(X))

    @property
    def feature_importances_(self) -> Floats:
        return self._fitted.importances()

    @property
    def tree_(self) -> Node:
        """The tree, with values and classes as text. It is built anew on each access."""
        return self._fitted.to_node(REFERENCE)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        takes = tags.input_tags
        takes.categorical = takes.string = takes.allow_nan = self.numeric is None
        return tags

    @property
    def _fitted(self) -> FlatTree:
        if not hasattr(self, "_flat"):
            raise NotFittedError("This ID3Classifier instance is not fitted yet. Call 'fit' first.")
        return self._flat

    def _ends(self, X: Any) -> Ints:
        tree, samples = self._fitted, read_samples(X)
        self._check_columns(samples)
        numeric = [index for index, known in enumerate(tree.categories) if known is None]
        return tree.apply(read_numbers(samples, numeric), samples.size)

    def _numeric_columns(self, samples: Samples) -> list[int]:
        positions = list(range(len(samples.columns)))
        if isinstance(self.numeric, str) and self.numeric == "all":
            return positions
        if isinstance(self.numeric, str | Integral):
            raise ValueError(f'numeric must be "all" or a list, such as [{self.numeric!r}].')
        names, chosen = samples.names or [], []
        for column in () if self.numeric is None else self.numeric:
            known: list[Any] = names if column in names else positions
            if isinstance(column, bool | np.bool_) or column not in known:
                raise ValueError(f"numeric has {column!r}, which is no column's name or position.")
            chosen.append(known.index(column))
        return chosen

    def _check_columns(self, samples: Samples) -> None:
        fitted = self._column_names
        if fitted and samples.names and _are_at_odds(fitted, samples.names):
            differences = {
                "Feature names unseen at fit time:": set(samples.names) - set(fitted),
                "Feature names seen at fit time, yet now missing:": set(fitted)
                - set(samples.names),
            }
            detail = "".join(
                title + "".join(f"\n- {name}" for name in sorted(names, key=str)) + "\n"
                for title, names in differences.items()
                if names
            )
            raise ValueError(
                "The feature names should match those that were passed during fit.\n"
                + (detail or "Feature names must be in the same order as they were in fit.\n")
            )
        if len(samples.columns) != self.n_features_in_:
            raise ValueError(
                f"X has {len(samples.columns)} features, but ID3Classifier is expecting "
                f"{self.n_features_in_} features as input."
            )


def _are_at_odds(fitted: list[Any], given: list[Any]) -> bool:
    """pandas numbers columns that have no names. Against real names, those are just positions."""
    has_no_names = any(names == list(range(len(names))) for names in (fitted, given))
    return fitted != given and not (has_no_names and set(fitted).isdisjoint(given))


def _generator(random_state: Any) -> Random | None:
    if isinstance(random_state, np.random.RandomState | np.random.Generator):
        return Random(random_state.bytes(8))
    return None if random_state is None else Random(int(random_state))
