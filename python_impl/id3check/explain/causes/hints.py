"""What may still help with a failure that no known cause fits."""

from collections.abc import Sequence
from dataclasses import replace

from id3check.explain.causes.draft import Draft
from id3check.explain.causes.telling import without_awkward_text
from id3check.explain.lab import Observation
from id3check.explain.mechanism import LEAST_TABLES

_MANY_CLASSES = "three classes or more"
_IF_FOR_TWO = "If it is meant for two classes, add --accepts classes=2."
_IF_FOR_SOME = "If it is meant for N classes at most, add --accepts classes=N."
_BUT_FOR_BARE_TABLES = (
    f"Apart from tables of one class or no feature, only those of {_MANY_CLASSES} showed this."
)
_CUT_SHORT = "Time ran out before every experiment was made."
_RUN_ONE = "A run of one such case has more time for them."
# A second bug may fail a few tables of two classes in the same way, but so many times more seldom.
_FAR_MORE_OFTEN = 4
_ENOUGH_TABLES = 10


def with_hints(
    draft: Draft,
    evidence: Sequence[Observation],
    is_cut_short: bool,
    of_the_run: Sequence[Observation],
) -> Draft:
    """`of_the_run` are the replies to the run's cases, or to the plain tables that stand in."""
    if draft.name:
        return draft
    # An option for fewer classes is of no use unless it leaves out a case that fails so.
    has_many = any(len(it.case.table.counts) > 2 for it in of_the_run if it in draft.symptoms)
    is_plain = bool(without_awkward_text(draft.symptoms))
    # What no table of two classes showed means little if hardly any was asked.
    of_two = sum(len(seen.case.table.counts) == 2 for seen in evidence)
    has_compared = of_two >= _ENOUGH_TABLES or not is_cut_short
    hints = [_on_classes(draft, evidence) if has_many and is_plain and has_compared else ""]
    if is_cut_short:
        hints += [_CUT_SHORT, _RUN_ONE if len(of_the_run) > 1 else ""]
    return replace(draft, summary=" ".join(filter(None, [draft.summary, *hints])))


def with_doubt_if_slight(draft: Draft) -> Draft:
    """For a program that was too slow to be asked every table."""
    if not draft.is_slight:
        return draft
    doubt = f"This is not certain: it fits {len(draft.symptoms)} tables, and time ran out for more."
    return replace(draft, summary=f"{draft.summary} {doubt}")


def _on_classes(draft: Draft, evidence: Sequence[Observation]) -> str:
    """However few the tables that show it, a program for two classes should hear of its option."""
    # A crash or two may as well be due to anything else that their tables have.
    least = LEAST_TABLES if all(seen.tree is None for seen in draft.symptoms) else 1
    fewest = min((len(seen.case.table.counts) for seen in draft.symptoms), default=0)
    takes_several = any(it.passes and 3 < len(it.case.table.counts) < fewest for it in evidence)
    if takes_several and len(draft.symptoms) >= least:
        return f"No table with fewer than {fewest} classes showed this. {_IF_FOR_SOME}"
    if _MANY_CLASSES in draft.summary:
        return _IF_FOR_TWO
    # A program may fail on the barest tables too, at the same line and for another reason.
    judged = [seen for seen in evidence if seen.case.table.features and (seen.fails or seen.passes)]
    of_two = [seen in draft.symptoms for seen in judged if len(seen.case.table.counts) == 2]
    of_more = [seen in draft.symptoms for seen in judged if len(seen.case.table.counts) > 2]
    if sum(of_more) >= least and not any(of_two):
        if any(len(seen.case.table.counts) <= 2 for seen in draft.symptoms):
            return f"{_BUT_FOR_BARE_TABLES} {_IF_FOR_TWO}"
        return f"No table of two classes showed this. {_IF_FOR_TWO}"
    is_enough = sum(of_more) >= _ENOUGH_TABLES
    if is_enough and sum(of_more) / len(of_more) >= _FAR_MORE_OFTEN * sum(of_two) / len(of_two):
        return f"It is far commoner with {_MANY_CLASSES}. {_IF_FOR_TWO}"
    return ""
