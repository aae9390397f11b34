"""The reference ID3: exact, and able to follow any dialect. `grow.py` is the definition."""

from typing import TYPE_CHECKING, Any

from id3ref.fit import fit
from id3ref.gain import entropy, gains
from id3ref.grow import grow
from id3ref.predict import UnseenValueError, predict
from id3ref.settings import Dialect
from id3ref.table import Table
from id3ref.tree import Node

if TYPE_CHECKING:
    from id3ref.classifier import ID3Classifier

__all__ = [
    "Dialect",
    "ID3Classifier",
    "Node",
    "Table",
    "UnseenValueError",
    "entropy",
    "fit",
    "gains",
    "grow",
    "predict",
]


def __getattr__(name: str) -> Any:
    # scikit-learn takes a second to import, and most users of this package never need it.
    if name == "ID3Classifier":
        from id3ref.classifier import ID3Classifier

        return ID3Classifier
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
