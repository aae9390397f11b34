"""The limits and mechanisms that together account for the faults, and what they leave over."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from id3check.explain import catalogue
from id3check.explain.causes.crashes import causes_of_crashes
from id3check.explain.causes.draft import Draft, sentence
from id3check.explain.causes.leftovers import unexplained
from id3check.explain.lab import Observation
from id3check.explain.mechanism import Fit, best_fits
from id3check.explain.proof import Settings, rule_excused_by, without
from id3check.explain.samples import Fault, Samples, Spot, samples_of

_EXPLAINED_FOR_EACH_LEFT = 10
_SURE_TABLES = 10


@dataclass(frozen=True)
class Theory:
    limits: Settings
    drafts: list[Draft]
    """The causes of the faults that the limits do not excuse."""
    explained_rules: set[str]
    open_rules: set[str]
    """Those with breaches that nothing explains."""


def best_theory(evidence: list[Observation], limits: Settings, of_the_run: set[str]) -> Theory:
    """Drops a limit if the rule that it excuses is still broken, or if a known bug does as well.

    `of_the_run` are the ids of the run's cases.
    """
    theory = _theory(evidence, limits, of_the_run)
    for key in reversed(limits):
        rule = rule_excused_by(key)
        is_open = theory.open_rules & {rule, "predict-impossible"}
        if is_open or rule in theory.explained_rules:
            simpler = best_theory(evidence, without(limits, key), of_the_run)
            if is_open or rule not in simpler.open_rules:
                return simpler
    return theory


def _theory(evidence: list[Observation], limits: Settings, of_the_run: set[str]) -> Theory:
    originals = {seen.under(seen.declared.but(**limits)): seen for seen in evidence}
    samples = [samples_of(seen) for seen in originals]
    faults = [fault for sample in samples for fault in sample.whole.faults]
    fits = _fits(samples)
    spots = [spot for sample in samples for spot in sample.spots]
    # The class of a branch without rows has its own code, or has other rows to vote on.
    telling = set(faults) - set(_in_empty_branches(spots))
    fits = _without_shadows(fits, telling)
    if not any(map(_is_about_scores, fits)):
        fits += _among_two_classes(spots)
    explained = set().union(*(fit.faults for fit in fits))
    left = [fault for fault in faults if fault not in explained]
    open_rules = {fault.rule for fault in left if fault.seen.is_small}
    wrong_gains = []
    if any(map(_is_about_scores, fits)):  # whoever ranks by wrong scores reports them too
        wrong_gains = [fault for fault in left if fault.rule == "gain-value"]
        left = [fault for fault in left if fault.rule != "gain-value"]
    drafts = [_named(fit, wrong_gains) for fit in fits]
    drafts = _with_crashes(drafts, causes_of_crashes(list(originals)))
    drafts += unexplained(left, samples, of_the_run)
    for draft in drafts:
        draft.symptoms = {originals[seen]: symptom for seen, symptom in draft.symptoms.items()}
    return Theory(limits, drafts, {fault.rule for fault in explained}, open_rules)


def _in_empty_branches(spots: list[Spot]) -> Iterator[Fault]:
    for spot in spots:
        yield from (fault for fault in spot.faults if fault.finding.path != spot.site.path)


def _among_two_classes(spots: list[Spot]) -> list[Fit]:
    """A second bug in the score, which many programs have, may show only with more classes."""
    spots = [spot for spot in spots if len(spot.site.rows.counts) == 2]
    faults = {fault for spot in spots for fault in spot.faults if fault.rule == "split-not-best"}
    if len({fault.seen for fault in faults}) < _EXPLAINED_FOR_EACH_LEFT:
        return []
    return [
        replace(fit, does=f"{fit.does}, at least where a node has two classes")
        for fit in best_fits(catalogue.OF_NODES, spots)
        if _is_about_scores(fit) and faults <= fit.faults
    ]


def _without_shadows(fits: list[Fit], faults: set[Fault]) -> list[Fit]:
    left = faults.difference(*(fit.faults for fit in fits))
    kept = [fit for fit in fits if not _may_be_a_shadow(fit, left)]
    return fits if kept == fits else _without_shadows(kept, faults)


def _may_be_a_shadow(fit: Fit, left: set[Fault]) -> bool:
    """Of the true cause, if it explains only some of a rule's breaches. A few that are left may
    come from a second bug."""

    def tables(faults: Iterable[Fault]) -> int:
        return len({it.seen for it in faults if it.rule == fit.main_rule and it.seen.is_small})

    return tables(left) * _EXPLAINED_FOR_EACH_LEFT > tables(fit.faults)


def _with_crashes(named: list[Draft], crashes: Iterable[Draft]) -> list[Draft]:
    """A crash joins the bug that it points to, if the program's trees show that bug too."""
    drafts, by_name = list(named), {draft.name: draft for draft in named}
    for crash in crashes:
        if bug := by_name.get(crash.suspect):
            bug.symptoms |= crash.symptoms
        else:
            drafts.append(crash)
    return drafts


def _fits(samples: list[Samples]) -> list[Fit]:
    fits = best_fits(catalogue.OF_REPLIES, [sample.whole for sample in samples])
    at_nodes = best_fits(catalogue.OF_NODES, [spot for s in samples for spot in s.spots])
    # Misreading the whole table is the larger claim, so it must explain more than one node's slip.
    most = max((len(fit.faults) for fit in at_nodes), default=0)
    if not any(fit.main_rule != "gain-value" and len(fit.faults) > most for fit in fits):
        fits = [*at_nodes, *(fit for fit in fits if fit.main_rule == "gain-value")]
    return fits + best_fits(catalogue.OF_ANSWERS, [a for s in samples for a in s.answers])


def _is_about_scores(fit: Fit) -> bool:
    return "split-not-best" in fit.rules


def _named(fit: Fit, wrong_gains: list[Fault]) -> Draft:
    faults = sorted(fit.faults, key=lambda fault: (len(fault.finding.path), str(fault)))
    if _is_about_scores(fit):
        faults += wrong_gains
    # In reverse, so that each reply keeps its shallowest fault.
    symptoms = {fault.seen: str(fault) for fault in reversed(faults)}
    return Draft(
        fit.name,
        sentence(fit.does, fit.repair),
        symptoms,
        is_occasional=fit.is_occasional,
        is_slight=len(symptoms) < _SURE_TABLES,
    )
