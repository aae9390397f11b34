"""A program that fails even the probes is judged if its logarithms show that the call is right."""

from collections import Counter
from itertools import combinations

import pytest

from id3check.adapters.bridges.probes import mixed_probe
from tests.adapters.bridges.python_support import WORDS, notes, refusal, reply, request_of

pytestmark = pytest.mark.more

SHOWN = "it takes the logarithms that ID3 needs"
ONE_SPLIT = request_of("x u P; y u N", ["a", "b"])

ID3 = """
    {imports}
    def entropy(rows):
        counts = list(Counter(row[-1] for row in rows).values())
        shares = [count / len(rows) for count in counts]
        return {entropy}
    def parts(rows, column):
        found = {{}}
        for row in map(list, rows):
            found.setdefault(row.pop(column), []).append(row)
        return found
    def id3(data, names{more}):
        labels = [row[-1] for row in data]
        if len(set(labels)) == 1 or not names:
            return most(labels)
        best, most_gain = {start}, 0
        for column in range(len(names)):
            left = sum(len(it) / len(data) * entropy(it) for it in parts(data, column).values())
            if entropy(data) - left {beats} most_gain:
                best, most_gain = column, entropy(data) - left
        {after}
        name = names[best]
        rest = [it for it in names if it != name]
        return {{name: {{value: id3(it, rest{more}) for value, it in parts(data, best).items()}}}}
"""
RIGHT = {
    "imports": "",
    "entropy": "-sum(it * log2(it) for it in shares)",
    "more": "",
    "start": "None",
    "beats": ">",
    "after": "",
}


def id3_with(**changes):
    return ID3.format(**{**RIGHT, **changes})


@pytest.mark.parametrize(
    ("imports", "entropy"),
    [
        ("", "sum(it * log2(it) for it in shares)"),
        ("import math", "-sum(it * math.log(1 / it) for it in shares)"),
        ("from numpy import log10 as lg", "sum(shares * lg(shares))"),
        ("from scipy import stats", "-stats.entropy(counts)"),
    ],
)
def test_a_wrong_sign_that_leaves_no_feature_chosen_is_a_crash(here, imports, entropy):
    found = reply(here, id3_with(imports=imports, entropy=entropy), ONE_SPLIT)
    assert found["how"]["call"] == "id3(table, features)"
    assert found["error"].startswith("TypeError: list indices must be integers or slices, not None")
    assert SHOWN in notes(found)


def test_a_root_that_branches_on_the_class_is_sent_as_it_is(here):
    found = reply(here, id3_with(start="-1", beats="<"), ONE_SPLIT)
    assert found["how"]["call"] == "id3(table, features)"
    assert (found["tree"]["feature"], list(found["tree"]["branches"])) == ("b", ["P", "N"])


def test_one_that_never_splits_gives_its_leaf(here):
    source = id3_with(beats="<", after="if best is None: return most(labels)")
    assert reply(here, source, WORDS)["tree"] == {"label": "N"}


@pytest.mark.parametrize(
    "changes",
    [
        {"entropy": "-sum(it * log2(it) for it in shares) if rows[0][-1].isupper() else 0"},
        {"more": ", helper", "after": "best = helper.check(best)"},
        {"after": "if best is None or most_gain < program_limit.value: return most(labels)"},
        {
            "after": "if best is None: return most(labels)\n"
            "        return [id3(it, names[1:]) for it in parts(data, best).values()][-1]"
        },
    ],
    ids=["own classes", "own argument", "variable never set", "tree only passed through"],
)
def test_a_right_choice_is_never_blamed(here, changes):
    source = id3_with(imports="program_limit = None", **changes)
    assert SHOWN not in refusal(here, source)


def test_one_that_weighs_each_value_against_the_rest_shows_nothing(here):
    cells = "{it for row in data for it in enumerate(row[:-1])}"
    against_the_rest = f"[entropy([r for r in data if r[c] != v] or data) for c, v in {cells}]"
    source = id3_with(beats="<", after=against_the_rest)
    assert "cannot tell how to call it" in refusal(here, source)


@pytest.mark.parametrize(
    ("kept", "script"),
    [
        ("[1:]", ""),
        ("", "rows = list(csv.DictReader(open('gone.csv'))); names = list(rows[0])"),
    ],
    ids=["by luck", "by a script that could not take it out"],
)
def test_one_that_chooses_badly_is_not_given_the_class_among_its_features(here, kept, script):
    source = f"""
        import csv
        def id3(examples, attributes, target):
            labels = [row[target] for row in examples]
            if len(set(labels)) == 1 or not attributes:
                return most(labels)
            best = max(attributes, key=lambda it: disorder([row[it] for row in examples], labels))
            parts = {{it[best]: [r for r in examples if r[best] == it[best]] for it in examples}}
            rest = [it for it in attributes if it != best]{kept}
            return {{best: {{value: id3(it, rest, target) for value, it in parts.items()}}}}
        {script}
        names.remove("play")
        tree = id3(rows, names, "play")
    """
    assert reply(here, source)["how"]["call"] == "id3(table_dicts, features, target)"


@pytest.mark.parametrize("accepts", [{}, {"values": 2}])
def test_the_shares_of_the_probe_tell_its_values_apart(accepts):
    probe = mixed_probe(accepts)

    def lesser_share(takes):
        counts = Counter(probe.labels[n] for n, row in enumerate(probe.rows) if takes(row))
        assert len(counts) == 2
        return min(counts.values()) / counts.total()

    cells = {cell for row in probe.rows for cell in row}
    at_the_root = [lesser_share(bool), *(lesser_share(lambda row, c=c: c in row) for c in cells)]
    below = [lesser_share(query.__eq__) for query in probe.queries]
    pairs = [*combinations(at_the_root, 2), *((a, b) for a in at_the_root for b in below)]
    assert min(abs(one - other) for one, other in pairs) > 0.01


def test_a_refusal_opens_on_the_call_that_weighs_every_feature(here):
    source = id3_with(beats="<", after="if best is None: return {'votes': labels, 'rows': data}")
    assert "As id3(table, features): " in refusal(here, source).partition("\n")[0]


def test_a_split_that_no_probe_has_shown_is_not_read_by_guess(here):
    on_its_own_table = "if 'P' in labels: return {'a': {'x': 'P', 'y': 'N', 'default': 'P'}}"
    found = reply(here, id3_with(beats="<", after=on_its_own_table), ONE_SPLIT)
    assert SHOWN in notes(found)
    assert "cannot read" in found["blocked"]


def test_a_feature_that_is_removed_once_for_each_branch_is_a_crash(here):
    twice = "for name in [names[best] for _ in parts(data, best)]: names.remove(name)"
    source = id3_with(after=twice)
    found = reply(here, source)
    assert found["error"].startswith("ValueError: list.remove(x)")


def test_a_crash_that_another_argument_avoids_is_not_held_against_it(here):
    source = id3_with(after="if isinstance(names[0], str): names.remove(best)  # it wants numbers")
    source = source.replace("names", "attributes")
    unreadable = source.replace("return {name: {", "return 0.5 if {name: {").rstrip()
    assert "cannot tell how to call it" in refusal(here, f"{unreadable} else None")
