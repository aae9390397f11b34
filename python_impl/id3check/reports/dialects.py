"""The dialect table: what each implementation does at each choice, and the case that shows it."""

from dataclasses import dataclass

from id3check.judge.witness import named_values
from id3check.results.model import Run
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
    results = run.results_of(implementation)
    if key in LIMITS:
        shown_by = [r.case for r in results if any(f.code == key for f in r.findings)]
        smallest = sorted(shown_by, key=lambda case: run.cases[case].size)[:1]
        return Habit(declared if smallest else "", declared, smallest)
    is_hidden = (
        key == "constant_features" and habit(run, implementation, "zero_gain").value != "split"
    )
    possible = named_values(key)
    witnesses = []
    # The most telling cases first, so that few witnesses are needed.
    for result in sorted((r for r in results if key in r.fits), key=lambda r: len(r.fits[key])):
        narrowed = [value for value in possible if value in result.fits[key]]
        if narrowed != possible:
            possible = narrowed
            witnesses.append(result.case)
    if is_hidden or declared == "random" or len(possible) > 1:
        return Habit("", declared, [])
    return Habit(possible[0] if possible else "other", declared, witnesses)
