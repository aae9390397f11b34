"""The adapter's side of the protocol. Standard library only, so any environment can run it."""

import json
import os
import sys
import traceback
from collections.abc import Callable
from functools import cache
from typing import Any, TextIO

Message = dict[str, Any]

_JSON_RECURSION_LIMIT = 9_000


@cache
def take_streams() -> tuple[TextIO, TextIO]:
    """The code under test gets neither end of the conversation: what it prints goes to the log."""
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def serve(answer: Callable[[Message], Message]) -> None:
    requests, replies = take_streams()
    for line in requests:
        request = json.loads(line)
        identity = {"id": request["id"]}
        try:
            reply = _encode(answer(request) | identity)
        except (Exception, SystemExit) as error:
            traceback.print_exc(limit=-8)
            reply = _encode(error_of(error) | identity)
        sys.stdout.flush()
        print(reply, file=replies, flush=True)


def error_of(error: BaseException) -> Message:
    return {"error": f"{type(error).__name__}: {error}"}


def attempt(predict: Callable[[list[str]], object], query: list[str]) -> object:
    """One prediction, or the error that it raised."""
    try:
        return predict(query)
    except Exception as error:
        return error_of(error)


def _encode(reply: Message) -> str:
    # Raised for the encoder alone, so that endless recursion under test still fails quickly.
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _JSON_RECURSION_LIMIT))
    try:
        return json.dumps(reply, default=_plain)
    finally:
        sys.setrecursionlimit(limit)


def _plain(value: Any) -> object:
    if hasattr(value, "tolist"):  # numpy's scalars and arrays
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} cannot be part of a reply")
