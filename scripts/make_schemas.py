"""Writes the JSON Schemas that ship in the package, from the models that the code itself uses.

Usage: [FOLDER], to write them elsewhere.
"""

import json
import sys
from pathlib import Path
from typing import Any

from id3check.plumbing.files import PACKAGE, write_text
from id3check.plumbing.schema import Model
from id3check.runs.result import Run
from id3check.spec.case_schema import CaseFile
from id3check.spec.reply import Reply

SCHEMAS = PACKAGE / "schemas"
MODELS: dict[str, type[Model]] = {"case": CaseFile, "reply": Reply, "result": Run}

# What Node.from_json accepts. Trees are read without pydantic, which would recurse.
NODE = {
    "oneOf": [
        {
            "type": "object",
            "required": ["label"],
            "properties": {
                "label": {"type": ["string", "null"]},
                "feature": False,
                "branches": {"enum": [{}, None]},
            },
        },
        {
            "type": "object",
            "required": ["feature", "branches"],
            "properties": {
                "label": False,
                "feature": {"type": "string"},
                "branches": {"type": "object", "additionalProperties": {"$ref": "#/$defs/Node"}},
            },
        },
    ]
}


def schema(name: str) -> str:
    text = json.dumps(MODELS[name].model_json_schema()).replace(
        '"$comment": "tree"', '"$ref": "#/$defs/Node"'
    )
    data: dict[str, Any] = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | json.loads(
        text
    )
    data["$defs"]["Node"] = NODE
    return json.dumps(data, indent=2) + "\n"


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else SCHEMAS
    for model in MODELS:
        write_text(folder / f"{model}.schema.json", schema(model))
