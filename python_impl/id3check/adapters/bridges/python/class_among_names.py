"""Some authors list the class's name after the features' names, and some do not.

A test such as `len(names) == 0` is right for one list and a bug for the other. So to keep the
list that does better on the probes would hide that bug. The author's own script settles it.
"""

from __future__ import annotations

import ast
from collections.abc import Callable

from ..calls import Learned
from ..probes import easy_probes, hard_probes
from ..runs import answered, run_probes
from ..serve import Message
from .call_text import parsed, unparsed
from .runner import Runner
from .seen_call import SeenCall
from .unneeded import does_the_same, with_text

_OTHER_LIST = {"features": "columns", "columns": "features"}


def with_the_authors_names(
    learned: Learned, watch: Callable[[], SeenCall | None], runner: Runner, accepts: Message
) -> Learned:
    """To `watch` the script takes long, so that is done only if the two lists make a difference."""
    if learned.call.trust == "certain" or learned.call.printed_form:
        return learned
    statements, ours = parsed(learned.call.text)
    lists = [(n, it) for n, it in enumerate(ours.args) if ast.unparse(it) in _OTHER_LIST]
    if len(lists) != 1:
        return learned
    [(place, names)] = lists
    other_names = _OTHER_LIST[ast.unparse(names)]
    ours.args[place] = ast.Name(other_names)
    other = with_text(unparsed(statements), learned, runner)
    if not _is_plausible(other, learned, accepts):
        return learned
    seen = watch()
    return other if seen and seen.argument_at(place) == other_names else learned


def _is_plausible(other: Learned, learned: Learned, accepts: Message) -> bool:
    """It gives a tree for each easy probe, and differs on some probe."""
    easy = easy_probes(accepts)
    runs, errors = run_probes(other.call, easy, patience=1)
    if errors or not all(answered(other, *run) for run in runs):
        return False
    return not all(does_the_same(other, learned, it) for it in [*hard_probes(accepts), *easy])
