"""Keys, codes and words that look like a table's values, and are something else."""

import pytest

from tests.adapters.bridges.python_support import (
    WORDS,
    WORDS_TREE,
    refusal,
    reply,
    request_of,
    start,
)

pytestmark = pytest.mark.more

NUMBERED = """
    def id3(data):
        def split(column, kids):
            numbered = {KEY: NODE for n, (value, kid) in enumerate(kids.items())}
            return {"column": column, "kids": numbered, "answer": None}
        def leaf(label):
            return {"column": None, "kids": {}, "answer": label}
        return grown(data, [row[-1] for row in data], range(len(data[0]) - 1), split, leaf)
"""


@pytest.mark.parametrize("key", ["n", "(column, n)"])
def test_branches_under_numbers_are_read_by_the_values_that_they_hold(here, key):
    got = reply(here, NUMBERED.replace("KEY", key).replace("NODE", "{**kid, 'when': value}"))
    assert (got["tree"], got["how"]["cells"]) == (WORDS_TREE, "text")
    assert "value=when" in got["how"]["tree"]
    assert "text" not in got["how"]


def test_the_places_of_branches_are_not_taken_for_codes(here):
    source = NUMBERED.replace("KEY", "n + 0 * (value + 0)").replace("NODE", "kid")
    assert "numbered by their places" in refusal(here, source)


def test_places_are_not_taken_for_codes_where_the_features_have_names(here):
    source = """
        def id3(data, names):
            def split(name, kids):
                return {name: {n + 0 * (value + 0): kids[value] for n, value in enumerate(kids)}}
            return grown(data, [row[-1] for row in data], names, split)
    """
    assert "numbered by their places" in refusal(here, source)


def test_a_leaf_with_no_answer_has_none_although_a_feature_has_that_word(here):
    source = """
        def id3(rows, labels, names):
            def split(name, kids):
                values = [row[names.index(name)] for row in rows]
                return [name, {**dict.fromkeys(values, "None"), **kids}]
            return grown(rows, labels, names, split)
    """
    request = request_of("x None P; x v N; y None Q; y v Q; y w Q; y w Q", ["a", "b"])
    assert reply(here, source, request)["tree"]["branches"]["x"]["branches"]["w"] == {"label": None}


def test_a_midpoint_of_two_texts_is_not_blamed_on_a_program_that_takes_numbers(here):
    source = """
        def id3(names, labels, data):
            cells = sorted({row[0] for row in data})
            if 3 < len(cells) < 9:
                (cells[0] + cells[1]) / 2
            return grown(data, labels, names)
    """
    got = reply(here, source, request_of("p P; q N; r P; s N", ["a"]))
    assert "it fails on text, and not so on numbers" in got["blocked"]


def test_codes_do_not_win_by_hiding_a_split_on_the_class(here):
    source = """
        def id3(data, names):
            labels = [row[-1] for row in data]
            if len(names) == 1 and len(set(map(tuple, data))) > len({row[0] for row in data}):
                parts = {row[0]: {it[-1] for it in data if it[0] == row[0]} for row in data}
                return {names[0]: {
                    value: {names[0]: {it: it for it in part}} if len(part) > 1 else min(part)
                    for value, part in parts.items()
                }}
            return grown(data, labels, names)
    """
    assert reply(here, source)["how"]["cells"] == "text"


def test_names_begin_with_the_class_where_the_rows_do(here):
    source = """
        def id3(data, title):
            return grown([row[1:] for row in data], [row[0] for row in data], title[1:])
    """
    got = reply(here, source)
    assert got["how"]["call"] == "id3(table_class_first, [target, *features])"
    assert got["tree"] == WORDS_TREE


def test_one_that_needs_a_column_to_spare_is_not_said_to_skip_the_first(here):
    source = """
        def id3(data, names):
            def cut_short(tree, left):
                if not isinstance(tree, dict):
                    return tree if left else None
                [(name, kids)] = tree.items()
                return {name: {value: cut_short(kid, left - 1) for value, kid in kids.items()}}
            usable = [n for n in range(len(names)) if len({row[n] for row in data}) < len(data)]
            rows = [[row[n] for n in usable] for row in data]
            tree = grown(rows, [row[-1] for row in data], [names[n] for n in usable])
            return cut_short(tree, len(names))
    """
    assert reply(here, source)["tree"] == WORDS_TREE


@pytest.mark.parametrize("order", ["lambda kid: 0", "lambda kid: isinstance(kid, dict)"])
def test_sides_are_not_read_by_their_places_if_leaves_come_first(here, order):
    source = f"""
        def id3(X, y, names):
            def split(column, at, *kids):
                return {{"on": names[column], "at": at, "kids": sorted(kids, key={order})}}
            return cut(X, y, split)
    """
    ended = start(here, source, accepts={"features": "numeric"})
    assert ("their order changes" in ended.stderr) == ("dict" in order)
    assert (ended.returncode == 0) == ("dict" not in order)


def test_codes_do_not_hide_what_it_does_with_a_question_mark(here):
    source = """
        def id3(data, names):
            known = [row for row in data if "?" not in row]
            return grown(known, [int(row[-1] == 1) for row in known], names)
    """
    got = reply(here, source, request_of("x P; y N; ? N", ["a"]), accepts={"classes": 2})
    assert got["tree"]["branches"].keys() == {"x", "y"}


ONE_BIT_OF_ITS_CLASS = """
    def id3(rows, labels):
        split = lambda column, kids: {"on": column, "kids": kids}
        leaf = lambda label: {"bit": label % 2, "says": lambda: SAYS}
        return grown(rows, labels, range(len(rows[0])), split, leaf)
    def predict(node, row):
        while "on" in node:
            node = node["kids"][row[node["on"]]]
        return node["says"]()
"""


@pytest.mark.parametrize(("says", "has_tree"), [("label", False), ("label % 2", True)])
def test_a_reading_by_codes_gives_way_to_a_predict_that_gets_every_row_right(here, says, has_tree):
    source = ONE_BIT_OF_ITS_CLASS.replace("SAYS", says)
    got = reply(here, source, accepts={"classes": 3}, cells="codes from 0")
    assert ("tree" in got, got["predictions"] == WORDS["labels"]) == (has_tree, not has_tree)


def test_a_list_of_branches_may_end_at_the_greatest_code_of_its_node(here):
    source = """
        def id3(rows, labels):
            def split(column, kids):
                spare = {"says": most(labels)}
                return {"on": column, "kids": [kids.get(it, spare) for it in range(max(kids) + 1)]}
            return grown(rows, labels, range(len(rows[0])), split, lambda it: {"says": it})
    """
    request = request_of("x t P; x v N; y t Q; y u Q; y v Q; y w Q; x t P", ["a", "b"])
    below = reply(here, source, request)["tree"]["branches"]["x"]["branches"]
    assert below == {"t": {"label": "P"}, "u": {"label": "Q"}, "v": {"label": "N"}}
