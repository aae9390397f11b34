"""Limits that a program has but does not declare. Each is proved before it is offered."""

from collections.abc import Iterable, Iterator, Sequence

from id3check.explain.causes.draft import Draft, symptom_of
from id3check.explain.lab import Lab, Observation
from id3check.explain.limits import find_limits
from id3check.explain.mechanism import LEAST_TABLES
from id3check.explain.proof import Settings, is_broken_by, needed, unrefuted, without
from id3check.explain.samples import samples_of
from id3check.spec.site import Site
from id3ref import Dialect, Node, grow
from id3ref.settings import SETTINGS

_EXCUSABLE = {"split-not-best", "stopped-early", "predict-impossible"}
# The limits that only ever excuse, and so cannot be refuted. The mildest first.
_ALLOWANCES: list[tuple[str, object]] = [
    ("precision", "float32"),
    *(("tolerance", 10.0**-digits) for digits in (6, 5, 4)),
]
_AS_OBSERVED = {
    "pruned": "it merges leaves that agree, which is a kind of pruning",
    "tolerance": "it confuses scores that are very close, as 32-bit floats, rounding or a small "
    "number added to each count would",
}


def proved_limits(lab: Lab, evidence: Sequence[Observation]) -> Settings:
    if not _breaks(evidence, _EXCUSABLE):
        return {}
    deepest = max(seen.tree.depth if seen.tree else 0 for seen in evidence)
    declared, unasked = lab.subject.declared, lab.unasked
    guesses: Settings = {
        key: trait.value
        for key, trait in find_limits(lab, min(max(deepest + 2, 12), 80)).items()
        # A program that never splits has a bug, not a limit.
        if trait.is_known and trait.value not in (0, SETTINGS[key].default)
        if getattr(declared, key) == SETTINGS[key].default
    }
    everything = sorted([*lab.probed, *evidence], key=lambda seen: seen.case.cells)
    limits = needed(unrefuted(guesses, everything), everything)
    if lab.unasked > unasked:
        return limits  # what follows would only stand in for a limit whose probe went unasked
    failing = [seen.under(declared.but(**limits)) for seen in everything if seen.faults]
    for key, value in _ALLOWANCES if _breaks(failing, _EXCUSABLE) else ():
        allowed = (seen.under(seen.declared.but(**{key: value})) for seen in failing if seen.faults)
        if not _breaks(allowed, _EXCUSABLE):
            return limits | {key: value}
    if _breaks(failing, {"stopped-early"}) and _is_pruned(failing, evidence):
        return limits | {"pruned": "yes"}
    return limits


def _breaks(replies: Iterable[Observation], rules: set[str]) -> bool:
    return any(fault.code in rules for seen in replies for fault in seen.faults)


def _is_pruned(failing: Sequence[Observation], evidence: Sequence[Observation]) -> bool:
    """It stops only where going on would change no answer, and keeps no split that changes none."""
    stops = [
        (seen, spot.site)
        for seen in failing
        for spot in samples_of(seen).spots
        if any(fault.rule == "stopped-early" for fault in spot.faults)
    ]
    nodes = (node for seen in evidence if seen.tree for _, _, node in seen.tree.walk())
    return (
        len({seen for seen, _ in stops}) >= LEAST_TABLES
        and all(_is_futile(site) for _, site in stops)
        and not any(map(_has_leaves_that_agree, nodes))
    )


def _is_futile(site: Site) -> bool:
    """Would the subtree get no more of these rows right than a leaf does?"""
    subtree = grow(site.rows, Dialect(zero_gain="stop"))
    leaves = (node for _, _, node in subtree.walk() if node.question is None)
    return sum(max(leaf.counts.values()) for leaf in leaves) == max(site.rows.counts.values())


def _has_leaves_that_agree(node: Node) -> bool:
    ends = {child.summary() for child in node.branches.values()}
    return len(node.branches) > 1 and len(ends) == 1 and ends.pop()[0] is None


def causes_in_limits(limits: Settings, replies: Sequence[Observation]) -> Iterator[Draft]:
    """One for each limit, with the cases that it clears. If another bug fails those too, it has
    the cases in which it excuses a fault."""

    def passes(seen: Observation, settings: Settings) -> bool:
        """But for the faults that no limit excuses."""
        excused = seen.under(seen.declared.but(**limits))
        return not is_broken_by(seen.declared.but(**settings), excused)

    cleared = [seen for seen in replies if seen.faults and not passes(seen, {})]
    needed = {
        seen: [key for key in limits if not passes(seen, without(limits, key))]
        # Either of two limits may do for a case.
        or [key for key in limits if passes(seen, {key: limits[key]})][:1]
        for seen in cleared
    }
    for key, value in limits.items():
        own = [seen for seen in cleared if key in needed[seen]]
        own = [seen for seen in own if seen.under(seen.declared.but(**limits)).passes] or own
        alone = {key: value}
        is_enough = all(passes(seen, alone) for seen in own)
        declare = alone if len(limits) == 1 or (is_enough and unrefuted(alone, replies)) else limits
        options = " ".join(f"--declare {name}={setting}" for name, setting in declare.items())
        does = _AS_OBSERVED.get(key) or SETTINGS[key].meaning_of(value)
        summary = f"{does[0].upper()}{does[1:]}. If that is meant, add {options}"
        symptoms = {seen: _symptom_beside(without(limits, key), seen) for seen in own}
        yield Draft(key, summary, symptoms, "limit", declare)


def _symptom_beside(other_limits: Settings, seen: Observation) -> str:
    """A case that needs two limits must not show the one's symptom for the other."""
    excused = seen.under(seen.declared.but(**other_limits))
    return symptom_of(excused if excused.fails else seen)
