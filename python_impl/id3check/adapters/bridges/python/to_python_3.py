"""Converts Python 2 to Python 3. It reads a JSON list of texts, and prints another.

The bridge starts it with id3check's own Python, since the user's may lack the converter.
"""

import json
import re
import sys

from fissix.pgen2.parse import ParseError
from fissix.pgen2.tokenize import TokenError
from fissix.refactor import RefactoringTool, get_fixers_from_package

# These would add or remove lines, and an error must point at the author's own line.
_LEFT_OUT = ("_future", "_import", "_intern", "_reduce", "_reload")
# The converter takes any `.next` for an iterator's method. One that is not called is a field.
_FIELD = re.compile(r"\.__next__\b(?!\s*\()")


def main() -> None:
    fixers = get_fixers_from_package("fissix.fixes")
    tool = RefactoringTool([name for name in fixers if not name.endswith(_LEFT_OUT)])

    def converted(text: str) -> str | None:
        # A tab used to stand for spaces up to the next multiple of eight.
        spaced = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(8), text)
        try:
            return _FIELD.sub(".next", str(tool.refactor_string(spaced + "\n", "program")))
        except (ParseError, TokenError, SyntaxError):
            return None

    json.dump(list(map(converted, json.load(sys.stdin))), sys.stdout)


if __name__ == "__main__":
    main()
