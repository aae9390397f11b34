"""The limits first, then each choice, then a check of the whole on fresh tables."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from id3check.adapters.subject import Subject
from id3check.adapters.worker import FIRST_CASE
from id3check.explain import limits
from id3check.explain.choices import settle
from id3check.explain.probes import PROBES
from id3check.explain.trait import UNDETERMINED, Observation, Trait
from id3check.judge.verdict import PASSING, Judgement, judge
from id3check.plumbing.errors import UserError
from id3check.spec.case import Case
from id3check.spec.declaration import UNDECLARED, Declaration
from id3check.spec.reply import Outcome, Reply
from id3check.suite import generators
from id3ref import Dialect, Node, UnseenValueError, grow, predict
from id3ref.settings import CHOICES, DIALECT_KEYS

# Hash order changes only with the process, so the probes are repeated on several.
STARTS = 4
REPEATS = 2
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

    @property
    def faults(self) -> list[tuple[Case, Judgement]]:
        return [pair for pair in self.failures if pair[1].verdict != "unsupported"]


@dataclass(frozen=True)
class Fingerprint:
    traits: dict[str, Trait]
    dialect: Declaration
    confirmation: Confirmation


def fingerprint(subject: Subject, tables: int = 100) -> Fingerprint:
    ask = subject.ask

    def observe(case: Case) -> Observation | None:
        reply = ask(case)
        return Observation(case, reply) if isinstance(reply, Reply) and reply.has_model else None

    first = observe(FIRST_CASE) or observe(limits.strongest_probe())
    if first is None:
        cause = judge(FIRST_CASE, ask(FIRST_CASE)).message
        raise UserError(
            f"it builds no model even for a trivial table, so it has no dialect to infer: {cause}"
        )
    traits = _find_limits(observe, has_trees=first.reply.tree is not None)
    known = _declaration(traits)

    cases = {choice: _probes(choice, known) for choice in PROBES}
    replies: dict[Case, list[list[Observation]]] = {
        case: [] for some in cases.values() for case in some
    }
    for start in range(STARTS):
        if start:
            subject.restart()
        for case, runs in replies.items():
            runs.append(
                [seen for _ in range(REPEATS if start == 0 else 1) if (seen := observe(case))]
            )
    for choice in PROBES:
        traits[choice] = settle(choice, [replies[case] for case in cases[choice]], known)
        known = _declaration(traits)
    ordered = {key: traits[key] for key in DIALECT_KEYS}
    return Fingerprint(ordered, known, _confirm(ask, known, tables))


def _find_limits(observe: limits.Observe, has_trees: bool) -> dict[str, Trait]:
    if seen := limits.never_splits(observe):
        hidden = Trait(UNDETERMINED, "it never splits")
        return {
            "criterion": hidden,
            "min_gain": hidden,
            "max_depth": Trait(0, "it never splits", [seen]),
        }
    traits = {"criterion": limits.find_criterion(observe)}
    traits["min_gain"] = limits.find_min_gain(observe, _declaration(traits).criterion, has_trees)
    traits["max_depth"] = limits.find_max_depth(observe, _declaration(traits))
    return traits


def _declaration(traits: dict[str, Trait]) -> Declaration:
    return UNDECLARED.but(**{key: trait.value for key, trait in traits.items() if trait.is_known})


def _probes(choice: str, known: Declaration) -> list[Case]:
    """With the least padding at which min_gain cuts none of them short."""
    # A little stricter, so that no score lies on the threshold, where rounding would decide.
    limited = known.but(min_gain=known.min_gain and known.min_gain * 1.001).to_dialect()
    free = known.but(min_gain=None).to_dialect()

    def is_whole(case: Case) -> bool:
        unlimited = grow(case.table, free)
        is_about_zero_gain = not unlimited.gain
        return is_about_zero_gain or grow(case.table, limited) == unlimited

    for pad in limits.PADDINGS:
        cases = list(PROBES[choice](pad))
        if all(map(is_whole, cases)):
            break
    return cases


def _confirm(ask: Callable[[Case], Outcome], known: Declaration, tables: int) -> Confirmation:
    confirmation = Confirmation(tables)
    dialect = known.to_dialect()
    for index in range(tables):
        case = generators.generate("confirm", index, _SHAPES)
        reply, expected = ask(case), grow(case.table, dialect)
        judgement = judge(case, reply, known, hints=False)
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
        if failure := _failure(case, reply, known):
            confirmation.failures.append((case, failure))
        if failure and failure.verdict == "wrong":
            reason = f"wrong ({failure.findings[0].code})"
        elif judgement.verdict == "wrong":
            reason = "permitted, but not by this dialect"
        elif judgement.verdict not in PASSING:
            reason = judgement.verdict
        elif "random" in (known.split_tie, known.majority_tie):
            reason = "a random tie"
        elif "rounding" in codes:
            reason = "rounding"
        else:
            free = [code for code in codes if code in CHOICES and getattr(known, code) is None]
            reason = f"permitted ({(free or codes or ['a free choice'])[0]})"
        confirmation.rest[reason] += 1
    return confirmation


def _failure(case: Case, reply: Outcome, known: Declaration) -> Judgement | None:
    """A wrong guess at the dialect is our mistake, so the guess may excuse but never accuse."""
    judgements = [judge(case, reply, d, hints=False) for d in (known.without_choices(), UNDECLARED)]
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
