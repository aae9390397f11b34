"""Feeds requests to a program whose standard library has no JSON reader. Usage: COMMAND...

A request becomes the line `id rows queries`, a line of column names, and a line for each row
(class last) and each query. Every cell is a comma and then its UTF-8 in base64. The program
writes its JSON reply itself.
"""

import json
import os
import subprocess
import sys
from base64 import b64encode
from contextlib import suppress
from functools import lru_cache
from threading import Thread
from typing import IO


@lru_cache(maxsize=10_000)
def encoded(cell: str) -> bytes:
    return b"," + b64encode(cell.encode())


def feed(program: IO[bytes]) -> None:
    with suppress(BrokenPipeError), program:
        for line in sys.stdin.buffer:
            request = json.loads(line)
            rows, queries = request["rows"], request["queries"]
            program.write(f"{request['id']} {len(rows)} {len(queries)}\n".encode())
            records = [[*row, label] for row, label in zip(rows, request["labels"], strict=True)]
            for cells in ([*request["features"], request["target"]], *records, *queries):
                program.write(b"".join(map(encoded, cells)) + b"\n")
            program.flush()


if __name__ == "__main__":
    child = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE)
    Thread(target=feed, args=[child.stdin], daemon=True).start()
    os._exit(child.wait())  # the feeder may still be waiting on stdin
