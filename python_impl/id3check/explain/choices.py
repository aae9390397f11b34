"""Settling each choice by elimination: which values does the judge let stand on every probe?"""

from collections.abc import Sequence

from id3check.explain.hypotheses import named_values, narrow, values_that_fit
from id3check.explain.lab import Observation
from id3check.explain.trait import OTHER, UNDETERMINED, Trait
from id3check.judge.queries import answer_of
from id3check.spec.declaration import Declaration
from id3ref.settings import REFERENCE, SETTINGS

Repeats = Sequence[Sequence[Observation]]
"""The replies to one probe: a list for each worker that was started."""
Agreement = tuple[Observation, list[str]]
"""A reply, and the values that agree with it."""


def settle(choice: str, probes: Sequence[Repeats], known: Declaration) -> Trait:
    by_probe = [[_fits(run, choice, known) for run in repeats] for repeats in probes]
    fits = [fit for runs in by_probe for run in runs for fit in run]
    if not fits:
        is_asked = any(run for repeats in probes for run in repeats)
        return Trait(
            UNDETERMINED,
            "its replies to the probes fit no value" if is_asked else "it met no probe",
        )
    # The most telling first, so that few witnesses are needed.
    possible, witnesses = narrow(sorted(fits, key=lambda fit: (not fit[1], len(fit[1]))))
    if possible == named_values(choice):
        return Trait(UNDETERMINED, "nothing that it does shows this")
    if possible and (len(possible) == 1 or possible[0] == "like_leaves"):
        return Trait(possible[0], witnesses=witnesses)
    if "random" in SETTINGS[choice].values and (varying := _varying(by_probe)):
        return varying
    if not possible:
        return Trait(OTHER, _by_situation(fits), witnesses)
    alike = f"here {' and '.join(possible)} behave alike"
    # Where the reference's value is known to be wrong, leaving the choice out would suggest it.
    value = UNDETERMINED if getattr(REFERENCE, choice) in possible else possible[0]
    return Trait(value, alike, witnesses)


def _fits(run: Sequence[Observation], choice: str, known: Declaration) -> list[Agreement]:
    def behaviour(seen: Observation) -> object:
        outline = seen.tree.outline() if seen.tree else ()
        return tuple(outline), tuple(map(answer_of, seen.reply.predictions or ()))

    distinct = {behaviour(seen): seen for seen in run}.values()
    fits = ((seen, values_that_fit(seen.case, seen.reply, known, choice)) for seen in distinct)
    return [(seen, values) for seen, values in fits if values is not None]


def _varying(by_probe: list[list[list[Agreement]]]) -> Trait | None:
    """If one probe got replies that need different values."""
    within_a_start = [run for runs in by_probe for run in runs]
    across_starts = [[fit for run in runs for fit in run] for runs in by_probe]
    for groups, when in ((within_a_start, "fit to fit"), (across_starts, "start to start")):
        for fits in groups:
            if other := next((seen for seen, values in fits if values != fits[0][1]), None):
                return Trait("random", f"it varies from {when}", [fits[0][0], other])
    return None


def _by_situation(fits: list[Agreement]) -> str:
    habits = []
    for situation in dict.fromkeys(seen.case.about for seen, _ in fits):
        possible, _ = narrow(fit for fit in fits if fit[0].case.about == situation)
        habits.append(f"{' or '.join(possible or ['no known value'])} {situation}")
    return "; ".join(habits)
