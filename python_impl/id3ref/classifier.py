"""ID3 with scikit-learn's conventions."""

from random import Random
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from id3ref.fast.coding import CodedTable, Floats, Ints
from id3ref.fast.flat import FlatTree
from id3ref.fast.grower import grow_flat
from id3ref.inputs import Samples, read_labels, read_samples
from id3ref.settings import DIALECT_KEYS, REFERENCE, Dialect
from id3ref.sklearn_bases import BaseEstimator, ClassifierMixin, NotFittedError
from id3ref.tree import Node


class ID3Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """An exact ID3. Every distinct value is a category: numbers, None and NaN too.

    The parameters are those of `id3ref.Dialect`; `random_state` seeds its `random` ties. Classes
    sort in their own type, as in `classes_`. A row that meets no branch gets the majority, and the
    class shares, of the split at which it stopped.
    """

    def __init__(
        self,
        *,
        criterion: str = "gain",
        max_depth: int | None = None,
        min_gain: float | None = None,
        split_tie: str = "first",
        zero_gain: str = "split",
        constant_features: str = "skip",
        majority_tie: str = "sorted_first",
        random_state: int | None = None,
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_gain = min_gain
        self.split_tie = split_tie
        self.zero_gain = zero_gain
        self.constant_features = constant_features
        self.majority_tie = majority_tie
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        chosen = Dialect(**{key: getattr(self, key) for key in DIALECT_KEYS if hasattr(self, key)})
        samples = read_samples(X, contiguous=True)
        labels = read_labels(y, samples.size)
        names = samples.names or [f"x{index}" for index in range(len(samples.columns))]
        table = CodedTable.of(names, samples.columns, labels)
        rng = None if self.random_state is None else Random(int(self.random_state))
        self._flat = grow_flat(table, chosen, rng)
        self.classes_ = np.array(table.classes.values, labels.dtype)
        self.n_features_in_ = len(names)
        if samples.names is not None:
            self.feature_names_in_ = np.array(names, object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        nodes = self._ends(X)
        return self.classes_.take(self._flat.label.take(nodes))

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
        tags.input_tags.categorical = tags.input_tags.string = tags.input_tags.allow_nan = True
        return tags

    @property
    def _fitted(self) -> FlatTree:
        if not hasattr(self, "_flat"):
            raise NotFittedError("This ID3Classifier instance is not fitted yet. Call 'fit' first.")
        return self._flat

    def _ends(self, X: Any) -> Ints:
        tree, samples = self._fitted, read_samples(X)
        self._check_columns(samples)
        return tree.apply(samples.columns, samples.size)

    def _check_columns(self, samples: Samples) -> None:
        fitted = list(getattr(self, "feature_names_in_", ()))
        if fitted and samples.names is not None and samples.names != fitted:
            differences = {
                "Feature names unseen at fit time:": set(samples.names) - set(fitted),
                "Feature names seen at fit time, yet now missing:": set(fitted)
                - set(samples.names),
            }
            detail = "".join(
                title + "".join(f"\n- {name}" for name in sorted(names)) + "\n"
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
