"""What an adapter may answer, and what stands in when it does not."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError

from id3check.plumbing.errors import UserError
from id3check.plumbing.json_text import MAX_TREE_DEPTH, TOO_DEEP
from id3check.plumbing.schema import Model
from id3check.plumbing.text import clipped, count, gist
from id3check.spec.case_schema import Tree

ANSWER_KEYS = frozenset({"tree", "predictions", "error", "unsupported"})


class Refusal(Model):
    """An error in place of one prediction."""

    error: str
    endless: bool = False
    """The program had to be stopped."""


def _prediction(value: object) -> "str | Refusal | None":
    if value is None or isinstance(value, str | Refusal):
        return value
    if isinstance(value, dict) and isinstance(value.get("error"), str):
        return Refusal(error=value["error"], endless=value.get("endless") is True)
    kind = "a number" if type(value) in (int, float) else f"a {type(value).__name__}"
    raise ValueError(
        f'a prediction is {kind}, but must be a label as text, null or {{"error": text}}'
    )


def _figure(value: object) -> object:
    # JavaScript writes NaN as null, and NaN is a wrong gain, not a malformed reply.
    return float("nan") if value is None else value


def _version(value: object) -> object:
    return str(value) if type(value) in (int, float) else value


Prediction = Annotated[str | Refusal | None, BeforeValidator(_prediction)]
Figure = Annotated[float, BeforeValidator(_figure, json_schema_input_type=float | None)]
Version = Annotated[str, BeforeValidator(_version, json_schema_input_type=str | float)]


class How(Model):
    """How a bridge calls a program, and reads what comes of it."""

    model_config = ConfigDict(extra="ignore")

    call: str = ""
    cells: str = ""
    tree: str = ""
    predict: str = ""
    text: Literal["any", "plain"] = "any"
    """`plain` if it is called or read in a way that may spoil all but plain words."""
    notes: list[str] = Field(default_factory=list)
    uncalled_predict: bool = False
    """It has a predict, and no way of calling that was found."""

    @property
    def lacks_equal(self) -> bool:
        """If so, `equal` in its trees is a filler, and says nothing about the program."""
        parts = {part.partition("=")[0] for part in self.tree.split()}
        return "threshold" in parts and "equal" not in parts


def _how(value: object) -> How | None:
    """Anyone's adapter may have a key of this name for its own ends."""
    try:
        return How.model_validate(value)
    except ValidationError:
        return None


class Reply(Model):
    """An adapter's answer to one request."""

    model_config = ConfigDict(
        extra="ignore",
        strict=True,
        json_schema_extra={
            "anyOf": [
                {"required": [key], "properties": {key: {"not": {"type": "null"}}}}
                for key in sorted(ANSWER_KEYS)
            ]
        },
    )

    id: int
    tree: Tree | None = None
    predictions: list[Prediction] | None = None
    error: str | None = None
    unsupported: str | None = None
    entropy: float | None = None
    gains: dict[str, Figure] | None = None
    root: str | None = None
    how: Annotated[How | None, BeforeValidator(_how)] = None
    blocked: str | None = None
    """With `unsupported`: it is the adapter that could not cope, not the program."""
    native: str | None = None
    version: Version | None = None

    @property
    def has_model(self) -> bool:
        return self.error is None and self.unsupported is None

    @property
    def kind(self) -> str:
        """What it holds, in a few words. Baselines store them, so they must never change."""
        if self.error is not None:
            return f"error {_error_kind(self.error)}".strip()
        if self.unsupported is not None:
            return "declined"
        parts = {"tree": self.tree is not None, "predictions": bool(self.predictions)}
        return " and ".join(part for part, is_given in parts.items() if is_given) or "nothing"


def _error_kind(message: str) -> str:
    """An exception's type, since its wording changes with the runtime; or else the first words."""
    if exception := re.match(r"(?!Error:|Exception:)([\w.]*[A-Z]\w*):", message):
        return exception[1]
    words = (word.strip(":,.;") for word in gist(message).split())
    return " ".join([word for word in words if re.fullmatch(r"\w+(/\w+)?", word)][:8])


@dataclass(frozen=True)
class Failure:
    """No usable reply came."""

    verdict: Literal["crash", "timeout", "skipped"]
    message: str
    kind: str = "malformed reply"
    """As `Reply.kind`."""


Outcome = Reply | Failure


def read_reply(data: dict[str, object], request_id: int, queries: int) -> Outcome:
    """Check a decoded reply against the protocol and its request."""
    if "id" not in data:
        return Failure("crash", 'the reply has no "id": copy it from the request')
    if data["id"] != request_id or isinstance(data["id"], bool):
        kind = "text, not the request's number" if isinstance(data["id"], str) else "wrong"
        return Failure("crash", f"the reply's id is {kind}: copy it unchanged from the request")
    try:
        # Some languages write every number as 7.0.
        reply = Reply.check(data | {"id": request_id}, lambda _: "malformed reply")
    except UserError as error:
        return Failure("crash", clipped(str(error), 500))
    if all(getattr(reply, key) is None for key in ANSWER_KEYS):
        return Failure(
            "crash", "malformed reply: it needs a tree, predictions, error or unsupported"
        )
    if reply.tree is not None and reply.tree.depth > MAX_TREE_DEPTH:
        return Failure("crash", f"malformed reply: {TOO_DEEP}")
    if reply.error is None and reply.predictions is not None and len(reply.predictions) != queries:
        amount = "few" if len(reply.predictions) < queries else "many"
        return Failure(
            "crash",
            f"malformed reply: too {amount} predictions, {len(reply.predictions)} for "
            f"{count(queries, 'query', 'queries')}; give one for each query",
        )
    return reply
