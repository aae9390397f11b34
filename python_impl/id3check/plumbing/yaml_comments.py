"""Carrying a person's comments over when a YAML file is written anew."""

import re
from collections.abc import Iterator

import yaml

Keys = tuple[str, ...]
"""The keys that lead from the top of a document to a value."""


def with_comments_of(old: bytes, new: str, leave_out: str = "") -> str:
    """Each comment goes above the key that it stood above or beside, or the nearest that is left.

    The comments that are lines of `leave_out` are not carried over.
    """
    old_keys = sorted((line, keys) for keys, line in _keys(yaml.compose(old, yaml.BaseLoader)))
    new_lines = dict(_keys(yaml.compose(new, yaml.BaseLoader)))
    lines = new.split("\n")
    above: dict[int, list[str]] = {}
    for line, comment, is_alone in _comments(old):
        if comment in leave_out.splitlines():
            continue
        if is_alone:
            keys = next((keys for start, keys in old_keys if start > line), None)
        else:
            keys = next((keys for start, keys in reversed(old_keys) if start <= line), ())
        if keys is None:
            above.setdefault(len(lines) - 1, []).append(comment)
            continue
        depth = max(n for n in range(len(keys) + 1) if keys[:n] in new_lines or n == 0)
        if depth < len(keys):  # its key is gone, so say what it was about
            comment += f" (was at {' '.join(': '.join(keys[depth:]).split())})"
        above.setdefault(new_lines.get(keys[:depth], 0), []).append(comment)
    for line in sorted(above, reverse=True):
        indent = lines[line].removesuffix(lines[line].lstrip())
        lines[line:line] = [indent + comment for comment in above[line]]
    return "\n".join(lines)


def _keys(node: yaml.Node | None, keys: Keys = ()) -> Iterator[tuple[Keys, int]]:
    """Every key that has a line to itself, with that line."""
    if isinstance(node, yaml.MappingNode) and not node.flow_style:
        for key, value in node.value:
            yield (*keys, key.value), key.start_mark.line
            yield from _keys(value, (*keys, key.value))


def _comments(source: bytes) -> Iterator[tuple[int, str, bool]]:
    """Each comment's line and text, and whether it has the line to itself."""
    tokens = list(yaml.scan(source, yaml.BaseLoader))
    text = (_mark(tokens[-1].end_mark).buffer or "").rstrip("\0")
    # With its scalars blanked out, every # that is left begins a comment.
    characters = list(text)
    for token in tokens:
        if isinstance(token, yaml.ScalarToken):
            start, end = _mark(token.start_mark).pointer, _mark(token.end_mark).pointer
            if token.style in ("|", ">"):
                start = (text + "\n").index("\n", start)
            characters[start:end] = re.sub(r"[^\n]", "x", text[start:end])
    for number, line in enumerate("".join(characters).split("\n")):
        before, mark, comment = line.partition("#")
        if mark:
            yield number, f"#{comment.rstrip()}", not before.strip("\ufeff \t")


def _mark(mark: object) -> yaml.Mark:
    """Unlike the loaders in C, BaseLoader gives each token marks that point into its text."""
    assert isinstance(mark, yaml.Mark)
    return mark
