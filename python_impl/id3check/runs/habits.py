"""The dialect table: what an implementation does at each setting, and the cases that show it."""

from dataclasses import dataclass, field

from id3check.explain.hypotheses import narrow
from id3check.runs.result import Run
from id3ref.settings import SETTINGS


@dataclass(frozen=True)
class Habit:
    value: str = ""
    """A value of the setting, `other`, or empty if no case shows one."""
    witnesses: list[str] = field(default_factory=list)


def habit(run: Run, implementation: str, key: str) -> Habit:
    if getattr(run.implementations[implementation].dialect, key) == "random":
        return Habit()
    if key == "constant_features" and habit(run, implementation, "zero_gain").value != "split":
        return Habit()  # it stops before the question arises
    # The most telling cases first, so that few witnesses are needed.
    telling = sorted(
        (result for result in run.results_of(implementation) if key in result.fits),
        key=lambda result: (len(result.fits[key]), run.cases[result.case].size),
    )
    if SETTINGS[key].number:
        stops = [result for result in telling if result.fits[key] != ["none"]]
        telling = (stops or telling)[:1]
    possible, witnesses = narrow((result.case, result.fits[key]) for result in telling)
    if possible is None or len(possible) > 1:
        return Habit()
    # A case that a bug spoils is no witness: unweighted entropy can look like Gini there.
    causes = [cause for case in witnesses for cause in run.causes_of(implementation, case)]
    if SETTINGS[key].kind == "limit" and any(cause.kind == "bug" for cause in causes):
        return Habit()
    return Habit(possible[0] if possible else "other", witnesses)
