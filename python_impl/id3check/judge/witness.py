"""Asking the judge backwards: under which values of a choice is a reply beyond reproach?"""

from id3check.cases.case import Case
from id3check.judge.declaration import Declaration
from id3check.judge.site import Site
from id3check.judge.treeless import SearchTooLargeError
from id3check.judge.verdict import check_model
from id3check.protocol.reply import Reply
from id3ref.dialect import CHOICES


def named_values(choice: str) -> list[str]:
    """`random` fits any one reply, so only repetition can show it."""
    return [value for value in CHOICES[choice] if value != "random"]


def values_that_fit(case: Case, reply: Reply, known: Declaration, choice: str) -> list[str] | None:
    """None if the reply is at fault whatever the choice. Rounding is no excuse here."""
    root = Site.root_of(case.table)

    def fits(value: str | None) -> bool:
        findings = check_model(root, case, reply, known.but(**{choice: value}))
        return not any(f.is_fault or (f.code, f.choice) == ("rounding", choice) for f in findings)

    if reply.error is not None or reply.unsupported is not None:
        return None
    try:
        return list(filter(fits, named_values(choice))) if fits(None) else None
    except SearchTooLargeError:
        return None
