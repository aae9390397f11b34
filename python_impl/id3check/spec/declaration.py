"""What an implementation says of itself. A choice that it leaves out is free."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, create_model, model_serializer

from id3check.plumbing.schema import Model, read_assignments
from id3ref.settings import CHOICES, DIALECT_KEYS, SETTINGS, Dialect, Setting


def _field_for(setting: Setting) -> Any:
    """The type and the default that pydantic needs."""
    kind: Any = Literal[tuple(setting.values) or None]
    if setting.number:
        most = setting.most if setting.most < float("inf") else None
        kind = Annotated[setting.number, Field(ge=setting.least, le=most, allow_inf_nan=False)]
    if setting.kind == "choice":
        return kind | None, None
    if setting.default is None:
        return Annotated[kind | None, BeforeValidator(_read_no_limit)], None
    return Annotated[kind, BeforeValidator(_read_yes_or_no)], setting.default


def _read_no_limit(value: object) -> object:
    return None if value in ("none", "null", "None", "Null", "NULL", "~") else value


def _read_yes_or_no(value: object) -> object:
    return {"true": "yes", "false": "no"}.get(str(value).lower(), value)


if TYPE_CHECKING:

    class _Settings(Model):
        def __getattr__(self, name: str) -> Any: ...

else:
    _FIELDS = {name: _field_for(setting) for name, setting in SETTINGS.items()}
    _Settings = create_model("Settings", __base__=Model, **_FIELDS)


class Declaration(_Settings):
    """A value for any of the settings in `id3ref.settings`."""

    @model_serializer
    def as_dict(self) -> dict[str, Any]:
        """Only what is declared."""
        fields = type(self).model_fields
        return {key: value for key, value in self if value != fields[key].default}

    def __str__(self) -> str:
        return " ".join(f"{key}={value}" for key, value in self.as_dict().items())

    def but(self, **changes: object) -> Self:
        """A copy, with these settings changed."""
        return self.model_copy(update=changes)

    def with_options(self, assignments: Sequence[str], option: str = "--declare") -> Self:
        """This declaration, overridden by KEY=VALUE words from the command line."""
        values = self.as_dict() | read_assignments(assignments, option, "split_tie=last")
        return self.check(values, lambda _: option)

    def without_choices(self) -> Self:
        return self.but(**dict.fromkeys(CHOICES))

    def to_dialect(self) -> Dialect:
        """The reference's answers fill in whatever is not declared."""
        return _dialect(_DIALECT_VALUES(self))

    @property
    def tie_for_unseen(self) -> Any:
        return self.majority_tie if self.unseen_tie in (None, "like_leaves") else self.unseen_tie


_DIALECT_VALUES = attrgetter(*DIALECT_KEYS)


@lru_cache(maxsize=256)  # the judge asks at every node
def _dialect(values: tuple[Any, ...]) -> Dialect:
    pairs = zip(DIALECT_KEYS, values, strict=True)
    return Dialect(**{key: value for key, value in pairs if value is not None})


UNDECLARED = Declaration()
