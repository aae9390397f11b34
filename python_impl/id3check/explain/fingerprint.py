"""The limits first, then each choice, then a check of the whole on fresh tables."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from id3check.adapters.subject import Subject
from id3check.adapters.worker import FIRST_CASE
from id3check.explain.choices import Repeats, settle
from id3check.explain.lab import Lab, Observation
from id3check.explain.limits import find_limits
from id3check.explain.probes import PROBES, enlarged, paddings_within
from id3check.explain.proof import needed, rule_excused_by, unrefuted
from id3check.explain.trait import OTHER, Trait
from id3check.judge.verdict import PASSING, Judgement, judge
from id3check.plumbing.errors import UserError
from id3check.spec.case import Case, as_numbers
from id3check.spec.declaration import UNDECLARED, Declaration
from id3check.spec.reply import Outcome, Reply
from id3check.suite import generators
from id3check.suite.generators import generate_within
from id3ref import Dialect, Node, UnseenValueError, grow, predict
from id3ref.settings import CHOICES, DIALECT_KEYS, FOR_THRESHOLDS, SETTINGS

# Hash order changes only with the process, so the probes are repeated on several.
STARTS = 4
REPEATS = 3
_BESIDE_THE_POINT = {
    "categorical": FOR_THRESHOLDS,
    "numeric": ["constant_features", "branches", "empty_branch", "unseen", "unseen_tie"],
    "both": [],
}
_SHAPES = (
    generators.plain,
    generators.plain,
    generators.conflicting_rows,
    generators.exact_ties,
    generators.zero_gain,
)


@dataclass
class Confirmation:
    tables: int = 0
    reproduced: int = 0
    rest: Counter[str] = field(default_factory=Counter)
    """Why the other tables came out differently."""
    compared: str = "trees"
    failures: list[tuple[Case, Judgement]] = field(default_factory=list)
    """The tables on which it fails whatever its dialect may be."""

    failed_cases: list[tuple[Case, Judgement]] = field(default_factory=list)
    """The same, among the cases that it was held against."""

    @property
    def faults(self) -> list[tuple[Case, Judgement]]:
        fresh = [pair for pair in self.failures if pair[1].verdict != "unsupported"]
        return fresh or self.failed_cases


@dataclass(frozen=True)
class Fingerprint:
    traits: dict[str, Trait]
    dialect: Declaration
    confirmation: Confirmation


def fingerprint(subject: Subject, tables: int = 100, cases: Sequence[Case] = ()) -> Fingerprint:
    """The dialect is held against fresh tables, and against `cases`."""
    lab = Lab(replace(subject, declared=UNDECLARED))
    traits = find_limits(lab)
    if not traits:
        first = as_numbers(FIRST_CASE) if subject.scope.features == "numeric" else FIRST_CASE
        cause = judge(first, subject.ask(first)).message
        raise UserError(
            f"it builds no model even for a trivial table, so it has no dialect to infer: {cause}"
        )
    fresh = (generate_within(subject.scope, "confirm", i, _SHAPES) for i in range(tables))
    confirming = list(filter(None, map(lab.ask, fresh)))
    others = list(filter(None, map(lab.ask, cases)))
    traits = _proved_limits(traits, [*lab.probed, *confirming, *others])

    limits = _declaration(traits)
    for choice, replies in _ask_about_choices(lab, limits).items():
        traits[choice] = settle(choice, replies, _declaration(traits))
    choices = {k: value for k, value in _declaration(traits).as_dict().items() if k in CHOICES}
    kept = unrefuted(choices, [seen.under(limits) for seen in (*confirming, *others)])
    traits |= {key: _refuted(traits[key]) for key in choices if key not in kept}

    beside_the_point = _BESIDE_THE_POINT[subject.scope.features]
    ordered = {key: traits[key] for key in DIALECT_KEYS if key not in beside_the_point}
    dialect = _with_what_it_needs(_declaration(ordered), subject.declared, [*confirming, *others])
    confirmation = _confirm(confirming, dialect, subject.declared)
    for seen in others:
        failure = _failure(seen.case, seen.outcome, dialect, subject.declared)
        if failure and failure.verdict != "unsupported":
            confirmation.failed_cases.append((seen.case, failure))
    return Fingerprint(ordered, dialect, confirmation)


def _with_what_it_needs(
    found: Declaration, declared: Declaration, evidence: list[Observation]
) -> Declaration:
    """No probe shows some limits, such as pruning. Those that it passes by must stay declared."""
    limits = declared.without_choices()
    passing = [s.under(limits) for s in evidence if limits.as_dict() and s.under(limits).passes]
    if all(seen.under(found).passes for seen in passing):
        return found
    guesses = {key: value for key, value in found.as_dict().items() if key not in limits.as_dict()}
    return limits.but(**unrefuted(guesses, passing))


def _proved_limits(traits: dict[str, Trait], evidence: list[Observation]) -> dict[str, Trait]:
    guesses = _declaration(traits).as_dict()
    unbroken = unrefuted(guesses, evidence)
    # A limit may matter only at nodes that gain nothing, where stopping is otherwise free.
    eager = UNDECLARED.but(zero_gain="split", constant_features="allow")
    with_trees = [seen.under(eager) if seen.tree else seen for seen in evidence]
    kept = needed(unbroken, with_trees) if unbroken else {}
    declared = UNDECLARED.but(**kept)
    left = {fault.code for seen in evidence if seen.faults for fault in seen.under(declared).faults}
    proved = dict(traits)
    for key in guesses:
        if key not in unbroken or rule_excused_by(key) in left:
            proved[key] = _refuted(traits[key])
        elif key not in kept:
            proved[key] = Trait(SETTINGS[key].default, "its other limits account for all this")
    return proved


def _refuted(trait: Trait) -> Trait:
    return Trait(OTHER, "one value fits the probes, but other tables refute it", trait.witnesses)


def _declaration(traits: dict[str, Trait]) -> Declaration:
    values = {key: trait.value for key, trait in traits.items() if trait.is_known}
    unsaid = (None, "like_leaves")
    return UNDECLARED.but(**{key: value for key, value in values.items() if value not in unsaid})


def _ask_about_choices(lab: Lab, known: Declaration) -> dict[str, list[Repeats]]:
    cases = {choice: _probes(choice, known, lab) for choice in PROBES}
    replies: dict[Case, list[list[Observation]]] = {
        case: [] for some in cases.values() for case in some
    }
    for start in range(STARTS):
        if start:
            lab.subject.restart()
        for case, runs in replies.items():
            repeats = (lab.probe(case) for _ in range(REPEATS if start == 0 else 1))
            runs.append(list(filter(None, repeats)))
    return {choice: [replies[case] for case in some] for choice, some in cases.items()}


def _probes(choice: str, known: Declaration, lab: Lab) -> list[Case]:
    """With the least padding at which min_gain cuts fewest of them short."""
    # A little stricter, so that no score lies on the threshold, where rounding would decide.
    limited = known.but(min_gain=known.min_gain and known.min_gain * 1.001).to_dialect()
    free = known.but(min_gain=None).to_dialect()

    def is_whole(case: Case) -> bool:
        unlimited = grow(case.table, free)
        is_about_zero_gain = not unlimited.gain
        return is_about_zero_gain or grow(case.table, limited) == unlimited

    paddings = paddings_within(lab.scope) if known.min_gain else [0]
    padded = ([enlarged(case, known) for case in PROBES[choice](pad)] for pad in paddings)
    return max(padded, key=lambda cases: sum(map(is_whole, cases)))


def _confirm(replies: list[Observation], known: Declaration, declared: Declaration) -> Confirmation:
    confirmation = Confirmation(len(replies))
    dialect = known.to_dialect()
    for seen in replies:
        case, reply, expected = seen.case, seen.outcome, grow(seen.case.table, dialect)
        judgement = judge(case, reply, known)
        if judgement.verdict in PASSING and isinstance(reply, Reply):
            if reply.tree is None:
                confirmation.compared = "sets of predictions"
            if (
                reply.tree == expected
                if reply.tree
                else _predicts_alike(case, reply, expected, dialect)
            ):
                confirmation.reproduced += 1
                continue
        codes = [finding.code for finding in judgement.findings]
        if failure := _failure(case, reply, known, declared):
            confirmation.failures.append((case, failure))
        if failure and failure.verdict == "wrong":
            reason = f"wrong ({failure.findings[0].code})"
        elif judgement.verdict == "wrong":
            reason = "permitted, but not by this dialect"
        elif judgement.verdict not in PASSING:
            reason = judgement.verdict
        elif "random" in known.as_dict().values():
            reason = "a random tie"
        elif "rounding" in codes:
            reason = "rounding"
        else:
            free = [code for code in codes if code in CHOICES and getattr(known, code) is None]
            reason = f"permitted ({(free or codes or ['a free choice'])[0]})"
        confirmation.rest[reason] += 1
    return confirmation


def _failure(
    case: Case, reply: Outcome, known: Declaration, declared: Declaration
) -> Judgement | None:
    """A wrong guess at the dialect is our mistake, so the guess may excuse but never accuse."""
    judgements = [judge(case, reply, d) for d in (known.without_choices(), declared, UNDECLARED)]
    return None if any(j.verdict in PASSING for j in judgements) else judgements[0]


def _predicts_alike(case: Case, reply: Reply, tree: Node, dialect: Dialect) -> bool:
    for row, given in zip(case.queries, reply.predictions or (), strict=True):
        try:
            if given != predict(tree, dict(zip(case.table.features, row, strict=True)), dialect):
                return False
        except UnseenValueError:
            if given is None or isinstance(given, str):
                return False
    return True
