"""The author's own call shows what an argument is, where its name would mislead."""

import pytest

from tests.adapters.bridges.python_support import WORDS, WORDS_TREE, replies, reply, request_of

pytestmark = pytest.mark.more

FROM_A_FRAME = """
    import pandas
    def id3(data, attributes):
        names = list(attributes.drop(attributes[-1]))
        return grown(data[names].values.tolist(), list(data[attributes[-1]]), names)
"""


def test_a_frames_own_columns_are_given_with_the_class_among_them(here):
    found = reply(here, FROM_A_FRAME)
    assert found["how"]["call"] == "id3(table_frame, table_frame.columns)"
    assert found["tree"] == WORDS_TREE


def test_an_argument_is_made_from_our_table_as_the_author_makes_it_from_theirs(here):
    source = """
        def described(data):
            return [{"name": name, "seen": 0} for name in list(data[0])[:-1]]
        def id3(data, attributes):
            names = [one["name"] for one in attributes if one["seen"] == 0]
            rows = [[row[name] for name in names] for row in data]
            return grown(rows, [list(row.values())[-1] for row in data], names)
        def main(examples):
            fields = described(examples)
            return id3(examples, fields)
    """
    found = reply(here, source)
    assert found["how"]["call"] == "id3(table_dicts, described(table_dicts))"
    assert found["tree"] == WORDS_TREE


def test_marks_for_the_unused_features_are_not_taken_for_their_numbers(here):
    source = """
        def id3(data, attributes):
            labels = [row[-1] for row in data]
            if attributes.count(1) == 0:
                return most(labels)
            return grown(data, labels, range(len(data[0]) - 1))
        def main(examples, count):
            return id3(examples, [1] * count)
    """
    found = reply(here, source, request_of("x P; y N", ["a"]))
    assert found["how"]["call"] == "id3(table, [1] * len(features))"
    assert found["tree"]["feature"] == "a"


def test_a_faulty_program_that_fills_the_authors_root_is_judged(here):
    source = """
        class Node:
            def __init__(self, name):
                self.name, self.kids = name, {}
        def id3(non_class_attr, class_attr, data, prnt):
            if len({row[class_attr] for row in data}) == 1 or not non_class_attr:
                prnt.name = most([row[class_attr] for row in data])
                return
            prnt.name = best = max(non_class_attr)
            for value in {row[best] for row in data}:
                prnt.kids[value] = Node("")
                part = [row for row in data if row[best] == value]
                id3([it for it in non_class_attr if it != best], class_attr, part, prnt.kids[value])
        def main(names, data):
            root = Node("root")
            id3(names[:-1], names[-1], data, root)
    """
    assert reply(here, source)["tree"]["feature"] == "noise"


def test_a_learner_that_is_named_for_entropy_goes_before_one_for_another_score(here):
    source = """
        def tree_by_variance(data, names):
            return grown(data, [row[-1] for row in data], names) or tree_by_variance(data, names)
        def tree_by_entropy(data, names):
            return grown(data, [row[-1] for row in data], names) or tree_by_entropy(data, names)
    """
    assert reply(here, source)["how"]["call"].startswith("tree_by_entropy(")


def test_a_small_number_of_the_authors_is_a_least_gain_and_is_not_left_out(here):
    source = """
        def id3(data, y, names, e):
            if (e or 0) > 0 and len(set(map(tuple, data))) == 1:
                return most(y)
            assert len(set(map(tuple, data))) > 1 or len(set(y)) == 1
            return grown(data, y, names)
        def main(data, y, names):
            return id3(data, y, names, 0.01)
    """
    found = reply(here, source, request_of("x P; x N; x P", ["a"]))
    assert found["how"]["call"] == "id3(rows, labels, features, 1e-12)"
    assert found["tree"] == {"label": "P"}


def test_a_table_may_be_one_pair_of_rows_and_classes(here):
    source = """
        def create_tree(*dataset):
            rows, labels = dataset[0]
            return grown(rows, labels, range(len(rows[0])))
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_levels_are_counted_from_where_the_author_starts(here):
    source = """
        def id3(data, y, names, depth):
            return grown(data, y, names) if depth < 9 else id3(data, y, names, depth + 1)
        def main(data, y, names):
            return id3(data, y, names, -1)
    """
    assert reply(here, source)["how"]["call"] == "id3(rows, labels, features, -1)"


def test_a_learner_may_have_depth_in_its_name(here):
    source = """
        def id3_with_depth(data, y, names):
            return grown(data, y, names) or id3_with_depth(data, y, names)
    """
    assert reply(here, source)["tree"] == WORDS_TREE


def test_a_depth_that_counts_down_is_a_limit(here):
    source = """
        def id3(data, y, names, depth):
            return grown(data, y, names) if depth >= 0 else id3(data, y, names, depth - 1)
    """
    assert reply(here, source)["how"]["call"] == "id3(rows, labels, features, deep_enough)"


def test_the_authors_own_helper_makes_the_values_so_that_its_bug_shows(here):
    source = """
        def values_of(data, names):
            return {name: {row[c] for row in data} - set(names) for c, name in enumerate(names)}
        def id3(data, names, values):
            def split(name, kids):
                return {name: {value: kids[value] for value in values[name] if value in kids}}
            return grown(data, [row[-1] for row in data], names, split)
        def main(data, names):
            known = values_of(data, names)
            print(id3(data, names, known))
    """
    got = reply(here, source, request_of("a P; x N; y P", ["a"]))
    assert got["how"]["call"] == "id3(table, features, values_of(table, features))"
    assert set(got["tree"]["branches"]) == {"x", "y"}


STOPS_BY_ITS_NAMES = """
    def id3(data, names):
        labels = [row[-1] for row in data]
        if len(set(labels)) == 1 or len(names) == {left}:
            return most(labels)
        best = min(range(len(data[0]) - 1), key=lambda c: disorder([r[c] for r in data], labels))
        def part(value):
            return [row[:best] + row[best + 1 :] for row in data if row[best] == value]
        rest = names[:best] + names[best + 1 :]
        return {{names[best]: {{row[best]: id3(part(row[best]), rest) for row in data}}}}
    def load():
        first, *lines = [line.split() for line in open("pets.txt")]
        return lines, {names}
    if __name__ == "__main__":
        examples, titles = load()
        id3(examples, titles)
