"""Judging generated tables until the budget is spent, and grouping what fails by cause."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice

from id3check.adapters.subject import Subject
from id3check.fuzz.symptom import Symptom, symptoms
from id3check.judge.verdict import judge
from id3check.spec.case import Case
from id3check.spec.scope import EVERYTHING, Scope
from id3check.suite.generators import generate_within, relabelled

# How many earlier tables are kept, in case a failure depends on them.
HISTORY = 300
# Error messages that quote the data could otherwise make every failure a cause of its own.
MAX_CAUSES_PER_CODE = 4
# Each costs the whole timeout, and after these few there is nothing more to learn.
MAX_TIMEOUTS = 3


@dataclass(frozen=True)
class Sighting:
    case: Case
    message: str
    history: list[Case]


@dataclass
class Campaign:
    tried: int = 0
    judged: int = 0
    counts: Counter[Symptom] = field(default_factory=Counter)
    first: dict[Symptom, Sighting] = field(default_factory=dict)
    """The first table that showed each symptom."""
    cut_short: str = ""
    """Why the search stopped early, if it did."""
    first_excuse: str = ""
    """The reason given for the first table that could not be judged."""

    @property
    def has_evidence(self) -> bool:
        """Were most of the tables judged?"""
        return 2 * self.judged > self.tried


def tables(seed: int, scope: Scope = EVERYTHING) -> Iterator[Case]:
    for index in count():
        case = generate_within(scope, seed, index)
        yield case
        if index % 5 == 0:  # repeated fits, to catch state that leaks from one to the next
            yield relabelled(case, seed)
            yield case


def fuzz(
    subject: Subject,
    seed: int,
    cases: int,
    seconds: float,
    on_case: Callable[[], None] = lambda: None,
) -> Campaign:
    campaign = Campaign()
    history: deque[Case] = deque(maxlen=HISTORY)
    deadline = time.monotonic() + seconds
    for case in islice(tables(seed, subject.scope), cases):
        if time.monotonic() > deadline:
            campaign.cut_short = "the time budget ran out"
            break
        if campaign.counts[Symptom("timeout")] >= MAX_TIMEOUTS:
            campaign.cut_short = f"it timed out {MAX_TIMEOUTS} times"
            break
        outcome = subject.ask(case)
        found = symptoms(case, outcome, subject.declared)
        if found is None and not campaign.first_excuse:
            reason = judge(case, outcome, subject.declared).message
            campaign.first_excuse = f"The first of the rest was unsupported: {reason}"
        campaign.tried += 1
        if found is not None:
            campaign.judged += 1
        for symptom, message in (found or {}).items():
            campaign.counts[symptom] += 1
            alike = sum(known.code == symptom.code for known in campaign.first)
            if symptom not in campaign.first and alike < MAX_CAUSES_PER_CODE:
                campaign.first[symptom] = Sighting(case, message, list(history))
        history.append(case)
        on_case()
    return campaign
