"""A program that finds the class by its name may still depend on where that column stands.

With the class first, `vote(data.columns[0])` is right. With the class last, it is a bug. So to keep
the place that does better on the probes would hide that bug. The author's own table settles it.
"""

from __future__ import annotations

import re
from dataclasses import replace

from ...calls import Learned
from ...probes import easy_probes
from ...refusal import pins
from ...runs import run_probes
from .reviser import Reviser

_NAMES_THE_CLASS = re.compile(r"\btarget\b")


def with_the_class_in_its_place(learned: Learned, reviser: Reviser) -> Learned:
    text = learned.call.text.replace("_class_first", "").replace("[target, *features]", "columns")
    is_first = "_class_first" in learned.call.text
    if not is_first or learned.call.printed_form or not _NAMES_THE_CLASS.search(text):
        return learned
    other = reviser.with_text(text, learned)
    _, errors = run_probes(other.call, easy_probes(reviser.accepts), patience=1)
    if errors or reviser.if_the_same(text, learned) is not learned:
        return learned
    seen = reviser.watch()
    if seen and seen.has_class_last:
        return other
    note = f"It does worse with the class last. If its own tables have it there, add: {pins(other)}"
    return replace(learned, notes=[*learned.notes, note])
