"""What a program is meant for. A case is renamed into that scope, or else skipped."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_serializer

from id3check.plumbing.schema import Model, read_assignments
from id3check.spec.case import Case
from id3check.spec.renaming import Renaming, values_of
from id3check.spec.reply import Refusal, Reply
from id3ref.table import Row

# A reader of files, such as pandas', takes the words in brackets for something other than text.
_PLAIN_WORD = re.compile(r"(?!(true|false|na|nan|null|none|inf)$)[a-z][a-z0-9_]*", re.I | re.ASCII)


def _read_labels(value: object) -> object:
    labels = value.split(",") if isinstance(value, str) else value
    if isinstance(labels, list | tuple) and all(isinstance(label, str) for label in labels):
        labels = tuple(label.strip() for label in labels)
        if len(set(labels)) < max(2, len(labels)):
            raise ValueError("must be two or more different classes, such as yes,no")
    return labels


class Scope(Model):
    classes: Annotated[int, Field(ge=2)] | None = None
    """At most this many classes."""
    values: Annotated[int, Field(ge=2)] | None = None
    """At most this many values in a category."""
    labels: Annotated[tuple[str, ...], BeforeValidator(_read_labels)] = ()
    """The only classes that it knows."""
    text: Literal["any", "plain"] = "any"
    """Plain words are ASCII letters, digits and underscores, and begin with a letter."""
    features: Literal["categorical", "numeric", "both"] = "categorical"

    @model_serializer
    def as_dict(self) -> dict[str, Any]:
        """Only what is set."""
        return {key: value for key, value in self if value != getattr(EVERYTHING, key)}

    def __str__(self) -> str:
        return " ".join(
            f"{key}={','.join(value) if key == 'labels' else value}"
            for key, value in self.as_dict().items()
        )

    def with_options(self, assignments: Sequence[str]) -> Self:
        """This scope, overridden by KEY=VALUE words from the command line."""
        values = self.as_dict() | read_assignments(assignments, "--accepts", "classes=2")
        return self.check(values, lambda _: "--accepts")

    @property
    def most_classes(self) -> int | None:
        return min(filter(None, [self.classes, len(self.labels)]), default=None)

    def excludes(self, case: Case) -> str:
        """Why the case is out of scope, or nothing."""
        table = case.table
        categories = [name for name in table.features if name not in table.numeric]
        if table.numeric and self.features == "categorical":
            return "it has numeric features, which need --accepts features=numeric or both"
        if (categories or not table.numeric) and self.features == "numeric":
            return "its features are not all numeric"
        if self.most_classes and len(table.counts) > self.most_classes:
            return f"it has more than {self.most_classes} classes"
        if self.values and any(len(table.values[name]) > self.values for name in categories):
            return f"a feature has more than {self.values} values"
        if (self.text == "plain" and case.spelling) or (self.labels and "classes" in case.spelling):
            return "it is about spelling, which renaming would lose"
        return ""

    def excused(self, case: Case, reply: Reply) -> Reply:
        """A program for three values need not answer a query with a fourth, nor even end on it."""
        if not (self.values and reply.predictions and len(reply.predictions) == len(case.queries)):
            return reply
        table = case.table
        columns = [None if name in table.numeric else table.values[name] for name in table.features]

        def is_beyond(query: Row) -> bool:
            pairs = zip(query, columns, strict=True)
            return any(it and len(it) == self.values and cell not in it for cell, it in pairs)

        answers = list(reply.predictions)
        for place, (query, answer) in enumerate(zip(case.queries, answers, strict=True)):
            if isinstance(answer, Refusal) and answer.endless and is_beyond(query):
                answers[place] = Refusal(error=f"Stopped: {answer.error}")
        return reply.model_copy(update={"predictions": answers})

    def renaming_for(self, case: Case) -> Renaming | None:
        """For a case that is not excluded. None if it can be sent as it is."""
        renaming = None
        if self.text == "plain" and not all(map(_PLAIN_WORD.fullmatch, _words_of(case))):
            renaming = Renaming.to_plain(case)
        if self.labels and (renaming or not case.table.counts.keys() <= set(self.labels)):
            classes = dict(zip(sorted(case.table.counts), sorted(self.labels), strict=False))
            renaming = replace(renaming or Renaming(), classes=classes)
        return renaming


def _words_of(case: Case) -> set[str]:
    table = case.table
    values = (values_of(case, name) for name in table.features if name not in table.numeric)
    return {*table.features, table.target, *table.counts}.union(*values)


EVERYTHING = Scope()
"""Every table of categories."""
