"""The dialect table: what each implementation does at each choice, and the case that shows it."""

from dataclasses import dataclass

from id3check.runs.result import Run
from id3ref.dialect import CHOICES, LIMITS

KEYS = (*CHOICES, *LIMITS)


@dataclass(frozen=True)
class Habit:
    value: str
    """A value of the choice, `other`, or empty if no case shows one."""
    declared: str
    witnesses: list[str]


def habit(run: Run, implementation: str, key: str) -> Habit:
    declaration = run.implementations[implementation].dialect
    declared = str(declaration.as_dict().get(key, ""))
    # The most telling cases first, so that few witnesses are needed.
    telling = sorted(
        (result for result in run.results_of(implementation) if key in result.fits),
        key=lambda result: (len(result.fits[key]), run.cases[result.case].size),
    )
    possible = telling[0].fits[key] if telling else []
    witnesses = [result.case for result in telling[:1]]
    for result in telling:
        if (narrowed := [value for value in possible if value in result.fits[key]]) != possible:
            possible = narrowed
            witnesses.append(result.case)
    is_hidden = (
        key == "constant_features" and habit(run, implementation, "zero_gain").value != "split"
    )
    if is_hidden or declared == "random" or len(possible) > 1 or not telling:
        return Habit("", declared, [])
    return Habit(possible[0] if possible else "other", declared, witnesses)
