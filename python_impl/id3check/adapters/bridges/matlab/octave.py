"""The Octave process. The Octave side is in the .m files of this folder.

oct2py cuts text that is not ASCII, and changes the shapes of small arrays. So each request and each
answer travels as the bytes of a JSON object.
"""

from __future__ import annotations

import json
import os
import sys
import tempfile
from pathlib import Path

from ..errors import CannotTellError, TooSlowError
from ..serve import Message

_OLDEST = 7  # the first with jsonencode


class Octave:
    def __init__(self) -> None:
        # oct2py's default, /dev/shm, would keep the files of a killed worker.
        os.environ.update(OCT2PY_TEMP_DIR=tempfile.mkdtemp(), OCT2PY_BACKEND="disable")
        try:
            from oct2py import octave  # the import starts this session
        except ImportError as error:
            raise CannotTellError(
                f"oct2py cannot start Octave: {error}\nWith conda, activate the environment first."
            ) from None
        self._session = octave
        self.version = str(octave.feval("version"))
        if int(self.version.split(".")[0]) < _OLDEST:
            raise CannotTellError(f"id3check needs Octave {_OLDEST} or later, not {self.version}.")
        octave.feval("addpath", str(Path(__file__).parent), nout=0)

    def ask(self, request: Message, seconds: float | None) -> Message:
        """There is a limit of `seconds` only until the call is learned."""
        import numpy as np
        from oct2py import Oct2PyError

        sent = np.frombuffer(json.dumps(request, ensure_ascii=False).encode(), np.uint8)
        try:
            received = self._session.feval("id3check_serve", sent, timeout=seconds)
        except Oct2PyError as error:
            if "Timed out" in str(error):
                raise TooSlowError(f"it did not end within {seconds:g} s") from None
            if seconds:
                raise CannotTellError(f"Octave stopped while it ran the program: {error}") from None
            # The program is no longer loaded, so this worker must be replaced.
            print(f"Octave stopped: {error}", file=sys.stderr, flush=True)
            os._exit(1)
        text = np.asarray(received, np.uint8).tobytes().decode(errors="replace")
        answer: Message = json.loads(text)
        print(answer["log"], end="", file=sys.stderr)
        return answer
