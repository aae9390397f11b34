"""Calls an R function through rpy2. Usage: r.py '["FILE", "FUNCTION"]'."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from id3check.adapters.bridges.serve import Message, serve


def start_r() -> Any:
    # How R sorts decides its ties, so the collation must not depend on the user's locale.
    os.environ.pop("LC_ALL", None)
    os.environ.update(LANG="C.UTF-8", LC_CTYPE="C.UTF-8", LC_COLLATE="C", LANGUAGE="en")
    from rpy2 import rinterface

    rinterface.initr()
    rinterface.baseenv["Sys.setlocale"]("LC_COLLATE", "C")
    return rinterface


def main(file: str, function: str) -> None:
    r = start_r()
    glue = r.baseenv["new.env"](parent=r.baseenv)
    r.baseenv["sys.source"](str(Path(__file__).with_name("call.R")), glue)
    under_test = glue["load_function"](file, function)

    def answer(request: Message) -> Message:
        texts = [
            [*request["features"], request["target"]],
            [cell for row in request["rows"] for cell in row],
            request["labels"],
            [cell for row in request["queries"] for cell in row],
        ]
        if any("\0" in text for part in texts for text in part):
            return {"unsupported": "R's strings cannot hold a NUL character"}
        vectors = map(r.StrSexpVector, texts)
        encoded = glue["call_function"](under_test, *vectors, len(request["queries"]))
        return to_reply(json.loads(encoded[0]))

    serve(answer)


def to_reply(reply: Message) -> Message:
    if "tree" in reply:
        reply["tree"] = _to_node(reply["tree"])
    return reply


def _to_node(node: Message) -> Message:
    if "feature" not in node:
        return node
    branches = {value: _to_node(child) for value, child in node["branches"]}
    if len(branches) < len(node["branches"]):
        raise ValueError(f"a split on {node['feature']} has two branches for one value")
    return {"feature": node["feature"], "branches": branches}


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