"""


@pytest.mark.parametrize(
    ("names", "left", "given", "has_a_bug"),
    [
        ("first", 0, "columns", True),
        ("first", 1, "columns", False),
        ("first[:-1]", 0, "features", False),
        ("first[:-1]", 1, "features", True),
    ],
)
def test_the_class_is_among_the_names_if_the_author_puts_it_there(
    here, names, left, given, has_a_bug
):
    here.write("pets.txt", "fur size pet\nlong big dog\nlong wee cat\nno big dog\nno wee rat\n")
    source = STOPS_BY_ITS_NAMES.format(names=names, left=left)
    found = reply(here, source, request_of("x P; x P; x N; y N", ["a"]))
    right = {"feature": "a", "branches": {"x": {"label": "P"}, "y": {"label": "N"}}}
    assert found["how"]["call"] == f"id3(table, {given})"
    assert (found.get("tree") != right) == has_a_bug


KEEPS_A_GLOBAL_LIST = """
    fitted = []
    def id3(data, names):
        fitted.extend(data)
        return grown(fitted, [row[-1] for row in fitted], names)
    def main(data, names):
        {}
    if __name__ == "__main__":
        main([], [])
"""


def test_a_script_that_fits_once_gets_its_empty_list_for_each_table(here):
    source = KEEPS_A_GLOBAL_LIST.format("print(id3(data, names))")
    *_, third = replies(here, source, [WORDS, request_of("k x u Q", WORDS["features"]), WORDS])
    assert third["how"]["call"] == "program.fitted = []; id3(table, features)"
    assert "A second fit would go wrong." in " ".join(third["how"]["notes"])
    assert third["tree"] == WORDS_TREE


@pytest.mark.parametrize(
    "calls", ["for part in data: id3(part, names)", "id3(data, names); id3(data[1:], names)"]
)
def test_a_script_that_fits_again_keeps_what_the_last_fit_left(here, calls):
    source = KEEPS_A_GLOBAL_LIST.format(calls)
    *_, third = replies(here, source, [WORDS, request_of("k x u Q", WORDS["features"]), WORDS])
    assert third["how"]["call"] == "id3(table, features)"
    assert third["tree"] != WORDS_TREE


VOTES_IN_THE_FIRST_COLUMN = """
    import pandas
    def id3(data):
        names = [name for name in data.columns if name != "label"]
        classes = list(data["label"])
        labels = classes if len(names) > 1 else list(data[data.columns[0]])
        return grown(data[names].values.tolist(), labels, names)
    if __name__ == "__main__":
        id3(pandas.read_csv("own.csv"))
"""


def test_the_class_stands_where_the_authors_table_has_it(here):
    here.write("own.csv", "a,b,label\n" + "x,u,P\ny,v,N\nz,w,P\nx,t,N\nq,u,P\nr,s,N\n")
    found = reply(here, VOTES_IN_THE_FIRST_COLUMN)
    assert found["how"]["call"] == "target = 'label'; id3(table_frame)"


def test_a_place_for_the_class_that_may_hide_a_bug_is_pointed_out(here):
    how = reply(here, VOTES_IN_THE_FIRST_COLUMN)["how"]
    assert how["call"] == "target = 'label'; id3(table_frame_class_first)"
    assert "It does worse with the class last" in " ".join(how["notes"])


def test_a_table_keeps_its_classes_if_the_author_gives_them_again(here):
    source = """
        import pandas
        def id3(data, attributes, labels):
            if len(set(labels)) == 1:
                return labels.iloc[0]
            return grown(data[attributes].values.tolist(), list(data.iloc[:, -1]), attributes)
        def main(cars, names):
            classes = cars.iloc[:, -1]
            return id3(cars, names, classes)
    """
    found = reply(here, source, request_of("x P; y P", ["a"]))
    assert found["how"]["call"] == "id3(table_frame, features, labels_series.copy())"
    assert found["tree"] == {"label": "P"}


def test_a_least_gain_of_zero_is_kept_if_the_author_always_gives_it(here):
    source = """
        def id3(data, y, names, threshold):
            return grown(data, y, names) if threshold < 1 else None
        def main(data, y, names):
            return id3(data, y, names, threshold=0)
    """
    assert reply(here, source)["how"]["call"] == "id3(rows, labels, features, 0)"


def test_a_mark_for_the_class_does_not_hide_that_it_stops_one_feature_early(here):
    source = """
        def id3(data, visited):
            labels = [row[-1] for row in data]
            if visited.count(0) == 1 or len(set(labels)) == 1:
                return most(labels)
            left = [at for at in range(len(data[0]) - 1) if not visited[at]]
            best = min(left, key=lambda at: disorder([row[at] for row in data], labels))
            parts = {row[best]: [it for it in data if it[best] == row[best]] for row in data}
            used = [*visited[:best], 1, *visited[best + 1 :]]
            return {best: {value: id3(part, used) for value, part in parts.items()}}
        def main(data, width):
            visited = [0] * (width - 1)
            return id3(data, visited)
    """
    found = reply(here, source, request_of("x P; y N; y N", ["a"]))
    assert found["how"]["call"] == "id3(table, [0] * len(features))"
    assert found["tree"] == {"label": "N"}
