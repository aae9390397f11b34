"""Does a failure go away with plain words? And which words must change for that?"""

from collections.abc import Collection, Iterator
from functools import cache

from id3check.explain.causes.draft import Draft, sentence, symptoms_of
from id3check.explain.causes.traps import TRAPS, Trap, Word, words_of
from id3check.explain.lab import Lab, Observation
from id3check.spec.renaming import Renaming

_ROLES = {"values": "values", "classes": "classes", "names": "column names"}
# The roles are told apart on so many of the smallest tables.
_MAX_FOR_ROLES = 12


def in_plain_words(lab: Lab, seen: Observation, initials: str = "fvk") -> Observation | None:
    return lab.ask(Renaming.to_plain(seen.case, initials).of_case(seen.case))


def causes_in_text(lab: Lab, cured: list[Observation]) -> Iterator[Draft]:
    """`cured` are failures that pass in plain words. Those left out may have done so by chance."""

    @cache
    def trapped(seen: Observation, trap: Trap) -> frozenset[Word]:
        return frozenset(trap.find(words_of(seen.case)))

    @cache
    def passes_with_plain(seen: Observation, words: frozenset[Word]) -> bool | None:
        again = lab.ask(_renaming(seen, words).of_case(seen.case))
        return again.passes if again else None

    def is_sprung(seen: Observation, trap: Trap, role: str = "") -> bool:
        words = frozenset(word for word in trapped(seen, trap) if role in ("", word[0]))
        return bool(words and passes_with_plain(seen, words))

    left = [seen for seen in cured if _is_no_accident(lab, seen)]
    while left:
        by_trap = {trap: [seen for seen in left if is_sprung(seen, trap)] for trap in TRAPS}
        trap = max(by_trap, key=lambda trap: len(by_trap[trap]))
        if not (touched := by_trap[trap]):
            summary = "It depends on the text: it is right when the same table has plain words."
            yield Draft("", summary, symptoms_of(left), is_occasional=True)
            return
        smallest = sorted(touched, key=lambda seen: seen.case.cells)[:_MAX_FOR_ROLES]
        roles = [role for role in _ROLES if any(is_sprung(seen, trap, role) for seen in smallest)]
        who = " or ".join(_ROLES[role] for role in roles) or "words"
        does = f"goes wrong with {who} that {trap.what}, and is right with plain words instead"
        yield Draft(
            trap.name, sentence(does, trap.repair), symptoms_of(touched), is_occasional=True
        )
        left = [seen for seen in left if seen not in touched]


def _is_no_accident(lab: Lab, seen: Observation) -> bool:
    """A tie that chance or hashing breaks can hide a fault from one table and not its twin."""
    again, other = lab.ask(seen.case), in_plain_words(lab, seen, "gwj")
    return bool(again and again.fails and other and other.passes)


def _renaming(seen: Observation, words: Collection[Word]) -> Renaming:
    """Only these words become plain."""
    plain = Renaming.to_plain(seen.case)

    def among(role: str, feature: str, spellings: Collection[str]) -> Iterator[str]:
        return (old for old in spellings if (role, feature, old) in words)

    return Renaming(
        {old: plain.names[old] for old in among("names", "", plain.names)},
        {
            feature: {old: spellings[old] for old in among("values", feature, spellings)}
            for feature, spellings in plain.values.items()
        },
        {old: plain.classes[old] for old in among("classes", "", plain.classes)},
    )
