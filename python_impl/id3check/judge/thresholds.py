"""Does a threshold divide the rows, and where in the gap does it lie?"""

from collections.abc import Iterator

from id3check.plumbing.text import count, question_words
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding
from id3check.spec.site import Site
from id3ref import Node, Question
from id3ref.candidates import gap_around, placed
from id3ref.settings import SETTINGS

# How far, as a share of the values' size, 32-bit floats can move a threshold.
FLOAT32_ERROR = 2.5e-7


def threshold_empty(site: Site, question: Question) -> Finding:
    rows = count(len(site.rows), "row")
    what = f"splits on {question_words(question)}, which leaves all {rows} on one side"
    return site.finding("threshold-empty", what)


def places_of(question: Question, gap: tuple[float, float]) -> list[str]:
    """The values of `threshold_at` that put a threshold there, as nearly as floats allow."""
    assert question.threshold is not None
    error = FLOAT32_ERROR * max(map(abs, gap))
    return [
        place
        for place in SETTINGS["threshold_at"].values
        if abs(question.threshold - _threshold(gap, place)) <= error
    ]


def check_placement(site: Site, question: Question, declared: Declaration) -> Iterator[Finding]:
    if question.threshold is None or (gap := gap_around(question, site.rows)) is None:
        return
    places = places_of(question, gap)
    expected = placed(question.feature, gap, "midpoint", "below")
    what = f"splits on {question_words(question)}, between {gap[0]:.15g} and {gap[1]:.15g}"
    instead = f"{what}; the reference has {question_words(expected)}"
    if declared.threshold_at not in (None, *places):
        yield site.broken(declared, "threshold_at", what)
    elif "midpoint" not in places:
        yield site.finding("threshold_at", instead)
    elif Node(question=question).summary() != Node(question=expected).summary():
        yield site.finding("rounding", f"{instead}, the same but for rounding", "threshold_at")
    # On a value itself, a threshold has no choice of side.
    if question.threshold not in gap and declared.equal_goes not in (None, question.equal):
        yield site.broken(declared, "equal_goes", f"splits on {question_words(question)}")
    elif question.equal != expected.equal and "midpoint" in places:
        yield site.finding("equal_goes", instead)


def _threshold(gap: tuple[float, float], place: str) -> float:
    threshold = placed("", gap, place, "below").threshold
    assert threshold is not None
    return threshold
