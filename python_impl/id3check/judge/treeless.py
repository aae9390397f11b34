"""Judging a model that only predicts: could some permitted tree have given this answer?

Only the splits on a query's own way down matter, so the search follows that way through every
permitted choice of feature. It asks the same checks that judge a tree.
"""

import heapq
from collections.abc import Hashable, Iterator
from itertools import count
from math import inf

from id3check.judge.branches import empty_leaf_labels
from id3check.judge.contest import contenders
from id3check.judge.leaves import check_stop, leaf_label
from id3check.judge.queries import Answer, Query, check_refusal, check_unanswered
from id3check.judge.splitting import check_split
from id3check.judge.thresholds import places_of
from id3check.plumbing.text import question_words, shown
from id3check.spec.declaration import Declaration
from id3check.spec.finding import Finding, has_fault
from id3check.spec.site import Site
from id3ref import Question
from id3ref.candidates import gap_around
from id3ref.ties import pick_feature

# The work allowed for one case, in cells examined. Past it, nothing more is called wrong.
SEARCH_BUDGET = 20_000_000
# So many passes over the table are allowed on top, so that size alone cannot use the budget up.
_PASSES = 10
# How many nodes the first, exhaustive attempt may visit.
_QUICK_SITES = 100
_CELLS_PER_FEATURE = 100  # what weighing a feature costs besides its cells


class SearchTooLargeError(Exception):
    pass


