"""What an implementation says of itself. A choice that it leaves out is free."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_serializer

from id3check.plumbing.errors import UserError
from id3check.plumbing.schema import Model
from id3ref import dialect

DEFAULT_TOLERANCE = 1e-9
MAX_TOLERANCE = 1e-4

_NoLimit = BeforeValidator(lambda value: None if value in ("none", "null") else value)


class Declaration(Model):
    split_tie: dialect.SplitTie | None = None
    zero_gain: dialect.ZeroGain | None = None
    constant_features: dialect.ConstantFeatures | None = None
    majority_tie: dialect.MajorityTie | None = None
    branches: dialect.Branches | None = None
    empty_branch: dialect.EmptyBranch | None = None
    unseen: dialect.Unseen | None = None
    criterion: dialect.Criterion = "gain"
    min_gain: Annotated[Annotated[float, Field(ge=0, allow_inf_nan=False)] | None, _NoLimit] = None
    max_depth: Annotated[Annotated[int, Field(ge=0, le=10**9)] | None, _NoLimit] = None
    tolerance: float = Field(default=DEFAULT_TOLERANCE, ge=DEFAULT_TOLERANCE, le=MAX_TOLERANCE)

    @model_serializer
    def as_dict(self) -> dict[str, Any]:
        """Only what is declared."""
        fields = type(self).model_fields
        return {key: value for key, value in self if value != fields[key].default}

    def __str__(self) -> str:
        return " ".join(f"{key}={value}" for key, value in self.as_dict().items())

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def with_options(self, assignments: Sequence[str], option: str = "--declare") -> Self:
        """This declaration, overridden by KEY=VALUE words from the command line."""
        values = self.as_dict()
        for assignment in assignments:
            key, equals, value = assignment.partition("=")
            if not equals:
                raise UserError(f"{option} {assignment}: write KEY=VALUE, such as split_tie=last")
            values[key.strip()] = value.strip()
        return self.check(values, lambda _: option)

    def without_choices(self) -> Self:
        return self.but(**dict.fromkeys(dialect.CHOICES))

    def to_dialect(self) -> dialect.Dialect:
        """The reference's answers fill in whatever is not declared."""
        values = self.as_dict()
        values.pop("tolerance", None)
        return dialect.Dialect(**values)


UNDECLARED = Declaration()
