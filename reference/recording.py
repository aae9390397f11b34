"""What the published listings replied on the small cases.

The ports are tested against these records where the articles themselves are not at hand.
"""

import json
from pathlib import Path
from typing import Any

from id3check.spec.case import Case
from id3check.spec.reply import Failure, Outcome, Refusal
from id3check.suite.loading import load_suite
from reference.listings import find_listing, sha256

RECORDS = Path(__file__).parent / "recorded"
LANGUAGES = {"r": "r", "matlab": "matlab", "matlab-gain-ratio": "matlab", "csharp": "csharp"}
MAX_ROWS = 20


def small_cases() -> list[Case]:
    return [case for case in load_suite() if not case.table.numeric and len(case.table) <= MAX_ROWS]


def essentials(outcome: Outcome) -> dict[str, Any]:
    """All of a reply but the details of its errors. Branches keep their order."""
    if isinstance(outcome, Failure):
        raise AssertionError(f"the adapter failed: {outcome.message}")
    return {
        "fails": outcome.error and outcome.kind,
        "tree": outcome.tree and json.dumps(outcome.tree.to_json()),
        "predictions": [
            {"error": True} if isinstance(p, Refusal) else p for p in outcome.predictions or ()
        ],
        "entropy": repr(outcome.entropy),
        "root": outcome.root,
        "native": outcome.native,
    }


def listing_sha256(name: str, articles: Path) -> str:
    """Of the listing as published."""
    return sha256(find_listing(LANGUAGES[name], articles))
