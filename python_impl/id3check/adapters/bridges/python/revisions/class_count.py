"""A constant such as `class_num = 10` describes the author's own table.

It does on the probes. A table of twelve classes would then be judged with a number that its author
would never have left there.
"""

from __future__ import annotations

from ...calls import Learned
from ..arguments import options_for
from .reviser import Reviser


def with_room_for_every_class(learned: Learned, reviser: Reviser) -> Learned:
    variables = vars(reviser.survey.program.module)
    for name in reviser.survey.globals_read_by(reviser.entry):
        counts_classes = options_for(name, "")[0].text == "len(classes)"
        is_left = f"program.{name} = " not in learned.call.text
        if counts_classes and is_left and type(variables.get(name)) is int:
            setting = f"program.{name} = max({variables[name]}, len(classes))"
            learned = reviser.unless_worse(learned.call.text_after(setting), learned)
    return learned
