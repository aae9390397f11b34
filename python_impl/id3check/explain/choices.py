"""Settling each choice by elimination: which values does the judge let stand on every probe?"""

from collections.abc import Sequence

from id3check.explain.hypotheses import named_values, values_that_fit
from id3check.explain.trait import OTHER, UNDETERMINED, Observation, Trait
from id3check.judge.queries import answer_of
from id3check.spec.declaration import Declaration
from id3ref.settings import REFERENCE, SETTINGS

Repeats = Sequence[Sequence[Observation]]
"""The replies to one probe: a list for each worker that was started."""


def settle(choice: str, probes: Sequence[Repeats], known: Declaration) -> Trait:
    possible = named_values(choice)
    witnesses: list[Observation] = []
    by_situation: dict[str, list[str]] = {}
    decisive: dict[str, Observation] = {}
    varying: Trait | None = None
    judged = 0
    for repeats in probes:
        fits = [
            [
                (seen, values)
                for seen in _distinct(run)
                if (values := values_that_fit(seen.case, seen.reply, known, choice)) is not None
            ]
            for run in repeats
        ]
        everything = [pair for run in fits for pair in run]
        judged += bool(everything)
        for seen, values in everything:
            if values != everything[0][1] and "random" in SETTINGS[choice].values and not varying:
                within = any(len({tuple(values) for _, values in run}) > 1 for run in fits)
                note = (
                    "it varies from fit to fit"
                    if within
                    else "it varies from start to start, as hash order does"
                )
                varying = Trait("random", note, [everything[0][0], seen])
            if len(values) == 1:
                decisive.setdefault(values[0], seen)
            situation = by_situation.setdefault(seen.case.about, named_values(choice))
            situation[:] = [value for value in situation if value in values]
            if (narrowed := [value for value in possible if value in values]) != possible:
                possible = narrowed
                witnesses.append(seen)
    if varying:
        return varying
    if not judged:
        return Trait(UNDETERMINED, "it failed every probe")
    if not possible:
        habits = (
            f"{' or '.join(values) or 'no known value'} {where}"
            for where, values in by_situation.items()
        )
        return Trait(OTHER, "; ".join(habits), witnesses)
    if len(possible) == 1:
        alone = decisive.get(possible[0])
        return Trait(possible[0], witnesses=[alone] if alone else witnesses)
    if getattr(REFERENCE, choice) not in possible:
        # Leaving it out would suggest the reference's value, which is known to be wrong.
        return Trait(possible[0], f"here {' and '.join(possible)} behave alike", witnesses)
    if witnesses:
        return Trait(UNDETERMINED, f"here {' and '.join(possible)} behave alike", witnesses)
    return Trait(UNDETERMINED, "nothing that it does shows this")


def _distinct(run: Sequence[Observation]) -> list[Observation]:
    def behaviour(seen: Observation) -> object:
        tree, predictions = seen.reply.tree, seen.reply.predictions or ()
        return tuple(tree.outline() if tree else ()), tuple(map(answer_of, predictions))

    return list({behaviour(seen): seen for seen in run}.values())
