"""Records what the published listings reply on the small cases. Usage: ARTICLES_FOLDER."""

import json
import sys
from pathlib import Path

from id3check.adapters.registry import Overrides, Registry
from id3check.plumbing.files import write_text
from reference.recording import LANGUAGES, RECORDS, essentials, listing_sha256, small_cases


def main(articles: Path) -> None:
    for name in LANGUAGES:
        with Registry(overrides=Overrides(articles=articles)).named(name).started() as subject:
            replies = [
                f"{json.dumps(c.id)}: {json.dumps(essentials(subject.ask(c)))}"
                for c in small_cases()
            ]
        head = f'{{"listing_sha256": "{listing_sha256(name, articles)}", "replies": {{\n'
        write_text(RECORDS / f"{name}.json", head + ",\n".join(replies) + "\n}}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
