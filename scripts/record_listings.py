"""Records what the published listings reply on the small cases. Usage: ARTICLES_FOLDER.

The ports are tested against these records where the articles themselves are not at hand.
"""

import json
import sys
from pathlib import Path
from typing import Any

from id3check.adapters.registry import Overrides, Registry
from id3check.plumbing.files import write_text
from id3check.spec.case import Case
from id3check.spec.reply import Failure, Outcome, Refusal
from id3check.suite.loading import load_suite
from reference.listings import find_listing, sha256

RECORDS = Path(__file__).parents[1] / "reference" / "recorded"
LANGUAGES = {"r": "r", "matlab": "matlab", "matlab-gain-ratio": "matlab", "csharp": "csharp"}
MAX_ROWS = 20


def small_cases() -> list[Case]:
    return [case for case in load_suite() if len(case.table) <= MAX_ROWS]


def essentials(outcome: Outcome) -> dict[str, Any]:
    """All of a reply but the wording of its errors. Branches keep their order."""
    if isinstance(outcome, Failure):
        raise AssertionError(f"the adapter failed: {outcome.message}")
    return {
        "fails": outcome.error is not None,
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


def main(articles: Path) -> None:
    for name in LANGUAGES:
        with Registry(overrides=Overrides(articles=articles)).named(name).worker() as worker:
            replies = [
                f"{json.dumps(c.id)}: {json.dumps(essentials(worker.ask(c)))}"
                for c in small_cases()
            ]
        head = f'{{"listing_sha256": "{listing_sha256(name, articles)}", "replies": {{\n'
        write_text(RECORDS / f"{name}.json", head + ",\n".join(replies) + "\n}}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
