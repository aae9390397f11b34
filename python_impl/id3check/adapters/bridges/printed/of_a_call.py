"""Reads the tree that a function prints, as that of a command is read."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from ..calls import Call, Fitted
from ..errors import ProgramError
from ..probes import kind_of_features
from ..serve import Message
from ..table import Table
from .files import FileForm
from .program import Printout
from .reader import FORMS
from .trial import KEPT_CHARACTERS, Setup, tried
from .words import Words


@dataclass(frozen=True)
class _Function:
    call: Call

    def run(self, words: Words, form: FileForm, seconds: float = math.inf) -> Printout:
        try:
            printed = self.call.run(self.call.coded(words.table)).printed
        except ProgramError as error:
            return Printout(words, 1, "", str(error))
        first_code = self.call.first_code
        in_words = printed if first_code is None else words.from_codes(printed, first_code)
        return Printout(words, 0, in_words, "", as_printed=printed)


def with_printed_tree(
    call: Call, accepts: Message, pinned: str | None, must_be_right: bool
) -> Call | None:
    """The same call, with the tree that it prints as its reply. None if it prints no tree."""
    if kind_of_features(accepts) != "categorical" or call.class_codes:
        return None
    if pinned is not None and pinned.partition(" ")[0] not in FORMS:
        return None
    form = FileForm(has_codes=call.first_code is not None)
    setup = Setup(_Function(call), form, accepts, pinned, call.trust == "certain", math.inf)
    trial = tried(setup)
    if trial.problem or not trial.reader or (must_be_right and not trial.is_right):
        return None
    trial = trial.with_single_leaves()

    def run(table: Table) -> Fitted:
        printout = setup.probe(table)
        if printout.status != 0:
            raise ProgramError(printout.words.restored(printout.errors))
        native = printout.words.restored(printout.output[:KEPT_CHARACTERS])
        return Fitted(reply={"tree": trial.tree_in(printout), "native": native})

    return replace(call, run=run, printed_form=str(trial.reader))
