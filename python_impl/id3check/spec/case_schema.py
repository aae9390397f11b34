"""The keys of a case file."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    Field,
    NonNegativeInt,
    PlainSerializer,
    PlainValidator,
    WithJsonSchema,
)

from id3check.plumbing.schema import Model
from id3ref import Node
from id3ref.settings import DIALECT_KEYS

Tree = Annotated[
    Node,
    PlainValidator(lambda data: data if isinstance(data, Node) else Node.from_json(data)),
    # Left for json_text.dump, because pydantic gives up on deep nesting.
    PlainSerializer(lambda node: node, return_type=Any),
    WithJsonSchema({"$comment": "tree"}),
]

if TYPE_CHECKING:
    SettingName = str
else:
    SettingName = Literal[tuple(DIALECT_KEYS)]


class Expect(Model):
    """Answers from a publication or an independent derivation. The judge needs none of them."""

    entropy: float | None = None
    gains: dict[str, float] = Field(default_factory=dict)
    within: float = 1e-6
    """How closely the figures were given."""
    root: str | None = None
    tree: Tree | None = None
    predictions: list[str] | None = None
    classes: list[str] | None = None
    """The true class of each query."""
    errors: NonNegativeInt | None = None
    """How many queries get another class than their true one."""


def _rows_from_file(value: object) -> object:
    return [] if isinstance(value, str) else value


Rows = Annotated[
    list[list[str]],
    # The loader reads the CSV file that a name stands for.
    BeforeValidator(_rows_from_file, json_schema_input_type=list[list[str]] | str),
]


class CaseFile(Model):
    """A table on which to judge an ID3. id3check reads every scalar as the text that was typed."""

    id: Annotated[str, Field(min_length=1)] | None = None
    """Stable; the file's stem by default."""
    about: str = ""
    source: str = ""
    """Credit for the data."""
    shows: list[SettingName] = Field(default_factory=list)
    """The choices or limits that this case reveals, in a way that rounding cannot decide."""
    after: list[str] = Field(default_factory=list)
    """The ids of cases that are fitted first, in this order, by the same running program."""
    features: list[str] = Field(json_schema_extra={"uniqueItems": True})
    target: str | None = None
    rows: Rows
    """The features in order, then the class; or the name of a CSV file beside the case."""
    queries: Rows | None = None
    """Features only. Derived from the rows by default."""
    expect: Expect | None = None
