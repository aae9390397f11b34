"""Arrives at a theory of the faults that are not due to the text, and asks more where it must."""

from dataclasses import dataclass, replace

from id3check.explain.causes.hints import with_doubt_if_slight
from id3check.explain.causes.spelling import in_text_behind_limits
from id3check.explain.causes.theory import Theory, best_theory
from id3check.explain.causes.undeclared_limits import proved_limits
from id3check.explain.lab import Lab, Observation
from id3check.explain.proof import Settings, unrefuted
from id3check.spec.case import Case


@dataclass
class Inquiry:
    lab: Lab
    evidence: list[Observation]
    """It changes as the inquiry goes on."""
    of_the_run: set[str]
    """The ids of the run's cases."""
    seconds_a_step: float

    def theory(self, twins: dict[Observation, Observation], put_off: list[Case]) -> Theory:
        """`twins` are plain tables that stand in for failing ones; those that no longer do are
        taken out. `put_off` are plain tables that there has been no time for."""
        self.lab.allow_at_least(self.seconds_a_step)
        limits = proved_limits(self.lab, self.evidence)
        behind = self._put_back(twins, limits)
        theory = best_theory(self.evidence, limits, self.of_the_run)
        if put_off and any(draft.is_slight for draft in theory.drafts):
            theory = self._tested_on(put_off, theory)
        if behind and theory.limits != limits:
            return self._without(behind, limits) or theory
        return theory

    def _put_back(
        self, twins: dict[Observation, Observation], limits: Settings
    ) -> list[Observation]:
        """Each table whose twin shows only the limits. Returns those that fail even under them."""
        behind = []
        for seen, twin in list(twins.items()):
            declared = seen.declared.but(**limits)
            if twin.under(declared).passes and twin in self.evidence:
                self.evidence[self.evidence.index(twins.pop(seen))] = seen
                if seen.under(declared).fails:
                    behind.append(seen)
        return behind

    def _tested_on(self, cases: list[Case], theory: Theory) -> Theory:
        self.lab.allow_at_least(self.seconds_a_step)
        unasked = self.lab.unasked
        self.evidence += filter(None, map(self.lab.ask, cases))
        limits = unrefuted(theory.limits, self.evidence)
        theory = best_theory(self.evidence, limits, self.of_the_run)
        if self.lab.unasked == unasked:
            return theory
        return replace(theory, drafts=list(map(with_doubt_if_slight, theory.drafts)))

    def _without(self, behind: list[Observation], limits: Settings) -> Theory | None:
        """Faults with text must not cost a program a true limit. None unless they have."""
        others = [seen for seen in self.evidence if seen not in behind]
        theory = best_theory(others, unrefuted(limits, others), self.of_the_run)
        if theory.limits != limits:
            return None
        self.evidence = others
        return replace(theory, drafts=[*theory.drafts, in_text_behind_limits(behind, limits)])
