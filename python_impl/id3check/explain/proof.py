"""No setting is advised or printed until every reply that was seen has been judged under it."""

from collections.abc import Sequence

from id3check.explain.lab import Observation
from id3check.spec.declaration import Declaration

Settings = dict[str, object]

_ABOUT_RANKING = ("criterion", "gain_digits", "tolerance", "precision")


def rule_excused_by(limit: str) -> str:
    """If that rule is still broken somewhere, something other than the limit is at work."""
    return "split-not-best" if limit in _ABOUT_RANKING else "stopped-early"


def is_broken_by(declared: Declaration, seen: Observation) -> bool:
    """Does the declaration put a fault where there is none now?"""
    return not _faulty_places(seen.under(declared)) <= _faulty_places(seen)


def _faulty_places(seen: Observation) -> set[object]:
    return {fault.path if fault.query is None else fault.query for fault in seen.faults}


def unrefuted(guesses: Settings, evidence: Sequence[Observation]) -> Settings:
    """Those of the guesses that, together, break nothing."""
    kept = dict(guesses)
    while kept:
        broken = next((s for s in evidence if is_broken_by(s.declared.but(**kept), s)), None)
        if broken is None:
            break
        # A later guess was made in the light of the earlier ones, so it is doubted first.
        culprits = (
            key
            for key in reversed(kept)
            if not is_broken_by(broken.declared.but(**without(kept, key)), broken)
        )
        del kept[next(culprits, next(reversed(kept)))]
    return kept


def needed(limits: Settings, evidence: Sequence[Observation]) -> Settings:
    """Without the limits that excuse nothing which the others do not."""
    failing = [seen for seen in evidence if seen.faults]
    kept = dict(limits)
    for key in limits:
        rest = without(kept, key)
        if not any(
            is_broken_by(seen.declared.but(**rest), seen.under(seen.declared.but(**kept)))
            for seen in failing
        ):
            kept = rest
    return kept


def without(settings: Settings, key: str) -> Settings:
    return {other: value for other, value in settings.items() if other != key}
