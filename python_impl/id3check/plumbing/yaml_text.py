"""YAML in which every scalar is the text that was typed, and every value knows its line.

Ordinary loaders turn `no` into False and `010` into 8, keep the last of two equal keys and expand
aliases without bound. Building the data from the parser's events avoids all three.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from id3check.plumbing.errors import UserError
from id3check.plumbing.files import read_bytes
from id3check.plumbing.schema import Location

MAX_MEGABYTES = 50
MAX_NESTING = 500
MAX_ALIASED_VALUES = 1_000_000
MAX_ALIASED_CHARACTERS = 50_000_000

_INVISIBLE = {b"\t": "a tab", "\xa0".encode(): "a no-break space"}


@dataclass(slots=True)
class _Value:
    data: Any
    line: int
    anchor: str | None = None
    values: int = 1
    characters: int = 0
    children: dict[int | str, "_Value"] = field(default_factory=dict)
    pending_key: "_Value | None" = None
    is_merge_key: bool = False
    merged: list[dict[str, Any]] = field(default_factory=list)
    """The mappings that `<<:` names. They fill in the keys that this one lacks."""


class Document:
    """One YAML file: its `data`, and `where` any part of it stands."""

    def __init__(self, path: Path) -> None:
        self.path = path
        source = read_bytes(path, MAX_MEGABYTES)
        try:
            self._root = self._build(source)
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error, source) from None
        except yaml.reader.ReaderError as error:
            line = source.count(b"\n", 0, error.position) + 1
            raise self._error(line, f"{error.reason}; save the file as UTF-8 text") from None
        self.data: Any = self._root.data

    def where(self, location: Location) -> str:
        value = self._root
        for step in location:
            value = value.children.get(step, value)
        return f"{self.path}:{value.line}"

    def error(self, location: Location, cause: str) -> UserError:
        return UserError(f"{self.where(location)}: {cause}")

    def _error(self, line: int, cause: str) -> UserError:
        return UserError(f"{self.path}:{line}: {cause}")

    def _syntax_error(self, error: yaml.MarkedYAMLError, source: bytes) -> UserError:
        line = getattr(error.problem_mark, "line", 0)
        began = getattr(error.context_mark, "line", line)
        cause = str(error.problem)
        if began != line:
            cause += f" ({error.context} from line {began + 1})"
        nearby = b"".join(source.splitlines()[max(0, line - 1) : line + 1])
        for character, name in _INVISIBLE.items():
            if character in nearby:
                cause += f"; there is {name} here, where YAML needs plain spaces"
        return self._error(line + 1, cause)

    def _build(self, source: bytes) -> _Value:
        stream = _Value([], 1)
        open_values = [stream]
        anchors: dict[str | None, _Value] = {}
        aliased = _Value(None, 0)
        for event in yaml.parse(source, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            line = event.start_mark.line + 1 if event.start_mark else 1
            if isinstance(event, yaml.CollectionStartEvent):
                if len(open_values) > MAX_NESTING:
                    raise self._error(line, f"nested more than {MAX_NESTING} levels deep")
                is_mapping = isinstance(event, yaml.MappingStartEvent)
                open_values.append(_Value({} if is_mapping else [], line, event.anchor))
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                value = open_values.pop()
                _merge(value)
            elif isinstance(event, yaml.ScalarEvent):
                value = _Value(event.value, line, event.anchor, characters=len(event.value))
                value.is_merge_key = event.value == "<<" and not event.style
            elif isinstance(event, yaml.AliasEvent):
                if (original := anchors.get(event.anchor)) is None:
                    raise self._error(line, f"the alias *{event.anchor} has no anchor before it")
                value = _Value(original.data, line, None, original.values, original.characters)
                aliased.values += value.values
                aliased.characters += value.characters
                if (
                    aliased.values > MAX_ALIASED_VALUES
                    or aliased.characters > MAX_ALIASED_CHARACTERS
                ):
                    raise self._error(line, "aliases expand past the limit (an alias bomb?)")
            else:
                continue
            anchors[value.anchor] = value
            self._add(open_values[-1], value)
        documents = [value for value in stream.children.values() if value.data != ""]
        if not documents:
            raise self._error(1, "the file is empty")
        if len(documents) > 1:
            raise self._error(documents[1].line, "a second document; keep one to a file")
        return documents[0]

    def _add(self, parent: _Value, value: _Value) -> None:
        parent.values += value.values
        parent.characters += value.characters
        if isinstance(parent.data, list):
            parent.children[len(parent.data)] = value
            parent.data.append(value.data)
        elif parent.pending_key and parent.pending_key.is_merge_key:
            sources = value.data if isinstance(value.data, list) else [value.data]
            if not all(isinstance(source, dict) for source in sources):
                raise self._error(value.line, "<< needs a mapping to merge, such as *defaults")
            parent.merged += sources
            parent.pending_key = None
        elif (key := parent.pending_key) is not None:
            value.line = key.line
            parent.children[key.data] = value
            parent.data[key.data] = value.data
            parent.pending_key = None
        elif not isinstance(value.data, str):
            raise self._error(value.line, "a key must be text")
        elif value.data in parent.data:
            raise self._error(value.line, f"the key {value.data!r} is repeated")
        else:
            parent.pending_key = value


def _merge(mapping: _Value) -> None:
    for source in mapping.merged:
        for key, data in source.items():
            mapping.data.setdefault(key, data)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


# Besides what PyYAML takes for another type, other readers misread y, n, 1e3 and 0o7.
_MISREAD = re.compile(r"(?i)[yn]$|[-+.\d]|.*[\x00-\x1f\x85\u2028\u2029]")


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    is_typed = dumper.resolve(yaml.ScalarNode, text, (True, False)) != "tag:yaml.org,2002:str"
    style = '"' if is_typed or _MISREAD.match(text) else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


def _represent_row(dumper: yaml.SafeDumper, row: tuple[object, ...]) -> yaml.Node:
    return dumper.represent_sequence("tag:yaml.org,2002:seq", row, flow_style=True)


class Inline(dict[str, object]):
    """A mapping that is written between braces."""


def _represent_inline(dumper: yaml.SafeDumper, mapping: Inline) -> yaml.Node:
    return dumper.represent_mapping("tag:yaml.org,2002:map", mapping, flow_style=True)


_Dumper.add_representer(Inline, _represent_inline)
_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(tuple, _represent_row)


def dump(data: object, width: int = 1 << 30) -> str:
    """Block-style YAML, except that a tuple is written between brackets."""
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=width)
