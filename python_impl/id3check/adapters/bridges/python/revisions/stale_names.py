"""A global list of the author's own column names may do on the probes, and end a wider table."""

from __future__ import annotations

from ...calls import Learned
from ..arguments import FEATURES, roles_named
from .reviser import Reviser


def without_stale_names(learned: Learned, reviser: Reviser) -> Learned:
    """Each such list that the learner reads gets the table's names, if no probe minds that."""
    entry, survey = reviser.entry, reviser.survey
    for name in survey.globals_read_by(entry):
        value = vars(survey.program.module).get(name)
        is_left = f"program.{name} = " not in learned.call.text
        if is_left and _lists_names(name, value) and name not in survey.globals_set(entry):
            text = learned.call.text_after(f"program.{name} = columns.copy()")
            learned = reviser.if_the_same(text, learned)
    return learned


def _lists_names(name: str, value: object) -> bool:
    """A list such as `labels` may as well hold the classes."""
    is_of_words = isinstance(value, list) and all(isinstance(it, str) for it in value)
    return is_of_words and bool(value) and roles_named(name) == [FEATURES]
