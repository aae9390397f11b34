"""Telling an adapter's reply from its chatter, in bounded memory."""

import io
import json
import re

from id3check.plumbing.files import MEGABYTE
from id3check.plumbing.json_text import DECODER, TOO_DEEP, allow_deep_trees
from id3check.spec.reply import ANSWER_KEYS, Failure

MAX_LINE_MEGABYTES = 64
LOG_BYTES = 8_000
# Each failed try reads a line's remainder, so a hostile line could otherwise take for ever.
MAX_FAILED_TRIES = 200

_KEYS = "|".join(sorted(ANSWER_KEYS))
_MENTIONS_ANSWER = re.compile(rf"""["'](?:{_KEYS})["']\s*:""".encode())
_OBJECT_START = re.compile(r'\{\s*"')
_STARTS_LIKE_REPLY = re.compile(rf'\{{\s*"(?:id|{_KEYS})"\s*:')


class Output:
    """What an adapter has printed for one request."""

    def __init__(self) -> None:
        self.reply: dict[str, object] | Failure | None = None
        self._log = bytearray()
        self._unfinished = bytearray()
        self._near_miss = ""

    @property
    def log(self) -> str:
        """The end of everything that was not the reply."""
        return (self._log + self._unfinished[-LOG_BYTES:]).decode(errors="replace").strip()

    @property
    def near_miss(self) -> str:
        """If something like a reply was printed, why it did not count."""
        if _MENTIONS_ANSWER.search(self._unfinished):
            return "it printed a reply with no line end; finish each reply with a newline"
        return self._near_miss

    def add_stderr(self, chunk: bytes) -> None:
        if _MENTIONS_ANSWER.search(chunk) and b'"id"' in chunk and b'"rows"' not in chunk:
            self._near_miss = "it printed a reply on stderr; replies go to stdout"
        self._add_to_log(chunk)

    def add_stdout(self, chunk: bytes) -> None:
        finished, newline, rest = chunk.rpartition(b"\n")
        if newline:
            lines = bytes(self._unfinished) + finished + newline
            self._unfinished.clear()
            if _MENTIONS_ANSWER.search(lines):
                for line in io.BytesIO(lines):
                    self._read_line(line)
            else:
                self._add_to_log(lines)
        self._unfinished += rest
        if len(self._unfinished) > MAX_LINE_MEGABYTES * MEGABYTE:
            self._unfinished.clear()
            self.reply = Failure("crash", f"it printed a line of over {MAX_LINE_MEGABYTES} MB")

    def _add_to_log(self, chunk: bytes) -> None:
        self._log += chunk[-LOG_BYTES:]
        del self._log[:-LOG_BYTES]

    def _read_line(self, line: bytes) -> None:
        if self.reply is not None or not _MENTIONS_ANSWER.search(line):
            self._add_to_log(line)
            return
        text = line.decode(errors="surrogateescape")
        start, end = self._find_reply(text)
        self._add_to_log((text[:start] + text[end:].lstrip()).encode(errors="surrogateescape"))
        if end and re.search("[\udc80-\udcff]", text[start:end]):
            self.reply = Failure("crash", "malformed reply: it is not in UTF-8")

    def _find_reply(self, text: str) -> tuple[int, int]:
        """Set `reply` if the line holds one, and return where it stands."""
        allow_deep_trees()
        position = failed_tries = 0
        while failed_tries < MAX_FAILED_TRIES and (found := _OBJECT_START.search(text, position)):
            start = found.start()
            try:
                data, position = DECODER.raw_decode(text, start)
            except json.JSONDecodeError as error:
                if _STARTS_LIKE_REPLY.match(text, start):
                    self._near_miss = f"it printed a reply that is not valid JSON ({error.msg})"
                position = start + 1
                failed_tries += 1
            except (ValueError, RecursionError) as error:
                cause = TOO_DEEP if isinstance(error, RecursionError) else error
                if _STARTS_LIKE_REPLY.match(text, start):
                    self.reply = Failure("crash", f"malformed reply: {cause}")
                    break
                position = start + 1
                failed_tries += 1
            else:
                # In a broken reply, an {"error": ...} prediction must not pass for the whole.
                is_fragment = failed_tries > 0 and "id" not in data
                if not ANSWER_KEYS.isdisjoint(data) and not is_fragment:
                    self.reply = data
                    return start, position
        self._near_miss = self._near_miss or (
            "it printed something like a reply, but not as one JSON object on one line"
        )
        return 0, 0
