"""scikit-learn's base classes where it is installed. Without it, fit and predict still work."""

__all__ = ["BaseEstimator", "ClassifierMixin", "DataConversionWarning", "NotFittedError"]

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.exceptions import DataConversionWarning, NotFittedError
except ImportError:
    BaseEstimator, ClassifierMixin = type("BaseEstimator", (), {}), type("ClassifierMixin", (), {})
    DataConversionWarning, NotFittedError = UserWarning, AttributeError
