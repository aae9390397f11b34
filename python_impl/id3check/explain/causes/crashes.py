"""Crashes and hangs, grouped by the line that raised and by what their tables share."""

import re
from collections.abc import Iterator, Sequence

from id3check.explain.causes import conditions
from id3check.explain.causes.draft import Draft, sentence, symptoms_of
from id3check.explain.lab import Observation
from id3check.plumbing.text import clipped, gist, visible

_PLACE = re.compile(r"\(([^()]*, line \d+[^()]*)\)\s*$")
_HANG = re.compile(r"^It was in (.*)", re.MULTILINE)
# A known bug is named if the program crashes on this share of the tables that would show it.
_NEARLY_ALL = 0.85


def causes_of_crashes(evidence: Sequence[Observation]) -> Iterator[Draft]:
    groups: dict[str, list[Observation]] = {}
    for seen in evidence:
        if seen.judgement.verdict in ("crash", "timeout"):
            groups.setdefault(_source(seen), []).append(seen)
    survived = [seen for seen in evidence if seen.reply.has_model]
    for crashed in groups.values():
        yield _draft(crashed, survived)


def _source(seen: Observation) -> str:
    message = seen.judgement.message
    if seen.judgement.verdict == "timeout":
        return "timeout"
    if re.search("recursion|stack", message, re.IGNORECASE):
        return "recursion"  # which line is the last straw is a matter of chance
    place = _PLACE.search(message)
    return place[1] if place else gist(message)


def _draft(crashed: list[Observation], survived: list[Observation]) -> Draft:
    smallest = min(crashed, key=lambda seen: seen.case.cells)
    if smallest.judgement.verdict == "timeout":
        hang = _HANG.search(smallest.log)
        does = (
            f"runs out of time (in {visible(hang[1]).rstrip('.')})" if hang else "runs out of time"
        )
    else:
        does = f"crashes with {_error(crashed, smallest)}"
    if not survived:
        return Draft(
            "", f"It {does}, and built no tree for any table that was tried.", symptoms_of(crashed)
        )
    possible = [*conditions.OF_TABLES, *conditions.at_least(conditions.SIZES_OF_TABLES, crashed)]
    found = conditions.telling_condition(possible, crashed, survived, len(crashed))
    if found is None:
        return Draft("", f"It {does}. Nothing known sets those tables apart.", symptoms_of(crashed))
    condition, spared = found
    if condition.name and len(crashed) >= _NEARLY_ALL * (len(crashed) + spared):
        summary = sentence(f"{does} where {condition.words}", condition.repair)
        return Draft(condition.name, summary, symptoms_of(crashed))
    return Draft("", f"It {does}, and only where {condition.words}.", symptoms_of(crashed))


def _error(crashed: list[Observation], smallest: Observation) -> str:
    """The message, without the values that differ from table to table."""
    first_line = smallest.judgement.message.strip().partition("\n")[0]
    if any(seen.judgement.message != smallest.judgement.message for seen in crashed):
        place = _PLACE.search(first_line)
        first_line = gist(_PLACE.sub("", first_line)).strip() + (f" {place[0]}" if place else "")
    return clipped(visible(first_line), 240)
