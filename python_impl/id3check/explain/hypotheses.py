"""Finds the values of a setting that are consistent with a reply."""

from collections.abc import Iterable
from typing import TypeVar

from id3check.judge.contest import top_score
from id3check.judge.queries import has_novel_value
from id3check.judge.treeless import SearchTooLargeError
from id3check.judge.verdict import check_model
from id3check.spec.case import Case
from id3check.spec.declaration import Declaration
from id3check.spec.reply import Reply
from id3ref.settings import SETTINGS

Witness = TypeVar("Witness")


def named_values(choice: str) -> list[str]:
    """`random` fits any one reply, so only repetition can show it."""
    return [value for value in SETTINGS[choice].values if value != "random"]


def values_that_fit(case: Case, reply: Reply, known: Declaration, choice: str) -> list[str] | None:
    """None if the reply is at fault whatever the choice. Rounding is no excuse here."""
    if not reply.has_model:
        return None
    if choice == "unseen":
        known = known.but(majority_tie=None)  # it may break that tie in another way
    if (
        reply.tree is None
        and choice.startswith("unseen")
        and all(has_novel_value(case.table, row) for row in case.queries)
    ):
        # A branch for a value that no row has could not be told from a fallback.
        known = known.but(branches="node")

    def fits(value: str | None) -> bool:
        findings = check_model(case, reply, known.but(**{choice: value}))
        return not any(f.is_fault or (f.code, f.choice) == ("rounding", choice) for f in findings)

    try:
        if choice == "criterion" or fits(None):
            return list(filter(fits, named_values(choice)))
    except SearchTooLargeError:
        pass
    return None


def narrow(
    fits: Iterable[tuple[Witness, list[str]]],
) -> tuple[list[str] | None, list[Witness]]:
    """The values that every witness allows (None if there is no witness), and those that matter."""
    possible: list[str] | None = None
    needed = []
    for witness, values in fits:
        narrowed = [value for value in possible or [] if value in values]
        if possible is None or narrowed != possible:
            possible = values if possible is None else narrowed
            needed.append(witness)
    return possible, needed


def what_is_shown(case: Case, reply: Reply, declared: Declaration) -> dict[str, list[str]]:
    """For each choice or limit that the case `shows`, the values that agree with the reply."""
    shown = {}
    for key in case.shows:
        # Constant columns matter only to those who split at zero gain.
        known = declared.without_choices().but(
            zero_gain="split" if key == "constant_features" else None
        )
        if SETTINGS[key].number:
            values = _stop_shown(case, reply, known, key)
        else:
            values = values_that_fit(case, reply, known, key)
        if values is not None:
            shown[key] = values
    return shown


def _stop_shown(case: Case, reply: Reply, known: Declaration, key: str) -> list[str] | None:
    """One table cannot place a limit, so this says only where the tree was seen to stop."""
    if reply.tree is None or not reply.has_model:
        return None
    if reply.tree.depth >= case.reference_tree.depth:
        return ["none"]
    stops = [
        (top_score(site.splits, known), len(site.path))
        for site, node in case.root.follow(reply.tree)
        if site.is_mixed and node.question is None
    ]
    score, depth = max(stops, default=(0, 0))
    if score == 0:
        return None
    return [f"stops at depth {depth}" if key == "max_depth" else f"stops at {score:.2g}"]
