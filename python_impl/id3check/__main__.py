import sys
from pathlib import Path

# `python -m` puts the working folder first, where a user's statistics.py would hide Python's own.
if sys.path and Path(sys.path[0]).resolve() == Path.cwd():
    del sys.path[0]

from id3check.cli import main

main()
