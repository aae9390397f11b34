"""Starts a bridge. Usage: PYTHON start.py SPEC_JSON [WORD ...]

PYTHON may be the user's own, which has no id3check. So this folder is loaded as a package under a
private name, and none of its modules can be taken for one of the user's.
"""

import importlib
import importlib.util
import json
import math
import sys
from pathlib import Path

PACKAGE = "_id3check_bridges"
CANNOT_TELL = 3


def main() -> None:
    here = Path(__file__).resolve().parent
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != here]
    package = importlib.util.spec_from_file_location(PACKAGE, here / "__init__.py")
    assert package is not None
    sys.modules[PACKAGE] = importlib.util.module_from_spec(package)

    spec = json.loads(sys.argv[1])
    importlib.import_module(".serve", PACKAGE).take_streams()
    importlib.import_module(".clock", PACKAGE).allow(spec.get("startup", math.inf))
    errors = importlib.import_module(".errors", PACKAGE)
    try:
        importlib.import_module("." + spec["language"], PACKAGE).main(spec)
    except errors.CannotTellError as error:
        print(error, file=sys.__stderr__)
        sys.exit(CANNOT_TELL)


if __name__ == "__main__":
    main()
