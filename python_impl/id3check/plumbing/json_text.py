"""JSON that may hold a deep tree."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from id3check.plumbing.errors import UserError
from id3check.plumbing.files import read_bytes

MAX_TREE_DEPTH = 4_000
MAX_MEGABYTES = 500
TOO_DEEP = f"nested too deeply (the limit is a tree {MAX_TREE_DEPTH:,} levels deep)"


def allow_deep_trees() -> None:
    """Python's json recurses twice for each level of a tree, and stops at 1,000 by default."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 2 * MAX_TREE_DEPTH + 1_000))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r} is repeated")
    return found


DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def dump(data: object, indent: int | None = None) -> str:
    """Objects that JSON does not know, such as trees, supply their own `to_json`."""
    allow_deep_trees()
    try:
        return json.dumps(data, ensure_ascii=False, indent=indent, default=lambda o: o.to_json())
    except RecursionError:
        raise UserError(f"cannot be written as JSON: {TOO_DEEP}") from None


def read(path: Path) -> object:
    allow_deep_trees()
    try:
        return json.loads(read_bytes(path, MAX_MEGABYTES), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise UserError(f"{path}:{error.lineno}: not JSON: {error.msg}") from None
    except ValueError as error:
        raise UserError(f"{path}: {error}") from None
    except RecursionError:
        raise UserError(f"{path}: {TOO_DEEP}") from None