class Search:
    """The permitted trees of one table, explored as far as the queries need."""

    def __init__(self, root: Site, declared: Declaration) -> None:
        self._root = root
        self._declared = declared
        self._budget = SEARCH_BUDGET + _PASSES * len(root.rows) * len(root.available)
        self._sites: dict[Hashable, Site] = {}
        self._moves: dict[Site, dict[Question | None, list[Finding]]] = {}

    def explain(self, query: Query) -> list[Finding] | None:
        """Departures from the reference that give the answer, or None if none do."""
        if not isinstance(query.answer, str) and query.row in self._root.distinct_rows:
            return None  # a training row reaches a labelled leaf in every permitted tree
        # First look briefly for the fewest departures. Where many features tie, there are too many
        # orders in which to take them, so try the usual tie rules next, and every order last.
        attempts: list[tuple[str | None, float]] = [(None, _QUICK_SITES)]
        attempts += [("first", inf), ("last", inf), ("name", inf), (None, inf)]
        for rule, most_sites in attempts:
            if (way := self._search(query, rule, most_sites)) is not None:
                return way
        return None

    def hurry(self) -> None:
        """Once one fault is found the verdict is settled, and more are worth little work."""
        self._budget = min(self._budget, SEARCH_BUDGET // 50)

    def _search(self, query: Query, rule: str | None, most_sites: float) -> list[Finding] | None:
        """The cheapest way down to the answer. With a `rule`, ties between features go by it."""
        order = count(0, -1)  # among equals, deepest first
        # A heap of (cost, order, the findings so far, the site reached or None at the answer).
        ways: list[tuple[tuple[int, int], int, list[Finding], Site | None]]
        ways = [((0, 0), 0, [], self._root)]
        visited: set[Hashable] = set()
        while ways and len(visited) < most_sites:
            _, _, findings, site = heapq.heappop(ways)
            if site is None:
                return findings
            if (state := self._state_at(site)) in visited:
                continue
            visited.add(state)
            # Other queries may have come here in another order; their work is reused.
            site = self._sites.setdefault((state, site.available), site)
            for more, below in self._steps(site, query, rule):
                if not has_fault(more):
                    way = findings + more
                    cost = (sum(finding.code == "rounding" for finding in way), len(way))
                    heapq.heappush(ways, (cost, next(order), way, below))
        return None

    def _state_at(self, site: Site) -> Hashable:
        """All that decides what can happen below a site, so that equal sites are searched once."""
        # For one query, two ways to the same rows differ only in the constant columns that they
        # used up. How many always matters; which ones matters only if depth is limited.
        used = None if self._declared.max_depth is None else site.available
        numbers_used = site.tested & site.table.numeric if self._declared.reuse == "no" else None
        return site.distinct_rows, len(site.path), used, numbers_used

    def _steps(
        self, site: Site, query: Query, rule: str | None
    ) -> Iterator[tuple[list[Finding], Site | None]]:
        """Each way on from a site: to a site below, or (None) to an end with the query's answer."""
        moves = self._permitted_moves(site)
        if None in moves and isinstance(query.answer, str):
            yield moves[None] + leaf_label(site, query.answer, self._declared), None
        questions = [question for question in moves if question is not None]
        if rule and questions:
            feature = pick_feature([question.feature for question in questions], rule)
            questions = [question for question in questions if question.feature == feature]
        for question in questions:
            children = site.children(question)
            branch = question.branch_for(query.cells[question.feature])
            if branch in children:
                yield moves[question], children[branch]
            else:
                for more in self._without_branch(site, question.feature, query):
                    yield moves[question] + more, None
            if question.threshold is not None:
                for more, other in self._across_gap(site, question, query):
                    yield moves[question] + more, children[other]

    def _across_gap(
        self, site: Site, question: Question, query: Query
    ) -> Iterator[tuple[list[Finding], str]]:
        """A value between a node's rows goes the other way if the threshold lies elsewhere."""
        gap, number = gap_around(question, site.rows), float(query.cells[question.feature])
        if gap is None or not gap[0] < number < gap[1]:
            return
        below, above = question.signs
        is_below = question.side_of(number) == below
        what = f"puts {number:.15g} on the other side of {question_words(question)}"
        code = "equal_goes" if number == question.threshold else "threshold_at"
        # In the very middle, rounding may decide.
        is_in_middle = "midpoint" in places_of(question._replace(threshold=number), gap)
        if is_in_middle or self._declared.threshold_at in (None, "lower" if is_below else "upper"):
            yield [site.finding(code, what)], above if is_below else below

    def _permitted_moves(self, site: Site) -> dict[Question | None, list[Finding]]:
        """The splits that may be made, and None if the node may be a leaf."""
        if site not in self._moves:
            self._budget -= len(site.rows) * len(site.available)
            self._budget -= _CELLS_PER_FEATURE * len(site.splits)
            if self._budget < 0:
                raise SearchTooLargeError
            # Where a threshold lies is not judged here, since the reply does not show it.
            declared = self._declared.but(threshold_at=None, equal_goes=None)
            moves: dict[Question | None, list[Finding]] = {None: check_stop(site, declared)}
            if site.is_mixed:
                for question in contenders(site, declared):
                    moves[question] = check_split(site, question, declared)
            self._moves[site] = {
                move: found for move, found in moves.items() if not has_fault(found)
            }
        self._budget -= _CELLS_PER_FEATURE
        return self._moves[site]

    def _without_branch(self, site: Site, feature: str, query: Query) -> Iterator[list[Finding]]:
        declared = self._declared
        empty_labels = [] if declared.branches == "node" else empty_leaf_labels(site, declared)
        is_in_column = query.cells[feature] in site.table.values[feature]
        if not (declared.branches == "table" and is_in_column) or None in empty_labels:
            # The order of the branches is unknown, so the first may lead to any class below.
            below: set[Answer] = {*site.rows.counts, *empty_labels}
            yield check_unanswered(site, query, declared, below)
        if isinstance(query.answer, str) and query.answer in empty_labels:
            what = f"{query}, as would a branch of {shown(feature)} that no row takes"
            is_as_reference = [query.answer] == site.majority_classes("sorted_first")
            yield [] if is_as_reference else [site.finding("empty_branch", what)]


def predict_impossible(root: Site, queries: list[Query], declared: Declaration) -> list[Finding]:
    """Raises SearchTooLargeError if no fault was found before the budget ran out."""
    search = Search(root, declared)
    lenient = Search(root, declared.without_choices())
    found: list[Finding] = []
    for query in queries:
        try:
            findings = _check_query(root, query, declared, search, lenient)
        except SearchTooLargeError:
            if not has_fault(found):
                raise
            break
        found += query.mark(findings)
        if has_fault(findings):
            search.hurry()
            lenient.hurry()
    return found


def _check_query(
    root: Site, query: Query, declared: Declaration, search: Search, lenient: Search
) -> list[Finding]:
    refusal = check_refusal(root, query, declared) if query.refuses_novel_value else None
    if refusal and not refusal.is_fault:
        return [refusal]
    if (way := search.explain(query)) is not None:
        return [_naming(query, finding) for finding in way]
    if refusal:
        return [refusal]
    if declared != declared.without_choices() and lenient.explain(query) is not None:
        return [root.finding("declared-choice", f"{query}, against its dialect")]
    return [root.finding("predict-impossible", f"{query}; no permitted tree does")]


def _naming(query: Query, finding: Finding) -> Finding:
    if finding.message.startswith(str(query)):
        return finding
    return finding.model_copy(update={"message": f"{query}, as does a tree that {finding.message}"})
