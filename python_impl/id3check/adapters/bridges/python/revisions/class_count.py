"""A constant such as `class_num = 10` describes the author's own table.

It does on the probes. A table of twelve classes would then be judged with a number that its author
would never have left there.
"""

from __future__ import annotations

import re

from ...calls import Learned
from .reviser import Reviser

_COUNTS_CLASSES = re.compile(
    r"(n|num|number|total)_?(of_?)?(class(es)?|labels?)|(class(es)?|labels?)_?(num|number|count)",
    re.IGNORECASE,
)


def with_room_for_every_class(learned: Learned, reviser: Reviser) -> Learned:
    variables = vars(reviser.survey.program.module)
    for name in reviser.survey.globals_read_by(reviser.entry):
        is_left = f"program.{name} = " not in learned.call.text
        count = variables.get(name)  # 0 or 1 is where a counter starts
        if _COUNTS_CLASSES.fullmatch(name) and is_left and type(count) is int and count > 1:
            setting = f"program.{name} = max({count}, len(classes))"
            learned = reviser.unless_worse(learned.call.text_after(setting), learned)
    return learned
