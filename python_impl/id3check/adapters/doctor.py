"""Why an implementation does not start, and the cure."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from id3check.adapters.implementation import Implementation
from id3check.adapters.startup import CannotStartError
from id3check.adapters.worker import Worker
from id3check.spec.reply import Failure

_REBUILD_RPY2 = (
    "rpy2 was built for another R. In id3check's checkout: "
    "pip install --force-reinstall --no-cache-dir '.[r]'"
)
# What a failing bridge prints, and what to do about it.
_SYMPTOMS = {
    "R_getVar": _REBUILD_RPY2,
    "undefined symbol": _REBUILD_RPY2,
    "libR.so": _REBUILD_RPY2,
    "oct2py: failed": "Octave does not start. With conda, activate the environment first.",
}


@dataclass(frozen=True)
class Health:
    state: Literal["ok", "missing", "broken"]
    detail: str
    cure: str = ""


def examine(implementation: Implementation) -> Health:
    if missing := implementation.missing():
        return Health("missing", missing, implementation.cure)
    try:
        with Worker(implementation.launch()) as worker:
            worker.start()
    except CannotStartError as error:
        return Health("broken", str(error), _cure(implementation, error.log))
    outcome = worker.first_outcome
    if isinstance(outcome, Failure):
        return Health("broken", outcome.message)
    return Health("ok", outcome.version if outcome and outcome.version else "it answers")


def _cure(implementation: Implementation, log: str) -> str:
    r_home = os.environ.get("R_HOME")
    if implementation.entry.r and r_home and not Path(r_home, "library", "base").is_dir():
        return f"R_HOME is {r_home}, where there is no R. Unset it."
    for symptom, cure in _SYMPTOMS.items():
        if symptom in log:
            return cure
    if implementation.entry.matlab and not log:
        return "oct2py 5.8 hangs with Octave 10: pip install oct2py==6.1.1"
    return ""
