"""The forms that a mechanism of a node can take, so that each entry needs only a line or two."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from id3check.explain.mechanism import Mechanism
from id3check.explain.samples import Spot
from id3check.explain.working import gini
from id3ref import Question, Table, entropy
from id3ref.candidates import splits

Impurity = Callable[[Counter[str]], float]
Groups = list[Counter[str]]

TOLERANCE = 1e-9
_OF_A_CHOICE = ("split-not-best", "stopped-early", "min_gain", "zero_gain", "split_tie")


def best(scores: Mapping[Question, float]) -> list[Question]:
    top = max(scores.values(), default=0)
    return [question for question, score in scores.items() if score >= top - TOLERANCE]


def picking(
    name: str,
    does: str,
    repair: str,
    pick: Callable[[Spot, list[Question]], Collection[Question] | None],
    score: Callable[[Spot, Question], float] = Spot.score,
) -> Mechanism[Spot]:
    """`pick` gives the candidates that it may take, or None where it might do anything."""

    def fits(spot: Spot) -> bool | None:
        if spot.chosen is None and not (spot.is_leaf and spot.faults and spot.candidates):
            return None
        # Programs differ on whether a constant column competes.
        varying = [question for question, split in spot.candidates.items() if not split.is_constant]
        picks = [pick(spot, some) for some in (list(spot.candidates), varying) if some]
        if spot.chosen and any(spot.chosen in picked for picked in picks if picked):
            # It accounts for nothing where it takes the right split for the right score.
            is_not_best = any(fault.rule == "split-not-best" for fault in spot.faults)
            is_misjudged = abs(score(spot, spot.chosen) - spot.score(spot.chosen)) > TOLERANCE
            return is_not_best or is_misjudged or None
        if None in picks:
            return None
        if spot.chosen:
            return False
        # It may stop because it finds nothing that gains, by its own reckoning.
        enough = (spot.seen.declared.min_gain or 0) + TOLERANCE
        weak = (not picked or any(score(spot, q) < enough for q in picked) for picked in picks)
        return any(weak) or None

    return Mechanism(name, does, repair, _OF_A_CHOICE, fits)


def ranking(
    name: str, does: str, repair: str, score: Callable[[Spot, Question], float]
) -> Mechanism[Spot]:
    def pick(spot: Spot, candidates: list[Question]) -> list[Question]:
        scores = {question: score(spot, question) for question in candidates}
        # Many programs start from the first feature, and look only for a score above 0.
        is_kept = spot.has_gain and max(scores.values()) < TOLERANCE
        return [*best(scores), candidates[0]] if is_kept else best(scores)

    return picking(name, does, repair, pick, score)


def remainder(
    name: str, does: str, repair: str, after: Callable[[Groups, int, Impurity], float]
) -> Mechanism[Spot]:
    """`after` is the impurity that it finds left, given the branches and the number of rows."""

    def score(spot: Spot, question: Question) -> float:
        measure = gini if spot.seen.declared.criterion == "gini" else entropy
        rows = spot.site.rows
        left = after(spot.groups[question], len(rows), lambda counts: measure(counts.values()))
        return measure(rows.counts.values()) - left

    return ranking(name, does, repair, score)


def weighted(groups: Iterable[Counter[str]], rows: int, impurity: Impurity) -> float:
    """The right way."""
    return sum(group.total() / rows * impurity(group) for group in groups)


def gain_over(name: str, does: str, repair: str, rows: Callable[[Spot], Table]) -> Mechanism[Spot]:
    """It works the gains out on other rows than the node's."""

    def pick(spot: Spot, candidates: list[Question]) -> list[Question] | None:
        if spot.site.table.numeric:
            return None
        found = splits(rows(spot), (question.feature for question in candidates))
        return best({q: split.score(spot.seen.declared.criterion) for q, split in found.items()})

    def score(spot: Spot, question: Question) -> float:
        return splits(rows(spot), [question.feature])[question].score(spot.seen.declared.criterion)

    return picking(name, does, repair, pick, score)


def passing_over(
    name: str, does: str, repair: str, is_left_out: Callable[[Spot, Question], bool]
) -> Mechanism[Spot]:
    def pick(spot: Spot, candidates: list[Question]) -> list[Question] | None:
        kept = {q: spot.score(q) for q in candidates if not is_left_out(spot, q)}
        return best(kept) if kept or spot.is_leaf else None

    return picking(name, does, repair, pick)


def stopping(name: str, does: str, repair: str, stops: Callable[[Spot], bool]) -> Mechanism[Spot]:
    def fits(spot: Spot) -> bool | None:
        return spot.is_leaf if spot.site.is_mixed and stops(spot) else None

    return Mechanism(name, does, repair, ("stopped-early", "zero_gain", "constant_features"), fits)


def stopping_if_best(
    name: str, does: str, repair: str, is_mistaken: Callable[[Spot, Question], bool]
) -> Mechanism[Spot]:
    """It finds the best split, but mistakes some for none."""

    def fits(spot: Spot) -> bool | None:
        if spot.chosen and is_mistaken(spot, spot.chosen):
            return False
        winners = best({question: spot.score(question) for question in spot.candidates})
        return any(is_mistaken(spot, question) for question in winners) or None

    return Mechanism(name, does, repair, ("stopped-early", "zero_gain"), fits)


def only_for(mechanism: Mechanism[Spot], is_numeric: bool) -> Mechanism[Spot]:
    """One whose words suit only thresholds, or only categories."""
    return only_where(mechanism, lambda spot: bool(spot.site.table.numeric) == is_numeric)


def only_where(mechanism: Mechanism[Spot], applies: Callable[[Spot], bool]) -> Mechanism[Spot]:
    """Other nodes say nothing for it or against it."""
    return replace(mechanism, fits=lambda spot: mechanism.fits(spot) if applies(spot) else None)


def labelling(
    name: str, does: str, repair: str, labels: Callable[[Spot], Collection[str | None] | None]
) -> Mechanism[Spot]:
    """`labels` gives the classes that it may put on a leaf, or None where it has no say."""

    def fits(spot: Spot) -> bool | None:
        if not spot.is_leaf or (possible := labels(spot)) is None:
            return None
        is_so = spot.node.label in possible
        return is_so if spot.site.is_mixed and not _may_be_below_the_class(spot) else is_so or None

    return Mechanism(name, does, repair, ("leaf-label", "majority_tie"), fits)


def _may_be_below_the_class(spot: Spot) -> bool:
    """Where values and classes are the same words, a split on the class may pass for a right one.
    Its leaves then have other rows than they seem to."""
    parent = spot.parent
    return parent is not None and not parent.has_gain and parent.has_its_classes_as_branches


def commonest(labels: Sequence[str], among: Iterable[str] = ()) -> list[str]:
    counts = Counter(labels)
    rivals = list(among) or list(counts)
    return [label for label in rivals if counts[label] == max(map(counts.__getitem__, rivals))]
